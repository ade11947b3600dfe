"""A planner's actions, policies and tactics."""

import math
import random

import pytest

from simcore.games.skirmish.sandbox import Action, Move, World


def skirmish():
    """The nearest enemy is due south, and the weakest is out of range to the east."""
    world = World()
    hero = world.add(0, (0, 0), yaw=1, max_accel=0, slots=["HEAL"])
    return world, hero, world.add(1, (0, 2)), world.add(1, (9, 0), max_hp=20)


@pytest.mark.parametrize("move", list(Move)[1:])
def test_directions_follow_the_enemy_and_not_the_yaw(move):
    world, hero, _, _ = skirmish()
    hero.take(Action(move))
    world.step()
    bearing = math.pi + (move - 1) * math.pi / 4
    assert hero.velocity == pytest.approx((6 * math.sin(bearing), -6 * math.cos(bearing)))


def test_an_action_is_tried_on_every_tick_of_its_window_at_the_same_target():
    world, hero, near, weak = skirmish()
    hero.reload = 0.04
    hero.take(("hold", near, None))
    weak.position = (1, 0)
    assert [(event.tick, event.target) for event in world.play(windows=1)] == [(3, near.id)]
    assert world.tick == 4


def test_policies():
    world, hero, near, _ = skirmish()
    dice, rng = world.state["dice"].copy(), random.Random(0)
    assert (hero.policy_action("idle"), hero.policy_action("aggressive")) == (
        Action(),
        (Move.N, near.id, None),
    )
    assert {hero.policy_action("random", rng) for _ in range(600)} == set(hero.legal_actions())
    assert (len(hero.legal_actions()), world.state["dice"]) == (36, dice)
    hero.reload = 1
    assert hero.policy_action("aggressive") == Action(Move.N)
    hero.hp = 0
    assert hero.legal_actions() == [Action()] == [hero.policy_action("random", rng)]


@pytest.mark.parametrize(
    ("tactic", "velocity", "hits"),
    [("hold", (0, 0), 1), ("focus", (6, 0), 0), ("scatter", (0, 0), 1), ("retreat", (0, -6), 0)],
)
def test_tactics(tactic, velocity, hits):
    world, hero, _, _ = skirmish()
    piloted = world.fork()
    hero.take_tactic(tactic)
    assert (len(world.step(4)), hero.velocity, hero.mana) == (hits, pytest.approx(velocity), 100)
    assert piloted.play(tactic, windows=1) == world.events
    assert piloted.unit(hero).position == hero.position


def test_which_tactics_are_legal():
    _, hero, near, weak = skirmish()
    near.position = (0, 3.75)
    assert hero.legal_tactics() == ["hold", "focus", "scatter", "retreat"]
    near.position = (0, 3.76)
    assert hero.legal_tactics() == ["hold", "focus", "scatter"]
    near.hp = weak.hp = 0
    assert (hero.legal_tactics(), hero.solo_value, near.team_value) == (["hold"], 1, -1)


def test_random_play_depends_on_the_seed_and_not_on_how_it_is_split():
    whole = World.from_scenario("crossing", seed=3)
    split, other = whole.fork(), whole.fork(seed=4)
    for world in (whole, other):
        world.play("random", "random", windows=60)
    for _ in range(60):
        split.play("random", "random", windows=1)
    places = [[unit.position for unit in world.units] for world in (whole, split, other)]
    assert places[0] == places[1] != places[2]
