"""The gates: what each measures, and its threshold for a batch."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from simcore.errors import RingsideError, did_you_mean
from simcore.games.tactics.battle.scenarios import Battle
from simcore.games.tactics.battle.sizes import SCALES
from simcore.games.tactics.names import SIDES, Action
from simcore.games.tactics.validation.tallies import Tally
from simcore.validation import USUAL_HORIZON, Bound, Gate

COMBAT_HORIZON = "AI_BATTLE_COMBAT_ACTIVITY_MIN_TURN_RATIO"
CACHE_THRESHOLD = "AI_BATTLE_GATE_MINIMAX_HIT_MIN"
"""Environment variables."""
BAND = 25
_DECIMALS = 9


class Rule(NamedTuple):
    measure: str
    bound: Bound
    base: float
    by_size: Sequence[float] = (1,) * 5
    by_density: Sequence[float] = (1,) * 5
    kind: Literal["combat", "passive", "always"] = "always"


_FIGHTING = (1.15, 1, 0.85, 0.7, 0.6), (1.1, 1, 0.9, 0.8, 0.75)
_PEACEFUL = (0.85, 1, 1.15, 1.3, 1.4), (0.85, 1, 1.15, 1.3, 1.4)
_PASSIVE = (0.9, 1, 1.1, 1.2, 1.3), (0.9, 1, 1.1, 1.2, 1.25)
_CACHED = (0.35, 1, 0.75, 0.45, 0.1), (1, 0.9, 0.8, 0.7, 0.6)
RULES = {
    "attacks": Rule("attacks / actions", ">=", 0.08, *_FIGHTING, "combat"),
    "runs_with_attack": Rule("runs with an attack", ">=", 0.7, *_FIGHTING, "combat"),
    "runs_without_attack": Rule("runs with none", "<=", 0.3, *_PEACEFUL, "combat"),
    "passive": Rule("(detect + hide + wait) / actions", "<=", 0.45, *_PASSIVE, "passive"),
    "detect_hide": Rule("(detect + hide) / actions", "<=", 0.25, *_PASSIVE, "passive"),
    "wait": Rule("wait / actions", "<=", 0.2, *_PASSIVE, "passive"),
    "minimax_cache": Rule("minimax cache hit rate", ">=", 0.1, *_CACHED),
    "runs_traced": Rule("runs with a trace", ">=", 1),
    "turns_traced": Rule("turns with a trace", ">=", 0.95),
    "sides_traced": Rule("sides per turn with a trace", ">=", 0.9),
}


class Limit(NamedTuple):
    threshold: float
    is_skipped: bool
    note: str


def limits_for(battle: Battle, horizon: float, thresholds: Mapping[str, float]) -> dict[str, Limit]:
    """`thresholds` come before the environment's. The densest layer gives the band."""
    given = _overrides(thresholds)
    combat = _from_environment(COMBAT_HORIZON)
    needed = {"combat": USUAL_HORIZON if combat is None else combat, "passive": USUAL_HORIZON, "always": 0}
    size, band, limits = list(SCALES).index(battle.size.name), max(battle.densities) // BAND, {}
    for name, rule in RULES.items():
        own = min(round(rule.base * rule.by_size[size] * rule.by_density[band], _DECIMALS), 1)
        threshold, note = given.get(name, (own, ""))
        if is_skipped := horizon < needed[rule.kind]:
            note = f"horizon under {needed[rule.kind]:g}"
        limits[name] = Limit(threshold, is_skipped, note)
    return limits


def values_of(tallies: Sequence[Tally]) -> dict[str, float]:
    """Holds count against attacks, and do not thin out the passive actions: the stricter way for each."""
    actions = sum((each.actions for each in tallies), Counter[int]())
    active, stealthy = actions.total() - actions[Action.HOLD], actions[Action.DETECT] + actions[Action.HIDE]
    runs, fought = len(tallies), sum(each.attacks > 0 for each in tallies)
    turns, traces = sum(each.outcome.turns for each in tallies), [n for each in tallies for n in each.traces]
    hits = sum(each.usage.transpositions.hits for each in tallies)
    ratios = {
        "attacks": (sum(each.attacks for each in tallies), actions.total()),
        "runs_with_attack": (fought, runs),
        "runs_without_attack": (runs - fought, runs),
        "passive": (stealthy + actions[Action.WAIT], active),
        "detect_hide": (stealthy, active),
        "wait": (actions[Action.WAIT], active),
        "minimax_cache": (hits, hits + sum(each.usage.transpositions.misses for each in tallies)),
        "runs_traced": (sum(any(each.traces) for each in tallies), runs),
        "turns_traced": (sum(map(bool, traces)), turns),
        "sides_traced": (sum(traces), turns * len(SIDES)),
    }
    return {name: part / whole if whole else 0.0 for name, (part, whole) in ratios.items()}


def judged(values: Mapping[str, float], limits: Mapping[str, Limit]) -> list[Gate]:
    gates = []
    for name, rule in RULES.items():
        value, (threshold, is_skipped, note) = values[name], limits[name]
        holds = value >= threshold if rule.bound == ">=" else value <= threshold
        gates.append(
            Gate(
                name=name,
                measure=rule.measure,
                value=value,
                bound=rule.bound,
                threshold=threshold,
                verdict="skipped" if is_skipped else "pass" if holds else "fail",
                note=note,
            )
        )
    return gates


def _overrides(thresholds: Mapping[str, float]) -> dict[str, tuple[float, str]]:
    """Each with where it came from."""
    cached = _from_environment(CACHE_THRESHOLD)
    given = {} if cached is None else {"minimax_cache": (cached, f"from {CACHE_THRESHOLD}")}
    for written, value in thresholds.items():
        if (name := written.strip().lower().replace("-", "_")) not in RULES:
            advice = did_you_mean(name, RULES) or f"; there are {', '.join(RULES)}"
            raise RingsideError(f"no gate is called {written}{advice}")
        given[name] = _share(f"the threshold of {name}", value), "overridden"
    return given


def _from_environment(variable: str) -> float | None:
    text = os.environ.get(variable, "").strip()
    return _share(variable, text) if text else None


def _share(what: str, value: float | str) -> float:
    try:
        if 0 <= float(value) <= 1:
            return float(value)
    except ValueError:
        pass
    raise RingsideError(f"{what} must be a number from 0 to 1, not {value}")
