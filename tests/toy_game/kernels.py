"""The toy game's rules. A round is a frame for each living unit, then one in which nobody decides."""

from simcore.game import NOBODY
from simcore.jit.events import add_event
from simcore.jit.streams import fraction, next_state, start_stream
from simcore.jit.tools import clamp, kernel
from tests.toy_game.state import (
    DICE_STREAM,
    FIELD_LENGTH,
    FULL_HP,
    LONGEST_STEP,
    MOST_UNITS,
    MOVE,
    Deed,
    End,
    Event,
    Pick,
    Reading,
)


@kernel
def reset(world, rules, seed):
    world.dice = start_stream(seed, DICE_STREAM)
    world.actor = NOBODY
    for number in range(MOST_UNITS):
        unit = world.units[number]
        unit.deed = unit.pick = NOBODY
        if rules.sides[number] != NOBODY:
            unit.hp = FULL_HP
            unit.x = FIELD_LENGTH * _roll(world)


@kernel
def begin_frame(world, rules):
    previous, world.actor = world.actor, NOBODY
    for number in range(MOST_UNITS):
        unit = world.units[number]
        unit.deed = unit.pick = NOBODY
        unit.step = unit.power = 0.0
        if world.actor == NOBODY and number > previous and unit.hp > 0:
            world.actor = number
            unit.deed = Deed.WAIT.value
    if previous == NOBODY:
        world.turn += 1


@kernel
def next_unit(world, rules, previous):
    return world.actor if previous == NOBODY else NOBODY


@kernel
def fill_sensors(world, rules, unit, values):
    values[Reading.ROUND.value] = world.turn
    values[Reading.SELF_HP.value] = world.units[unit].hp
    values[Reading.SELF_X.value] = world.units[unit].x


@kernel
def sense(world, rules, unit, code, a, b, c):
    if code == Reading.GAP:
        return _distance(world, unit, _target(world, rules, unit, Pick.NEAREST.value))
    count = 0.0
    for other in range(MOST_UNITS):
        if _is_enemy(world, rules, unit, other):
            if code == Reading.ENEMY_HP and count == a:
                return float(world.units[other].hp)
            if code == Reading.ENEMY_X and count == a:
                return world.units[other].x
            if code != Reading.WITHIN or _distance(world, unit, other) <= a:
                count += 1
    return count if code == Reading.ENEMIES or code == Reading.WITHIN else 0.0


@kernel
def take_order(world, rules, unit, code, a, b, c):
    me = world.units[unit]
    if code == MOVE:
        me.step = clamp(a, -LONGEST_STEP, LONGEST_STEP)
    else:
        me.deed = code
        me.pick = int(a) if code == Deed.SHOOT else NOBODY
        me.power = clamp(b, 1.0, 4.0) if code == Deed.SHOOT else 0.0


@kernel
def advance(world, rules):
    if world.actor == NOBODY:
        if world.turn >= rules.max_turns:
            world.ending = End.TIME_LIMIT.value
        return
    me = world.units[world.actor]
    me.x = clamp(me.x + me.step, 0.0, FIELD_LENGTH)
    if me.deed == Deed.SHOOT:
        _shoot(world, rules, world.actor)
    elif me.deed == Deed.HEAL and me.hp < FULL_HP:
        me.hp += 1
        add_event(world, Event.HEAL.value, world.actor, NOBODY, 1.0).pick = NOBODY
    if _target(world, rules, world.actor, Pick.NEAREST.value) == NOBODY:
        world.ending, world.winner = End.WIPEOUT.value, rules.sides[world.actor]


@kernel
def settle(world, rules, view):
    observe(world, rules, view)
    return NOBODY


@kernel
def observe(world, rules, view):
    view.alive = 0
    for number in range(MOST_UNITS):
        view.units[number].health = world.units[number].hp / FULL_HP
        view.alive += world.units[number].hp > 0


@kernel
def _roll(world):
    world.dice = next_state(world.dice)
    return fraction(world.dice)


@kernel
def _is_enemy(world, rules, unit, other):
    return world.units[other].hp > 0 and rules.sides[other] != rules.sides[unit]


@kernel
def _distance(world, unit, other):
    return abs(world.units[unit].x - world.units[other].x)


@kernel
def _target(world, rules, unit, pick):
    best, least = NOBODY, 0.0
    for other in range(MOST_UNITS):
        if _is_enemy(world, rules, unit, other):
            measure = _distance(world, unit, other) if pick == Pick.NEAREST else float(world.units[other].hp)
            if best == NOBODY or measure < least:
                best, least = other, measure
    return best


@kernel
def _shoot(world, rules, unit):
    """A harder shot misses more often."""
    me = world.units[unit]
    other = _target(world, rules, unit, me.pick)
    if _distance(world, unit, other) > rules.reach or _roll(world) < me.power / 8:
        add_event(world, Event.MISS.value, unit, other, 0.0).pick = me.pick
        return
    damage = min(int(me.power), world.units[other].hp)
    world.units[other].hp -= damage
    add_event(world, Event.HIT.value, unit, other, float(damage)).pick = me.pick
    if world.units[other].hp == 0:
        add_event(world, Event.DEATH.value, other, unit, 0.0).pick = NOBODY
