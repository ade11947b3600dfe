"""The skirmish against brogameagent."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from benchmarks.batches import LEAST_GAIN
from benchmarks.measuring import Figure, against_peer, best_times
from benchmarks.pairs import bundled_pairs, turns_played
from simcore.engine.lineup import Lineup
from simcore.game import NOBODY
from simcore.games.skirmish import state
from simcore.games.skirmish.layout import Layout
from simcore.games.skirmish.parts import Field, Fighter
from simcore.games.skirmish.sandbox.duels import Duels
from simcore.games.skirmish.ticking import copy_world, lay_out, take_policy_action, tick
from simcore.jit.memory import zero
from simcore.jit.tools import OPTIONS, real, signed
from simcore.scenario import bundled_scenarios

TICK_YARDS = {1: 19, 4: 73}
SNAPSHOT_YARDS, BARE_STEP_YARDS, OBSERVED_STEP_YARDS = 5300, 29, 68
EPISODE, EPISODES, COPIES = 600, 100, 100_000
CASTING = 0.02
"""The share of actions that cast."""
MANY_DUELS = 4096


def figures() -> Iterator[Figure]:
    for size, yards in TICK_YARDS.items():
        actions = _random_actions(Duels(size), EPISODE).reshape(EPISODE, -1)
        work = partial(_ticks, np.zeros(1, state.WORLD), _rules(size), actions)
        yield against_peer(f"Skirmish tick, {size}v{size}", work, yards, target=1.5)
    worlds = np.zeros(2, state.WORLD)
    _ticks(worlds, _rules(1), _random_actions(Duels(1), EPISODE)[:, 0].copy())
    yield against_peer("Snapshot and restore, 1v1", partial(_copies, worlds), SNAPSHOT_YARDS, target=100)
    yield against_peer("Batched duel step, 64", _episode(observing=False), BARE_STEP_YARDS, target=2)
    yield against_peer("The same, observed", _episode(observing=True), OBSERVED_STEP_YARDS, target=2)
    yield _second_thread()
    yield from map(_with_bots, bundled_scenarios("skirmish"))


def _random_actions(duels: Duels, steps: int) -> NDArray[np.void]:
    """A new stick and aim at every tick, always attacking."""
    actions, dice = duels.new_actions(steps), np.random.default_rng(1)
    actions["stick"] = dice.uniform(-1, 1, (*actions.shape, 2))
    actions["aim"], actions["attack"] = dice.uniform(-np.pi, np.pi, actions.shape), True
    slots = dice.integers(state.SLOTS, size=actions.shape)
    actions["cast"] = np.where(dice.random(actions.shape) < CASTING, slots, NOBODY)
    return actions


def _rules(size: int) -> NDArray[np.void]:
    """Within reach of each other, and too tough to die, so that every tick is a full one."""
    teams = [[Fighter(at=(x, 0.5 * place), max_hp=1e6) for place in range(size)] for x in (-1, 1)]
    rules = np.zeros(1, state.RULES)
    layout = Layout("", "", EPISODE, state.USUAL_DT, 0, 0, Field(), tuple(map(tuple, teams)))
    layout.fill(rules[0], [0] * size + [1] * size)
    return rules


@njit(**OPTIONS)  # type: ignore[untyped-decorator]
def _ticks(worlds: Any, rule_sets: Any, actions: Any) -> int:
    world, rules = worlds[0], rule_sets[0]
    steps, units = actions.shape
    for episode in range(EPISODES):
        zero(world)
        lay_out(world, rules, episode)
        for step in range(steps):
            world.event_count = 0
            for unit in range(units):
                action, opposite = actions[step, unit], units - 1 - unit
                x, z = real(action.stick[0]), real(action.stick[1])
                take_policy_action(
                    world.units[unit], x, z, real(action.aim), 0.0, opposite, signed(action.cast)
                )
            tick(world, rules)
    return signed(EPISODES * steps)


@njit(**OPTIONS)  # type: ignore[untyped-decorator]
def _copies(worlds: Any) -> int:
    for _ in range(COPIES):
        copy_world(worlds[1], worlds[0])
        worlds[0].turn += 1
        copy_world(worlds[0], worlds[1])
    return COPIES


def _episode(*, observing: bool) -> Callable[[], int]:
    """One call from Python for each tick, as a learner makes them."""
    duels = Duels(threads=1)
    actions = list(_random_actions(duels, EPISODE))

    def work() -> int:
        duels.reset(0)
        for each in actions:
            duels.step(each)
            if observing:
                duels.observe(reuse=True)
        return int(duels.ticks.sum())

    return work


def _second_thread() -> Figure:
    def rollouts(duels: Duels) -> None:
        duels.reset(0)
        duels.step(actions, ticks=state.WINDOW)

    batches = [Duels(MANY_DUELS, threads=threads) for threads in (1, 2)]
    actions = _random_actions(batches[0], EPISODE // state.WINDOW)
    one, two = best_times(*(partial(rollouts, each) for each in batches), clock=time.perf_counter)
    measured, gain = f"{batches[1].ticks.sum() / two / 1e6:.1f} million ticks a second", one / two
    work = f"{MANY_DUELS:,} rollouts on two threads"
    return Figure(work, measured, f"{gain:.2f}× one", f"≥ {LEAST_GAIN}×", gain >= LEAST_GAIN)


def _with_bots(scenario: str) -> Figure:
    lineups = [Lineup.of(each.bots, scenario=scenario) for each in bundled_pairs("skirmish", "standard")]
    (seconds,) = best_times(lambda: turns_played(lineups, range(4)))
    ticks, matches = turns_played(lineups, range(4)), 4 * len(lineups)
    measured = f"{seconds / ticks * 1e9:.0f} ns a tick; {matches / seconds:,.0f} matches a second"
    return Figure(f"Bundled bots in {scenario}", measured, "", "", True)
