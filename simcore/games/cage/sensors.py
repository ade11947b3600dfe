"""Kernels for what a program can read."""

from typing import Any

from simcore.game import Record
from simcore.games.cage.body import robot_of
from simcore.games.cage.metrics import OPP, SELF, Metric, Scene
from simcore.games.cage.physics import gap, wall
from simcore.games.cage.state import FULL_STABILITY, Part, Stance
from simcore.jit.memory import widen
from simcore.jit.tools import kernel, quotient

PRESSURE_REACH = 0.40
PRESSURE_WHILE_DAZED = 0.5
PRESSURE_WHILE_RISING = 0.3
RECENT_TURNS = 3


@kernel
def fill_sensors(world: Record, rules: Record, unit: int, values: Any) -> None:
    values[Scene.GAP.value] = gap(world)
    values[Scene.CENTER_DISTANCE.value] = world.distance
    values[Scene.TURN.value] = world.turn
    values[Scene.CLINCHED.value] = world.clinch
    _fill_gauges(robot_of(world, unit), values, SELF)
    _fill_gauges(robot_of(world, 1 - unit), values, OPP)


@kernel
def _fill_gauges(robot: Record, values: Any, first: int) -> None:
    widen(robot.integrity, values, first)
    values[first + Metric.CPU.value] = robot.processor
    values[first + Metric.STABILITY.value] = robot.stability
    values[first + Metric.SHOCK.value] = robot.shock
    values[first + Metric.HEAT.value] = robot.heat
    values[first + Metric.DOWN.value] = robot.down


@kernel
def sense(world: Record, rules: Record, unit: int, code: int, a: float, b: float, c: float) -> float:
    if code == Scene.WALL:
        return wall(robot_of(world, unit))
    subject, metric = (unit, code - SELF) if code < OPP else (1 - unit, code - OPP)
    robot = robot_of(world, subject)
    if metric == Metric.PROCESSOR:
        return float(robot.processor if rules.processor_is_cpu else robot.integrity[Part.HEAD.value])
    if metric == Metric.LAST:
        return 1.0 if robot.command == a and not robot.dropped else 0.0
    if metric == Metric.RECENT_DAMAGE:
        return float(robot.last_blow if world.turn - robot.last_blow_turn <= RECENT_TURNS else 0)
    if metric == Metric.WALL_PRESSURE:
        return float(0.0 if robot.stance == Stance.RETREATING else robot.fence_push)
    if metric == Metric.CLINCH_PRESSURE:
        return float(0.25 + (FULL_STABILITY - robot.stability) / 300 if world.clinch else 0.0)
    if robot.down:
        return _on_the_floor(world, subject, metric)
    if metric == Metric.GUARD:
        return 1.0 if robot.stance == Stance.GUARDING else 0.0
    return float((FULL_STABILITY - robot.stability) / 200 if metric == Metric.BALANCE_OFFSET else 0.0)


@kernel
def _on_the_floor(world: Record, subject: int, metric: int) -> float:
    robot = robot_of(world, subject)
    dazed = robot.floor_timer > 0
    if metric == Metric.GETUP:
        return float(1 if dazed else 2 + quotient(robot.stability, 20))
    if metric == Metric.GETUP_PRESSURE and not robot_of(world, 1 - subject).down:
        weight = PRESSURE_WHILE_DAZED if dazed else PRESSURE_WHILE_RISING
        return weight * max(0.0, 1 - gap(world) / PRESSURE_REACH)
    return 0.0
