"""Games that separate processes compiled, played in one; and an edit to a kernel that is already cached."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import simcore
from simcore import folders, registry
from tests.conftest import fill_the_cache

ROOT = Path(simcore.__file__).parent.parent
GAMES = list(registry.games())
PLAY = """
import sys
import simcore
from simcore import registry

for name in sys.argv[1:]:
    bots = registry.game_named(name).opening
    replay = simcore.play(bots).replay
    last, x = replay.frame(-1), f"{replay.roster[0].name}.x"
    print(name, last["turn"], last[x], simcore.play_many(bots, range(20), threads=1).turns.tolist())
"""


STRIKE_A_TANK = """
import numpy as np
from simcore.games.tank import GAME, hull
from simcore.jit import cache, compiling
from simcore import registry

def entry(worlds):
    tank = worlds[0].units[0]
    tank.energy = 100
    hull.wound(tank, 5.0, 0.0, 0.0)
    return tank.energy

print(compiling.call(GAME, entry, np.zeros(1, GAME.world)))
print(*(cache.cache_folder(game).name for game in registry.games().values()))
"""


def printed(*commands, **options):
    """By each, as lines. They run at once."""
    children = [
        subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE, text=True, **options)
        for command in commands
    ]
    lines = [child.communicate()[0].splitlines() for child in children]
    assert [child.returncode for child in children] == [0] * len(children)
    return lines


def test_each_plays_by_its_own_rules_whichever_is_loaded_first():
    def cached():
        return {path: path.stat().st_mtime_ns for path in folders.cache().glob("*/*/*play_seeds-*.nb?")}

    fill_the_cache(2)
    filled = cached()
    alone = [line for (line,) in printed(*(["-c", PLAY, game] for game in GAMES), cwd=ROOT)]
    assert printed(["-c", PLAY, *GAMES], ["-c", PLAY, *GAMES[::-1]], cwd=ROOT) == [alone, alone[::-1]]
    assert filled and filled.items() <= cached().items(), "they must have come from the cache"
    for game, line in zip(registry.games().values(), alone, strict=True):
        assert line.startswith(f"{game.name} {simcore.play(game.opening).turns} ")


def test_an_edit_to_a_helper_in_another_file_takes_effect_in_its_game_alone(tmp_path):
    shutil.copytree(ROOT / "simcore", tmp_path / "simcore")
    (tmp_path / "strike.py").write_text(STRIKE_A_TANK)
    environment = os.environ | {"RINGSIDE_CACHE": str(tmp_path / "cache"), "PYTHONPATH": str(tmp_path)}
    (before,) = printed(["strike.py"], cwd=tmp_path, env=environment)
    source = tmp_path / "simcore" / "games" / "tank" / "hull.py"
    source.write_text(source.read_text().replace("tank.energy -= damage", "tank.energy -= 3 * damage"))
    (after,) = printed(["strike.py"], cwd=tmp_path, env=environment)
    assert (before[0], after[0]) == ("95.0", "85.0")
    folders_changed = [old != new for old, new in zip(before[1].split(), after[1].split(), strict=True)]
    assert folders_changed == [game == "tank" for game in GAMES]
