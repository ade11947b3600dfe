import sys

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

from simcore import RingsideError
from simcore.games.skirmish.sandbox import World, parallel_env

ATTACK, FIREBALL = 9, 54


def duel(red_hp, blue_hp, **settings):
    world = World(max_ticks=6)
    world.add(0, (-1, 0)).hp, world.add(1, (1, 0)).hp = red_hp, blue_hp
    env = parallel_env(world, **settings)
    env.reset()
    return env


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("settings", [{}, {"scenario": "crossing"}, {"opponent": "aggressive"}], ids=str)
def test_pettingzoos_own_tests(settings):
    parallel_api_test(parallel_env(**settings), num_cycles=1300)
    parallel_seed_test(lambda: parallel_env(**settings), num_cycles=100)


def test_the_mask_allows_just_the_legal_actions():
    env = duel(100, 100)
    for action in (0, ATTACK + FIREBALL):
        seen = env.step({"red": action})[0]["red"]
        assert env.observation_space("red").contains(seen)
        legal = env.world.unit("red").legal_actions()
        numbers = [
            move + 9 * (foe is not None) + 54 * (0 if slot is None else slot + 1) for move, foe, slot in legal
        ]
        assert np.flatnonzero(seen["action_mask"]).tolist() == sorted(numbers)


def test_a_kill_terminates_both_at_once():
    env = duel(100, 30)
    _, rewards, terminations, truncations, _ = env.step({"red": ATTACK + FIREBALL, "blue": ATTACK})
    assert rewards == pytest.approx({"red": 30 - 2.5 + 100 - 0.02, "blue": 5 - 15 - 100 - 0.02})
    assert (all(terminations.values()), any(truncations.values()), env.agents) == (True, False, [])
    with pytest.raises(RingsideError, match="reset"):
        env.step({})


def test_a_mutual_kill_is_a_draw():
    rewards = duel(5, 5, opponent="aggressive").step({"red": ATTACK})[1]
    assert rewards == pytest.approx({"red": 5 - 2.5 - 30 - 0.02})


def test_the_clock_truncates():
    env = duel(100, 100, rewards={"draw": -7})
    assert env.step({})[1] == pytest.approx({"red": -0.08, "blue": -0.08})
    _, rewards, terminations, truncations, _ = env.step({})
    assert (rewards["red"], terminations["red"], truncations["red"]) == (pytest.approx(-7.04), False, True)


@pytest.mark.parametrize("actions", [{"red": 486}, {"red": 1.5}, {"green": 0}, [0, 0]], ids=str)
def test_bad_actions_are_refused(actions):
    with pytest.raises(RingsideError, match=r"action|agent"):
        duel(100, 100).step(actions)


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(RingsideError, match=r"\[rl\]"):
        parallel_env()
