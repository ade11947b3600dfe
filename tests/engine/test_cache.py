"""The kernel cache, from fresh processes. The entry is small, since a real one is slow to compile."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import simcore

ROOT = Path(simcore.__file__).parent.parent

EDIT_EACH_KERNEL_SOURCE = """
import importlib, pathlib, re
from simcore import registry
from simcore.jit import cache
from simcore.terrain.kernels.records import TERRAIN

def folder():
    return importlib.reload(cache).cache_folder(game)

core = pathlib.Path(cache.__file__).parent.parent
assert core.parent == pathlib.Path.cwd()
homes = [(game, core / "games" / game.name / "state.py") for game in registry.games().values()]
generic = [path for path in core.rglob("*.py") if path.relative_to(core).parts[0] not in ("games", "terrain")]
for game, records in [*homes, (TERRAIN, core / "terrain/kernels/records.py")]:
    sources = [*generic, *records.parent.rglob("*.py")]
    compiled = [path for path in sources if re.search(rb"\\n@(kernel|intrinsic|overload)", path.read_bytes())]
    constants = [core / "game.py", core / "lang/bytecode.py", records]
    for path in [*compiled, *constants, core / "api.py"]:
        before = folder()
        assert folder() == before
        with path.open("a") as file:
            file.write("# edited\\n")
        print(path.name, folder() != before)
"""

RESET_A_WORLD = """
import numpy as np
from simcore.jit import compiling, hooks
from tests.toy_game import GAME

def entry(worlds, rule_sets):
    hooks.reset(worlds[0], rule_sets[0], 7)
    return worlds[0].units[0].hp

print(compiling.call(GAME, entry, np.zeros(1, GAME.world), np.zeros(1, GAME.rules)))
"""


@pytest.fixture
def play(tmp_path):
    """Runs that many processes at once on a cache, and returns the files that it then holds."""
    script = tmp_path / "reset.py"
    script.write_text(RESET_A_WORLD)

    def run(cache, processes=1):
        environment = os.environ | {"RINGSIDE_CACHE": str(cache), "PYTHONPATH": str(ROOT)}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        children = [
            subprocess.Popen([sys.executable, script], env=environment, **pipes) for _ in range(processes)
        ]
        assert [child.communicate() for child in children] == [("10\n", "")] * processes
        assert not list(tmp_path.glob("__pycache__/*.nb?")), "kernels would go stale there"
        return {path: path.stat().st_mtime_ns for path in cache.rglob("*.nb?")}

    return run


def test_an_edit_to_any_kernel_source_changes_the_folder(tmp_path):
    shutil.copytree(ROOT / "simcore", tmp_path / "simcore", ignore=shutil.ignore_patterns("__pycache__"))
    command = [sys.executable, "-c", EDIT_EACH_KERNEL_SOURCE]
    printed = subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True, check=True).stdout
    changes = [line.split() for line in printed.splitlines()]
    assert {name for name, changed in changes if changed == "False"} == {"api.py"}
    assert {name for name, _ in changes} >= {
        "loop.py",
        "vm.py",
        "streams.py",
        "state.py",
        "records.py",
        "cover.py",
    }


def test_two_processes_fill_a_cold_cache_which_a_third_reads_and_a_fourth_finds_damaged(play, tmp_path):
    filled = play(tmp_path / "cache", processes=2)
    assert filled
    assert play(tmp_path / "cache") == filled
    for path in filled:
        path.write_bytes(path.read_bytes()[:100])
    assert not play(tmp_path / "cache").items() & filled.items()


def test_an_unwritable_cache_is_done_without(play, tmp_path):
    (tmp_path / "cache").write_text("mine")
    assert play(tmp_path / "cache") == {}
    assert (tmp_path / "cache").read_text() == "mine"
