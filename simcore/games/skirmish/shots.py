"""Kernels for projectiles."""

import numpy as np

from simcore.game import NOBODY, Record
from simcore.games.skirmish.geometry import NEVER, first_box, first_contact, forward, length
from simcore.games.skirmish.health import hurt, log, varied
from simcore.games.skirmish.state import Event, Mode
from simcore.games.skirmish.units import among, fighter_of, unit_of, within
from simcore.jit.memory import zero
from simcore.jit.tools import kernel, routine, signed, unsigned

_ON_TARGET = 0.0001


@kernel
def new_shot(world: Record) -> Record:
    """With its id, and all else 0. There must be room for it."""
    shot = world.shots[unsigned(world.shot_count)]
    zero(shot)
    world.shot_count += 1
    world.last_shot += 1
    shot.id = world.last_shot
    return shot


@kernel
def fire(world: Record, rules: Record, unit: int, number: int, homing_on: int) -> None:
    """An ability's shot, from the caster's centre along its aim."""
    body, ability, shot = unit_of(world, unit), rules.abilities[unsigned(number)], new_shot(world)
    x, z = forward(body.aim)
    # Rounding makes the shots of opposite aims exact opposites, which a mirror match depends on.
    shot.x, shot.z, shot.vx, shot.vz = (
        body.x,
        body.z,
        np.float32(x) * ability.speed,
        np.float32(z) * ability.speed,
    )
    shot.owner, shot.team, shot.target, shot.ability = unit, rules.sides[unsigned(unit)], homing_on, number
    shot.speed, shot.radius, shot.life = ability.speed, ability.radius, ability.life
    shot.damage, shot.damage_kind = ability.damage, ability.damage_kind
    shot.mode, shot.splash, shot.max_hits = ability.mode, ability.splash, ability.max_hits


@routine
def fly_shots(world: Record, rules: Record) -> None:
    kept = 0
    for number in range(signed(world.shot_count)):
        if _fly(world, rules, world.shots[unsigned(number)]):
            world.shots[unsigned(kept)] = world.shots[unsigned(number)]
            kept += 1
    world.shot_count = kept


@kernel
def _fly(world: Record, rules: Record, shot: Record) -> bool:
    """Whether it is still there after this tick."""
    _home(world, shot)
    shot.life -= rules.dt
    if shot.life <= 0:
        return False
    dx, dz = shot.vx * rules.dt, shot.vz * rules.dt
    box = first_box(rules, shot.x, shot.z, dx, dz)
    while True:
        victim = _first_touched(world, rules, shot, dx, dz, box)
        if victim == NOBODY:
            break
        if not _hit(world, rules, shot, victim):
            return False
    shot.x += dx * min(box, 1.0)
    shot.z += dz * min(box, 1.0)
    if box != NEVER:
        log(world, Event.BOX.value, signed(shot.owner), NOBODY, signed(shot.ability), shot.x, shot.z)
    return box == NEVER


@kernel
def _home(world: Record, shot: Record) -> None:
    if not among(world.living, shot.target):
        shot.target = NOBODY
        return
    dx, dz = unit_of(world, shot.target).x - shot.x, unit_of(world, shot.target).z - shot.z
    distance = length(dx, dz)
    if distance > _ON_TARGET:
        shot.vx, shot.vz = dx / distance * shot.speed, dz / distance * shot.speed


@kernel
def _can_be_hit(world: Record, rules: Record, shot: Record, unit: int) -> bool:
    return among(world.living & ~signed(shot.victims), unit) and rules.sides[unsigned(unit)] != shot.team


@kernel
def _first_touched(world: Record, rules: Record, shot: Record, dx: float, dz: float, box: float) -> int:
    """In this step, no later than it meets a box."""
    found, earliest = NOBODY, NEVER
    for unit in range(world.headcount):
        if _can_be_hit(world, rules, shot, unit):
            body, reach = unit_of(world, unit), shot.radius + fighter_of(rules, unit).radius
            share = first_contact(body.x - shot.x, body.z - shot.z, dx, dz, reach)
            if share < earliest and share <= box:
                found, earliest = unit, share
    return found


@kernel
def _hit(world: Record, rules: Record, shot: Record, victim: int) -> bool:
    """Whether it flies on."""
    owner, ability, body = signed(shot.owner), signed(shot.ability), unit_of(world, victim)
    if shot.mode == Mode.AOE:
        log(world, Event.SPLASH.value, owner, victim, ability, body.x, body.z).amount = shot.splash
    for unit in range(world.headcount):
        splashed = shot.mode == Mode.AOE and within(world, victim, unit, shot.splash)
        if unit == victim or (splashed and _can_be_hit(world, rules, shot, unit)):
            amount = varied(world, rules, shot.damage)
            hurt(world, rules, Event.SHOT.value, owner, unit, amount, signed(shot.damage_kind), ability)
    shot.victims |= 1 << victim
    shot.hits += 1
    return bool(shot.mode == Mode.PIERCE and shot.hits != shot.max_hits)
