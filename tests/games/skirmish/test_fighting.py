"""The rules of attacks, casts, effects and shots that the reference cases leave out."""

import math

import pytest

from simcore import RingsideError
from simcore.games.skirmish.sandbox import Attempt, World
from simcore.games.skirmish.state import MOST_EVENTS, MOST_SHOTS, Result


def duel(world=None, **stats):
    world = world or World()
    return world, world.add(0, (-1, 0), **stats), world.add(1, (1, 0), **stats)


def test_an_even_trade_kills_both():
    world, red, blue = duel()
    events = world.play("aggressive", "aggressive")
    assert (red.hp, blue.hp, world.over, world.winner) == (0, 0, True, None)
    assert [event.tick for event in events if event.killed] == [world.tick] * 2


@pytest.mark.parametrize(("ability", "winner"), [("FIREBALL", None), ("HEAL", 0)])
def test_one_killed_in_this_tick_still_casts_at_enemies_but_not_on_itself(ability, winner):
    world, red, blue = duel()
    red.hp = blue.hp = 5
    red.engage(blue)
    blue.engage(cast=ability, at=red)
    world.step()
    assert (blue.alive, world.winner, blue.mana) == (False, winner, 100 if ability == "HEAL" else 92)


def test_units_move_before_they_attack_and_buff_themselves_after():
    world = World()
    red, blue = world.add(0, (0, 0), max_accel=0), world.add(1, (2.55, 0))
    red.drive((0, -1), attack=blue, cast="FURY")
    assert [event.amount for event in world.step(40)] == [5, 7.5]
    assert world.events[0].tick == 1


def test_damage_over_time_comes_before_healing_over_time():
    world, red, _ = duel()
    red.hp = 0.01
    red.affect("damage_per_second", 5, 1)
    red.affect("heal_per_second", 500, 1)
    world.step()
    assert red.hp == 0


def test_poison_runs_under_policies_and_is_credited_to_its_dead_caster():
    world, red, blue = duel()
    world.add(0, (-30, 0))
    blue.hp = 10
    blue.affect("resist", 100, 60)
    red.cast("POISON", blue)
    blue.hp = 5
    red.hurt(100)
    events = world.play("idle", "idle")
    assert {(each.attacker, each.cause) for each in events[1:]} == {(red.id, "dot")}
    assert events[1].amount == pytest.approx(5 * 0.016 / 2)
    assert red.tracker.read() == pytest.approx((5, 100, 1, 1, 0), abs=1e-4)


def test_a_new_buff_replaces_a_stronger_and_longer_one():
    world, red, _ = duel()
    red.affect("armor", 300, 60)
    red.cast("STONESKIN")
    assert red.effects == {"armor": (25, 5), "resist": (25, 5)}
    assert red.hurt(25) == 20
    world.step(313)
    assert (red.effects, red.hurt(25)) == ({}, 25)


def test_stealth_dodges_its_share_of_attacks_and_no_spell():
    _, red, blue = duel(max_hp=10_000)
    blue.cast("SHROUD")
    for _ in range(1000):
        red.reload = 0
        assert red.attack(blue)
        assert red.reload == 0.5
    assert 440 < (10_000 - blue.hp) / 5 < 560
    blue.affect("stealth", 1, 9)
    before = blue.hp
    red.cast("FIREBALL", blue)
    assert blue.hp == before - 25


def test_what_fails_says_why_and_costs_nothing():
    world = World(boxes=[(0, 1, 0.2, 0.2)])
    red, ally = world.add(0, (0, 0)), world.add(0, (1, 0))
    near, hidden, far, dead = (world.add(1, at) for at in [(2.5, 0), (0, 2), (6.01, 0), (-1, 0)])
    dead.hp = 0
    for target, why in {
        ally: Attempt.NO_TARGET,
        dead: Attempt.NO_TARGET,
        None: Attempt.NO_TARGET,
        hidden: Attempt.BLOCKED,
        far: Attempt.OUT_OF_RANGE,
    }.items():
        assert (red.attack(target), red.cast("FIREBALL", target)) == (why, why)
    assert (dead.attack(red), dead.cast("HEAL"), dead.heal(5)) == (Attempt.DEAD, Attempt.DEAD, 0)
    assert red.cast("BOLT") is Attempt.NO_ABILITY
    assert (red.mana, red.reload, any(red.cooldowns), world.events) == (100, 0, False, [])
    assert [red.attack(near), red.attack(near)] == [Attempt.DONE, Attempt.COOLING]
    red.mana = 7.9
    assert red.cast("HEAL") is Attempt.NO_MANA
    assert [each.name for each in Attempt] == [each.name for each in Result]


def test_a_shot_without_room_is_refused_at_no_cost():
    world, red, blue = duel(slots=["BOLT"])
    assert [world.launch((0, 9), owner=red, yaw=0) for _ in range(MOST_SHOTS)][-1] == MOST_SHOTS
    assert (red.cast("BOLT", blue), red.mana, red.cooldowns[0]) == (Attempt.NO_ROOM, 100, 0)
    with pytest.raises(RingsideError, match="no room"):
        world.launch((0, 9), owner=red, yaw=0)


def test_events_without_room_still_count():
    world = World()
    red, crowd = world.add(0, (0, 0)), [world.add(1, (0.5, 0)) for _ in range(8)]
    for _ in range(30):
        world.launch((0, 0), owner=red, yaw=0, damage=1, mode="pierce")
    assert len(world.step(5)) == MOST_EVENTS
    assert ({unit.hp for unit in crowd}, red.tracker.read().dealt) == ({70}, 240)


def test_a_fast_shot_hits_in_order_of_contact_and_stops_at_a_box():
    world = World(boxes=[(7, 0, 0.01, 1)])
    _, far, near = (world.add(1, (x, 0)) for x in (9, 5, 2))
    world.launch((0, 0), team=0, yaw=math.pi / 2, speed=5000, damage=1, mode="pierce")
    assert [(each.attacker, each.target) for each in world.step()] == [(-1, near.id), (-1, far.id)]
    assert (world.shots, world.events.notes[0].what) == ([], "box")


def test_a_box_does_not_set_off_a_grenade():
    world = World(boxes=[(3, 0, 0.1, 1)])
    world.add(1, (2, 1.5))
    world.launch((0, 0), team=0, velocity=(20, 0), damage=9, mode="aoe", splash=9)
    assert (world.step(20), world.shots) == ([], [])


def test_a_cast_shot_leads_its_target_unless_the_aim_is_set():
    for aim, hits in ((None, 1), (math.pi / 2, 0)):
        world = World()
        red, blue = world.add(0, (0, 0), slots=["BOLT"]), world.add(1, (10, 0), yaw=0, bare=True)
        blue.drive((0, -1))
        red.drive(aim=aim, attack=blue, cast="BOLT")
        assert len(world.step(70)) == hits
