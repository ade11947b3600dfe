"""What is claimed of the bundled bots."""

import re
from functools import cache
from itertools import product

import numpy as np
import pytest

import simcore
from simcore.games.cage import GAME
from simcore.library import bundled_bots

FILES = bundled_bots(GAME)
SEEDS = range(1, 501)
CLEAR_MAJORITY = 0.55
"""Three standard errors above a half, for 1,000 bouts."""

both_rule_sets = pytest.mark.parametrize("rules", GAME.rule_sets)
each_bot = pytest.mark.parametrize("name", FILES)
bot = cache(simcore.load_bot)


@cache
def bouts(red, blue, rules):
    return simcore.play_many([bot(red), bot(blue)], SEEDS, rules=rules, threads=1)


def share_won(name, rival, rules):
    """From both corners."""
    return np.mean([bouts(name, rival, rules).winner == 0, bouts(rival, name, rules).winner == 1])


def test_the_seven_are_there_under_their_names():
    assert {name: bot(name).name for name in FILES} == {
        "clinch_driver": "Clinch Driver",
        "counter_guard": "Counter Guard",
        "cross_guard": "Cross Guard",
        "headhunter": "Headhunter",
        "joint_reaper": "Joint Reaper",
        "limb_breaker": "Limb Breaker",
        "shock_clinch": "Shock Clinch",
    }


@pytest.mark.parametrize(
    "word", ["PARAM", "VAR", "LET", "WHEN", "DO", "STATE", "GOTO", "RANDOM", "PLOT", "MARK", "LAST"]
)
def test_some_bot_both_uses_and_explains(word):
    used, explained = re.compile(rf"^[^#\n]*\b{word}\b", re.M), re.compile(rf"^#.*\b{word}\b", re.M)
    assert any(used.search(bot(name).text) and explained.search(bot(name).text) for name in FILES)


@both_rule_sets
@each_bot
def test_each_bot_beats_one_and_loses_to_another(name, rules):
    rivals = [rival for rival in FILES if rival != name]
    assert max(share_won(name, rival, rules) for rival in rivals) > CLEAR_MAJORITY
    assert max(share_won(rival, name, rules) for rival in rivals) > CLEAR_MAJORITY


@both_rule_sets
def test_joint_reaper_troubles_headhunter(rules):
    assert share_won("joint_reaper", "headhunter", rules) > 2 / 3


@both_rule_sets
def test_bouts_are_brisk_and_end_by_stoppage(rules):
    stoppages = [ending.name for ending in GAME.endings if ending.stoppage]
    for red, blue in product(FILES, repeat=2):
        results = bouts(red, blue, rules)
        assert np.isin(results.method, stoppages).mean() >= 0.99, (red, blue)
        assert 5 <= np.median(results.turns) <= 100, (red, blue)


def test_the_opening_bout_has_an_early_knockdown_and_a_recovery():
    assert GAME.opening == ("headhunter", "limb_breaker")
    result = simcore.play(GAME.opening, seed=42)
    first = {event.kind.name: event.frame for event in reversed(list(result.replay.events))}
    assert 40 <= result.turns <= 120
    assert first["fall"] < first["rise"] < result.turns / 2
    assert first["stoppage"] == result.turns
