"""How quickly the window answers keys and the mouse, and what it costs when left alone."""

import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from benchmarks.desk import opened, seconds_until_painted, settle, wait
from benchmarks.measuring import Figure
from benchmarks.replays import LONG, SHORT, recorded
from workbench.gui.state import channels
from workbench.gui.window import Window

DIAGNOSTICS_MS, NEW_MATCH_MS, SCRUB_MS, PAUSED_PERCENT = 50, 150, 16, 1
LINES, SHORT_BOT, PLOTS = 500, 25, 6
KEY_SECONDS, PAUSE_SECONDS = 0.15, 10
TYPED = "IF OPP HEAT > 80 AND DISTANCE < 0.5 THEN R_HOOK HEAD"
RULES = (
    "IF SELF HEAT > 60 AND TURN == {n} AND DISTANCE < 0.{n} THEN GUARD",
    "WHEN OPP HEAD < {n} / 10 OR TURN == {n} DO SET count = count + 1",
    "IF TURN == {n} AND (OPP STABILITY < 40 OR count > 3) THEN R_CROSS HEAD",
    "IF ABS(SELF SHOCK - OPP SHOCK) > {n} THEN RETREAT  # rule {n}",
)
OTHER_PANELS = ("Inspector", "Why", "Events", "Editor", "Watches")
MORE_CHANNELS = ("stability", "x", "y", "wall")


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        short, long = (_typing(_bot(folder, lines)) for lines in (SHORT_BOT, LINES))
        work = f"Key to diagnostics, {LINES} lines"
        yield latency(work, long, DIAGNOSTICS_MS, short, f"{SHORT_BOT} lines")
        yield latency("Key to the new match on screen", _editing(), NEW_MATCH_MS, short, "the diagnostics")
        paths = [recorded(folder, frames) for frames in (SHORT, LONG)]
        short, long = (_scrubbing(path, closed=OTHER_PANELS) for path in paths)
        work = f"Scrub step, arena and {PLOTS} plots, {LONG:,} frames"
        yield latency(work, long, SCRUB_MS, short, f"{SHORT:,} frames")
        yield latency("The same with every panel", _scrubbing(paths[1]), None, long, "the above")
    percent = _paused()
    yield Figure("CPU while paused", f"{percent:.2f}%", "", f"< {PAUSED_PERCENT}%", percent < PAUSED_PERCENT)


def latency(
    work: str, seconds: Sequence[float], target: int | None, other: Sequence[float], its: str
) -> Figure:
    median, slow = np.percentile(seconds, [50, 95]) * 1e3
    measured, ratio = f"{median:.1f} ms; 95% within {slow:.1f}", np.median(seconds) / np.median(other)
    goal = f"≤ {target} ms" if target else ""
    return Figure(work, measured, f"{ratio:.2f}× {its}", goal, not target or median <= target)


def _bot(folder: Path, lines: int) -> Path:
    rules = [RULES[number % len(RULES)].format(n=number + 1) for number in range(lines - 4)]
    path = folder / f"{lines}.cfos"
    path.write_text(
        "\n".join(["VAR count = 0", "", *rules, "IF SELF DOWN THEN STAND", "L_JAB"]), encoding="utf-8"
    )
    return path


def _typing(path: Path) -> list[float]:
    """A new rule, key by key, while the matches of its earlier forms are played."""
    with opened(path) as window:
        code, seconds = window.editor.code, []
        assert not code.problems
        code.setFocus()
        QTest.keyClick(code, Qt.Key.Key_Down)
        for key in TYPED:
            press = partial(QTest.keyClicks, code, key)
            seconds.append(seconds_until_painted(press, code.gutter, lambda: code.is_checked))
            wait(max(KEY_SECONDS - seconds[-1], 0))
        return seconds


def _editing() -> list[float]:
    """Headhunter against Limb Breaker. Each key changes a number, so each match is another."""
    with opened() as window:
        code, stage, seconds = window.editor.code, window.workspace.stage, []

        def is_new() -> bool:
            return stage.replay is not None and stage.replay.header.bots[0].text == code.text

        for press in digit_keys(window, "2345678" * 4):
            seconds.append(seconds_until_painted(press, window.arena, is_new))
            wait(KEY_SECONDS)
        return seconds


def digit_keys(window: Window, digits: str) -> Iterator[Callable[[], None]]:
    """Keystrokes, each of which puts another digit into the opening bot's range."""
    code = window.editor.code
    code.setFocus()
    code.find("DISTANCE > 0.")
    QTest.keyClick(code, Qt.Key.Key_Right)
    for digit in digits:
        QTest.keyClick(code, Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
        yield partial(QTest.keyClicks, code, digit)
        QTest.keyClick(code, Qt.Key.Key_Left)


def _scrubbing(path: Path, closed: Sequence[str] = ()) -> list[float]:
    """A drag along the whole timeline. No two steps share a frame."""
    with opened(path) as window:
        for name in closed:
            window.docks[name].hide()
        _plot_six(window)
        track, playhead = window.timeline.track, window.playhead
        first, last = (round(track.axis.x_of(frame)) for frame in playhead.span)
        points, seconds = [QPoint(x, track.height() // 3) for x in range(first + 4, last, 4)], []
        QTest.mousePress(track, Qt.MouseButton.LeftButton, pos=points[0])
        for point in points[1:]:
            move, before = partial(QTest.mouseMove, track, point), playhead.frame
            has_moved = partial(lambda frame: playhead.frame != frame, before)
            seconds.append(seconds_until_painted(move, window.arena, has_moved))
        QTest.mouseRelease(track, Qt.MouseButton.LeftButton, pos=points[-1])
        return seconds


def _plot_six(window: Window) -> None:
    for key in MORE_CHANNELS[: PLOTS - len(window.telemetry.plots)]:
        channels.toggle(window.workspace, key)
    window.resizeDocks([window.docks["Telemetry"]], [window.height() * 2 // 5], Qt.Orientation.Vertical)
    settle(window)
    legends = [plot.legend for plot in window.telemetry.plots.values()]
    assert sum(bool(each.readings()) and not each.visibleRegion().isEmpty() for each in legends) == PLOTS


def _paused() -> float:
    """Of one core, on all threads, with the cursor blinking in the editor."""
    with opened() as window:
        window.editor.code.setFocus()
        wait(2)
        start = time.process_time()
        wait(PAUSE_SECONDS)
        return 100 * (time.process_time() - start) / PAUSE_SECONDS
