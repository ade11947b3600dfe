"""The kernels behind `sandbox.Duels`. Each works on a slice of the batch, so threads can share it."""

import math
from typing import Any

import numpy as np

from simcore.game import NOBODY, ONGOING, Record
from simcore.games.skirmish.geometry import bearing, forward
from simcore.games.skirmish.movement import in_a_box, within_bounds
from simcore.games.skirmish.observing import write_mask, write_observation
from simcore.games.skirmish.state import SLOTS
from simcore.games.skirmish.ticking import begin_tick, copy_world, finish_tick, spawn, take_policy_action
from simcore.games.skirmish.units import among, fighter_of, unit_of
from simcore.jit.streams import draw, game_stream
from simcore.jit.tools import kernel, real, signed, unsigned

HERO, OPPONENT, SIDES = 0, 1, 2
_SPAWN_TRIES = 1000
_ABREAST = 8
"""Duels that go through each phase together, so that their square roots overlap in the processor."""

ACTION = np.dtype(
    [("stick", "f4", (2,)), ("aim", "f4"), ("pitch", "f4"), ("cast", "i4"), ("attack", "?")], align=True
)

TALLY = np.dtype(
    [
        *((name, "f8", (SIDES,)) for name in ("rewards", "paid")),
        *((name, "i4") for name in ("ticks", "episodes", "winner")),
        ("done", "?"),
        ("borrowed", "?"),  # It plays by the second of the rules, those of the world that it was filled from.
    ],
    align=True,
)

TERMS = np.dtype(
    [(name, "f8") for name in ("dealt", "taken", "kill", "death", "tick", "draw", "nearest", "farthest")]
)


def reset_duels(worlds: Any, tallies: Any, rule_sets: Any, terms: Any, chosen: Any, first_seed: int) -> bool:
    """Those chosen. With a seed of NOBODY, their dice roll on. Returns whether all found room to stand."""
    placed = True
    for number in range(len(worlds)):
        if chosen[number]:
            world = worlds[number]
            if first_seed == NOBODY:
                _pay(world, tallies[number], terms[0])
            else:
                world.dice = game_stream(signed((first_seed + number) & 0xFFFFFFFF))
            placed &= _start(world, rule_sets[0], terms[0])
            _begin_episode(world, tallies[number], terms[0], False)
    return placed


def fill_duels(worlds: Any, tallies: Any, terms: Any, sources: Any) -> None:
    """Each keeps its own dice, so that rollouts differ, and none foresees the source's."""
    for number in range(len(worlds)):
        world = worlds[number]
        dice = world.dice
        copy_world(world, sources[0])
        world.dice = dice
        _begin_episode(world, tallies[number], terms[0], True)


def step_duels(
    worlds: Any, tallies: Any, rule_sets: Any, max_ticks: int, actions: Any, hold: int, first: int, last: int
) -> bool:
    """Each action is held for so many ticks. If one makes no sense, nothing is played, and this is False.

    The actions are in one row, by step, duel and side.
    """
    for action in actions:  # Not only those of this slice, so that all threads agree.
        if not _makes_sense(action):
            return False
    for start in range(first, last, _ABREAST):
        end = min(start + _ABREAST, last)
        taken, left, is_on = 0, 0, True
        while is_on and (left > 0 or taken < len(actions)):
            if left == 0:
                _take_all(worlds, tallies, actions, taken, start, end)
                taken, left = taken + SIDES * len(worlds), hold
            is_on, left = _tick_all(worlds, tallies, rule_sets, max_ticks, start, end), left - 1
    return True


def drain_duels(worlds: Any, tallies: Any, terms: Any, rewards: Any) -> None:
    for number in range(len(worlds)):
        tally = tallies[number]
        _pay(worlds[number], tally, terms[0])
        for side in range(SIDES):
            rewards[number, side], tally.rewards[side] = tally.rewards[side], 0.0


def observe_duels(
    worlds: Any,
    tallies: Any,
    rule_sets: Any,
    observations: Any,
    masks: Any,
    enemies: Any,
    first: int,
    last: int,
) -> bool:
    for each in range(first, last):
        number = unsigned(each)
        world, rules = worlds[number], rule_sets[unsigned(tallies[number].borrowed)]
        for side in range(SIDES):
            write_observation(world, rules, side, observations[number, side])
            write_mask(world, rules, side, masks[number, side], enemies[number, side])
            enemies[number, side, 0] += enemies[number, side, 0] != NOBODY  # Ids count from 1.
    return True


@kernel
def _start(world: Record, rules: Record, terms: Record) -> bool:
    world.turn = world.shot_count = world.event_count = world.last_shot = 0
    world.ending, world.winner = ONGOING, NOBODY
    for _ in range(_SPAWN_TRIES):
        x, z = forward((2 * draw(world) - 1) * math.pi)
        half = (terms.nearest + draw(world) * (terms.farthest - terms.nearest)) / 2
        if _stand(world, rules, HERO, x * half, z * half) & _stand(
            world, rules, OPPONENT, -x * half, -z * half
        ):
            return True
    return False


@kernel
def _stand(world: Record, rules: Record, unit: int, x: float, z: float) -> bool:
    """Facing the centre, and so the other. Returns whether that is clear of the boxes."""
    body, radius = unit_of(world, unit), fighter_of(rules, unit).radius
    x, z = within_bounds(rules, x, z, radius)
    spawn(world, rules, unit, x, z)
    body.aim = body.aim_asked = bearing(-x, -z)
    body.ahead_x, body.ahead_z = forward(body.aim)
    return not in_a_box(rules, x, z, radius)


@kernel
def _begin_episode(world: Record, tally: Record, terms: Record, borrowed: bool) -> None:
    tally.ticks, tally.done, tally.winner, tally.borrowed = 0, False, NOBODY, borrowed
    _judge(world, tally, False)
    for side in range(SIDES):
        tally.paid[side] = _earned(world, tally, terms, side)


@kernel
def _take_all(worlds: Any, tallies: Any, actions: Any, taken: int, start: int, end: int) -> None:
    for number in range(unsigned(start), unsigned(end)):
        if not tallies[number].done:
            for side in range(SIDES):
                action = actions[unsigned(taken + SIDES * signed(number) + side)]
                _take(unit_of(worlds[number], side), action, SIDES - 1 - side)


@kernel
def _tick_all(worlds: Any, tallies: Any, rule_sets: Any, max_ticks: int, start: int, end: int) -> bool:
    """Returns whether any of them is still on."""
    for number in range(unsigned(start), unsigned(end)):
        if not tallies[number].done:
            begin_tick(worlds[number], rule_sets[unsigned(tallies[number].borrowed)], SIDES)
    is_on = False
    for number in range(unsigned(start), unsigned(end)):
        world, tally = worlds[number], tallies[number]
        if not tally.done:
            world.event_count = 0
            finish_tick(world, rule_sets[unsigned(tally.borrowed)], SIDES)
            tally.ticks += 1
            _judge(world, tally, tally.ticks >= max_ticks)
            is_on |= not tally.done
    return is_on


@kernel
def _take(body: Record, action: Record, other: int) -> None:
    x, z, aim, pitch = real(action.stick[0]), real(action.stick[1]), real(action.aim), real(action.pitch)
    take_policy_action(body, x, z, aim, pitch, other if action.attack else NOBODY, signed(action.cast))
    body.slot_target = other


@kernel
def _makes_sense(action: Record) -> bool:
    total = real(action.stick[0]) + action.stick[1] + action.aim + action.pitch
    return bool(math.isfinite(total) & (action.cast >= NOBODY) & (action.cast < SLOTS))


@kernel
def _earned(world: Record, tally: Record, terms: Record, side: int) -> float:
    """In this episode. Each term follows a running total, so no tick need add anything up."""
    body = unit_of(world, side)
    ending = terms.death * (not among(world.living, side)) + terms.draw * (
        tally.done and tally.winner == NOBODY
    )
    fighting = terms.dealt * body.dealt + terms.taken * body.taken + terms.kill * body.kills
    return real(fighting + terms.tick * tally.ticks + ending)


@kernel
def _pay(world: Record, tally: Record, terms: Record) -> None:
    for side in range(SIDES):
        earned = _earned(world, tally, terms, side)
        tally.rewards[side] += earned - tally.paid[side]
        tally.paid[side] = earned


@kernel
def _judge(world: Record, tally: Record, is_late: bool) -> None:
    """The winner goes by its id: 1 for the hero, and 2 for the opponent. So do their bits in `living`."""
    both = (1 << SIDES) - 1
    if is_late or world.living != both:
        tally.done, tally.winner = True, world.living if 0 < world.living < both else NOBODY
