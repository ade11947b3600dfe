"""Kernels for the planner. A choice is drive + 3 × turn + 9 × shot, each 0 for none."""

import math

from simcore.game import Record
from simcore.games.tank.hull import is_enemy, side_of, square_between, tank_of
from simcore.games.tank.rules import take_order
from simcore.games.tank.state import FULL_ENERGY, HELD, RADIUS, TOP_SPEED, TURN_RATE, Order
from simcore.jit.angles import wrap
from simcore.jit.streams import draw
from simcore.jit.tools import clamp, kernel, quotient, real, signed, unsigned
from simcore.search.records import NONE, Policy

WAYS = 3
AHEAD, BACK, RIGHT, LEFT, DIRECT, LED = 1, 2, 1, 2, 1, 2
TURNS, SHOTS = WAYS, WAYS * WAYS
SHOT_BIAS = 4
GOOD_RANGE = 250.0
_STOP, _MOVE, _TURN, _FIRE = range(4)


@kernel
def _nearest_enemy(world: Record, rules: Record, unit: int) -> Record:
    """There is one, or the match would be over."""
    found, least = unit, math.inf
    for other in range(world.tanks):
        square = square_between(tank_of(world, unit), tank_of(world, other))
        if is_enemy(world, rules, unit, other) and square < least:
            found, least = other, square
    return tank_of(world, found)


@kernel
def _choice_count(world: Record, rules: Record, unit: int) -> int:
    """A fixed gun has only the one shot, and so has any gun at a tank that stands."""
    tank = tank_of(world, unit)
    can_fire = tank.reload == 0 and tank.energy > rules.shot_cost
    if not can_fire:
        return SHOTS
    return SHOTS * (1 + (LED if rules.turret and _nearest_enemy(world, rules, unit).speed != 0 else DIRECT))


@kernel
def legal_choices(world: Record, rules: Record, unit: int, choices: Record) -> int:
    count = _choice_count(world, rules, unit)
    for choice in range(count):
        choices[unsigned(choice)] = choice
    return count


@kernel
def policy_choice(world: Record, rules: Record, unit: int, policy: int, terms: Record) -> int:
    """The aggressive one turns to the nearest enemy, closes to a good range, and fires if it might hit."""
    count = _choice_count(world, rules, unit)
    if policy != Policy.AGGRESSIVE:
        return signed(draw(terms) * count) if policy == Policy.RANDOM else 0
    tank, enemy = tank_of(world, unit), _nearest_enemy(world, rules, unit)
    dx, dy = enemy.x - tank.x, enemy.y - tank.y
    ahead, aside = dx * tank.ahead_x + dy * tank.ahead_y, dy * tank.ahead_x - dx * tank.ahead_y
    turn = 0 if ahead > 0 and abs(aside) < ahead / 4 else RIGHT if aside > 0 else LEFT
    is_near = dx * dx + dy * dy < GOOD_RANGE * GOOD_RANGE
    might_hit = is_near if rules.turret else ahead > 0 and abs(aside) < RADIUS
    shot = quotient(count, SHOTS) - 1 if might_hit else 0
    return (AHEAD if ahead > 0 and not is_near else 0) + TURNS * turn + SHOTS * shot


@kernel
def spell_choice(
    world: Record, rules: Record, unit: int, choice: int, part: int
) -> tuple[int, float, float, float]:
    """The drive and the turn are long enough to last until the next choice."""
    drive, turn, shot = choice % WAYS, quotient(choice, TURNS) % WAYS, quotient(choice, SHOTS)
    if part == _STOP:
        return Order.STOP.value, 0.0, 0.0, 0.0
    if part == _MOVE:
        return (
            Order.MOVE.value if drive else NONE,
            HELD * (TOP_SPEED if drive == AHEAD else -TOP_SPEED),
            0.0,
            0.0,
        )
    if part == _TURN:
        return (
            Order.TURN.value if turn else NONE,
            HELD * (TURN_RATE if turn == RIGHT else -TURN_RATE),
            0.0,
            0.0,
        )
    if shot == 0:
        return NONE, 0.0, 0.0, 0.0
    return Order.FIRE.value, _aim(world, rules, unit, shot == LED) if rules.turret else math.nan, 0.0, 0.0


@kernel
def _aim(world: Record, rules: Record, unit: int, leads: bool) -> float:
    """To a tenth of a degree, as a person would write it."""
    tank, enemy = tank_of(world, unit), _nearest_enemy(world, rules, unit)
    dx, dy = enemy.x - tank.x, enemy.y - tank.y
    x, y = dx, dy
    for _ in range(2 * leads):
        travel = enemy.speed * max(math.sqrt(x * x + y * y) - RADIUS, 0.0) / rules.bullet_speed
        x, y = dx + enemy.ahead_x * travel, dy + enemy.ahead_y * travel
    return math.floor(wrap(math.degrees(math.atan2(y, x))) * 10 + 0.5) / 10


@kernel
def take_choice(world: Record, rules: Record, unit: int, choice: int) -> None:
    for part in range(_FIRE + 1):
        code, a, b, c = spell_choice(world, rules, unit, choice, part)
        if code != NONE:
            take_order(world, rules, unit, code, a, b, c)


@kernel
def choice_bias(world: Record, choice: int) -> int:
    return SHOT_BIAS if choice >= SHOTS else 1


@kernel
def evaluate(world: Record, rules: Record, unit: int, solo: bool) -> float:
    """The mean energy of its side, or its own, less that of all others. The dead count as 0."""
    ours = theirs = 0.0
    friends = foes = 0
    for other in range(world.tanks):
        energy = tank_of(world, other).energy if tank_of(world, other).alive else 0.0
        if side_of(rules, other) != side_of(rules, unit):
            theirs, foes = theirs + energy, foes + 1
        elif other == unit or not solo:
            ours, friends = ours + energy, friends + 1
    if ours == 0 or theirs == 0:
        return real((ours > 0) - (theirs > 0))
    return real(clamp((ours / friends - theirs / foes) / FULL_ENERGY, -1.0, 1.0))


@kernel
def in_play(world: Record, rules: Record, unit: int) -> bool:
    return bool(tank_of(world, unit).alive)


@kernel
def place_of(world: Record, unit: int) -> tuple[float, float]:
    return tank_of(world, unit).x, tank_of(world, unit).y
