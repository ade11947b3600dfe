from simcore.game import NOBODY
from simcore.jit.tools import kernel
from tests.lang.probe import BLEND, MOST_ORDERS, PAIR, TONE, UNITS


@kernel
def reset(world, rules, seed):
    pass


@kernel
def begin_frame(world, rules):
    for unit in range(UNITS):
        world.units[unit].count = 0


@kernel
def next_unit(world, rules, previous):
    return previous + 1 if previous + 1 < UNITS else NOBODY


@kernel
def fill_sensors(world, rules, unit, values):
    for code in range(1, BLEND):
        values[code] = rules.script[world.turn, unit, code]


@kernel
def sense(world, rules, unit, code, a, b, c):
    if code == BLEND:
        return a / 2 - b / 4
    if code == PAIR:
        return a / 4 - b / 2
    return a if code == TONE else rules.script[world.turn, unit, code]


@kernel
def take_order(world, rules, unit, code, a, b, c):
    me = world.units[unit]
    if me.count < MOST_ORDERS:
        order = me.orders[me.count]
        order[0], order[1], order[2], order[3] = code, a, b, c
        me.count += 1


@kernel
def advance(world, rules):
    world.turn += 1
    if world.turn >= rules.max_turns:
        world.ending = 0


@kernel
def observe(world, rules, view):
    pass
