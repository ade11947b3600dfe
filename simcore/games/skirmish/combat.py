"""Kernels for attacks and casts. `standing` is the set of units that count as alive for them."""

from simcore.game import NOBODY, Record
from simcore.games.skirmish.health import affect, heal, hurt, log, varied
from simcore.games.skirmish.shots import fire
from simcore.games.skirmish.state import MOST_SHOTS, SLOTS, Effect, Event, Reach, Result
from simcore.games.skirmish.units import among, fighter_of, in_sight, lead_yaw, unit_of, within
from simcore.jit.streams import draw
from simcore.jit.tools import kernel, routine, signed, unsigned

DONE = Result.DONE.value


@kernel
def _is_enemy(rules: Record, unit: int, target: int, standing: int) -> bool:
    return among(standing & ~fighter_of(rules, unit).team, target)


@kernel
def _reach(world: Record, rules: Record, unit: int, target: int, reach: float, standing: int) -> int:
    if not _is_enemy(rules, unit, target, standing):
        return Result.NO_TARGET.value
    if not within(world, unit, target, reach):
        return Result.OUT_OF_RANGE.value
    return DONE if in_sight(world, rules, unit, target) else Result.BLOCKED.value


@kernel
def foresee_attack(world: Record, rules: Record, unit: int, target: int, standing: int) -> int:
    """The `Result` that it would have."""
    if not among(standing, unit):
        return Result.DEAD.value
    if unit_of(world, unit).reload > 0:
        return Result.COOLING.value
    return _reach(world, rules, unit, target, fighter_of(rules, unit).range, standing)


@kernel
def can_attack(world: Record, rules: Record, unit: int, target: int) -> bool:
    return foresee_attack(world, rules, unit, target, world.living) == DONE


@kernel
def attack(world: Record, rules: Record, unit: int, target: int, standing: int) -> int:
    result = foresee_attack(world, rules, unit, target, standing)
    if result == DONE:
        _strike(world, rules, unit, target)
    return result


@routine
def _strike(world: Record, rules: Record, unit: int, target: int) -> None:
    body, fighter, victim = unit_of(world, unit), fighter_of(rules, unit), unit_of(world, target)
    rate = fighter.attack_rate * body.strengths[Effect.ATTACK_RATE.value]
    body.reload = 1 / rate if rate > 0 else 0.0
    stealth = victim.strengths[Effect.STEALTH.value]
    if stealth > 0 and draw(world) < stealth:
        log(world, Event.DODGE.value, target, unit, NOBODY, victim.x, victim.z)
    else:
        amount = varied(world, rules, fighter.damage * body.strengths[Effect.DAMAGE.value])
        hurt(
            world,
            rules,
            Event.ATTACK.value,
            unit,
            target,
            amount,
            signed(fighter.damage_kind),
            signed(NOBODY),
        )


@kernel
def ability_in(rules: Record, unit: int, slot: int) -> int:
    """NOBODY for a slot that is empty, or no slot at all."""
    return signed(fighter_of(rules, unit).slots[unsigned(slot)]) if 0 <= slot < SLOTS else NOBODY


@kernel
def readiness(world: Record, rules: Record, unit: int, slot: int) -> int:
    """DONE if the slot is filled, off cooldown and affordable."""
    body, number = unit_of(world, unit), ability_in(rules, unit, slot)
    if number == NOBODY:
        return Result.NO_ABILITY.value
    if body.cooldowns[unsigned(slot)] > 0:
        return Result.COOLING.value
    return DONE if body.mana >= fighter_of(rules, unit).costs[unsigned(slot)] else Result.NO_MANA.value


@kernel
def is_on_self(rules: Record, unit: int, slot: int) -> bool:
    number = ability_in(rules, unit, slot)
    return number != NOBODY and rules.abilities[unsigned(number)].reach == Reach.SELF


@kernel
def cast(world: Record, rules: Record, unit: int, slot: int, target: int, standing: int) -> int:
    result = readiness(world, rules, unit, slot) if among(standing, unit) else Result.DEAD.value
    if result != DONE:
        return result
    ability = rules.abilities[unsigned(ability_in(rules, unit, slot))]
    if ability.reach == Reach.ENEMY:
        result = _reach(world, rules, unit, target, ability.range, standing)
    elif ability.reach == Reach.SHOT and world.shot_count == MOST_SHOTS:
        result = Result.NO_ROOM.value
    if result == DONE:
        aimed = ability.reach != Reach.SELF and _is_enemy(rules, unit, target, standing)
        _take_effect(world, rules, unit, slot, target if aimed else NOBODY)
    return result


@routine
def _take_effect(world: Record, rules: Record, unit: int, slot: int, target: int) -> None:
    body, number = unit_of(world, unit), ability_in(rules, unit, slot)
    ability = rules.abilities[unsigned(number)]
    body.mana -= ability.mana
    body.cooldowns[unsigned(slot)] = ability.cooldown
    log(world, Event.CAST.value, unit, target, number, body.x, body.z)
    if ability.reach == Reach.SHOT:
        if target != NOBODY and not body.aim_is_set:
            body.aim = body.aim_asked = lead_yaw(world, unit, target, ability.speed)
        fire(world, rules, unit, number, target if ability.homing else NOBODY)
        return
    if ability.damage > 0:
        amount = varied(world, rules, ability.damage)
        hurt(world, rules, Event.SPELL.value, unit, target, amount, signed(ability.damage_kind), number)
    heal(world, rules, unit, ability.heal)
    affect(world, rules, unit, unit if ability.reach == Reach.SELF else target, number)
