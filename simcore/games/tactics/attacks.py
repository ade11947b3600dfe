"""Rolling an attack, and the reactions of Waiting models."""

from simcore.game import NOBODY, Record
from simcore.games.tactics.coordinator import commit
from simcore.games.tactics.desk import Table
from simcore.games.tactics.dice import give_all, roll
from simcore.games.tactics.harm import delay, put_out, wound
from simcore.games.tactics.models import (
    attribute,
    distance,
    enemies,
    is_engaged,
    is_in_play,
    is_loaded,
    model_of,
    natural,
    optimal_range,
    place,
    profile_of,
    radius,
    range_multiple,
    reaches,
    trait,
)
from simcore.games.tactics.modifiers import MELEE, SHOT, SUDDEN, new_blow, prepare, weapon_of
from simcore.games.tactics.names import ACTIVE, Action, Event, Key, Reason, Trait, Trial
from simcore.games.tactics.odds import wounds_from
from simcore.games.tactics.reporting import note_sight, report
from simcore.games.tactics.scoring import award, is_blood_drawn
from simcore.games.tactics.seeing import look, new_sighting, reveal, sees
from simcore.games.tactics.state import FOR, MOV, REF, SIZ
from simcore.jit.tools import signed
from simcore.jit.wide import kernel, routine
from simcore.terrain.kernels.legs import SLACK
from simcore.terrain.kernels.records import CONTACT
from simcore.terrain.kernels.shapes import length

STUNS_FROM, SCORE_PER_STUN = -1, 3
REACTION_ORM = 1


@routine
def take_aim(world: Record, unit: int, target: int, blow: Record) -> None:
    """Of a shot or a Detect. One that leans to it stays so."""
    model, eye = model_of(world, unit), blow.sighting.eye
    note_sight(world, unit, target, blow.sighting, blow.orm)
    model.leaning, model.lean_x, model.lean_y = eye != place(world, unit), eye.real, eye.imag
    model_of(world, target).leaning = False


@kernel
def _stun(world: Record, table: Table, unit: int, target: int, score: int) -> None:
    excess = score + 1 - max(natural(table, target, SIZ), natural(table, target, FOR))
    tokens = 1 + excess // SCORE_PER_STUN - trait(profile_of(table, target), Trait.PROTECTIVE)
    if tokens > 0 and is_in_play(world, target):
        report(world, Event.STUN, unit, target, tokens)
        delay(world, table, target, tokens, unit)


@kernel
def _damage(world: Record, table: Table, unit: int, target: int, manner: int, blow: Record) -> None:
    weapon = weapon_of(table, unit, manner)
    give_all(blow.damage, ACTIVE, Reason.CARRY_OVER, blow.hit.carried)
    margin = roll(world, blow.damage, Trial.DAMAGE, unit, target)
    wounds = wounds_from(blow.damage, margin)
    if wounds:
        model_of(world, unit).dealt += wounds
        report(world, Event.WOUND, unit, target, wounds)
        wound(world, table, target, wounds, unit, trait(weapon, Trait.CLEAVE) > 0)
        world.has_wounded |= unit == world.actor
        if not is_blood_drawn(world) and (manner & MELEE or not is_in_play(world, target)):
            award(world, table, unit, Key.FIRST_BLOOD, 1)
    if trait(weapon, Trait.STUN) and margin >= STUNS_FROM:
        _stun(world, table, unit, target, blow.damage.scores[ACTIVE])


@routine
def attack(world: Record, table: Table, unit: int, target: int, manner: int) -> None:
    blow, weapon = new_blow(), weapon_of(table, unit, manner)
    prepare(world, table, unit, target, manner, blow)
    if not manner & MELEE:
        take_aim(world, unit, target, blow)
        model_of(world, unit).reload = trait(weapon, Trait.RELOAD)
    model_of(world, target).leaning = False
    if trait(weapon, Trait.LOUD):
        reveal(world, unit, NOBODY)
    if not is_in_play(world, target):
        put_out(world, table, target, Event.ELIMINATED, unit)
        return
    if roll(world, blow.hit, Trial.MELEE_HIT if manner & MELEE else Trial.RANGED_HIT, unit, target) >= 0:
        model_of(world, unit).hits += 1
        report(world, Event.HIT, unit, target, 0)
        _damage(world, table, unit, target, manner, blow)
    else:
        report(world, Event.MISS, unit, target, 0)
    model_of(world, target).defended |= blow.defends
    delay(world, table, target, signed(blow.defends), unit)


@kernel
def _is_quick_enough(world: Record, table: Table, unit: int, actor: int, end: complex) -> bool:
    reflexes = attribute(world, table, unit, REF)
    touching = radius(table, unit) + radius(table, actor) + CONTACT + SLACK
    if (
        world.action in (Action.MOVE.value, Action.CHARGE.value)
        and length(end - place(world, unit)) <= touching
    ):
        return reflexes >= attribute(world, table, actor, MOV)
    return world.action == Action.MOVE or reflexes + 1 >= attribute(world, table, actor, REF)


@kernel
def _reaction(world: Record, table: Table, unit: int, actor: int) -> int:
    """Its manner, or NOBODY."""
    if reaches(world, table, unit, actor) and sees(world, table, unit, actor):
        return MELEE
    if not is_loaded(world, table, unit) or is_engaged(world, table, unit):
        return NOBODY
    is_near = range_multiple(distance(world, unit, actor), optimal_range(world, table, unit)) <= REACTION_ORM
    return SHOT if is_near and look(world, table, unit, actor, True, new_sighting()) else NOBODY


@routine
def draw_reaction(world: Record, table: Table, actor: int, end: complex) -> bool:
    """To the frame's action, which takes the actor to `end`. Returns whether anyone reacted."""
    best, manner, quickest = NOBODY, NOBODY, -1
    for enemy in enemies(table, actor):
        if model_of(world, enemy).waiting and not model_of(world, actor).hidden:
            reflexes = attribute(world, table, enemy, REF)
            if reflexes > quickest and _is_quick_enough(world, table, enemy, actor, end):
                own = _reaction(world, table, enemy, actor)
                if own != NOBODY:
                    best, manner, quickest = enemy, own, reflexes
    if best == NOBODY:
        return False
    reactor = model_of(world, best)
    report(world, Event.REACT, best, actor, 0)
    commit(world, best, actor, Action.CLOSE_COMBAT if manner == MELEE else Action.RANGED_COMBAT, True)
    attack(world, table, best, actor, manner | SUDDEN * reactor.hidden)
    reactor.waiting = False
    reactor.reactions += 1
    delay(world, table, best, signed(reactor.reactions > 1), NOBODY)
    return True
