"""The Elimination mission: points that are earned, and points that are predicted."""

from simcore.game import NOBODY, ONGOING, Record
from simcore.games.tactics.desk import Table
from simcore.games.tactics.models import (
    EVERYONE,
    best_ordered,
    force,
    from_own_edge,
    half_depth,
    head_count,
    is_in_play,
    model_of,
    place,
    profile_of,
    side_of,
)
from simcore.games.tactics.names import ALPHA, BRAVO, Event, Key
from simcore.games.tactics.reporting import report
from simcore.games.tactics.state import POW
from simcore.jit.tools import real, signed
from simcore.jit.wide import kernel, routine

KEYS = len(Key)
CLEAR_RP_LEAD = 3


@kernel
def earned(world: Record, side: int, key: int) -> int:
    return signed(world.alpha_keys[key] if side == ALPHA else world.bravo_keys[key])


@routine
def award(world: Record, table: Table, unit: int, key: int, points: int) -> None:
    """To that unit's side."""
    if points == 0:
        return
    if side_of(table, unit) == ALPHA:
        world.alpha_keys[key] = points
    else:
        world.bravo_keys[key] = points
    world.vp[side_of(table, unit)] += points
    report(world, Event.VP, unit, NOBODY, points).key = key


@routine
def award_rp(world: Record, table: Table, unit: int, key: int) -> None:
    world.rp[side_of(table, unit)] += 1
    report(world, Event.RP, unit, NOBODY, 1).key = key


@routine
def spokesman(world: Record, table: Table, side: int) -> int:
    """Whose event it is, where something befalls a whole side."""
    for unit in force(table, side):
        if is_in_play(world, unit):
            return unit
    return force(table, side).start


@kernel
def is_blood_drawn(world: Record) -> bool:
    return earned(world, ALPHA, Key.FIRST_BLOOD) + earned(world, BRAVO, Key.FIRST_BLOOD) > 0


@routine
def battle_points(world: Record, table: Table, side: int) -> tuple[int, int]:
    """Out of play, and in all."""
    out = total = 0
    for unit in force(table, side):
        out += profile_of(table, unit).bp * (not is_in_play(world, unit))
        total += profile_of(table, unit).bp
    return out, total


@routine
def crossings(world: Record, table: Table, side: int) -> int:
    count = 0
    for unit in force(table, side):
        count += model_of(world, unit).crossed
    return count


@kernel
def is_crossing(world: Record, table: Table, unit: int) -> bool:
    """Whether it is past the midline for the first time."""
    is_past = from_own_edge(table, side_of(table, unit), place(world, unit)) > half_depth(table)
    return is_past and not model_of(world, unit).crossed


@kernel
def earns_aggression(world: Record, table: Table, side: int) -> bool:
    """With one more crossing."""
    is_enough = 2 * (crossings(world, table, side) + 1) >= len(force(table, side))
    return is_enough and not earned(world, side, Key.AGGRESSION)


@routine
def note_crossing(world: Record, table: Table, unit: int) -> None:
    if is_crossing(world, table, unit):
        if not world.anyone_crossed:
            award_rp(world, table, unit, Key.AGGRESSION)
        award(
            world, table, unit, Key.AGGRESSION, signed(earns_aggression(world, table, side_of(table, unit)))
        )
        world.anyone_crossed = model_of(world, unit).crossed = True


@kernel
def award_the_outnumbered(world: Record, table: Table) -> None:
    for side in (ALPHA, BRAVO):
        own, other = len(force(table, side)), len(force(table, BRAVO - side))
        points = signed(2 * other >= 3 * own) + (other >= 2 * own)
        award(world, table, force(table, side).start, Key.OUTNUMBERED, points)


@kernel
def _for_most_rp(world: Record, side: int) -> int:
    own, other = world.rp[side], world.rp[BRAVO - side]
    return signed(own > other) + signed(own >= 2 * other and own - other >= CLEAR_RP_LEAD)


@kernel
def score_the_end(world: Record, table: Table, bottled: int) -> None:
    """`bottled` is a set of sides."""
    for side in (ALPHA, BRAVO):
        enemy, unit = BRAVO - side, spokesman(world, table, side)
        has_put_out_more = battle_points(world, table, enemy)[0] > battle_points(world, table, side)[0]
        award(world, table, unit, Key.ELIMINATION, signed(has_put_out_more))
        is_routed = bottled >> enemy & 1 != 0 or best_ordered(world, table, enemy, POW, EVERYONE) == NOBODY
        award(world, table, unit, Key.BOTTLED, signed(is_routed))
        award(world, table, unit, Key.MOST_RP, _for_most_rp(world, side))
    lead = (world.vp[ALPHA] - world.vp[BRAVO]) or (world.rp[ALPHA] - world.rp[BRAVO])
    world.winner = world.initiative if lead == 0 else ALPHA if lead > 0 else BRAVO


@routine
def predicted(world: Record, table: Table, side: int, key: int) -> float:
    enemy = BRAVO - side
    if earned(world, side, key) or world.ending != ONGOING:
        return real(earned(world, side, key))
    if key == Key.ELIMINATION:
        out, total = battle_points(world, table, enemy)
        return min(1.0, max(out, 0) / max(total, 1))
    if key == Key.BOTTLED:
        return min(1.0, 2 * (1 - head_count(world, table, enemy) / len(force(table, enemy))))
    if key == Key.AGGRESSION:
        return min(1.0, 2 * crossings(world, table, side) / len(force(table, side)))
    return real(_for_most_rp(world, side)) if key == Key.MOST_RP else 0.0


@routine
def predicted_total(world: Record, table: Table, side: int) -> float:
    total = 0.0
    for key in range(KEYS):
        total += predicted(world, table, side, key)
    return total


@kernel
def vp_margin(world: Record, table: Table, side: int) -> float:
    return predicted_total(world, table, side) - predicted_total(world, table, BRAVO - side)


@kernel
def end_dice(world: Record, table: Table) -> int:
    return int(max(0, world.turn - table.rules.trigger_turn + 1))


@kernel
def end_chance(world: Record, table: Table) -> float:
    return 1.0 if world.turn >= table.rules.max_turns else 1 - 1 / (1 << min(end_dice(world, table), 60))
