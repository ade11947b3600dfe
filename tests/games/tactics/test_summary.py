import simcore
from tests.games.tactics.audits import (
    A1,
    A2,
    B1,
    B2,
    GONE,
    KO,
    STARTS,
    activation,
    attack,
    audit,
    holding,
    opened,
    small,
)


def blows(model, *targets, **how):
    return activation(model, *(attack(STARTS[model], target, **how) for target in targets))


def summary_of(folder, *turns):
    return simcore.summarise(opened(folder, audit(*turns)))


def test_a_small_battle_in_full(tmp_path):
    assert simcore.summarise(opened(tmp_path, small(terrain=[]))).structured == {
        "executiveSummary": "Alpha (2 models) met Bravo (2 models) on an open field of 18 × 24 MU "
        "(day, clear). The winner is not recorded. They took 8 actions in 2 turns, about 4 a turn; "
        "3 of 4 attacks hit, and the first wound came in turn 1. "
        "Alpha lost 1 of 2 (1 eliminated); Bravo lost 1 of 2 (1 KO'd).",
        "keyStatistics": {
            "winner": "Not recorded",
            "turnsCompleted": 2,
            "totalActions": 8,
            "totalEliminations": 1,
            "totalKOs": 1,
            "averageActionsPerTurn": 4,
            "mostActiveModel": "AA-00",
            "longestTurn": 1,
        },
        "turnHighlights": [
            {"turn": 1, "description": "AA-00 hit BA-00 with a shot, for 2 wounds."},
            {"turn": 2, "description": "BA-10 eliminated AA-10 in melee."},
            {"turn": 2, "description": "AA-00 knocked out BA-00 in melee."},
        ],
        "mvp": {
            "modelName": "AA-00",
            "side": "Alpha",
            "reason": "Alpha's best model put out 1 enemy and landed 2 hits in 2 activations, "
            "for a score of 6.",
            "stats": {"actions": 3, "hits": 2, "eliminations": 1},
        },
        "turningPoint": {
            "turn": 2,
            "description": "2 models went out of play: BA-00 and AA-10.",
            "impact": "In play after that turn: Alpha 1 and Bravo 1.",
        },
    }


def test_the_mvp_weighs_enemies_put_out_hits_and_activations(tmp_path):
    kill = blows(B1, A2, after=KO)
    assert summary_of(tmp_path, [blows(A1, B2, B2, B2), kill]).mvp.name == "BA-00"
    assert summary_of(tmp_path, [kill, blows(A1, B2, B2, B2, B2)]).mvp.name == "AA-00"  # A tie.
    assert summary_of(tmp_path, [blows(A1, B1), *holding(B1)], holding(B1), holding(B1)).mvp.name == "AA-00"
    assert summary_of(tmp_path, [blows(A1, B1), *holding(B1)], *[holding(B1)] * 3).mvp.name == "BA-00"


def test_finishing_off_is_an_elimination_but_puts_nobody_out(tmp_path):
    finishing = [blows(A2, B1, hit=False, after=GONE), blows(B2, A1, after=KO)]
    summary = summary_of(tmp_path, [blows(A1, B1, after=KO)], finishing)
    assert (summary.statistics.total_knockouts, summary.statistics.total_eliminations) == (2, 1)
    assert summary.turning_point.turn == 1  # The earlier of two with one each.
    assert summary.moments[1].description == "AA-10 finished off BA-00 in melee."


def test_with_nobody_out_there_is_no_turning_point(tmp_path):
    structured = summary_of(tmp_path, holding(A1, B1)).structured
    assert (structured["turningPoint"], structured["turnHighlights"]) == (None, [])


def test_the_longest_turn_has_most_activations_rather_than_most_steps(tmp_path):
    summary = summary_of(tmp_path, [blows(A1, B1, B1, B1)], [*holding(A1), activation(B1)], holding(A1, B1))
    assert summary.statistics.longest_turn == 2


def test_a_turn_has_three_moments_at_most_the_gravest_first(tmp_path):
    turn = [blows(A1, B1, B2), blows(A2, B1, after=KO), blows(B2, A2, after=GONE)]
    moments = summary_of(tmp_path, turn).moments
    assert [(each.frame, each.description.split()[1]) for each in moments] == [
        (4, "eliminated"),
        (3, "knocked"),
        (1, "hit"),
    ]
