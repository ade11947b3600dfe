"""Whole battles: the rules hold, the caches change nothing, and the sides are even."""

import pytest

import simcore
from simcore.games.tactics import desk
from simcore.games.tactics.names import Action
from simcore.scenario import Scenario
from tests.games.tactics.referee import WHIMSICAL, battle, referee


def scenario(text):
    return Scenario("battle.toml", text)


@pytest.mark.parametrize(
    ("size", "count"), [("VERY_SMALL", 40), ("SMALL", 24), ("MEDIUM", 6), ("LARGE", 3), ("VERY_LARGE", 2)]
)
def test_no_rule_is_broken(size, count):
    actions = set().union(*(referee(battle(size, seed), seed) for seed in range(count)))
    assert actions >= (set(Action) if size == "SMALL" else {Action.CLOSE_COMBAT, Action.RANGED_COMBAT})


@pytest.mark.parametrize(
    ("rival", "setting"),
    [("picket", ""), (None, 'density = "B40 W60 R50 S50"\nlighting = "Twilight, Overcast"\n')],
)
def test_the_caches_are_used_and_never_change_play(rival, setting):
    bots = ["operative", rival or simcore.compile_bot(WHIMSICAL, game="tactics")]

    def played(caches):
        desk.clear_caches()
        text = f"{setting}[ai]\nbeam = 6\nsamples = 4\ncaches = {caches}"
        matches = (simcore.Match(bots, seed, scenario=scenario(text)) for seed in range(100, 130))
        return [(match.finish(), match.snapshot().world["units"].tolist()) for match in matches], desk.usage()

    (cached, used), (plain, unused) = played("true"), played("false")
    assert cached == plain
    assert all(0 < each.size <= each.misses and each.hits for each in used[:3])
    assert not any(map(any, unused[:3])) and used[3:] == unused[3:]
    assert used.nodes == used.transpositions.hits + used.transpositions.misses


def test_mirrored_forces_are_even():
    """The benchmark plays 2,000, and asks for 45 to 55%."""
    winners = simcore.play_many(["auto", "auto"], range(250), game="tactics", mirror=True).winner
    assert 0.41 < winners.mean() < 0.59


def test_the_built_in_ai_beats_a_rusher_from_either_side():
    first, second = (simcore.play_many(["auto", "berserker"][::way], range(100)).winner for way in (1, -1))
    assert ((first == 0).mean() + (second == 1).mean()) / 2 > 0.6


def test_the_planner_beats_a_rusher():
    found = simcore.score("mcts:15", ["berserker"], matches=80, size="VERY_SMALL", mirror=True, store=False)
    assert found.score.value > 55
