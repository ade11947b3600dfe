"""Kernels for the commands that are not attacks."""

from simcore.game import Record
from simcore.games.cage.body import change_shock, change_stability, log, pay, robot_of, roll, update_cap
from simcore.games.cage.moves import TABLE, Move
from simcore.games.cage.physics import push, toward_opponent
from simcore.games.cage.state import LEGS, Event, Part, Stance
from simcore.jit.tools import clamp, kernel, quotient, unsigned

GUARD_STABILITY = 2
BRACE_STABILITY = 4
RISE_STABILITY = 30
FAILED_RISE_SHOCK = 2

LEG_INTEGRITY = 110.0
HOPPING = 0.45
HEAT_SCALE = 220.0
MOST_HEAT_DRAG = 0.45
LEAST_MOBILITY = 0.10


@kernel
def make_move(world: Record, rules: Record, unit: int) -> None:
    robot = robot_of(world, unit)
    move = TABLE[unsigned(robot.command)]
    pay(robot, move)
    robot.stance = move.stance
    if robot.command == Move.GUARD:
        change_stability(robot, GUARD_STABILITY)
    elif robot.command == Move.STAND:
        _stand(world, rules, unit)
    else:
        nx, ny = toward_opponent(world, unit)
        impulse = move.push * _mobility(robot)
        dvx = -ny * impulse * move.leftward + nx * impulse * move.forward
        dvy = nx * impulse * move.leftward + ny * impulse * move.forward
        push(robot, dvx, dvy)
        if robot.command == Move.RESET:
            world.clinch = False


@kernel
def _mobility(robot: Record) -> float:
    integrity = max(robot.integrity[Part.L_LEG.value], 0) + max(robot.integrity[Part.R_LEG.value], 0)
    legs, gait = (2, 1.0) if robot.limbs & LEGS == LEGS else (1, HOPPING)
    coolness = 1 - min(robot.heat / HEAT_SCALE, MOST_HEAT_DRAG)
    return float(clamp(integrity / (LEG_INTEGRITY * legs) * gait * coolness, LEAST_MOBILITY, 1.0))


@kernel
def _stand(world: Record, rules: Record, unit: int) -> None:
    robot = robot_of(world, unit)
    if not robot.down:
        robot.stance = Stance.GUARDING.value
        change_stability(robot, BRACE_STABILITY)
        return
    if robot.floor_timer > 0:
        return
    chance = clamp(58 + quotient(robot.stability, 3) - quotient(robot.heat, 10), 10, 92)
    if roll(world, rules, 1, 100) <= chance:
        robot.down = False
        update_cap(robot)
        change_stability(robot, RISE_STABILITY)
        log(world, Event.RISE.value, unit, float(chance))
    else:
        change_shock(robot, FAILED_RISE_SHOCK)
        log(world, Event.STAYS_DOWN.value, unit, float(chance))
