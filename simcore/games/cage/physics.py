"""Kernels for the physics step. The order of each sum and product is part of the rules."""

import math

from simcore.game import Record
from simcore.games.cage.body import anyone_stopped, jolt, log, robot_of
from simcore.games.cage.state import BLUE, FENCE, RED, TOUCHING, Event
from simcore.jit.tools import clamp, kernel, least_square, likely, quotient

SAME_PLACE = 0.0001
FLOOR_DRAG = 0.58
DRAG = 0.72
CLINCH_DRAG = 0.45
AT_REST = 0.002
CLINCH_BREAKS = 0.22

FENCE_BOUNCE = 1.35
FENCE_HURTS = 0.22
BODY_BOUNCE = 0.58
COLLISION_HURTS = 0.20
USUAL_PASSES = 3
STILL_OVERLAPPING = 0.679

LOCKED_GAP = 0.06
LOCKED_STEPS = 9
SEPARATED = 0.98
SEPARATION_PUSH = 0.06

# Comparing squares spares most checks their square roots.
PAST_FENCE = least_square(math.nextafter(FENCE, math.inf))
CLEAR_OF_CONTACT = least_square(TOUCHING)


@kernel
def physics_step(world: Record, rules: Record, must_measure: bool) -> None:
    """Without `must_measure`, `distance` and n may be left for the next step to bring up to date."""
    red, blue = world.units[RED], world.units[BLUE]
    _glide(red)
    _glide(blue)
    if _past_fence(red) or _past_fence(blue) or _overlapping(red, blue):
        _resolve_contacts(world, rules)
    if must_measure or world.clinch or rules.forced_separation:
        measure(world)
    if world.clinch and gap(world) > CLINCH_BREAKS:
        world.clinch = False
    if rules.forced_separation:
        _separate_if_locked(world)
    drag = CLINCH_DRAG if world.clinch else DRAG
    _slow(red, drag)
    _slow(blue, drag)


@kernel
def measure(world: Record) -> None:
    """Bring `distance` and n up to date with the robots' places."""
    red, blue = world.units[RED], world.units[BLUE]
    dx, dy = blue.x - red.x, blue.y - red.y
    distance = world.distance = math.sqrt(dx * dx + dy * dy)
    world.nx, world.ny = (dx / distance, dy / distance) if likely(distance >= SAME_PLACE) else (1.0, 0.0)


@kernel
def gap(world: Record) -> float:
    return float(max(0.0, world.distance - TOUCHING))


@kernel
def wall(robot: Record) -> float:
    return max(0.0, FENCE - math.sqrt(robot.x * robot.x + robot.y * robot.y))


@kernel
def toward_opponent(world: Record, unit: int) -> tuple[float, float]:
    sign = 1.0 - 2.0 * unit
    return world.nx * sign, world.ny * sign


@kernel
def push(robot: Record, dvx: float, dvy: float) -> None:
    robot.vx += dvx
    robot.vy += dvy


@kernel
def _glide(robot: Record) -> None:
    if robot.down:
        robot.vx *= FLOOR_DRAG
        robot.vy *= FLOOR_DRAG
    robot.x += robot.vx
    robot.y += robot.vy


@kernel
def _slow(robot: Record, drag: float) -> None:
    vx, vy = robot.vx * drag, robot.vy * drag
    robot.vx = 0.0 if abs(vx) < AT_REST else vx
    robot.vy = 0.0 if abs(vy) < AT_REST else vy


@kernel
def _past_fence(robot: Record) -> bool:
    return bool(robot.x * robot.x + robot.y * robot.y >= PAST_FENCE)


@kernel
def _overlapping(red: Record, blue: Record) -> bool:
    dx, dy = blue.x - red.x, blue.y - red.y
    return bool(dx * dx + dy * dy < CLEAR_OF_CONTACT)


@kernel
def _resolve_contacts(world: Record, rules: Record) -> None:
    moved = _check_fences(world)
    for number in range(rules.contact_passes):
        if number >= USUAL_PASSES:
            measure(world)
            if world.distance >= STILL_OVERLAPPING:
                return
        # Once nobody has moved, every further check would find what the last one did.
        if not _check_bodies(world) and not moved:
            return
        moved = _check_fences(world)


@kernel
def _check_fences(world: Record) -> bool:
    """Whether either robot was moved."""
    return _check_fence(world, RED) | _check_fence(world, BLUE)


@kernel
def _check_fence(world: Record, unit: int) -> bool:
    robot = robot_of(world, unit)
    if not _past_fence(robot):
        return False
    radius = math.sqrt(robot.x * robot.x + robot.y * robot.y)
    mx, my = robot.x / radius, robot.y / radius
    outward = robot.vx * mx + robot.vy * my
    robot.x, robot.y = mx * FENCE, my * FENCE
    if outward > 0:
        push(robot, -(mx * outward * FENCE_BOUNCE), -(my * outward * FENCE_BOUNCE))
        robot.fence_push = max(robot.fence_push, outward)
    if outward > FENCE_HURTS:
        harm = clamp(int(outward * 30), 1, 12)
        jolt(robot, harm, harm)
        log(world, Event.FENCE.value, unit, float(harm))
    return True


@kernel
def _check_bodies(world: Record) -> bool:
    """Whether the robots were moved."""
    red, blue = world.units[RED], world.units[BLUE]
    if not _overlapping(red, blue):
        return False
    measure(world)
    closing = (red.vx - blue.vx) * world.nx + (red.vy - blue.vy) * world.ny
    move_apart(world, TOUCHING - max(world.distance, SAME_PLACE))
    if closing > 0:
        _push_apart(world, closing * BODY_BOUNCE)
    if closing > COLLISION_HURTS and not world.clinch:
        harm = quotient(clamp(int(closing * 24), 1, 10), 2)
        jolt(red, harm, harm)
        jolt(blue, harm, harm)
        log(world, Event.COLLISION.value, RED, float(harm))
    return True


@kernel
def move_apart(world: Record, by: float) -> None:
    red, blue = world.units[RED], world.units[BLUE]
    dx, dy = world.nx * by * 0.5, world.ny * by * 0.5
    red.x, red.y = red.x - dx, red.y - dy
    blue.x, blue.y = blue.x + dx, blue.y + dy


@kernel
def _push_apart(world: Record, speed: float) -> None:
    dvx, dvy = world.nx * speed, world.ny * speed
    push(world.units[RED], -dvx, -dvy)
    push(world.units[BLUE], dvx, dvy)


@kernel
def _separate_if_locked(world: Record) -> None:
    locked = not anyone_stopped(world) and (world.clinch or gap(world) <= LOCKED_GAP)
    world.locked_steps = world.locked_steps + 1 if locked else 0
    if world.locked_steps < LOCKED_STEPS:
        return
    world.locked_steps, world.clinch = 0, False
    log(world, Event.SEPARATION.value, RED, 0.0)
    move_apart(world, SEPARATED - world.distance)
    _push_apart(world, SEPARATION_PUSH)
    _check_fences(world)
    measure(world)
