"""What is claimed of the bundled tanks, and of the balance of the standard rules."""

from itertools import combinations

import numpy as np
import pytest

import simcore
from simcore.games.tank import GAME
from simcore.library import bundled_bots

BEST_FIRST = ("dodger", "wall_hugger", "sniper", "rammer", "scanner", "spinner")


def test_they_are_all_there_and_the_first_has_three_lines():
    assert set(bundled_bots(GAME)) == set(BEST_FIRST)
    assert len(simcore.load_bot("spinner").text.splitlines()) == 3


def test_the_round_robin_has_few_draws():
    rows = simcore.tournament(BEST_FIRST, rounds=100)
    assert sum(row.draw for row in rows) < 0.1 * sum(row.wins + row.loss + row.draw for row in rows)


@pytest.mark.parametrize("name", BEST_FIRST)
def test_no_side_is_favoured(name):
    winners = simcore.play_many([name, name], range(10_000)).winner
    assert max((winners == 0).mean(), (winners == 1).mean()) <= 0.52


def test_no_place_in_a_melee_is_favoured():
    winners = simcore.play_many(["rammer"] * 4, range(4000)).winner
    wins = np.bincount(winners[winners >= 0])
    assert len(wins) == 4 and np.abs(wins - wins.mean()).max() < 3.5 * np.sqrt(wins.mean())


@pytest.mark.parametrize(("better", "worse"), list(combinations(BEST_FIRST, 2)))
def test_better_ideas_win(better, worse):
    row, _ = simcore.tournament([better, worse], rounds=100)
    assert row.wins > 0.65 * 200


def test_the_dodger_owes_its_hits_to_leading_them():
    text = simcore.load_bot("dodger").text
    straight = simcore.compile_bot(text.replace("FIRE shot", "FIRE aim"))
    assert straight.text != text
    assert simcore.tournament(["dodger", straight], rounds=100)[0].wins > 0.8 * 200
