"""Starting and ending the application."""

import gc
import signal
import sys
import textwrap
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from workbench.gui import memory
from workbench.gui.look import text_font
from workbench.gui.state.workspace import Tone
from workbench.gui.window import Window

COLLECT_MS = 1000
LONGEST_FAULT = 200
SWITCH_SECONDS = 0.0005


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
    collector.timeout.connect(memory.collect)
    collector.start()


def fault_words(error: BaseException) -> str:
    """One line about its first cause. An error that has passed through a signal would fill the window."""
    while error.__cause__:
        error = error.__cause__
    words = textwrap.shorten(str(error), LONGEST_FAULT, placeholder="…")
    return f"a fault in Ringside: {type(error).__name__}: {words}"


def run_workbench(paths: list[Path]) -> int:
    application = QApplication(["ringside"])
    prepare(application)
    share_with_workers(application)
    window = Window(paths)

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        sys.__excepthook__(kind, error, trace)
        window.workspace.noticed.emit(fault_words(error), Tone.ERROR)

    def stop(number: int, frame: object) -> None:
        QTimer.singleShot(0, window.close_now)
        QTimer.singleShot(0, application.exit)

    sys.excepthook = report
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    window.show()
    return application.exec()
