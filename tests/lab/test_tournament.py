import threading
from collections import Counter
from dataclasses import astuple
from itertools import combinations

import numpy as np
import pytest

import simcore
from simcore import RingsideError, library, registry
from simcore.engine import batch
from simcore.lab.ratings import ELO, ratings
from tests import toy_game

TRIO = ["shock_clinch", "headhunter", "counter_guard"]


def counts(standings):
    return [astuple(row)[:6] for row in standings]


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
    assert counts(standings) == by_the_rulebook(bots, seed, 3, **setup)
    assert [row.avg_t for row in standings] == [row.turns // 12 for row in standings]


def test_it_plays_any_game():
    with registry.registered(toy_game.GAME):
        bots = [simcore.compile_bot(text) for text in toy_game.SAMPLE_BOTS]
        assert counts(simcore.tournament(bots, 5, rounds=2)) == by_the_rulebook(bots, 5, 2)


def test_seed_0_is_seed_1():
    assert simcore.tournament(TRIO, 0) == simcore.tournament(TRIO, 1) != simcore.tournament(TRIO, 2)


def test_threads_and_chunks_change_nothing(monkeypatch):
    expected = simcore.tournament(TRIO, 2**32 - 500, rounds=50, threads=1)
    monkeypatch.setattr(batch, "LARGEST_CHUNK", 7)
    assert [simcore.tournament(TRIO, 2**32 - 500, rounds=50, threads=n, store=False) for n in (1, 2, 5)] == [
        expected
    ] * 3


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


@pytest.mark.parametrize("rounds", [0, -1, 1.5, 10**8 + 1])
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


def test_a_gauntlet_is_the_first_bots_share_of_the_round_robin():
    everyone, gauntlet = (simcore.tournament(TRIO, rounds=30, gauntlet=each) for each in (False, True))
    assert counts(gauntlet)[0] == counts(everyone)[0]
    assert gauntlet.record(1, 2).count_of() == 0 and gauntlet.record(1) == everyone.record(1, 0)


@pytest.mark.parametrize("store", [True, False])
def test_a_cell_lists_its_matches_and_each_plays_again(store, monkeypatch):
    monkeypatch.setattr(batch, "LARGEST_CHUNK", 7)
    table = simcore.tournament(TRIO, rounds=60, store=store)
    bouts, record = table.matches("headhunter", "Counter Guard", limit=999), table.record(1, 2)
    assert Counter((bout.result, bout.method) for bout in bouts) == record.endings
    assert record.lengths == {band: sum(bout.turns in band for bout in bouts) for band in record.lengths}
    assert sum(record.lengths.values()) == len(bouts) == 120
    losses = [bout for bout in bouts if bout.result == "loss"]
    assert table.matches(1, 2, "LOSS", limit=3) == losses[:3]
    assert table.matches(1, 2, longest=True, limit=1)[0].turns == max(bout.turns for bout in bouts)
    again = simcore.play(losses[0].lineup.bots, losses[0].seed)
    assert (again.winner, again.turns) == (1 - losses[0].side, min(bout.turns for bout in losses))


def test_ratings_find_the_strengths_that_made_the_results_19_times_in_20():
    random, true = np.random.default_rng(0), np.array([-260.0, -40, 0, 90, 210])
    chances, held = 1 / (1 + np.exp((true[None, :] - true[:, None]) / ELO)), []
    for _ in range(400):
        above = np.triu(random.binomial(200, chances), 1)
        found = ratings(above + np.triu(200 - above, 1).T.astype(float))
        held += [each.low <= 1500 + value <= each.high for each, value in zip(found, true, strict=True)]
    assert 0.93 < np.mean(held) < 0.97


def test_three_wins_to_one_are_191_points():
    first, second = ratings(np.array([[0, 3e6], [1e6, 0]]))
    assert first.value - second.value == pytest.approx(190.85, abs=0.01)


@pytest.mark.parametrize(
    "won", [[[0, 1], [0, 0]], [[0, 1e8], [0, 0]], [[0, 5], [5, 0]], np.triu(np.full((32, 32), 2e8), 1)]
)
def test_shut_outs_draws_and_single_matches_have_finite_ratings(won):
    found = ratings(np.array(won, float))
    values = [each.value for each in found]
    assert np.isfinite(found).all() and values == sorted(values, reverse=True)
    assert all(each.low < each.value < each.high for each in found) and np.mean(values) == pytest.approx(1500)


def test_repeats_do_not_sharpen_a_rating():
    few, many = (simcore.tournament(["rammer", "spinner"], rules="classic", rounds=n) for n in (1, 50))
    assert few[0].rating == many[0].rating and many[0].wins == 50 * few[0].wins
    assert "2 of 2 pairings" in many.note and not simcore.tournament(TRIO, rounds=1).note


def test_the_pairings_that_vary_do_not_outweigh_those_that_repeat():
    table = simcore.tournament(
        ["dodger", "rammer", "scanner", "wall_hugger", "spinner"], rules="classic", rounds=100
    )
    assert "12 of 20 pairings" in table.note
    assert sorted(table, key=lambda row: row.rating.value) == sorted(table, key=lambda row: row.score)
    assert table[2].rating.margin > 100 > table[0].rating.margin
