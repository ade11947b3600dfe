import pytest

import simcore
from simcore import RingsideError
from tests import toy_game
from tests.debug.matches import frames, reopened

BOXER = "IF SELF DOWN THEN STAND\nIF DISTANCE > 0.6 THEN ADVANCE\nIF SELF LAST(JAB) THEN R_CROSS TORSO\nL_JAB"
GUNNER = "game: tank\nIF SCAN(TICK * 20, 30) > 0 THEN FIRE TICK * 20; MOVE SCANNED ENERGY / 50\nTURN -2.5"


def boxer(see):
    if see("SELF DOWN"):
        return "STAND"
    if see("distance") > 0.6:
        return "ADVANCE"
    return "R_CROSS TORSO" if see("self last", "jab") else "L_JAB"


def gunner(see):
    angle = see("TICK") * 20
    return f"FIRE {angle}; MOVE {see('SCANNED ENERGY') / 50}" if see("SCAN", angle, 30) > 0 else "TURN -2.5"


def sentry(see):
    assert see("SELF INDEX") == int(see.unit[1])
    if see("ENEMY HP", 2) > 8 and see("WITHIN", 8) > 1:
        return "FIRE WEAKEST, 3"
    return "FIRE" if see("WITHIN", 8) > 0 else None


SENTRY = "\n".join(toy_game.SAMPLE_BOTS[2].splitlines()[:-2])


@pytest.mark.parametrize(
    ("function", "text", "other"),
    [(boxer, BOXER, "headhunter"), (gunner, GUNNER, "rammer"), (sentry, SENTRY, None)],
)
def test_a_function_plays_the_very_match_of_the_bot_that_it_copies(function, text, other, tmp_path):
    other, calls = other or simcore.compile_bot(toy_game.SAMPLE_BOTS[0]), []
    expected = simcore.play([simcore.compile_bot(text), other], max_turns=200)
    result = simcore.play([lambda see: calls.append(see.frame) or function(see), other], max_turns=200)
    assert result == expected
    with reopened(result.replay, tmp_path) as saved:
        state = [column for column in saved.columns if not column.endswith((".orders", ".lines", "_step"))]
        assert frames(saved, state) == frames(expected.replay, state)
        assert calls == sorted(set(calls)), "it is asked once for each decision, and not for the replay"
        assert simcore.Match.from_replay(saved, 3).finish() == expected
        assert simcore.why(saved, calls[1], 0 if function is not sentry else 1).supplied is not None


def test_two_functions_meet_in_the_game_that_is_named():
    assert simcore.play([boxer, boxer]) == simcore.play([simcore.compile_bot(BOXER)] * 2)
    replay = simcore.play([gunner, gunner], game="tank", max_turns=5).replay
    assert (replay.game.name, replay.title) == ("tank", "gunner vs gunner")


def test_a_function_takes_over_in_a_branch(bout):
    replay = simcore.branch(bout, 5, bots={"red": lambda see: "RETREAT"}).replay
    assert set(replay.channel("red.chosen")[6:]) == {"RETREAT"}
    assert simcore.why(replay, 5).supplied is None


def test_without_its_function_a_replay_needs_another_to_play_on_differently():
    replay = simcore.play([boxer, "headhunter"]).replay
    with pytest.raises(RingsideError, match=r"boxer was driven from Python.*give red a bot or a function"):
        simcore.branch(replay, 2, seed=1)
    assert simcore.branch(replay, 2, seed=1, bots={"red": boxer}).turns > 2


def test_a_function_that_fails_is_asked_again():
    answers = iter(["GUARD", "JABB", "RETREAT"])
    match = simcore.Match(["headhunter", lambda see: next(answers)], max_turns=2)
    with pytest.raises(RingsideError, match="did you mean JAB"):
        match.finish()
    assert match.frame == 1
    replay = match.fork().finish().replay
    assert replay.channel("blue.command")[1:].tolist() == ["GUARD", "RETREAT"]
    assert replay.channel("red.lines")[2].tolist() == [14]


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda see: 3, "must return its commands as text"),
        (lambda see: see("DISTANSE"), "did you mean DISTANCE"),
        (lambda see: see("DISTANCE", 1), "not with 1 arguments"),
        (lambda see: see("SELF LAST", "JABB"), "unknown command JABB"),
        (lambda see: "SET n = 1", "unknown variable n"),
    ],
)
def test_a_mistake_is_explained(function, message):
    with pytest.raises(RingsideError, match=message):
        simcore.play([function, "headhunter"])


def test_a_batch_cannot_ask_a_function():
    with pytest.raises(RingsideError, match="but not in a batch"):
        simcore.play_many([boxer, "headhunter"], range(3))
