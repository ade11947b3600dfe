"""From launching `ringside` to a usable window and its first match, with kernels compiled and without.

As a program, it is that command with a witness, which prints the time at each of those moments.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # What the program imports counts towards its time.
    from benchmarks.measuring import Figure
    from simcore.game import Game
    from workbench.gui.window import Window

USABLE_SECONDS, COLD_SECONDS, COLD_IF_SLOW = 2, 20, 60
LAUNCHES, PATIENCE_SECONDS = 5, 600


def warm() -> Iterator["Figure"]:
    from benchmarks.measuring import Figure
    from simcore import registry

    for game in registry.games().values():
        _launch(game)  # It fills the caches.
        times = [_launch(game) for _ in range(LAUNCHES)]
        usable, playing = (statistics.median(each) for each in zip(*times, strict=True))
        measured = f"{usable:.2f} s; its match at {playing:.2f} s"
        goal = f"≤ {USABLE_SECONDS} s"
        yield Figure(
            f"Launch to a typed key on screen: {game.name}", measured, "", goal, usable <= USABLE_SECONDS
        )


def cold() -> Iterator["Figure"]:
    from simcore import registry

    return map(cold_start, registry.games().values())


def cold_start(game: "Game") -> "Figure":
    from benchmarks.measuring import Figure

    with tempfile.TemporaryDirectory() as cache:
        usable, playing = _launch(game, RINGSIDE_CACHE=cache)
    target = COLD_IF_SLOW if game.is_slow else COLD_SECONDS
    work = f"Launch to the first match, with an empty cache: {game.name}"
    return Figure(work, f"{playing:.1f} s; usable at {usable:.1f} s", "", f"≤ {target} s", playing <= target)


def _launch(game: "Game", **settings: str) -> tuple[float, float]:
    """Off screen, unless QT_QPA_PLATFORM names a platform."""
    from simcore import library

    bots = [str(library.find_bot(name, game.name)) for name in game.opening if not library.is_built_in(name)]
    with tempfile.TemporaryDirectory() as home:
        environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ, "RINGSIDE_HOME": home, **settings}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # An install has its bytecode.
        command, start = [sys.executable, "-m", __name__, *bots], time.time()
        ended = subprocess.run(
            command, env=environment, capture_output=True, text=True, timeout=PATIENCE_SECONDS
        )
    assert ended.returncode == 0, ended.stderr
    usable, playing = (float(line) - start for line in ended.stdout.split())
    return usable, playing


def _witness(window: "Window") -> None:
    from PySide6.QtTest import QTest

    from benchmarks.desk import seconds_until_painted

    code, stage = window.editor.code, window.workspace.stage
    typed = " " + code.text
    seconds_until_painted(lambda: QTest.keyClicks(code, " "), code.viewport(), lambda: code.text == typed)
    print(time.time())
    seconds_until_painted(window.arena.update, window.arena, lambda: stage.replay is not None)
    print(time.time())
    window.close_now()


def _run_witnessed() -> None:
    from PySide6.QtCore import QTimer

    from workbench.cli.main import main
    from workbench.gui.window import Window

    show = Window.show

    def show_to_witness(window: Window) -> None:
        show(window)
        QTimer.singleShot(0, lambda: _witness(window))

    Window.show = show_to_witness  # type: ignore[method-assign, assignment]
    main()


if __name__ == "__main__":
    _run_witnessed()
