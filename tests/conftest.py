import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Compile each game once, side by side. Every worker would otherwise compile them all."""
    if workers := session.config.getoption("numprocesses", None):
        from simcore import registry
        from workbench import warm_up

        def compile_game(game):
            parts = [part.name for part in warm_up.Part if not part.is_compiled(game)]
            if parts:
                subprocess.run([sys.executable, "-m", warm_up.__name__, game.name, *parts], check=True)

        largest_first = sorted(registry.games().values(), key=lambda game: -game.world.itemsize)
        with ThreadPoolExecutor(workers) as pool:
            list(pool.map(compile_game, largest_first))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's bots, runs or settings."""
    folder = tmp_path / "home"
    monkeypatch.setenv("RINGSIDE_HOME", str(folder))
    return folder
