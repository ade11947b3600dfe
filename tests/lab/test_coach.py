"""The coach's figures, against matches that are played the ordinary way."""

import threading

import numpy as np
import pytest

import simcore
from simcore import registry
from simcore.debug.explaining import Explainer
from simcore.lab.coach.analysing import analyses
from simcore.lab.coach.choices import line_and_command
from simcore.lab.coach.mistakes import is_confirmed
from tests.games.staging import small_scenario

QUICKLY = {"effort": 0.05}
FORKS = 300
SEARCHED = [game for game in registry.games().values() if game.search]
KICKER = """IF SELF DOWN THEN STAND
IF DISTANCE > 0.85 THEN ADVANCE
IF DISTANCE < 0.6 THEN HIGH_KICK
R_CROSS HEAD
"""


@pytest.fixture(scope="module")
def bout():
    return simcore.play(["headhunter", "limb_breaker"], 1).replay


@pytest.fixture(scope="module")
def found(bout):
    return simcore.analyse(bout, effort=0.2)


def chance_by_forks(replay, frame, side, **change):
    start, winners = simcore.Match.from_replay(replay, frame), []
    for seed in range(1000, 1000 + FORKS):
        fork = start.fork()
        fork.change(seed=seed, **change)
        winners.append(fork.finish().winner)
    return 100 * (winners.count(side) + winners.count(None) / 2) / FORKS


def test_the_curve_is_the_losers_chance_and_ends_in_the_result(bout, found):
    assert (found.unit, found.noise, found.note) == ("blue", 0, "")
    assert [each.frame for each in found.curve] == list(range(len(bout)))
    assert found.curve[-1].chance == (0, 0, 0)
    for frame, chance, _ in found.curve[0:31:15]:
        assert chance.low < chance.value < chance.high
        assert chance.value == pytest.approx(chance_by_forks(bout, frame, 1), abs=10)


def test_the_worst_decision_holds_up_in_branches(bout, found):
    worst = found.mistakes[0]
    assert str(worst).startswith(f"turn {worst.frame}, line {simcore.why(bout, worst.frame, 'blue').line}: ")
    assert worst.command.split()[0] == bout.frame(worst.frame)["blue.command"]
    assert worst.chance == pytest.approx(chance_by_forks(bout, worst.frame - 1, 1), abs=10)
    better = chance_by_forks(bout, worst.frame - 1, 1, orders={"blue": worst.orders})
    assert worst.better_chance == pytest.approx(better, abs=10) and worst.gain.low > 20
    gains = [each.gain.value for each in found.mistakes]
    assert gains == sorted(gains, reverse=True)


def test_a_random_decision_is_judged_as_it_fell():
    gambler = simcore.compile_bot(f"IF RANDOM() < 0.5 THEN RESET\n{KICKER}")
    replay = simcore.play([gambler, "headhunter"], 2).replay
    mistakes = simcore.analyse(replay, "red", effort=0.2).mistakes
    assert mistakes
    for each in (each for each in mistakes if each.line < 5):  # An order would not move the plan on.
        same = chance_by_forks(replay, each.frame - 1, 0, orders={"red": each.command})
        assert each.chance == pytest.approx(same, abs=10)


def test_noise_is_not_confirmed_but_a_gain_is():
    dice = np.random.default_rng(0)

    def confirmed(better):
        gains = 100.0 * (dice.random((400, 300)) < better) - 100.0 * (dice.random((400, 300)) < 0.4)
        return np.mean([is_confirmed(each, 8) for each in gains])

    assert confirmed(0.4) < 0.05 / 8 * 2 and confirmed(0.6) > 0.9


@pytest.mark.parametrize("game", SEARCHED, ids=lambda game: game.name)
def test_any_thread_count_gives_the_same_answer_in_every_game(game):
    replay = simcore.play(game.opening, max_turns=120, game=game.name, scenario=small_scenario(game)).replay
    one, three = (simcore.analyse(replay, threads=threads, **QUICKLY) for threads in (1, 3))
    assert one == three and one.examined and one.curve[-1].frame == len(replay) - 1


def test_a_setup_with_no_chance_gets_random_commands_and_its_better_orders_play():
    replay = simcore.play(["brawler", "skirmisher"], 1).replay
    found = simcore.analyse(replay, effort=0.1)
    assert "3.0% of the commands in rollouts are random" in found.note
    worst = found.mistakes[0]
    assert simcore.branch(replay, worst.frame - 1, orders={found.unit: worst.orders}).winner == 1
    assert replay.outcome.winner == 0


def test_a_function_is_stood_in_for_and_its_orders_are_judged():
    def swinger(see):
        return "STAND" if see("SELF DOWN") else "ADVANCE"

    found = simcore.analyse(simcore.play([swinger, "headhunter"]).replay, "red", effort=0.2)
    assert found.stand_ins == ("swinger",) and "swinger" in found.note
    assert {(each.line, each.command) for each in found.mistakes} == {(None, "ADVANCE")}


def test_it_fills_in_and_can_be_cancelled(bout):
    steps = list(analyses(bout, **QUICKLY))
    shares = [each.progress for each in steps]
    assert shares == sorted(shares) and shares.index(1) == len(shares) - 1
    assert len(steps[0].curve) < len(steps[-1].curve)
    assert steps[0].curve[0].chance.margin > steps[-1].curve[0].chance.margin
    seen = []

    def heartbeat():
        if seen:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        for each in analyses(bout, heartbeat=heartbeat, effort=100):
            seen.append(each)
    assert seen[-1].progress < 0.25
    assert not [each for each in threading.enumerate() if each.name.startswith("ringside")]


@pytest.mark.parametrize(
    ("wrong", "words"),
    [({"unit": "green"}, "no unit green"), ({"effort": 0}, "effort"), ({"seed": -1}, "a seed")],
)
def test_a_wrong_argument_is_explained(bout, wrong, words):
    with pytest.raises(simcore.RingsideError, match=words):
        simcore.analyse(bout, **wrong)


@pytest.mark.parametrize(
    ("rules", "blamed"),
    [
        ("DO SET n = 1; MOVE 10; TURN 5\nSET n = 2", (3, "MOVE 10; TURN 5")),
        ("DO MOVE 10\nturn 5", (4, "TURN 5")),
        ("SET n = 2", (3, "no command")),
    ],
)
def test_the_blame_goes_to_the_last_line_that_gave_a_command(rules, blamed):
    replay = simcore.play(
        [simcore.compile_bot(f"game: tank\nVAR n = 0\n{rules}"), "sniper"], max_turns=2
    ).replay
    assert line_and_command(Explainer(replay), replay, 1, 0) == blamed
