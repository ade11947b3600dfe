"""The kernel that makes an edited situation whole."""

import math

from simcore.game import NOBODY, Record
from simcore.games.cage.body import is_core, robot_of, update_cap
from simcore.games.cage.physics import CLINCH_BREAKS, gap, measure, move_apart
from simcore.games.cage.state import BLUE, FENCE, LEGS, RED, TOUCHING, Objection
from simcore.games.cage.view import observe_robots
from simcore.jit.tools import kernel

ROUNDING = 1e-9
PARTING_PASSES = 40


@kernel
def settle(world: Record, rules: Record, view: Record) -> int:
    red, blue = robot_of(world, RED), robot_of(world, BLUE)
    _count_limbs(red)
    _count_limbs(blue)
    distance = world.distance
    _keep_inside(world)
    if world.distance != distance:  # Play itself can leave a slight overlap, which stays.
        for _ in range(PARTING_PASSES):
            if world.distance < TOUCHING:
                move_apart(world, TOUCHING - world.distance)
                _keep_inside(world)
    if gap(world) > CLINCH_BREAKS:
        world.clinch = False
    observe_robots(world, view)
    return NOBODY if red.limbs & LEGS and blue.limbs & LEGS else Objection.NO_LEGS.value


@kernel
def _count_limbs(robot: Record) -> None:
    robot.limbs = 0
    for part in range(len(robot.integrity)):
        if not is_core(part) and robot.integrity[part] > 0:
            robot.limbs |= 1 << part
    update_cap(robot)
    if not robot.down:
        robot.floor_timer = 0


@kernel
def _keep_inside(world: Record) -> None:
    for robot in world.units:
        radius = math.sqrt(robot.x * robot.x + robot.y * robot.y)
        if radius > FENCE + ROUNDING:
            robot.x, robot.y = robot.x * FENCE / radius, robot.y * FENCE / radius
    measure(world)
