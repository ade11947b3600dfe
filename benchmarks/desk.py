"""The real window, in a home of its own, and a stopwatch that stops when something has been painted."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from workbench.gui.app import prepare, share_with_workers
from workbench.gui.layout import PREFERRED_SIZE
from workbench.gui.window import Window


@contextmanager
def opened(*paths: Path) -> Iterator[Window]:
    """Off screen, unless QT_QPA_PLATFORM names a platform."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    if QApplication.instance() is None:
        application = QApplication([])
        prepare(application)
        share_with_workers(application)
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, RINGSIDE_HOME=home):
        window = Window(list(paths))
        window.showNormal()
        window.resize(PREFERRED_SIZE)
        window.reset_layout()
        window.activateWindow()
        settle(window)
        window.playhead.stop_at(1)
        try:
            yield window
        finally:
            window.close_now()
            window.deleteLater()


def wait(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1e3), loop.quit)
    loop.exec()


def settle(window: Window) -> None:
    wait(0.02)
    while window.jobs.keys:
        wait(0.02)
    wait(0.02)  # For the layout of what the last job drew.


class _Paints(QObject):
    def __init__(self, widget: QWidget, is_new: Callable[[], bool]) -> None:
        super().__init__()
        self.seen, self._is_new = False, is_new
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.seen |= event.type() == QEvent.Type.Paint and self._is_new()
        return False


def seconds_until_painted(act: Callable[[], object], widget: QWidget, is_new: Callable[[], bool]) -> float:
    """To the end of the first painting of the window in which the widget shows what `is_new` waits for."""
    paints, start = _Paints(widget, is_new), time.perf_counter()
    act()
    while not paints.seen:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    seconds = time.perf_counter() - start
    widget.removeEventFilter(paints)
    return seconds
