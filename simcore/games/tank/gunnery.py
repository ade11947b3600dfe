"""Kernels for shots and bullets."""

import math

from simcore.game import NOBODY, Record
from simcore.games.tank.hull import direction, is_enemy, log, tank_of, tell_once, wound
from simcore.games.tank.state import FIRED, HEIGHT, RADIUS, WIDTH, Event
from simcore.jit.streams import draw
from simcore.jit.tools import kernel, least_square, unsigned

CLEAR_OF_HULL = least_square(math.nextafter(RADIUS, math.inf))
"""A bullet whose squared distance from a centre is below this touches the hull."""
MISSES = math.inf


@kernel
def shoot(world: Record, rules: Record, unit: int) -> None:
    tank = tank_of(world, unit)
    if tank.energy <= rules.shot_cost:
        tell_once(world, Event.TOO_WEAK.value, unit, tank.energy)
        return
    tank.energy -= rules.shot_cost
    tank.reload, tank.deed = rules.reload, FIRED
    tank.told &= ~(1 << Event.TOO_WEAK.value)
    world.shots += 1
    log(world, Event.FIRE.value, unit, NOBODY, rules.shot_cost, world.shots)
    if rules.turret:
        dx, dy = direction(rules, tank.gun + rules.stray * (2 * draw(world) - 1))
    else:
        dx, dy = tank.ahead_x, tank.ahead_y
        if tank.gun != tank.heading:
            tell_once(world, Event.FIXED_GUN.value, unit, 0.0)
            tank.gun = tank.heading
    bullet = world.bullets[unsigned(world.bullet_count)]
    world.bullet_count += 1
    bullet.id, bullet.owner, bullet.age = world.shots, unit, 0
    bullet.x, bullet.y = tank.x + dx * RADIUS, tank.y + dy * RADIUS
    bullet.vx, bullet.vy = dx * rules.bullet_speed, dy * rules.bullet_speed


@kernel
def fly(world: Record, rules: Record) -> None:
    """Advance every bullet, oldest first, and keep those that are neither spent nor gone."""
    kept = 0
    for number in range(world.bullet_count):
        bullet = world.bullets[unsigned(number)]
        bullet.x += bullet.vx
        bullet.y += bullet.vy
        bullet.age += 1
        target = _first_in_the_way(world, rules, bullet)
        if target != NOBODY:
            _hit(world, rules, bullet, target)
        elif 0 <= bullet.x <= WIDTH and 0 <= bullet.y <= HEIGHT:
            if kept != number:
                world.bullets[unsigned(kept)] = bullet
            kept += 1
    world.bullet_count = kept


@kernel
def _first_in_the_way(world: Record, rules: Record, bullet: Record) -> int:
    reach = RADIUS + rules.bullet_speed + 1  # With room for rounding.
    target, soonest = NOBODY, MISSES
    for unit in range(world.tanks):
        tank = tank_of(world, unit)
        dx, dy = tank.x - bullet.x, tank.y - bullet.y
        if dx * dx + dy * dy < reach * reach and is_enemy(world, rules, bullet.owner, unit):
            when = _contact(rules, bullet, dx, dy)
            if when < soonest:
                target, soonest = unit, when
    return target


@kernel
def _contact(rules: Record, bullet: Record, dx: float, dy: float) -> float:
    """How far past its present place a bullet first touched the hull at (dx, dy) from it; or MISSES."""
    square = dx * dx + dy * dy
    if not rules.swept_hits:
        return 0.0 if square < CLEAR_OF_HULL else MISSES
    along = (dx * bullet.vx + dy * bullet.vy) / rules.bullet_speed
    half_chord_squared = RADIUS * RADIUS - (square - along * along)
    if half_chord_squared < 0:
        return MISSES
    half_chord = math.sqrt(half_chord_squared)
    enters, leaves = along - half_chord, along + half_chord
    return float(enters if enters <= 0 and leaves >= -rules.bullet_speed else MISSES)


@kernel
def _hit(world: Record, rules: Record, bullet: Record, target: int) -> None:
    wound(tank_of(world, target), rules.damage, -bullet.vx, -bullet.vy)
    owner = tank_of(world, bullet.owner)
    if owner.alive:
        owner.energy += rules.refund  # Capped when the tick is over, so that the order of hits is no matter.
    log(world, Event.HIT.value, bullet.owner, target, rules.damage, bullet.id)
