"""Starting and ending the application."""

import gc
import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from workbench.gui.look import text_font
from workbench.gui.state.workspace import Tone
from workbench.gui.window import Window

COLLECT_MS = 1000
SWITCH_SECONDS = 0.002


def prepare(application: QApplication) -> None:
    application.setApplicationName("Ringside")
    application.setStyle("Fusion")
    application.setFont(text_font())


def share_with_workers(application: QApplication) -> None:
    # Many calls into Qt give up the interpreter's lock, and each then waits this long for a busy worker.
    sys.setswitchinterval(SWITCH_SECONDS)
    # Left to itself, the collector may run on a worker thread and destroy Qt objects there.
    gc.disable()
    collector = QTimer(application, interval=COLLECT_MS)
    collector.timeout.connect(_collect)
    collector.start()


def run_workbench(paths: list[Path]) -> int:
    application = QApplication(["ringside"])
    prepare(application)
    share_with_workers(application)
    window = Window(paths)

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        sys.__excepthook__(kind, error, trace)
        window.workspace.noticed.emit(f"a fault in Ringside: {kind.__name__}: {error}", Tone.ERROR)

    def stop(number: int, frame: object) -> None:
        QTimer.singleShot(0, window.close_now)
        QTimer.singleShot(0, application.exit)

    sys.excepthook = report
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    window.show()
    return application.exec()


def _collect() -> None:
    """The oldest generation that is due, as the collector would choose it."""
    due = [
        age
        for age, (count, limit) in enumerate(zip(gc.get_count(), gc.get_threshold(), strict=True))
        if count > limit
    ]
    if due:
        gc.collect(max(due))
