import compileall
import gc
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

gc.set_threshold(100_000)  # With the usual 700, numba and Hypothesis spend much of their time collecting.

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Compile each game once, in a process of its own. Every worker would otherwise compile them all."""
    if workers := session.config.getoption("numprocesses", None):
        for package in ("simcore", "workbench"):  # Many tests start a Python, which may not write bytecode.
            compileall.compile_dir(Path(__file__).parent.parent / package, quiet=2)
        fill_the_cache(workers)


def fill_the_cache(workers):
    from simcore import registry
    from simcore.terrain.kernels.records import is_compiled
    from workbench import warm_up

    jobs = [
        [game.name, *parts]
        for game in sorted(registry.games().values(), key=lambda game: -game.world.itemsize)
        if (parts := [part.name for part in warm_up.Part if not part.is_compiled(game)])
    ]
    jobs += [] if is_compiled() else [[warm_up.TERRAIN]]
    commands = ([sys.executable, "-m", warm_up.__name__, *job] for job in jobs)
    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(subprocess.check_output, commands))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's bots, runs or settings."""
    folder = tmp_path / "home"
    monkeypatch.setenv("RINGSIDE_HOME", str(folder))
    return folder
