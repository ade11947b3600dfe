"""The kernels that the engine calls, when bots give the orders."""

from simcore.game import NOBODY, Record
from simcore.games.skirmish.movement import in_a_box, within_bounds
from simcore.games.skirmish.orders import close_decision, note_order, open_decision
from simcore.games.skirmish.sensors import average_damage, read, show
from simcore.games.skirmish.state import WINDOW, Objection, Reading
from simcore.games.skirmish.ticking import drop_orders, end_if_over, lay_out, tick
from simcore.games.skirmish.units import among, fighter_of, unit_of
from simcore.jit.tools import kernel, lowest_bit, signed


@kernel
def reset(world: Record, rules: Record, seed: int) -> None:
    lay_out(world, rules, seed)


@kernel
def _starts_a_window(world: Record) -> bool:
    return bool(world.turn % WINDOW == 0)


@kernel
def begin_frame(world: Record, rules: Record) -> None:
    if _starts_a_window(world):
        for unit in range(world.headcount):
            body = unit_of(world, unit)
            if among(world.living, unit):
                open_decision(body)
            else:
                drop_orders(body)
                body.deed = NOBODY


@kernel
def next_unit(world: Record, rules: Record, previous: int) -> int:
    later = world.living >> (previous + 1) << (previous + 1)
    return lowest_bit(later) if later and _starts_a_window(world) else NOBODY


@kernel
def fill_sensors(world: Record, rules: Record, unit: int, values: Record) -> None:
    values[Reading.TIME.value] = world.turn * rules.seconds


@kernel
def sense(world: Record, rules: Record, unit: int, code: int, a: float, b: float, c: float) -> float:
    return read(world, rules, signed(unit), signed(code), a, b)


@kernel
def take_order(world: Record, rules: Record, unit: int, code: int, a: float, b: float, c: float) -> None:
    note_order(world, rules, signed(unit), signed(code), a, b, c)


@kernel
def advance(world: Record, rules: Record) -> None:
    if _starts_a_window(world):
        for unit in range(world.headcount):
            if among(world.living, unit):
                close_decision(world, rules, unit)
    tick(world, rules)
    end_if_over(world, rules)


@kernel
def observe(world: Record, rules: Record, view: Record) -> None:
    show(world, rules, view)
    average_damage(world, rules, view)


@kernel
def settle(world: Record, rules: Record, view: Record) -> int:
    for unit in range(world.headcount):
        body, fighter = unit_of(world, unit), fighter_of(rules, unit)
        body.x, body.z = within_bounds(rules, body.x, body.z, fighter.radius)
        if in_a_box(rules, body.x, body.z, fighter.radius):
            return Objection.IN_A_BOX.value
        if body.hp > 0 and not among(world.living, unit):
            return Objection.DEAD.value
        body.hp, body.mana = min(body.hp, fighter.max_hp), min(body.mana, fighter.max_mana)
    show(world, rules, view)
    return NOBODY
