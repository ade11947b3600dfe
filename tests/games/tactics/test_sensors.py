"""What a model reads, and whom a word picks."""

import random
from itertools import permutations

import pytest

import simcore
from simcore import RingsideError, terrain
from simcore.terrain.models import has_room
from tests.games.tactics.staging import BOW, KO, RIFLE, Table, duel, model, piece


@pytest.fixture(scope="module")
def table():
    alpha = [model(10, 10, BOW, mov=3), model(10, 13), model(10, 8.75)]
    bravo = [
        model(15, 10),
        model(10, 22, archetype="Elite"),
        model(22, 22),
        model(3, 10),
        model(10, 2),
        model(4, 4),
    ]
    made = Table(alpha, bravo, piece("Shrub", 10, 21), piece("Medium Wall", 19, 19)).world(turn=6)
    made.set(0, wounds=1, fear=1).set(2, status=KO).set(5, wounds=2).set(6, commitment=1)
    return made.set(7, status=KO).set(8, hidden=True)


@pytest.mark.parametrize(
    ("reading", "value"),
    [
        *zip(
            ("AP", "SELF X", "SELF Y", "SELF WOUNDS", "SELF FEAR", "SELF DELAY"),
            (2, 10, 10, 1, 1, 0),
            strict=True,
        ),
        *zip(("SELF BP", "SELF RANGE", "SELF MOV", "SELF SIZ", "LOADED"), (37, 6, 3, 3, 1), strict=True),
        *((flag, 0) for flag in ("ENGAGED", "HIDDEN", "WAITING", "COVERED", "OUTNUMBERED")),
        *zip(("TURN", "END CHANCE", "SIDE LEFT", "OPP LEFT", "FIELD WIDTH"), (6, 0.5, 2, 5, 40), strict=True),
        ("DISTANCE", 5),
        ("EXPOSURE", 0.8),
        *((("RANGE", who), apart) for who, apart in (("STRONGEST", 12), ("FOCUS", 7), ("DOWNED", 8), (3, 7))),
        *((("RANGE", who), 999) for who in (5, 6, -1, 0.5)),
        (("WOUNDS", "WEAKEST"), 2),
        *((("COVER", who), cover) for who, cover in (("NEAREST", 0), ("STRONGEST", 1), ("WEAKEST", 3))),
        *((("SEES", who), seen) for who, seen in (("NEAREST", 1), ("WEAKEST", 0), (5, 0))),
        *(
            (("CAN", order), can)
            for order, can in (("SHOOT", 1), ("CHARGE", 1), ("STRIKE", 0), ("RELOAD", 0))
        ),
        *(((name, 9), count) for name, count in (("FRIENDS", 1), ("ENEMIES", 2), ("FALLEN", 1))),
        (("FRIENDS", 2.9), 0),
        (("ODDS", 2), 0),
    ],
    ids=str,
)
def test_a_reading(table, reading, value):
    assert table.sense(*([reading] if isinstance(reading, str) else reading)) == pytest.approx(value)


def test_an_attack_picks_among_its_legal_targets(table):
    picked = [table.once(f"SHOOT {who}").target for who in ("", "WEAKEST", "STRONGEST", "FOCUS", "1")]
    assert picked == [3, 3, 4, 6, 4]
    assert table.sense("ODDS", "WEAKEST") == table.sense("ODDS", 0) > table.sense("ODDS", "STRONGEST") > 0


def test_with_no_ap_nothing_can_be_attacked():
    spent = duel([RIFLE], (), 8).world(ap=0)
    assert [spent.sense("ODDS"), spent.sense("CAN", "SHOOT"), spent.sense("CAN", "PUSH")] == [0, 0, 1]
    assert spent.once("SHOOT").refusal == "no AP"


def test_the_margin_and_the_urgency_are_the_coordinators():
    behind = duel().world(bravo_keys=(0, 0, 0, 0, 1, 0), vp=(0, 1))
    assert (behind.sense("VP MARGIN"), behind.sense("VP MARGIN", unit=1), behind.sense("URGENCY")) == (
        -1,
        1,
        1.3,
    )


def test_a_branch_may_move_and_wound_a_model_but_not_into_another():
    replay = simcore.play(["operative", "berserker"], seed=1).replay
    match, start = simcore.Match.from_replay(replay, 1), replay.frame(1)
    with pytest.raises(RingsideError, match="a base would overlap"):
        match.change(edits={"AA-00.x": start["AA-10.x"], "AA-00.y": start["AA-10.y"]})
    match.change(edits={"AA-00.wounds": 3, "AA-10.wounds": 6})
    edited = match.finish().replay.frame(1)
    assert [edited[f"{name}.status"] for name in ("AA-00", "AA-10", "AA-20")] == [
        "ko",
        "eliminated",
        "in_play",
    ]


@pytest.mark.parametrize("seed", range(3))
def test_cover_and_exposure_agree_with_the_terrains_full_check(seed):
    dice, results = random.Random(seed), set()
    kinds = ["Tree", "Shrub", "Shrub", "Small Rocks", "Short Wall"][: 3 + seed]
    pieces = [
        piece(dice.choice(kinds), dice.uniform(2, 18), dice.uniform(2, 18), dice.randrange(180))
        for _ in range(25)
    ]
    field = terrain.Battlefield(40, 40, [terrain.Piece.of(*each.values()) for each in pieces])
    sizes = [(1, 3, 5), (3, 3, 6), (5, 2, 3)][seed]
    table = Table(
        [model(30, 30, siz=sizes[0]), model(35, 30, siz=sizes[2])], [model(30, 35, siz=sizes[1])], *pieces
    )
    for _ in range(400):
        own, other, enemy = (
            terrain.Model(dice.uniform(1, 19), dice.uniform(1, 19), siz, distracted=True)
            for siz in (sizes[0], sizes[2], sizes[1])
        )
        if all(
            has_room(field, each.at, each.radius, rest) for each, *rest in permutations((own, other, enemy))
        ):
            for unit, each in enumerate((own, other, enemy)):
                table.set(unit, x=each.x, y=each.y, delay=1)
            cover = terrain.sight(field, enemy, own, others=[other]).result
            assert (table.sense("COVERED"), table.sense("EXPOSURE")) == (
                cover > 0,
                cover < terrain.Cover.BLOCKING,
            )
            results.add(cover)
    assert len(results) >= 3
