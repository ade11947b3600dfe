"""The kernels behind `sandbox.World`. Each is compiled when it is first called, and only one holds `tick`.

`worlds` and `rule_sets` have one element. Nothing is checked here.
"""

import math
from enum import IntEnum
from typing import Any

import numpy as np

from simcore.game import NOBODY, ONGOING, Record
from simcore.games.skirmish import choices, geometry
from simcore.games.skirmish.combat import attack, cast
from simcore.games.skirmish.health import heal, hurt
from simcore.games.skirmish.navigation import cell_at, clear_between, find_path
from simcore.games.skirmish.observing import write_mask, write_observation
from simcore.games.skirmish.sensors import average_damage, show
from simcore.games.skirmish.state import EVENT, MOST_EVENTS, MOST_UNITS, WINDOW, Event, Method, Tactic
from simcore.games.skirmish.ticking import copy_world, end_if_over, lay_out, spawn, take_policy_action, tick
from simcore.games.skirmish.units import among, fighter_of, unit_of
from simcore.jit.streams import fraction, game_stream, start_stream
from simcore.jit.tools import kernel, signed, unsigned
from simcore.search.records import Policy

LOGGED = np.dtype([("tick", "i8"), ("event", EVENT)], align=True)
TACTICS_FROM, TACTICS = Policy.PROGRAM.value, len(Tactic)
"""A pilot is NOBODY, a `Policy` that the game supplies, or this plus a `Tactic`."""


class Deed(IntEnum):
    ATTACK = 0
    CAST = 1
    HURT = 2
    HEAL = 3


def populate(worlds: Any, rule_sets: Any, seed: int, newcomer: int) -> None:
    """Put the newcomer at its very start. With NOBODY, seed the dice and lay out all who are missing."""
    world, rules = worlds[0], rule_sets[0]
    if newcomer == NOBODY:
        lay_out(world, rules, seed)
    else:
        spawn(
            world, rules, newcomer, fighter_of(rules, newcomer).start_x, fighter_of(rules, newcomer).start_z
        )


def dice_of(seed: int) -> int:
    return game_stream(seed)


def advance(
    worlds: Any, rule_sets: Any, played: int, ticks: int, pilots: Any, seed: int, log: Any, film: Any
) -> tuple[int, int, bool]:
    """Play on from `played` ticks to `ticks`, or until the log or the film is full; an empty film never is.

    With `pilots`, one for each side, it also stops at the match's end.
    Returns the ticks played by then, the events logged, and whether it is done.
    """
    world, rules, logged, filmed = worlds[0], rule_sets[0], 0, 0
    _judge(world, rules)
    while played < ticks and not (len(pilots) and world.ending != ONGOING):
        if logged + MOST_EVENTS > len(log) or 0 < len(film) == filmed:
            return played, logged, False
        if len(pilots) and played % WINDOW == 0:
            _decide(world, rules, pilots, seed)
        world.event_count = 0
        tick(world, rules)
        _judge(world, rules)
        played, logged = played + 1, _drain(world, signed(world.turn), log, logged)
        if len(film):
            copy_world(film[filmed], world)
            filmed += 1
    return played, logged, True


def judge(worlds: Any, rule_sets: Any) -> tuple[int, int]:
    """The ending and the winner, as things stand."""
    _judge(worlds[0], rule_sets[0])
    return worlds[0].ending, worlds[0].winner


def do_deed(
    worlds: Any, rule_sets: Any, deed: int, unit: int, other: int, detail: int, amount: float, log: Any
) -> tuple[float, int]:
    """Between ticks. `detail` is a slot or a kind of damage. Returns a result, and the events logged."""
    world, rules, result = worlds[0], rule_sets[0], 0.0
    world.event_count = 0
    if deed == Deed.ATTACK:
        result = attack(world, rules, unit, other, world.living)
    elif deed == Deed.CAST:
        result = cast(world, rules, unit, detail, other, world.living)
    elif deed == Deed.HURT:
        result = hurt(world, rules, Event.ATTACK.value, other, unit, amount, detail, signed(NOBODY))
    else:
        heal(world, rules, unit, amount)
    return result, _drain(world, world.turn + 1, log, signed(0))


def drive(
    worlds: Any, unit: int, x: float, z: float, aim: float, pitch: float, target: int, slot: int
) -> None:
    take_policy_action(unit_of(worlds[0], unit), x, z, aim, pitch, target, slot)


def take(worlds: Any, rule_sets: Any, unit: int, tactic: int, move: int, target: int, slot: int) -> None:
    """The tactic, or with NOBODY the action."""
    if tactic == NOBODY:
        choices.take_action(worlds[0], rule_sets[0], unit, move, target, slot)
    else:
        choices.take_tactic(worlds[0], rule_sets[0], unit, tactic)


def perceive(worlds: Any, rule_sets: Any, unit: int, observation: Any, mask: Any, enemies: Any) -> None:
    write_observation(worlds[0], rule_sets[0], unit, observation)
    write_mask(worlds[0], rule_sets[0], unit, mask, enemies)


def list_actions(worlds: Any, rule_sets: Any, unit: int, policy: int, chance: float, out: Any) -> int:
    """The policy's choice, or with NOBODY all that are legal. Returns how many rows it wrote."""
    world, rules = worlds[0], rule_sets[0]
    if policy != NOBODY:
        out[0, 0], out[0, 1], out[0, 2] = choices.policy_action(world, rules, unit, policy, chance)
        return 1
    count = choices.action_count(world, rules, unit)
    for row in range(count):
        out[row, 0], out[row, 1], out[row, 2] = choices.legal_action(world, rules, unit, row)
    return count


def appraise(worlds: Any, rule_sets: Any, unit: int) -> tuple[float, float, int]:
    """The solo value, the team value, and a bit for each legal tactic."""
    world, rules, legal = worlds[0], rule_sets[0], 0
    for tactic in range(TACTICS):
        legal |= choices.is_legal_tactic(world, rules, unit, tactic) << tactic
    return choices.solo_value(world, rules, unit), choices.team_value(world, rules, unit), legal


def develop(film: Any, rule_sets: Any, running: Any, views: Any) -> None:
    """The view of each frame. `running` holds the one before them, and is left as the last."""
    for number in range(len(film)):
        show(film[number], rule_sets[0], running[0])
        average_damage(film[number], rule_sets[0], running[0])
        views[number] = running[0]


def look(
    rule_sets: Any, x: float, z: float, to_x: float, to_z: float, facing: float, field: float, reach: float
) -> tuple[bool, bool]:
    """Whether there is a line of sight, and whether the point is seen."""
    rules = rule_sets[0]
    seen = geometry.can_see(rules, x, z, to_x, to_z, facing, field, reach)
    return geometry.line_of_sight(rules, x, z, to_x, to_z), seen


def is_clear(rule_sets: Any, x: float, z: float, to_x: float, to_z: float) -> bool:
    rules = rule_sets[0]
    return clear_between(rules, cell_at(rules, x, z), cell_at(rules, to_x, to_z))


def search(rule_sets: Any, x: float, z: float, to_x: float, to_z: float, path_x: Any, path_z: Any) -> int:
    return find_path(rule_sets[0], x, z, to_x, to_z, path_x, path_z)[0]


def steer_toward(
    dx: float, dz: float, vx: float, vz: float, own_speed: float, slow_radius: float
) -> tuple[float, float]:
    """With a slow radius it arrives. Otherwise it pursues, which for a still target is to seek."""
    if slow_radius > 0:
        return geometry.arrive(dx, dz, slow_radius)
    return geometry.pursue(dx, dz, vx, vz, own_speed)


def steer_along(
    x: float, z: float, path_x: Any, path_z: Any, current: int, advance_radius: float
) -> tuple[float, float, int]:
    return geometry.follow_path(x, z, path_x, path_z, len(path_x), current, advance_radius)


def lead(
    dx: float, dy: float, dz: float, vx: float, vy: float, vz: float, speed: float
) -> tuple[float, float, float]:
    """The yaw, the pitch and the time, which is 0 where the aim can only be direct."""
    time = geometry.lead_time(dx, dy, dz, vx, vy, vz, speed)
    x, y, z = dx + vx * time, dy + vy * time, dz + vz * time
    return geometry.bearing(x, z), math.atan2(y, geometry.length(x, z)), time


@kernel
def _judge(world: Record, rules: Record) -> None:
    """Afresh, since a hand can bring the dead back. With one team or none, only the clock ends it."""
    world.ending, world.winner = ONGOING, NOBODY
    if fighter_of(rules, 0).team != (1 << world.headcount) - 1:
        end_if_over(world, rules)
    elif world.turn >= rules.max_turns:
        world.ending = Method.TIME_LIMIT.value


@kernel
def _decide(world: Record, rules: Record, pilots: Any, seed: int) -> None:
    for unit in range(world.headcount):
        pilot = pilots[unsigned(rules.sides[unit])]
        if pilot == NOBODY or not among(world.living, unit):
            continue
        if pilot >= TACTICS_FROM:
            choices.take_tactic(world, rules, unit, pilot - TACTICS_FROM)
        else:
            # A draw of its own for each unit and tick, so it matters not how play is split into calls.
            chance = fraction(start_stream(seed, world.turn * MOST_UNITS + unit))
            move, target, slot = choices.policy_action(world, rules, unit, pilot, chance)
            choices.take_action(world, rules, unit, move, target, slot)


@kernel
def _drain(world: Record, turn: int, log: Any, logged: int) -> int:
    for number in range(signed(world.event_count)):
        entry = log[unsigned(logged + number)]
        entry.tick, entry.event = turn, world.events[unsigned(number)]
    return logged + signed(world.event_count)
