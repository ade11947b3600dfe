"""The coordinators' traces: from a turn's first frame to an audit's entries, and back."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from simcore.game import Row, Unit
from simcore.games.tactics.audit.shape import Name, Real
from simcore.games.tactics.names import SIDES, Key

TOP = 3
DECIMALS = 4
LISTS = {"commitment": "topTargetCommitments", "scrum": "topScrumContinuity", "lane": "topLanePressure"}
"""By the field of a model that each ranks."""
_ADVICE = {
    "press_advantage": "Well ahead: press the advantage",
    "recover_deficit": "Well behind: take risks for points",
    "contest_keys": "Behind on a key: contest it",
    "stabilize": "Ahead: hold what is won",
    "neutral": "Level: the next point counts",
    "protect_current_lead": "Protect the lead",
    "deny_opponent_potential": "Deny the enemy the points that are within its reach",
    "expand_potential": "Open up more ways to score",
    "maintain_scrum_pressure": "Keep up the melee",
    "maintain_lane_pressure": "Keep up the fire",
    "mixed_pressure": "Keep up both melee and fire",
}


def trace_entries(frame: Row, roster: Sequence[Unit], doctrines: Sequence[str]) -> list[dict[str, Any]]:
    """An entry for each side, from an initiative frame. `doctrines` are the names of the sides' bots."""
    return [_entry(frame, roster, side, doctrines[side]) for side in range(len(frame["traces"]))]


def _entry(frame: Row, roster: Sequence[Unit], side: int, doctrine: str) -> dict[str, Any]:
    own, rival = frame["traces"][side], frame["traces"][1 - side]
    keys = list(zip(Key.labels(), own["predicted"], rival["predicted"], strict=True))
    threats = sorted(((key, theirs) for key, _, theirs in keys if theirs > 0), key=lambda pair: -pair[1])
    enemies = [unit.name for unit in roster if unit.side != side]
    lists = {name: _top(frame, enemies, field) for field, name in LISTS.items()}
    directives = own["priority"], own["potential_directive"], own["pressure_directive"]
    return {
        "turn": frame["turn"],
        "sideId": SIDES[side],
        "doctrine": doctrine,
        "observations": {
            "amILeading": own["margin"] > 0,
            "vpMargin": round(own["margin"], DECIMALS),
            "winningKeys": [key for key, ours, theirs in keys if ours > theirs],
            "losingKeys": [key for key, ours, theirs in keys if ours < theirs],
            "topOpponentKeyPressure": [
                # A prediction below 1 is the share of the way to the key.
                {
                    "key": key,
                    "predicted": round(value, DECIMALS),
                    "confidence": round(min(value, 1), DECIMALS),
                }
                for key, value in threats[:TOP]
            ],
            **lists,
            "fractionalPotential": {
                "myVpPotential": round(own["potential"], DECIMALS),
                "opponentVpPotential": round(own["rival_potential"], DECIMALS),
                "potentialDelta": round(own["potential"] - own["rival_potential"], DECIMALS),
                "urgency": round(own["urgency"], DECIMALS),
            },
        },
        "response": {
            "priority": own["priority"],
            "advice": [_ADVICE[each] for each in directives if each in _ADVICE],
            "focusTargets": [each["targetId"] for each in lists[LISTS["commitment"]]],
            "potentialDirective": own["potential_directive"],
            "pressureDirective": own["pressure_directive"],
        },
    }


def _top(frame: Row, enemies: Sequence[str], field: str) -> list[dict[str, Any]]:
    scored = [(name, score) for name in enemies if (score := frame[f"{name}.{field}"]) > 0]
    return [
        {
            "targetId": name,
            "score": round(score, DECIMALS),
            "attackerCount": frame[f"{name}.attackers"].bit_count(),
        }
        for name, score in sorted(scored, key=lambda pair: -pair[1])[:TOP]
    ]


class _Object(msgspec.Struct, rename="camel"):
    pass


class _Potential(_Object):
    my_vp_potential: Real
    opponent_vp_potential: Real
    urgency: Real


class _Threat(_Object):
    key: str
    predicted: Real


class _Target(_Object):
    target_id: str
    score: Real


class _Observations(_Object):
    vp_margin: Real
    fractional_potential: _Potential
    top_opponent_key_pressure: list[_Threat] = []
    top_target_commitments: list[_Target] = []
    top_scrum_continuity: list[_Target] = []
    top_lane_pressure: list[_Target] = []


class _Response(_Object):
    priority: Name
    potential_directive: Name
    pressure_directive: Name


class _Entry(_Object):
    observations: _Observations
    response: _Response


def native_traces(entries: Sequence[Any]) -> tuple[list[dict[str, Any]], list[tuple[str, str, float]]]:
    """From an entry for each side: a frame's `traces`, and each (model's id, field, score) of the top lists.

    Both are empty unless the two entries are whole.
    """
    try:
        pair = msgspec.convert(entries, tuple[_Entry, _Entry])
    except msgspec.ValidationError:
        return [], []
    traces, scores = [], []
    for own, rival in (pair, pair[::-1]):
        seen, potential = own.observations, own.observations.fractional_potential
        predicted = {each.key: each.predicted for each in rival.observations.top_opponent_key_pressure}
        figures = {
            "margin": seen.vp_margin,
            "potential": potential.my_vp_potential,
            "rival_potential": potential.opponent_vp_potential,
            "urgency": potential.urgency,
            "predicted": [predicted.get(key, 0.0) for key in Key.labels()],
        }
        traces.append(figures | msgspec.structs.asdict(own.response))
        tops = seen.top_target_commitments, seen.top_scrum_continuity, seen.top_lane_pressure
        for field, top in zip(LISTS, tops, strict=True):
            scores += [(each.target_id, field, each.score) for each in top]
    return traces, scores


def renamed(entry: Any, name_of: Callable[[str], str], depth: int = 4) -> Any:
    """The entry with each id, of a model or a side, in its new name."""
    match entry:
        case str():
            return name_of(entry)
        case list() if depth:
            return [renamed(each, name_of, depth - 1) for each in entry]
        case dict() if depth:
            return {key: renamed(each, name_of, depth - 1) for key, each in entry.items()}
    return entry
