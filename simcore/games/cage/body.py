"""Kernels for one robot: its gauges, limbs, falls and stoppages; and the dice."""

from simcore.game import NOBODY, Record
from simcore.games.cage.state import (
    ARMS,
    FULL_STABILITY,
    KNOCKOUT_SHOCK,
    LEFT_ARM,
    LEFT_LEG,
    LEGS,
    MOST_HEAT,
    MOST_SHOCK,
    RIGHT_ARM,
    RIGHT_LEG,
    Event,
    Method,
    Part,
)
from simcore.jit.events import add_event
from simcore.jit.tools import clamp, kernel, quotient, unsigned

DICE_MULTIPLIER = 1664525
DICE_INCREMENT = 1013904223
WEAK_DICE_BITS = 16

LOWEST_CAP = 8
CAP_PER_LEG = 38
CAP_PER_ARM = 4
CAP_WHEN_DOWN = 12

DETACH_SHOCK = 14
DETACH_STABILITY = 24
FALL_SHOCK = 6
FALL_STABILITY = 18
FLOOR_TURNS = 2
DOWN_PENALTY = 45


@kernel
def robot_of(world: Record, unit: int) -> Record:
    return world.units[unsigned(unit)]


@kernel
def roll(world: Record, rules: Record, low: int, high: int) -> int:
    world.dice = DICE_MULTIPLIER * world.dice + DICE_INCREMENT
    # The generator's low bits have short periods, which favours red in classic.
    bits = unsigned(world.dice >> WEAK_DICE_BITS if rules.even_dice else world.dice)
    return low + int(bits % unsigned(high - low + 1))


@kernel
def log(world: Record, kind: int, unit: int, amount: float) -> Record:
    """An event about a robot and the command that it is carrying out."""
    event = add_event(world, kind, unit, 1 - unit, amount)
    event.command, event.part, event.force = robot_of(world, unit).command, NOBODY, 0
    return event


@kernel
def change_stability(robot: Record, change: int) -> None:
    robot.stability = clamp(robot.stability + change, 0, robot.cap)


@kernel
def change_shock(robot: Record, change: int) -> None:
    robot.shock = clamp(robot.shock + change, 0, MOST_SHOCK)


@kernel
def jolt(robot: Record, shock: int, stability: int) -> None:
    change_shock(robot, shock)
    change_stability(robot, -stability)


@kernel
def pay(robot: Record, move: Record) -> None:
    robot.heat = clamp(robot.heat + move.heat, 0, MOST_HEAT)
    change_stability(robot, -move.cost)


@kernel
def update_cap(robot: Record) -> None:
    """Stability above a lowered cap stays there until it next changes."""
    lost = ~robot.limbs
    legs = (lost & LEFT_LEG != 0) + (lost & RIGHT_LEG != 0)
    arms = (lost & LEFT_ARM != 0) + (lost & RIGHT_ARM != 0)
    cap = FULL_STABILITY - CAP_PER_LEG * legs - CAP_PER_ARM * arms - CAP_WHEN_DOWN * robot.down
    robot.cap = max(cap, LOWEST_CAP)


@kernel
def is_core(part: int) -> bool:
    return part <= Part.TORSO


@kernel
def is_attached(robot: Record, limb: int) -> bool:
    return bool(robot.limbs & (1 << limb))


@kernel
def shield_of(robot: Record) -> int:
    """The attached arm with more integrity, or NOBODY."""
    if not robot.limbs & ARMS:
        return NOBODY
    left, right = Part.L_ARM.value, Part.R_ARM.value
    return left if robot.integrity[left] >= robot.integrity[right] else right


@kernel
def lose_integrity(world: Record, unit: int, part: int, loss: int) -> None:
    robot = robot_of(world, unit)
    robot.integrity[unsigned(part)] -= loss
    if not is_core(part) and robot.integrity[unsigned(part)] <= 0:
        robot.limbs &= ~(1 << part)
        update_cap(robot)
        robot.shock += DETACH_SHOCK
        robot.stability = max(0, robot.stability - DETACH_STABILITY)
        log(world, Event.DETACH.value, unit, 0.0).part = part


@kernel
def fall(world: Record, unit: int) -> None:
    robot = robot_of(world, unit)
    robot.down, robot.floor_timer = True, FLOOR_TURNS
    update_cap(robot)
    jolt(robot, FALL_SHOCK, FALL_STABILITY)
    world.clinch = False
    log(world, Event.FALL.value, unit, 0.0)


@kernel
def check_stoppage(world: Record, unit: int) -> None:
    robot = robot_of(world, unit)
    if robot.stopped_by != NOBODY:
        return
    if robot.processor <= 0 or robot.integrity[Part.HEAD.value] <= 0:
        robot.stopped_by = Method.PROCESSOR_KILL.value
    elif robot.integrity[Part.TORSO.value] <= 0:
        robot.stopped_by = Method.TECHNICAL_KNOCKOUT.value
    elif robot.shock >= KNOCKOUT_SHOCK:
        robot.stopped_by = Method.KNOCKOUT.value
    elif not robot.limbs & LEGS:
        robot.stopped_by = Method.MOBILITY_KILL.value
    else:
        return
    log(world, Event.STOPPAGE.value, unit, 0.0)


@kernel
def anyone_stopped(world: Record) -> bool:
    return bool(world.units[0].stopped_by != NOBODY or world.units[1].stopped_by != NOBODY)


@kernel
def score(robot: Record) -> int:
    total = (
        2 * robot.processor
        + robot.stability
        - robot.shock
        - quotient(robot.heat, 2)
        - DOWN_PENALTY * robot.down
    )
    for integrity in robot.integrity:
        total += max(integrity, 0)
    return int(total)
