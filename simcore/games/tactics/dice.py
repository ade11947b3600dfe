"""Tests: putting the dice together, rolling them, and writing them down."""

import numpy as np

from simcore.game import NOBODY, Record
from simcore.games.tactics.names import ACTIVE, DICE, PASSIVE, B, M, Reason
from simcore.games.tactics.state import FACE_SUCCESSES, LEAST_CARRIED, MODIFIER
from simcore.jit.memory import scratch
from simcore.jit.streams import draw
from simcore.jit.tools import signed
from simcore.jit.wide import kernel, routine

KINDS, PARTIES, FACES = len(DICE), 2, 6
SUCCESSES, CARRIES_FROM = np.array(FACE_SUCCESSES), np.array(LEAST_CARRIED)
BASE_DICE = 2
MOST_EXTRA = 12
"""Of one kind, after cancelling."""
UNOPPOSED = 2
STEPS = (1, 2, 5, 10)

POOL = np.dtype(
    [
        *((name, "i8") for name in ("count", "absent", "armour", "impact")),
        *((name, "i8", PARTIES) for name in ("attributes", "penalties", "scores", "faces", "sixes")),
        *((name, "i8", KINDS) for name in ("net", "carried")),
        ("notes", MODIFIER, 40),
    ],
    align=True,
)
"""`net` is the active party's extra dice less the other's. `penalties` counts each party's m dice of that
sort, and `absent` is a set of the parties that have nobody to roll."""
new_pool = scratch(POOL)


@routine
def open_pool(pool: Record, attribute: int, other_attribute: int) -> None:
    pool.count = pool.absent = pool.armour = pool.impact = 0
    pool.attributes[ACTIVE], pool.attributes[PASSIVE] = attribute, other_attribute
    pool.penalties[ACTIVE] = pool.penalties[PASSIVE] = 0
    for die in range(KINDS):
        pool.net[die] = pool.carried[die] = 0


@routine
def give(pool: Record, party: int, reason: int, die: int, count: int) -> None:
    """Below 0 it is a penalty, which the other party rolls."""
    if count == 0:
        return
    pool.net[die] += count if party == ACTIVE else -count
    pool.penalties[party] -= min(count, 0) * (die == M)
    note = pool.notes[pool.count]
    note.party, note.reason, note.die, note.count = party, reason, die, count
    pool.count += 1


@routine
def give_all(pool: Record, party: int, reason: int, counts: Record) -> None:
    for die in range(KINDS):
        give(pool, party, reason, die, counts[die])


@routine
def hinder(pool: Record, party: int, model: Record) -> None:
    give(pool, party, Reason.WOUNDED, M, -signed(model.wounds > 0))
    give(pool, party, Reason.AFRAID, M, -signed(model.fear > 0))
    give(pool, party, Reason.DELAYED, M, -signed(model.delay > 0))


@kernel
def steps(number: int) -> int:
    count = 0
    for step in STEPS:
        count += step <= number
    return count


@kernel
def dice_of(party: int, die: int, net: int) -> int:
    """How many of that kind it rolls."""
    return min(max(net if party == ACTIVE else -net, 0), MOST_EXTRA) + BASE_DICE * (die == B)


@kernel
def cascades(margin: int) -> int:
    return max(1, margin) if margin >= 0 else 0


@routine
def throw(world: Record, party: int, die: int) -> int:
    """One die, for the test that is written down next. Returns its face."""
    face = 1 + signed(draw(world) * FACES)
    if world.roll_count < len(world.rolls) and world.test_count < len(world.tests):
        noted = world.rolls[world.roll_count]
        noted.test, noted.party, noted.die, noted.face = world.test_count, party, die, face
        world.roll_count += 1
    return face


@kernel
def _roll_party(world: Record, pool: Record, party: int) -> None:
    pool.scores[party], pool.faces[party], pool.sixes[party] = pool.attributes[party], 0, 0
    for die in range(0 if pool.absent >> party & 1 else KINDS):
        for _ in range(dice_of(party, die, pool.net[die])):
            face = throw(world, party, die)
            pool.scores[party] += SUCCESSES[die, face - 1]
            pool.faces[party] += face
            pool.sixes[party] += die == B and face == FACES
            pool.carried[die] += party == ACTIVE and face >= CARRIES_FROM[die]


@routine
def write_down(world: Record, pool: Record, trial: int, unit: int, other: int) -> None:
    if world.test_count == len(world.tests):
        return
    test = world.tests[world.test_count]
    test.trial, test.unit, test.other = trial, unit, other
    test.attribute, test.other_attribute = pool.attributes[ACTIVE], pool.attributes[PASSIVE]
    test.score, test.other_score = pool.scores[ACTIVE], pool.scores[PASSIVE]
    test.armour, test.impact = pool.armour, pool.impact
    for number in range(min(pool.count, len(world.modifiers) - world.modifier_count)):
        pool.notes[number].test = world.test_count
        world.modifiers[world.modifier_count] = pool.notes[number]
        world.modifier_count += 1
    world.test_count += 1


@routine
def roll(world: Record, pool: Record, trial: int, unit: int, other: int) -> int:
    """Returns the margin. The active party passes at 0 or more."""
    for party in range(PARTIES):
        _roll_party(world, pool, party)
    write_down(world, pool, trial, unit, other)
    return signed(pool.scores[ACTIVE] - pool.scores[PASSIVE])


@kernel
def roll_unopposed(world: Record, pool: Record, trial: int, unit: int) -> int:
    return roll(world, pool, trial, unit, NOBODY)
