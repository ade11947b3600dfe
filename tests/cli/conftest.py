import json
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import simcore
from tests.replay.matches import IDLE
from workbench.cli.main import main

COMMAND = [sys.executable, "-m", "workbench"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals, limits and terminals")


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        """Of TSV."""
        names, *rows = (line.split("\t") for line in self.out.splitlines())
        return [dict(zip(names, row, strict=True)) for row in rows]

    @property
    def json(self):
        return json.loads(self.out, parse_constant=pytest.fail)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The working folder, with a bot that does nothing and a finished replay."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(simcore.__file__).parent.parent))
    monkeypatch.setenv("COLUMNS", "80")
    for name in (
        "FORCE_COLOR",
        "TTY_COMPATIBLE",
        "TTY_INTERACTIVE",
        "PYTHONUNBUFFERED",
        "PYTHONFAULTHANDLER",
    ):
        monkeypatch.delenv(name, raising=False)
    Path("idle.cfos").write_text(IDLE)
    simcore.play(["headhunter", "limb_breaker"]).replay.save("bout.replay")
    return tmp_path


@pytest.fixture
def ringside(capsys):
    """Runs a command in this process. An exception that would be a traceback fails the test."""

    def run(words, *more):
        with pytest.raises(SystemExit) as stop:
            main([*words.split(), *more])
        return Ran(stop.value.code, *capsys.readouterr())

    return run
