"""Counting what happens in one battle."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from simcore.engine.lineup import Lineup
from simcore.engine.simulation import Simulation
from simcore.engine.tape import blank_tape, rewind, worlds_on
from simcore.game import NOBODY, Outcome
from simcore.games.tactics import desk
from simcore.games.tactics.names import Action, Phase

ROWS = 128
ATTACKS = (Action.CLOSE_COMBAT, Action.RANGED_COMBAT, Action.CHARGE)


@dataclass(frozen=True)
class Tally:
    seed: int
    outcome: Outcome
    actions: Counter[int]
    """By `Action`, the steps that were carried out."""
    failures: int
    traces: tuple[int, ...]
    """For each turn, the sides that recorded one."""
    usage: desk.Usage

    @property
    def attacks(self) -> int:
        return sum(self.actions[kind] for kind in ATTACKS)


def tally(lineup: Lineup, seed: int) -> Tally:
    """It starts with empty caches, so that their figures do not depend on the threads."""
    desk.clear_caches()
    tape = blank_tape(lineup, ROWS)
    simulation, actions, failures, traces = Simulation(lineup, seed, tape), Counter[int](), 0, []
    while (outcome := simulation.outcome) is None:
        rewind(tape)
        worlds = worlds_on(tape, lineup, simulation.record(tape, 0, ROWS))
        is_refused = worlds["refusal"] != NOBODY
        actions.update(worlds["action"][(worlds["action"] != NOBODY) & ~is_refused].tolist())
        failures += int(np.count_nonzero(is_refused))
        traces += worlds["trace_count"][worlds["phase"] == Phase.INITIATIVE].tolist()
    return Tally(seed, outcome, actions, failures, tuple(traces), desk.usage())
