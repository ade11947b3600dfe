"""What Why and the dice cards say, against what the kernels did."""

from collections import Counter
from functools import cache

import pytest

import simcore
from simcore.games.tactics import GAME
from simcore.games.tactics.explaining.dice import contests_in
from simcore.games.tactics.explaining.remarks import why_refused


@cache
def frames(seed):
    replay = simcore.play(["operative", "picket"], seed).replay
    return replay, [replay.glance(number) for number in range(len(replay))]


def extra_dice(own, other, kind):
    """Its bonuses and the other's penalties, of which Fight and Shoot take some away."""
    skills = ("fight", "shoot")
    bonuses = sum(m.dice for m in own.modifiers if m.die == kind and m.dice > 0 and m.reason not in skills)
    return bonuses - sum(
        m.dice for m in other.modifiers if m.die == kind and (m.dice < 0 or m.reason in skills)
    )


@pytest.mark.parametrize("seed", range(3))
def test_each_card_adds_up(seed):
    tests = [(frame, test) for frame in frames(seed)[1] for test in contests_in(frame) if test.trial != "end"]
    assert any(test.cancelled for _, test in tests)
    for frame, test in tests:
        for own, other in ((test.active, test.passive), (test.passive, test.active)):
            assert own.score == own.attribute + sum(die.successes for die in own.dice)
            rolled = Counter(die.kind for die in own.dice)
            for kind in "mbw" if own.dice else ():
                assert rolled[kind] == 2 * (kind == "b") + extra_dice(own, other, kind) - test.cancelled.get(
                    kind, 0
                )
        happened = {(each["kind"], each["unit"]): each["amount"] for each in frame["events"]}
        if test.trial == "damage":
            assert test.wounds == happened.get(("wound", test.active.unit), 0)
        elif test.trial.endswith("_hit"):
            assert ("hit" if test.passed else "miss", test.active.unit) in happened


def test_why_gives_the_options_with_their_factors_and_the_turns_directives():
    replay, rows = frames(0)
    number = next(
        n
        for n, row in enumerate(rows)
        if row["turn"] > 1 and row["options"] and row["action"] == "ranged_combat"
    )
    actor, turn = rows[number]["actor"], rows[number]["turn"]
    decision = simcore.why(replay, number, actor)
    assert decision.options[0].order == f"{decision.did} {replay.roster[rows[number]['target']].name}"
    assert {"base", "woundChance"} <= decision.options[0].factors.keys()
    for option in decision.options:
        assert sum(option.factors.values()) == pytest.approx(option.score, abs=0.05) and all(
            option.factors.values()
        )
    trace = next(row for row in rows if row["turn"] == turn)["traces"][replay.roster[actor].side]
    assert decision.directives["pressureDirective"] == trace["pressure_directive"]
    assert str(decision.options[-1]) in str(decision) and f"priority: {trace['priority']}" in str(decision)
    other = simcore.why(replay, number, actor - 1 if actor else 1)
    assert not (other.made or other.options or other.directives)


def test_a_refusal_and_a_free_decision_are_put_in_words():
    assert all(why_refused({"refusal": label}) != label for label in GAME.labels["refusal"])
    bot = simcore.compile_bot("game: tactics\nVAR n = 0\nIF n == 0 THEN SET n = 1\nDISENGAGE")
    replay = simcore.play([bot, bot], max_turns=1).replay
    thought, refused = (simcore.why(replay, number, replay.frame(number)["actor"]) for number in (2, 3))
    assert "free" in thought.outcome[0].text and not any(each.failed for each in thought.outcome)
    assert refused.outcome[-1] == ("refused: it is not engaged, so there is nobody to get away from", True)
