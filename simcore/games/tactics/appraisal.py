"""The built-in AI's view of its targets and of the spots round it."""

import numpy as np

from simcore.game import Record
from simcore.games.tactics.coordinator import take_stock
from simcore.games.tactics.desk import Table
from simcore.games.tactics.models import (
    EVERYONE,
    distance,
    enemies,
    friends,
    head_count,
    is_in_play,
    is_shooter,
    is_steady,
    lead_in_numbers,
    model_of,
    natural,
    nearest_enemy,
    place,
    profile_of,
    put,
    reaches,
    side_of,
    wounds_to_ko,
)
from simcore.games.tactics.names import BRAVO, Factor
from simcore.games.tactics.seeing import has_company, is_close, watchers
from simcore.games.tactics.state import MOST_UNITS, OPTION, SIZ, TRACE
from simcore.jit.memory import scratch
from simcore.jit.tools import bit_count
from simcore.jit.wide import kernel, routine
from simcore.terrain.kernels.legs import SLACK

TARGET_FACTORS = Factor.BASE.value

PER_HEALTH, FAR_OFF, PER_FOCUSED_FRIEND, FOR_FINISHING = 1.5, 24.0, 1.5, 5.0
COMMITMENT, SCRUM, LANE = (1.25, 6.0), (1.1, 4.5), (0.95, 4.0)
"""A weight, and a cap."""
BP_BY_HEALTH, BP_BY_FINISHING = 0.16, 0.08
VP_WEIGHT, VP_BY_HEALTH, VP_BY_FINISHING = 2.1, 0.7, 0.3
NEED, NEED_PER_VP, NEED_PER_POTENTIAL = 0.45, 0.28, 0.22
RISK_PER_BP, RISK_BY_HEALTH, RISK_BY_EXPOSURE, RISK_IF_ENGAGED = -0.1, 0.6, 0.3, 0.25
FOR_COVER, FOR_EXPOSURE = (2.0, 2.6), (-1.2, -1.8)
"""For others, and for a shooter."""
FOR_COHESION, FOR_A_VIEW, FOR_OUTNUMBERING = 1.0, 0.5, 2.0
BEST_SPOT = max(FOR_COVER) + FOR_COHESION + FOR_A_VIEW + FOR_OUTNUMBERING

new_outlook = scratch(
    np.dtype(
        [
            ("stock", TRACE),
            ("option", OPTION),
            *((name, "f8") for name in ("spot", "risk", "eagerness", "impatience")),
            ("seen_by", "i8"),
            ("totals", "f8", MOST_UNITS),
            ("factors", "f8", (MOST_UNITS, TARGET_FACTORS)),
        ],
        align=True,
    )
)
"""What one decision starts from, with room to draft an option. `spot` is the score of where it stands."""


@routine
def most_for_a_spot(world: Record, table: Table, unit: int, point: complex) -> float:
    """All that its score could be, whoever sees it there."""
    start, role, has_friend, has_foe = place(world, unit), int(is_shooter(table, unit)), False, False
    put(world, unit, point)
    for friend in friends(table, unit):
        has_friend |= friend != unit and is_steady(world, friend) and is_close(world, table, unit, friend)
    for enemy in enemies(table, unit):
        has_foe |= is_in_play(world, enemy) and reaches(world, table, unit, enemy)
    put(world, unit, start)
    view = max(0.0, FOR_A_VIEW + FOR_EXPOSURE[role] / len(enemies(table, unit)))
    return FOR_COVER[role] + view + FOR_COHESION * has_friend + FOR_OUTNUMBERING * has_foe + SLACK


@routine
def spot_score(world: Record, table: Table, unit: int, point: complex) -> tuple[float, int]:
    """With the set of enemies that see it there."""
    start, role = place(world, unit), int(is_shooter(table, unit))
    put(world, unit, point)
    (seeing, clearly), outnumbers = watchers(world, table, unit), False
    for enemy in enemies(table, unit):
        if is_in_play(world, enemy) and reaches(world, table, unit, enemy):
            outnumbers |= lead_in_numbers(world, table, unit, enemy) > 0
    share = 1 / head_count(world, table, BRAVO - side_of(table, unit))
    score = (
        FOR_COVER[role] * (1 - bit_count(clearly) * share) + FOR_EXPOSURE[role] * bit_count(seeing) * share
    )
    score += FOR_COHESION * has_company(world, table, unit) + FOR_A_VIEW * (seeing != 0)
    put(world, unit, start)
    return score + FOR_OUTNUMBERING * outnumbers, seeing


@kernel
def _hurt(world: Record, table: Table, unit: int) -> float:
    return float(model_of(world, unit).wounds / natural(table, unit, SIZ))


@kernel
def _capped(weighing: tuple[float, float], score: float) -> float:
    return min(weighing[0] * score, weighing[1])


@kernel
def _score_target(world: Record, table: Table, unit: int, enemy: int, per_bp: float, outlook: Record) -> None:
    model, bp, factors = model_of(world, enemy), profile_of(table, enemy).bp, outlook.factors
    hurt, is_near_ko = _hurt(world, table, enemy), wounds_to_ko(world, table, enemy) == 1
    factors[enemy, Factor.HEALTH.value] = PER_HEALTH * hurt
    factors[enemy, Factor.THREAT.value] = profile_of(table, enemy).threat
    factors[enemy, Factor.DISTANCE.value] = max(0.0, 1 - distance(world, unit, enemy) / FAR_OFF)
    factors[enemy, Factor.FOCUS_FIRE.value] = 0.0
    factors[enemy, Factor.FINISH_OFF.value] = FOR_FINISHING * is_near_ko
    factors[enemy, Factor.TARGET_COMMITMENT.value] = _capped(COMMITMENT, model.commitment)
    factors[enemy, Factor.SCRUM_CONTINUITY.value] = _capped(SCRUM, model.scrum)
    factors[enemy, Factor.LANE_PRESSURE.value] = _capped(LANE, model.lane)
    factors[enemy, Factor.OUT_OF_PLAY_PRESSURE.value] = bp * (
        BP_BY_HEALTH * hurt + BP_BY_FINISHING * is_near_ko
    )
    factors[enemy, Factor.VP_PRESSURE.value] = (
        bp * per_bp * (VP_BY_HEALTH * hurt + VP_BY_FINISHING * is_near_ko)
    )
    factors[enemy, Factor.SELF_OUT_OF_PLAY_RISK.value] = outlook.risk


@kernel
def _score_targets(world: Record, table: Table, unit: int, outlook: Record) -> None:
    stock, top_bp = outlook.stock, 1
    need = NEED + NEED_PER_VP * max(0.0, -stock.margin)
    need += NEED_PER_POTENTIAL * max(0.0, stock.rival_potential - stock.potential)
    for enemy in enemies(table, unit):
        top_bp = max(top_bp, profile_of(table, enemy).bp * is_in_play(world, enemy))
    for enemy in enemies(table, unit):
        _score_target(world, table, unit, enemy, VP_WEIGHT * stock.urgency * need / top_bp, outlook)
    for friend in friends(table, unit):
        if friend != unit and is_steady(world, friend):
            focus = nearest_enemy(world, table, friend, EVERYONE)[0]
            outlook.factors[focus, Factor.FOCUS_FIRE.value] += PER_FOCUSED_FRIEND
    for enemy in enemies(table, unit):
        outlook.totals[enemy] = 0.0
        for factor in range(TARGET_FACTORS):
            outlook.totals[enemy] += outlook.factors[enemy, factor]


@kernel
def _mood(world: Record, side: int, behind: float) -> tuple[float, float]:
    """How much VP count, and how much each turn counts against hiding and waiting."""
    if behind >= 4 or (world.vp[side] == 0 and world.turn >= 6):
        return 3.0, 2.5
    if behind >= 2 or world.turn >= 5:
        return 2.0, 1.5
    return (1.5, 0.8) if behind > 0 or world.turn >= 3 else (1.0, 0.0)


@routine
def look_around(world: Record, table: Table, unit: int, is_engaged: bool, outlook: Record) -> None:
    side = side_of(table, unit)
    take_stock(world, table, side, outlook.stock)
    outlook.eagerness, per_turn = _mood(world, side, -outlook.stock.margin)
    outlook.impatience = -per_turn * max(0, world.turn - 2)
    outlook.spot, outlook.seen_by = spot_score(world, table, unit, place(world, unit))
    exposure = bit_count(outlook.seen_by) / head_count(world, table, BRAVO - side)
    danger = (
        RISK_BY_HEALTH * _hurt(world, table, unit)
        + RISK_BY_EXPOSURE * exposure
        + RISK_IF_ENGAGED * is_engaged
    )
    outlook.risk = RISK_PER_BP * max(profile_of(table, unit).bp, 0) * min(1.0, danger)
    _score_targets(world, table, unit, outlook)
