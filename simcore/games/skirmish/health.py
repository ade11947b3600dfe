"""Kernels for losing and regaining HP, and for the effects that last."""

import numpy as np

from simcore.game import NOBODY, Record
from simcore.games.skirmish.state import BUFFS, EFFECTS, NEUTRAL, DamageKind, Effect, Event
from simcore.games.skirmish.units import among, fighter_of, unit_of, without
from simcore.jit.events import add_event
from simcore.jit.streams import draw
from simcore.jit.tools import kernel, real, routine, signed, unsigned

ZERO = np.float32(0)
"""With this in place of 0.0, sums of timers stay in float32."""
HALVING_DEFENCE = 100.0
_NEUTRAL = np.array(NEUTRAL, np.float32)
_DOT, _HOT = Effect.DOT.value, Effect.HOT.value


@kernel
def log(world: Record, kind: int, unit: int, other: int, ability: int, x: float, z: float) -> Record:
    """`x` and `z` are where it happened."""
    event = add_event(world, kind, unit, other, 0.0)
    event.ability, event.x, event.z, event.damage_kind, event.killed = ability, x, z, NOBODY, False
    return event


@kernel
def defence(world: Record, rules: Record, unit: int, kind: int) -> float:
    fighter, strengths = fighter_of(rules, unit), unit_of(world, unit).strengths
    if kind == DamageKind.PHYSICAL:
        return real(fighter.armor + strengths[Effect.ARMOR.value])
    return real(fighter.resist + strengths[Effect.RESIST.value]) if kind == DamageKind.MAGICAL else 0.0


@kernel
def varied(world: Record, rules: Record, amount: float) -> float:
    if rules.varied and rules.spread > 0:
        return real(amount * (1 + rules.spread * (2 * draw(world) - 1)))
    return real(amount)


@routine
def hurt(
    world: Record,
    rules: Record,
    cause: int,
    attacker: int,
    target: int,
    amount: float,
    kind: int,
    ability: int,
) -> float:
    """Returns the HP lost. `cause` is the kind of event; the attacker and the ability may be NOBODY."""
    body = unit_of(world, target)
    reduced = amount * HALVING_DEFENCE / (HALVING_DEFENCE + max(defence(world, rules, target, kind), 0.0))
    lost = min(np.float32(reduced), body.hp)
    if lost <= 0:
        return 0.0
    body.hp -= lost
    body.taken += lost
    event = log(world, cause, attacker, target, ability, body.x, body.z)
    event.amount, event.damage_kind, event.killed = lost, kind, body.hp <= 0
    if attacker != NOBODY:
        unit_of(world, attacker).dealt += lost
        unit_of(world, attacker).kills += body.hp <= 0
    if body.hp <= 0:
        world.living = without(world.living, target)
        log(world, Event.DEATH.value, target, attacker, ability, body.x, body.z)
    return real(lost)


@kernel
def heal(world: Record, rules: Record, unit: int, amount: float) -> None:
    if among(world.living, unit):
        body = unit_of(world, unit)
        body.hp = min(body.hp + np.float32(amount), fighter_of(rules, unit).max_hp)


@kernel
def clear_effects(body: Record) -> None:
    for effect in range(EFFECTS):
        _end(body, effect)


@kernel
def _end(body: Record, effect: int) -> None:
    body.timers[effect], body.strengths[effect], body.sources[effect] = ZERO, _NEUTRAL[effect], NOBODY


@kernel
def affect(world: Record, rules: Record, caster: int, unit: int, number: int) -> None:
    """Give a unit the lasting effects of an ability, each in place of any that it has."""
    body, ability = unit_of(world, unit), rules.abilities[unsigned(number)]
    for effect in range(EFFECTS):
        if ability.strengths[effect] != _NEUTRAL[effect]:
            body.strengths[effect], body.timers[effect] = ability.strengths[effect], ability.duration
            body.sources[effect], body.affected = number, True
    if ability.strengths[_DOT] > 0:
        body.dot_caster, body.dot_kind = caster, ability.damage_kind


@kernel
def _wear(body: Record, effect: int, dt: float) -> None:
    if body.timers[effect] > dt:
        body.timers[effect] -= dt
    elif body.timers[effect] > 0:
        _end(body, effect)


@kernel
def wear_buffs(body: Record, dt: float) -> None:
    body.affected = body.timers[_DOT] > 0 or body.timers[_HOT] > 0
    for effect in range(BUFFS):
        _wear(body, effect, dt)
        body.affected |= body.timers[effect] > 0


@kernel
def deliver_over_time(world: Record, rules: Record, unit: int) -> None:
    """Its damage over time, then its healing."""
    body = unit_of(world, unit)
    if body.timers[_DOT] > 0:
        amount = real(body.strengths[_DOT] * min(rules.dt, body.timers[_DOT]))
        caster, kind, ability = signed(body.dot_caster), signed(body.dot_kind), signed(body.sources[_DOT])
        hurt(world, rules, Event.DOT.value, caster, unit, amount, kind, ability)
        _wear(body, _DOT, rules.dt)
    if body.timers[_HOT] > 0:
        heal(world, rules, unit, body.strengths[_HOT] * min(rules.dt, body.timers[_HOT]))
        _wear(body, _HOT, rules.dt)
