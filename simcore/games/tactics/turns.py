"""Deployment, and the start and the end of a turn."""

import math

from simcore.game import NOBODY, Record
from simcore.games.tactics.activations import is_wipeout
from simcore.games.tactics.coordinator import fade, record_traces
from simcore.games.tactics.desk import Table
from simcore.games.tactics.dice import (
    give,
    hinder,
    new_pool,
    open_pool,
    roll,
    roll_unopposed,
    throw,
    write_down,
)
from simcore.games.tactics.models import (
    EVERYONE,
    best_ordered,
    centre,
    force,
    forward,
    from_own_edge,
    half_depth,
    head_count,
    model_of,
    natural,
    profile_of,
    put,
    radius,
    side_of,
)
from simcore.games.tactics.modifiers import prepare_nerve
from simcore.games.tactics.names import ACTIVE, ALPHA, BRAVO, PASSIVE, B, Event, Method, Reason, Status, Trial
from simcore.games.tactics.reporting import report
from simcore.games.tactics.routes import fill_crowd
from simcore.games.tactics.scoring import battle_points, end_dice, score_the_end, spokesman
from simcore.games.tactics.seeing import fill_figure, new_crowd, new_figure
from simcore.games.tactics.state import INT, LAST_ENDING_FACE, POW
from simcore.jit.streams import draw
from simcore.jit.tools import signed
from simcore.jit.wide import kernel, routine
from simcore.terrain.kernels.legs import SLACK, fits
from simcore.terrain.kernels.shapes import length, scaled

FINE = 0.25
"""Between the spots that are tried for a model that does not fit where it should stand."""
OUTSIDE_THE_ZONE = 1000.0
"""As a distance, so that any spot in the zone is nearer."""


@kernel
def _in_line(table: Table, unit: int) -> complex:
    side = side_of(table, unit)
    ahead, models = forward(table, side), force(table, side)
    along = complex(abs(ahead.imag), abs(ahead.real))
    aside = max(table.ground.width, table.ground.height) * ((unit - models.start + 0.5) / len(models) - 0.5)
    depth = max(table.rules.zone_depth / 2, radius(table, unit))
    return centre(table) + scaled(along, aside) + scaled(ahead, depth - half_depth(table))


@kernel
def _deploy_one(world: Record, table: Table, unit: int) -> None:
    """On a field with no room at all for it, it stays away."""
    ground, profile, crowd, mover = table.ground, profile_of(table, unit), new_crowd(), new_figure()
    is_placed = not math.isnan(profile.start_x)
    wanted = best = complex(profile.start_x, profile.start_y) if is_placed else _in_line(table, unit)
    fill_crowd(world, table, unit, crowd)
    fill_figure(mover, world, table, unit)
    least = 0.0 if fits(ground, crowd, mover, wanted) else math.inf
    for column in range(1, math.ceil(ground.width / FINE) if least else 0):
        for row in range(1, math.ceil(ground.height / FINE)):
            spot = complex(column * FINE, row * FINE)
            depth = from_own_edge(table, profile.side, spot) + mover.radius - SLACK
            apart = length(spot - wanted) + OUTSIDE_THE_ZONE * (
                not is_placed and depth > table.rules.zone_depth
            )
            if apart < least and fits(ground, crowd, mover, spot):
                best, least = spot, apart
    put(world, unit, best)
    if least < math.inf:
        model_of(world, unit).status = Status.IN_PLAY
    else:
        report(world, Event.ABSENT, unit, NOBODY, 0)


@kernel
def deploy(world: Record, table: Table) -> None:
    """Those that the scenario places go first."""
    for unit in range(table.rules.headcount):
        model_of(world, unit).status, model_of(world, unit).deed = Status.ELIMINATED, NOBODY
    for is_placed in (True, False):
        for unit in range(table.rules.headcount):
            if is_placed != math.isnan(profile_of(table, unit).start_x):
                _deploy_one(world, table, unit)


@kernel
def _roll_initiative(world: Record, table: Table) -> None:
    """Alpha is the test's active party, but a tie does not favour it."""
    pool = new_pool()
    leaders = (
        best_ordered(world, table, ALPHA, INT, EVERYONE),
        best_ordered(world, table, BRAVO, INT, EVERYONE),
    )
    open_pool(pool, 0, 0)
    for side in (ALPHA, BRAVO):
        if leaders[side] == NOBODY:
            pool.absent |= 1 << side
        else:
            pool.attributes[side] = natural(table, leaders[side], INT)
            hinder(pool, side, model_of(world, leaders[side]))
        is_poorer = battle_points(world, table, side)[1] < battle_points(world, table, BRAVO - side)[1]
        give(pool, side, Reason.FEWER_BP, B, signed(world.turn == 1 and is_poorer))
    margin = roll(world, pool, Trial.INITIATIVE, leaders[ALPHA], leaders[BRAVO])
    lead = margin or pool.faces[ACTIVE] - pool.faces[PASSIVE]
    winner = signed(draw(world) < 0.5) if lead == 0 else ALPHA if lead > 0 else BRAVO
    world.initiative = world.next_side = winner
    world.ip[winner], world.ip[BRAVO - winner] = abs(margin), pool.sixes[BRAVO - winner]
    leader = spokesman(world, table, winner) if leaders[winner] == NOBODY else leaders[winner]
    report(world, Event.INITIATIVE, leader, NOBODY, abs(margin))


@routine
def begin_turn(world: Record, table: Table) -> None:
    world.turn += 1
    for unit in range(table.rules.headcount):
        model = model_of(world, unit)
        model.done = model.fear_tested = model.rallied = model.revived = model.defended = False
        model.reactions = 0
        fade(world, model)
    _roll_initiative(world, table)
    record_traces(world, table)


@kernel
def _bottles(world: Record, table: Table, side: int) -> bool:
    left, mustered, pool = head_count(world, table, side), len(force(table, side)), new_pool()
    leader = best_ordered(world, table, side, POW, EVERYONE)
    if 2 * left > mustered or leader == NOBODY:
        return 2 * left <= mustered
    difficulty = signed(4 * left <= mustered) + (head_count(world, table, BRAVO - side) >= 2 * left)
    prepare_nerve(world, table, leader, difficulty, pool)
    return roll_unopposed(world, pool, Trial.BOTTLE, leader) < 0


@kernel
def _dice_end_it(world: Record, table: Table) -> bool:
    """The test's score is how many of them do."""
    pool = new_pool()
    open_pool(pool, 0, 0)
    pool.scores[ACTIVE] = pool.scores[PASSIVE] = 0
    for _ in range(end_dice(world, table)):
        pool.scores[ACTIVE] += throw(world, ACTIVE, NOBODY) <= LAST_ENDING_FACE
    write_down(world, pool, Trial.END, NOBODY, NOBODY)
    return bool(pool.scores[ACTIVE] > 0)


@routine
def end_turn(world: Record, table: Table) -> None:
    bottled = 0
    for side in (ALPHA, BRAVO):
        world.ip[side] = 0
        if _bottles(world, table, side):
            bottled |= 1 << side
            if head_count(world, table, side):
                report(world, Event.BOTTLED, spokesman(world, table, side), NOBODY, 0)
    if bottled:
        world.ending = Method.WIPEOUT if is_wipeout(world, table) else Method.BOTTLED
    elif world.turn >= table.rules.max_turns:
        world.ending = Method.TIME_LIMIT
    elif end_dice(world, table) and _dice_end_it(world, table):
        world.ending = Method.END_DICE
    else:
        return
    score_the_end(world, table, bottled)
