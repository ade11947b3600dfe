"""Full disks, kills and other systems' ways. Recording under them is in `tests/cli/test_process.py`."""

import errno
import json
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

import simcore
from simcore import folders, library
from simcore.files import replacing
from simcore.lab.experiments import StoreWarning
from simcore.replay import opening, runs
from workbench.cli import commands
from workbench.cli.main import main
from workbench.gui.state.settings import LARGEST_ZOOM, SettingsFile

ROOT = Path(__file__).parent.parent
PAIR = ["headhunter", "limb_breaker"]
SAVING = """
import sys, pathlib, simcore.files
with simcore.files.replacing(pathlib.Path(sys.argv[1])) as file:
    file.write(b"half of the new")
    file.flush()
    print(flush=True)
    input()
"""


def test_a_kill_while_saving_leaves_the_old_file_and_no_other_bot(tmp_path):
    path = tmp_path / "mine.cfos"
    path.write_text("STAND")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", SAVING, path], cwd=ROOT, **pipes) as saving:
        assert saving.stdout.readline()
        saving.kill()
        saving.wait()
    assert (path.read_text(), library.bots_in(tmp_path)) == ("STAND", [path])
    with replacing(path) as file:
        file.write(b"GUARD")
    assert path.read_text() == "GUARD"


def test_a_full_disk_in_a_tournament_loses_neither_its_result_nor_earlier_work(monkeypatch):
    def with_no_room(*arguments, connect=sqlite3.connect, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA max_page_count = 1")  # It cannot shrink, so it stays as large as it is.
        return connection

    first = simcore.tournament(PAIR, rounds=10)
    with monkeypatch.context() as patch, pytest.warns(StoreWarning, match="disk is full"):
        patch.setattr(sqlite3, "connect", with_no_room)
        longer = simcore.tournament(PAIR, rounds=5000)
    assert longer == simcore.tournament(PAIR, rounds=5000, store=False)
    again = simcore.tournament(PAIR, rounds=10)
    assert (again, again.played) == (first, 0)


@pytest.mark.parametrize("text", ["", "\0" * 99, '{"theme": "da', '{"a":' * 99_999], ids=len)
def test_damaged_settings_are_set_aside_whole(tmp_path, text):
    (tmp_path / "settings.json").write_text(text)
    settings, trouble = SettingsFile(tmp_path / "settings.json").load()
    assert settings.theme == "system" and "settings.unread.json" in trouble
    assert (tmp_path / "settings.unread.json").read_text() == text


def test_a_zoom_that_qt_cannot_take_is_brought_into_range(tmp_path):
    (tmp_path / "settings.json").write_text(json.dumps({"editor_zoom": 2**40}))
    assert SettingsFile(tmp_path / "settings.json").load()[0].editor_zoom == LARGEST_ZOOM


def test_on_windows_an_open_replay_does_not_hold_its_file(monkeypatch):
    monkeypatch.setattr(opening, "READ_WHOLE_UNDER", 10**8)
    played, path = simcore.play(PAIR).replay, folders.runs() / "bout.replay"
    played.save(path)
    with simcore.open_replay(path) as replay:
        path.write_bytes(b"")  # A reader that held the file would see this.
        runs.delete(path)
        assert (replay.path, replay.frame(-1)["turn"]) == (path, played.outcome.turns)


def test_on_windows_a_closed_pipe_ends_a_command_quietly(monkeypatch, capsys):
    def dispatch(words):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(commands, "dispatch", dispatch)
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="1"):
        patch.setattr(sys, "platform", "win32")
        main(["moves"])
    assert capsys.readouterr() == ("", "")
