import threading
from dataclasses import astuple
from itertools import combinations

import pytest

import simcore
from simcore import RingsideError, library, registry
from simcore.engine import batch
from tests import toy_game

TRIO = ["shock_clinch", "headhunter", "counter_guard"]


def by_the_rulebook(bots, seed, rounds, **setup):
    """One match at a time, in Python's own integers."""
    played = [[] for _ in bots]
    for i, j in combinations(range(len(bots)), 2):
        for k in range(rounds):
            s = (seed or 1) + 4099 * i + 131 * j + 17 * k
            for places, bout_seed in (((i, j), s), ((j, i), s + 9001)):
                result = simcore.play([bots[place] for place in places], bout_seed % 2**32, **setup)
                for side, place in enumerate(places):
                    played[place].append((side, result))
    rows = []
    for bot, bouts in zip(bots, played, strict=True):
        wins = [result.method for side, result in bouts if result.winner == side]
        draws = sum(result.winner is None for _, result in bouts)
        stops = sum(method != "decision" for method in wins)
        turns = sum(result.turns for _, result in bouts)
        rows.append((bot.name, len(wins), len(bouts) - len(wins) - draws, draws, stops, turns))
    return rows


@pytest.mark.parametrize("seed", [0, 42, 2**32 - 150, 2**32 - 9001, 2**32 - 1])
@pytest.mark.parametrize("setup", [{}, {"rules": "classic", "max_turns": 25}], ids=["usual", "short"])
def test_pairings_and_seeds_are_the_rulebooks(seed, setup):
    bots = [simcore.load_bot(name) for name in TRIO]
    standings = simcore.tournament(bots, seed, **setup)
    assert list(map(astuple, standings)) == by_the_rulebook(bots, seed, 3, **setup)
    assert [row.avg_t for row in standings] == [row.turns // 12 for row in standings]


def test_it_plays_any_game():
    with registry.registered(toy_game.GAME):
        bots = [simcore.compile_bot(text) for text in toy_game.SAMPLE_BOTS]
        assert list(map(astuple, simcore.tournament(bots, 5, rounds=2))) == by_the_rulebook(bots, 5, 2)


def test_seed_0_is_seed_1():
    assert simcore.tournament(TRIO, 0) == simcore.tournament(TRIO, 1) != simcore.tournament(TRIO, 2)


def test_threads_and_chunks_change_nothing(monkeypatch):
    expected = simcore.tournament(TRIO, 2**32 - 500, rounds=50, threads=1)
    monkeypatch.setattr(batch, "LARGEST_CHUNK", 7)
    assert [simcore.tournament(TRIO, 2**32 - 500, rounds=50, threads=n) for n in (1, 2, 5)] == [expected] * 3


@pytest.mark.parametrize("size", [2, 32])
def test_everyone_meets_everyone_twice_a_round(size):
    bundled = [simcore.load_bot(path) for path in library.bundled_bots(registry.default_game()).values()]
    bots = [bundled[place % len(bundled)] for place in range(size)]
    standings = simcore.tournament(bots, rounds=2, max_turns=50)
    assert [row.program for row in standings] == [bot.name for bot in bots]
    assert {row.wins + row.loss + row.draw for row in standings} == {4 * (size - 1)}
    assert sum(row.wins for row in standings) == sum(row.loss for row in standings) > 0


@pytest.mark.parametrize("size", [0, 1, 33])
def test_other_sizes_are_refused(size):
    with pytest.raises(RingsideError, match=f"takes 2 to 32 bots, not {size}"):
        simcore.tournament([simcore.load_bot("headhunter")] * size)


@pytest.mark.parametrize("rounds", [0, -1, 1.5, 10**6 + 1])
def test_bad_rounds_are_refused(rounds):
    with pytest.raises(RingsideError, match="the number of rounds"):
        simcore.tournament(TRIO, rounds=rounds)


def test_progress_rises_to_the_total_on_the_callers_thread():
    reports = []
    simcore.tournament(
        TRIO, rounds=40, threads=2, progress=lambda *at: reports.append((*at, threading.get_ident()))
    )
    played, totals, threads = zip(*reports, strict=True)
    assert list(played) == sorted(set(played))
    assert (len(played) > 1, played[-1], set(totals), set(threads)) == (
        True,
        240,
        {240},
        {threading.get_ident()},
    )


def test_raising_from_progress_cancels_and_leaves_no_thread(monkeypatch):
    def cancel(played, total):
        raise KeyboardInterrupt

    chunks, play_chunk = [], batch.play_chunk
    monkeypatch.setattr(batch, "play_chunk", lambda chunk: chunks.append(chunk) or play_chunk(chunk))
    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt) as caught:  # Holding the traceback must not hold the threads.
        simcore.tournament(TRIO, rounds=10**6, threads=2, progress=cancel)
    assert caught.traceback
    assert set(threading.enumerate()) <= before
    assert len(chunks) < 20
