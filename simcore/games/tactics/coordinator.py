"""Each side's coordinator: whom the side is committed to, how it stands, and its directives."""

from simcore.game import Record
from simcore.games.tactics.desk import Table
from simcore.games.tactics.models import among, force, model_of
from simcore.games.tactics.names import (
    ALPHA,
    BRAVO,
    Action,
    PotentialDirective,
    PressureDirective,
    Priority,
)
from simcore.games.tactics.scoring import KEYS, end_chance, predicted, predicted_total
from simcore.games.tactics.state import TRACE
from simcore.jit.memory import scratch
from simcore.jit.tools import clamp
from simcore.jit.wide import kernel, routine

FOR_A_CHARGE, FOR_A_STRIKE, FOR_A_SHOT, FOR_JOINING = 1.2, 1.0, 0.9, 0.2
UNMADE_SHARE = 0.2
MOST_COMMITMENT, MOST_PRESSURE = 8.0, 10.0
COMMITMENT_FADING, PRESSURE_FADING = (0.75, 0.15, 5.0), (0.82, 0.2, 6.0)
"""The share that a turn keeps, the least that is kept, and the idle turns after which none is."""
CLEAR_MARGIN = 2.0
CLEAR_PRESSURE = 1.2
TIME_AT_TRIGGER = 0.6
PER_VP_BEHIND, PER_POTENTIAL_BEHIND, PER_TIME = 0.3, 0.25, 0.2
LEAST_URGENCY, MOST_URGENCY = 0.6, 3.0

new_trace = scratch(TRACE)


@routine
def commit(world: Record, unit: int, target: int, action: int, is_made: bool) -> None:
    model, is_shot = model_of(world, target), action == Action.RANGED_COMBAT
    weight = FOR_A_SHOT if is_shot else FOR_A_CHARGE if action == Action.CHARGE else FOR_A_STRIKE
    weight *= 1.0 if is_made else UNMADE_SHARE
    is_joining = model.commitment > 0 and not among(model.attackers, unit)
    model.commitment = min(model.commitment + weight + FOR_JOINING * is_joining, MOST_COMMITMENT)
    model.commitment_turn = world.turn
    model.attackers |= 1 << unit
    if is_shot:
        model.lane, model.lane_turn = min(model.lane + weight, MOST_PRESSURE), world.turn
    else:
        model.scrum, model.scrum_turn = min(model.scrum + weight, MOST_PRESSURE), world.turn


@kernel
def forget(model: Record) -> None:
    model.commitment = model.scrum = model.lane = 0.0
    model.attackers = 0


@kernel
def _faded(score: float, idle: int, fading: tuple[float, float, float]) -> float:
    share, least, most_idle = fading
    return score * share if score * share >= least and idle < most_idle else 0.0


@kernel
def fade(world: Record, model: Record) -> None:
    model.commitment = _faded(model.commitment, world.turn - model.commitment_turn, COMMITMENT_FADING)
    model.scrum = _faded(model.scrum, world.turn - model.scrum_turn, PRESSURE_FADING)
    model.lane = _faded(model.lane, world.turn - model.lane_turn, PRESSURE_FADING)
    if model.commitment == model.scrum == model.lane == 0:
        model.attackers = 0


@kernel
def _time(world: Record, table: Table) -> float:
    if world.turn < table.rules.trigger_turn:
        return float(TIME_AT_TRIGGER * (world.turn - 1) / (table.rules.trigger_turn - 1))
    return TIME_AT_TRIGGER + (1 - TIME_AT_TRIGGER) * end_chance(world, table)


@routine
def take_stock(world: Record, table: Table, side: int, trace: Record) -> None:
    """Its margin, the potentials and the urgency."""
    own, rival = predicted_total(world, table, side), predicted_total(world, table, BRAVO - side)
    trace.margin = own - rival
    trace.potential, trace.rival_potential = own - world.vp[side], rival - world.vp[BRAVO - side]
    behind = PER_VP_BEHIND * max(0.0, -trace.margin)
    behind += PER_POTENTIAL_BEHIND * max(0.0, trace.rival_potential - trace.potential)
    trace.urgency = clamp(1 + behind + PER_TIME * _time(world, table), LEAST_URGENCY, MOST_URGENCY)


@kernel
def _priority(margin: float, trails_on_a_key: bool) -> int:
    if abs(margin) >= CLEAR_MARGIN:
        return Priority.PRESS_ADVANTAGE if margin > 0 else Priority.RECOVER_DEFICIT
    if trails_on_a_key:
        return Priority.CONTEST_KEYS
    return Priority.STABILIZE if margin > 0 else Priority.NEUTRAL


@kernel
def _potential_directive(trace: Record) -> int:
    if trace.potential < trace.rival_potential:
        return PotentialDirective.DENY_OPPONENT_POTENTIAL
    if trace.margin >= CLEAR_MARGIN:
        return PotentialDirective.PROTECT_CURRENT_LEAD
    return PotentialDirective.BALANCED_POTENTIAL if trace.margin > 0 else PotentialDirective.EXPAND_POTENTIAL


@kernel
def _pressure_directive(world: Record, table: Table, side: int) -> int:
    scrum = lane = 0.0
    for enemy in force(table, BRAVO - side):
        scrum, lane = max(scrum, model_of(world, enemy).scrum), max(lane, model_of(world, enemy).lane)
    if scrum == lane == 0:
        return PressureDirective.NO_PRESSURE_LOCK
    if scrum > CLEAR_PRESSURE * lane:
        return PressureDirective.MAINTAIN_SCRUM_PRESSURE
    if lane > CLEAR_PRESSURE * scrum:
        return PressureDirective.MAINTAIN_LANE_PRESSURE
    return PressureDirective.MIXED_PRESSURE


@kernel
def record_traces(world: Record, table: Table) -> None:
    world.trace_count = len(world.traces)
    for side in (ALPHA, BRAVO):
        trace, trails = world.traces[side], False
        take_stock(world, table, side, trace)
        for key in range(KEYS):
            trace.predicted[key] = predicted(world, table, side, key)
            trails |= trace.predicted[key] < predicted(world, table, BRAVO - side, key)
        trace.priority = _priority(trace.margin, trails)
        trace.potential_directive = _potential_directive(trace)
        trace.pressure_directive = _pressure_directive(world, table, side)
