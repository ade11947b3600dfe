import pytest

import simcore
from simcore.teams import sides_of

FOUR = ["spinner", "dodger", "sniper", "scanner"]


@pytest.mark.parametrize(
    ("teams", "sides"),
    [("2v2", (0, 0, 1, 1)), (" 1 VS 2 v 1", (0, 1, 1, 2)), ("0,1,0", (0, 1, 0)), ("2, 1, 10", (1, 0, 2)),
     ("us,them,US", (0, 1, 0)), ([1, 1, 0], (1, 1, 0)), (iter("aab"), (0, 0, 1))],
)  # fmt: skip
def test_the_ways_to_write_them(teams, sides):
    assert sides_of(teams) == sides


@pytest.mark.parametrize(
    ("bots", "setup", "message"),
    [
        (FOUR, {"teams": "2"}, "cannot read the teams '2'; write their sizes"),
        (FOUR, {"teams": "0,,1,1"}, "cannot read the teams"),
        (FOUR, {"teams": 2}, "cannot read the teams"),
        (FOUR, {"teams": "99v99"}, "cannot read the teams"),
        (FOUR, {"teams": "0,0,0,0"}, "at least two sides"),
        (FOUR, {"teams": "2v1"}, "places for 3 bots, but there are 4"),
        (FOUR, {"rules": "classic"}, "a classic tank match takes 2 bots, not 4"),
        (FOUR * 3, {}, "a tank match takes 2 to 8 bots, not 12"),
        (["headhunter"] * 2, {"teams": "1,0"}, "the cage game has no teams"),
        (["headhunter", "spinner"], {}, "headhunter.cfos plays cage, but spinner.cfos plays tank"),
    ],
)
def test_a_setup_that_cannot_be(bots, setup, message):
    with pytest.raises(simcore.RingsideError, match=message):
        simcore.play(bots, **setup)


def test_a_team_is_named_and_wins_as_one():
    replay = simcore.play(FOUR, teams="1,1,0,2").replay
    assert [(unit.name, unit.side) for unit in replay.roster] == [
        ("blue1", 1),
        ("blue2", 1),
        ("red", 0),
        ("green", 2),
    ]
    assert (replay.title, replay.outcome.winner) == ("Sniper vs Spinner & Dodger vs Scanner", 1)
    assert replay.verdict == "Spinner and Dodger win by elimination"
    assert simcore.Match.from_replay(replay, 50).finish().turns == replay.outcome.turns


def test_in_a_tournament_a_bot_fills_its_side():
    first, _ = simcore.tournament(["rammer", "wall_hugger"], seed=1, rounds=1, teams="2v1")
    as_two = simcore.play(["rammer", "rammer", "wall_hugger"], 1 + 131, teams="2v1")
    as_one = simcore.play(["wall_hugger", "wall_hugger", "rammer"], 1 + 131 + 9001, teams="2v1")
    assert (first.wins, first.turns) == (
        (as_two.winner == 0) + (as_one.winner == 1),
        as_two.turns + as_one.turns,
    )
    with pytest.raises(simcore.RingsideError, match="two sides"):
        simcore.tournament(["rammer", "sniper"], teams="1v1v1")
