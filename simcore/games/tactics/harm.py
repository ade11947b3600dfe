"""Wounds, Delay and Fear, and going out of play."""

from simcore.game import NOBODY, Record
from simcore.games.tactics.coordinator import forget
from simcore.games.tactics.desk import Table
from simcore.games.tactics.dice import new_pool, roll_unopposed
from simcore.games.tactics.models import (
    friends,
    is_attentive,
    is_engaged,
    is_in_play,
    model_of,
    natural,
    profile_of,
    side_of,
    trait,
    wounds_to_ko,
)
from simcore.games.tactics.modifiers import prepare_nerve
from simcore.games.tactics.names import BRAVO, Event, Key, Status, Trait, Trial
from simcore.games.tactics.reporting import report
from simcore.games.tactics.scoring import award_rp, spokesman
from simcore.games.tactics.seeing import in_cohesion
from simcore.games.tactics.state import BROKEN, DISORDERED, ELIMINATED_PAST_SIZ, MOST_DELAY, POW
from simcore.jit.wide import kernel, routine


@kernel
def drop_tokens(model: Record) -> None:
    model.fear = model.delay = 0
    model.waiting = model.hidden = model.leaning = model.shaken = False
    forget(model)


@kernel
def _shake_friends(world: Record, table: Table, unit: int) -> None:
    for friend in friends(table, unit):
        has_grit = trait(profile_of(table, friend), Trait.GRIT) > 0
        is_unmoved = has_grit and natural(table, unit, POW) <= natural(table, friend, POW)
        if is_in_play(world, friend) and not is_unmoved and in_cohesion(world, table, friend, unit):
            model_of(world, friend).shaken = True


@routine
def put_out(world: Record, table: Table, unit: int, how: int, by: int) -> None:
    """`how` is the event."""
    model, was_in_play = model_of(world, unit), is_in_play(world, unit)
    model.status = Status.KO if how == Event.KO else Status.ELIMINATED
    drop_tokens(model)
    report(world, how, unit, by, 0)
    if not was_in_play:
        return
    _shake_friends(world, table, unit)
    if by != NOBODY:
        model_of(world, by).kills += 1
    if not world.anyone_fallen:
        world.anyone_fallen = True
        earner = spokesman(world, table, BRAVO - side_of(table, unit)) if by == NOBODY else by
        award_rp(world, table, earner, Key.FIRST_BLOOD)


@routine
def wound(world: Record, table: Table, unit: int, wounds: int, by: int, cleaves: bool) -> None:
    model = model_of(world, unit)
    model.wounds += wounds
    model.shaken, past_siz = True, -wounds_to_ko(world, table, unit)
    if past_siz >= 0:
        put_out(
            world,
            table,
            unit,
            Event.ELIMINATED if cleaves or past_siz >= ELIMINATED_PAST_SIZ else Event.KO,
            by,
        )


@routine
def delay(world: Record, table: Table, unit: int, tokens: int, by: int) -> None:
    """Tokens that are forced on it."""
    model = model_of(world, unit)
    if tokens == 0 or not is_in_play(world, unit):
        return
    if model.waiting:
        model.waiting, tokens = False, tokens - 1
        report(world, Event.WAIT_LOST, unit, by, 0)
    surplus, model.delay = model.delay + tokens - MOST_DELAY, min(model.delay + tokens, MOST_DELAY)
    if surplus > 0:
        report(world, Event.STRAIN, unit, by, surplus)
        wound(world, table, unit, surplus, by, False)


@kernel
def _test_fear(world: Record, table: Table, unit: int) -> None:
    model, pool, is_alert = model_of(world, unit), new_pool(), is_attentive(world, unit)
    if model.fear_tested or (is_alert and (model.fear >= DISORDERED or is_engaged(world, table, unit))):
        return
    model.fear_tested = True
    prepare_nerve(world, table, unit, 0, pool)
    misses = -roll_unopposed(world, pool, Trial.FEAR, unit)
    fear = max(model.fear + 1, misses) - (is_alert and trait(profile_of(table, unit), Trait.GRIT) > 0)
    if misses > 0 and fear > model.fear:
        model.fear = min(fear, BROKEN)
        report(world, Event.FEAR, unit, NOBODY, model.fear)
        if model.fear == BROKEN:
            put_out(world, table, unit, Event.BROKEN, NOBODY)


@routine
def test_the_shaken(world: Record, table: Table) -> None:
    """One that breaks may shake others, so it starts over after each."""
    unit = 0
    while unit < table.rules.headcount:
        if model_of(world, unit).shaken:
            model_of(world, unit).shaken = False
            _test_fear(world, table, unit)
            unit = 0
        else:
            unit += 1
