import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

import simcore
from simcore import folders
from simcore.engine import batch
from simcore.lab import store
from simcore.lab.experiments import StoreWarning
from simcore.lab.series import Series
from simcore.lang.bot import Bot

TRIO = ["shock_clinch", "headhunter", "counter_guard"]
SAMPLE = Path(__file__).parent / "samples" / "results-1.sqlite"
SAMPLE_BOTS = ("IF DISTANCE > 0.5 THEN ADVANCE\nR_HOOK", "LOW_KICK")
PLAY = "import simcore; print(simcore.tournament({}, rounds={}, threads={}))"


def sql(statement):
    with closing(sqlite3.connect(folders.results())) as connection, connection:
        return connection.execute(statement).fetchall()


def process(rounds, threads):
    command = [sys.executable, "-W", "error::UserWarning", "-c", PLAY.format(TRIO, rounds, threads)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def test_finished_work_is_not_played_again():
    first, again, fewer, more = (simcore.tournament(TRIO, rounds=n) for n in (100, 100, 30, 150))
    assert [(each.played, each.recalled) for each in (first, again, fewer, more)] == [
        (600, 0),
        (0, 600),
        (0, 180),
        (300, 600),
    ]
    assert [again, fewer, more] == [simcore.tournament(TRIO, rounds=n, store=False) for n in (100, 30, 150)]


def test_an_interrupted_tournament_resumes():
    def interrupt(done, total):
        if done > total / 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simcore.tournament(TRIO, rounds=500, threads=2, progress=interrupt)
    resumed = simcore.tournament(TRIO, rounds=500, threads=1)
    assert 1000 < resumed.recalled < 3000 == resumed.played + resumed.recalled
    assert resumed == simcore.tournament(TRIO, rounds=500, store=False)


def test_a_killed_process_has_kept_its_work(qtbot):
    def has_kept():
        try:
            return folders.results().exists() and bool(sql("SELECT 1 FROM pieces"))
        except sqlite3.OperationalError:  # It has no tables yet.
            return False

    with process(10**7, 1) as running:
        try:
            qtbot.waitUntil(has_kept, timeout=120_000)
        finally:
            running.kill()
    resumed = simcore.tournament(TRIO, rounds=3000)
    assert resumed.recalled and resumed == simcore.tournament(TRIO, rounds=3000, store=False)


def test_two_processes_share_it(monkeypatch):
    monkeypatch.setattr(store, "PIECES_PER_READ", 2)
    with process(7000, 1) as one, process(5000, 3) as other:
        printed = [each.communicate()[0].strip() for each in (one, other)]
    assert printed == [str(simcore.tournament(TRIO, rounds=n, store=False)) for n in (7000, 5000)]
    again = simcore.tournament(TRIO, rounds=7000)
    assert (str(again), again.played, again.recalled) == (printed[0], 0, 42_000)


def test_anything_that_could_change_a_result_changes_the_key(monkeypatch):
    bots = [simcore.load_bot(name) for name in TRIO[:2]]
    simcore.tournament(bots)
    edited = simcore.compile_bot(bots[0].text + "\nGUARD")
    renamed = simcore.compile_bot(bots[0].text, "another_file.cfos")
    changes = [{"rules": "classic"}, {"max_turns": 20}, {"seed": 43}, {"bots": [edited, bots[1]]}]
    assert [simcore.tournament(**{"bots": bots} | change).recalled for change in changes] == [0] * 4
    assert simcore.tournament([renamed, bots[1]]).played == 0
    lineup = simcore.tournament(bots).draw.requests[0, 1].lineup
    revised = replace(lineup.game, revision=lineup.game.revision + 1)
    with closing(store.Store(folders.results())) as kept:
        assert list(kept.pieces(lineup, Series(173, False), range(3)))
        monkeypatch.setattr(Bot, "game", revised)
        assert not list(kept.pieces(replace(lineup), Series(173, False), range(3)))


def test_a_damaged_piece_is_played_again(monkeypatch):
    monkeypatch.setattr(batch, "LARGEST_CHUNK", 10)
    first = simcore.tournament(TRIO, rounds=30)
    sql("UPDATE pieces SET results = x'00ff' WHERE start = 10")
    second = simcore.tournament(TRIO, rounds=30)
    assert (second, second.played, simcore.tournament(TRIO, rounds=30).played) == (first, 60, 0)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda: folders.results().write_text("words " * 100), "not a database"),
        (lambda: sql("PRAGMA user_version = 99"), "from a later Ringside"),
        (lambda: sql("CREATE TABLE recipes (name)"), "another program's"),
    ],
)
def test_a_store_that_cannot_be_used_is_told_of_and_left_alone(home, spoil, cause):
    home.mkdir()
    spoil()
    before = folders.results().read_bytes()
    with pytest.warns(StoreWarning, match=cause):
        assert simcore.tournament(TRIO) == simcore.tournament(TRIO, store=False)
    assert folders.results().read_bytes() == before


def test_version_1_is_read(tmp_path):
    bots = [simcore.compile_bot(text) for text in SAMPLE_BOTS]
    table = simcore.tournament(bots, rules="classic", rounds=20, store=shutil.copy(SAMPLE, tmp_path))
    assert (table.played, table) == (0, simcore.tournament(bots, rules="classic", rounds=20, store=False))
