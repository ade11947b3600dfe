"""Kernels for what is only shown: facing, scores and the crowd. Nothing here touches the fight."""

import math

import numpy as np

from simcore.game import NOBODY, Record
from simcore.games.cage.body import robot_of, score
from simcore.games.cage.physics import gap, toward_opponent, wall
from simcore.games.cage.state import CROWD_LEVELS, Event
from simcore.jit.tools import kernel

CHANT = CROWD_LEVELS.index("chant")
RESTING = np.array([0.15, 0.0, 0.0, 0.0, 0.0])
KEPT = np.array([0.96, 0.70, 0.60, 0.50, 0.80])
BLOCK = (0.01, 0.0, 0.10, 0.0, 0.0)
FALL = (0.20, 0.25, 0.20, 0.20, 0.30)
DETACHMENT = (0.30, 0.20, 0.10, 0.70, 0.20)
STOPPAGE = (0.50, 0.80, 0.80, 0.30, 0.0)
GASP_FORCE = 30
CHANT_FORCE = 25
FAINT_CHANT = 0.05


@kernel
def observe_robots(world: Record, view: Record) -> None:
    view.gap = gap(world)
    for unit in range(len(world.units)):
        shown, robot = view.units[unit], robot_of(world, unit)
        nx, ny = toward_opponent(world, unit)
        shown.facing = math.atan2(ny, nx) if world.turn > 0 else unit * math.pi
        shown.wall, shown.score = wall(robot), score(robot)


@kernel
def observe(world: Record, rules: Record, view: Record) -> None:
    observe_robots(world, view)
    for shown in view.units:
        shown.blocking = False
    for level in range(len(RESTING)):
        excess = view.crowd[level] - RESTING[level] if world.turn > 0 else 0.0
        view.crowd[level] = RESTING[level] + excess * KEPT[level]
    for number in range(world.event_count):
        _react(view, world.events[number])
    if view.crowd[CHANT] < FAINT_CHANT:
        view.chant_side = NOBODY


@kernel
def _react(view: Record, event: Record) -> None:
    if event.kind == Event.HIT:
        gasp, chant = 0.10 * (event.force >= GASP_FORCE), 0.10 * (event.force >= CHANT_FORCE)
        _rouse(view, (event.force / 300, event.force / 200, 0.05, gasp, chant), event.unit)
    elif event.kind == Event.BLOCK:
        view.units[event.unit].blocking = True
        _rouse(view, BLOCK, event.other)
    elif event.kind == Event.FALL:
        _rouse(view, FALL, event.other)
    elif event.kind == Event.DETACH:
        _rouse(view, DETACHMENT, event.other)
    elif event.kind == Event.STOPPAGE:
        _rouse(view, STOPPAGE, event.other)


@kernel
def _rouse(view: Record, levels: tuple[float, ...], attacker: int) -> None:
    for level in range(len(levels)):
        view.crowd[level] = min(view.crowd[level] + levels[level], 1.0)
    if levels[CHANT] > 0:
        view.chant_side = attacker
