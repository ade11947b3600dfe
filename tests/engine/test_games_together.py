"""Games that separate processes compiled, played in one; and an edit to a kernel that is already cached."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import simcore
from simcore import registry

ROOT = Path(simcore.__file__).parent.parent
GAMES = list(registry.games())
PLAY = """
import sys
import simcore
from simcore import registry

for name in sys.argv[1:]:
    bots = registry.game_named(name).opening
    last = simcore.play(bots).replay.frame(-1)
    print(name, last["turn"], last["red.x"], simcore.play_many(bots, range(20), threads=1).turns.tolist())
"""


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """Of the core, so that its kernels can be edited."""
    folder = tmp_path_factory.mktemp("copy")
    for package in ("simcore", "command_sets"):
        shutil.copytree(ROOT / package, folder / package, ignore=shutil.ignore_patterns("__pycache__"))
    return folder


def play(folder, *processes):
    """What each prints, given its games. They run at once."""
    environment = os.environ | {"RINGSIDE_CACHE": str(folder / "cache")}
    children = [
        subprocess.Popen(
            [sys.executable, "-c", PLAY, *games],
            cwd=folder,
            env=environment,
            stdout=subprocess.PIPE,
            text=True,
        )
        for games in processes
    ]
    printed = [child.communicate()[0].splitlines() for child in children]
    assert [child.returncode for child in children] == [0] * len(children)
    return printed


def cached(folder):
    return {path: path.stat().st_mtime_ns for path in (folder / "cache").rglob("*.nb?")}


@pytest.fixture(scope="module")
def alone(copy):
    return [line for (line,) in play(copy, *([game] for game in GAMES))]


def test_each_plays_by_its_own_rules_whichever_is_loaded_first(copy, alone):
    filled = cached(copy)
    assert play(copy, GAMES, GAMES[::-1]) == [alone, alone[::-1]]
    assert filled and cached(copy) == filled, "they must have come from the cache"
    for game, line in zip(registry.games().values(), alone, strict=True):
        assert line.startswith(f"{game.name} {simcore.play(game.opening).turns} ")


def test_an_edit_to_a_helper_in_another_file_takes_effect_in_its_game_alone(copy, alone):
    source = copy / "simcore" / "games" / "tank" / "hull.py"
    text = source.read_text()
    source.write_text(text.replace("tank.energy -= damage", "tank.energy -= 3 * damage"))
    try:
        (edited,) = play(copy, GAMES)
    finally:
        source.write_text(text)
    assert [before != after for before, after in zip(alone, edited, strict=True)] == [
        game == "tank" for game in GAMES
    ]
    assert play(copy, GAMES) == [alone]
