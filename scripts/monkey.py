"""Random clicks, keys, edits and game switches in the window: `python -m scripts.monkey [MINUTES] [SEED]`.

It works in a home of its own. Every modal dialog is dismissed unanswered and no link is followed, so it
reaches no other file and no address. It keeps few tabs open, so that memory which grows is a leak. It exits
with 1 after any exception.
"""

import random
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable
from types import TracebackType
from unittest import mock

import psutil
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from benchmarks.desk import opened, wait
from workbench.gui.window import Window

PAUSE, WATCH_MS, MOST_TABS = 0.05, 50, 6
LEFT = Qt.MouseButton.LeftButton
KEYS = (
    "Left",
    "Right",
    "Up",
    "Down",
    "Home",
    "End",
    "Space",
    "Return",
    "Tab",
    "Backspace",
    "Delete",
    "Escape",
)
TEXTS = (
    "IF ",
    "THEN ",
    "DISTANCE ",
    "> 2 ",
    "AUTO",
    "ADVANCE",
    "# <b>",
    "VAR n = 1",
    "(",
    "9",
    "-",
    "w",
    "s",
)


class Monkey:
    def __init__(self, window: Window, seed: int) -> None:
        self._window, self._dice = window, random.Random(seed)
        self.deeds: Counter[str] = Counter()
        self.latest = ""
        self._weights: dict[Callable[[], str], int] = {
            self._click: 30,
            self._drag: 8,
            self._press: 20,
            self._type: 10,
            self._command: 30,
            self._switch_game: 2,
        }

    def act(self) -> None:
        (deed,) = self._dice.choices(list(self._weights), list(self._weights.values()))
        self.deeds[deed.__name__.strip("_")] += 1
        self.latest = deed()
        workspace = self._window.workspace
        for document in workspace.documents.tabs[:-MOST_TABS]:
            workspace.close(document)

    def _spot(self) -> tuple[QWidget, QPoint]:
        window = self._window
        point = QPoint(self._dice.randrange(window.width()), self._dice.randrange(window.height()))
        widget = window.childAt(point) or window
        return widget, widget.mapFrom(window, point)

    def _click(self) -> str:
        widget, point = self._spot()
        words = f"a click on {type(widget).__name__}"
        QTest.mouseClick(widget, LEFT, pos=point)
        return words

    def _drag(self) -> str:
        widget, point = self._spot()
        words = f"a drag on {type(widget).__name__}"
        end = point + QPoint(self._dice.randint(-80, 80), self._dice.randint(-80, 80))
        QTest.mousePress(widget, LEFT, pos=point)
        QTest.mouseMove(widget, end)
        QTest.mouseRelease(widget, LEFT, pos=end)
        return words

    def _press(self) -> str:
        key = self._dice.choice(KEYS)
        QTest.keyClick(QApplication.focusWidget() or self._window, Qt.Key[f"Key_{key}"])
        return f"the key {key}"

    def _type(self) -> str:
        text = self._dice.choice(TEXTS)
        for letter in text:
            QTest.keyClicks(QApplication.focusWidget() or self._window, letter)
        return f"typing {text!r}"

    def _command(self) -> str:
        commands = self._window.commands
        name = self._dice.choice(
            [name for name, each in commands.items() if each.isEnabled() and name != "quit"]
        )
        commands[name].trigger()
        return f"the command {name}"

    def _switch_game(self) -> str:
        picker = self._window.matchup_bar.game
        picker.setCurrentIndex(row := self._dice.randrange(picker.count()))
        picker.activated.emit(row)
        return f"a switch to {picker.itemText(row)}"


class Watch:
    """It dismisses what would wait for an answer, and notes when the window did not respond."""

    def __init__(self, monkey: Monkey) -> None:
        self._monkey, self._last = monkey, (time.monotonic(), time.thread_time())
        self.stalls: list[tuple[float, float, str]] = []
        """Seconds by the clock, and those of them in which the interface thread ran."""
        self.faults: Counter[str] = Counter()
        self._timer = QTimer(interval=WATCH_MS)
        self._timer.timeout.connect(self._look)
        self._timer.start()

    def _look(self) -> None:
        now = time.monotonic(), time.thread_time()
        stall = now[0] - self._last[0], now[1] - self._last[1], self._monkey.latest
        self.stalls = sorted([*self.stalls, stall], reverse=True)[:5]
        self._last = now
        if isinstance(dialog := QApplication.activeModalWidget(), QDialog):
            dialog.reject()
        elif popup := QApplication.activePopupWidget():
            popup.close()

    def note(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        words = "".join(traceback.format_exception(error))
        self.faults[words] += 1
        if self.faults[words] == 1:
            print(f"At or after {self._monkey.latest}:\n{words}", flush=True)


def main(minutes: int = 10, seed: int = 0) -> int:
    with opened() as window, mock.patch.object(QDesktopServices, "openUrl"):
        monkey = Monkey(window, seed)
        watch = Watch(monkey)
        sys.excepthook = watch.note
        for minute in range(1, minutes + 1):
            end = time.monotonic() + 60
            while time.monotonic() < end:
                if not QApplication.activeModalWidget():
                    monkey.act()
                wait(PAUSE)
            megabytes = psutil.Process().memory_info().rss >> 20
            widgets, deeds = len(QApplication.allWidgets()), monkey.deeds.total()
            print(f"Minute {minute}: {deeds:,} deeds, {widgets:,} widgets, {megabytes:,} MB", flush=True)
        for seconds, busy, deed in watch.stalls:
            print(f"A stall of {seconds:.1f} s, busy for {busy:.1f}, after {deed}")
        print(f"{watch.faults.total()} exceptions")
    return 1 if watch.faults else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:3])))
