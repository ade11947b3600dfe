"""A `.bgar`'s frames as the columns of a played match, for the window and the plots.

A figure is an array with a row for each frame of a block and a column for each unit of the cast.
"""

from enum import IntEnum
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from simcore.declarations import lower_names
from simcore.game import NOBODY
from simcore.games.skirmish.bgar.cast import Cast
from simcore.games.skirmish.bgar.kept import list_column
from simcore.games.skirmish.bgar.records import ALIVE, ENVIRONMENT, MEASURES, Block
from simcore.games.skirmish.state import DPS_SECONDS, DamageKind, Event, Mode

Figures: TypeAlias = dict[str, NDArray[Any]]

GREATEST = 1e6
"""A file may hold any float, but only ordinary ones can be drawn."""
_STATS = ("max_hp", "max_mana", "radius", "range")
LEAST_BLOW = 1.0
"""A smaller loss of HP is taken for damage over time."""


class Shower:
    """It takes the blocks in order, and carries each unit's values from one to the next."""

    def __init__(self, cast: Cast, frame_seconds: float) -> None:
        self._cast, self._frame_seconds = cast, frame_seconds
        self._latest = cast.starts
        self._alive = np.zeros(len(cast.roster), np.bool_)
        self._totals = {name: np.zeros(len(cast.roster)) for name in ("dealt", "taken", "kills", "dps")}

    def columns(self, block: Block) -> dict[str, Any]:
        figures, fallen = self._units(block)
        attackers = self._cast.places(block.events["attacker"])
        attackers[block.events["attacker"] == ENVIRONMENT] = NOBODY
        targets = self._cast.places(block.events["target"])
        figures |= self._damage(block, attackers, targets)
        figures["speed"] = np.hypot(figures["vx"], figures["vz"])
        figures["enemy_distance"] = self._enemy_distance(figures)
        return {
            "turn": block.headers["step"].astype(np.int64),
            "elapsed": _ordinary(block.headers["elapsed"]),
            "balance": self._balance(figures),
            **{
                f"{unit.name}.{field}": values[:, place].copy()
                for place, unit in enumerate(self._cast.roster)
                for field, values in figures.items()
            },
            "shots": self._shots(block),
            "events": _events(block, attackers, targets, figures, fallen),
        }

    def _units(self, block: Block) -> tuple[Figures, NDArray[np.bool_]]:
        """What the records say, and where a unit that was alive is listed as dead."""
        entries, places = self._cast.entries, self._cast.places(block.units["id"])
        count, shown = len(entries), np.flatnonzero(places != NOBODY)
        # These index the latest records and then the block's, so a running maximum carries a unit over a gap.
        rows = np.tile(np.arange(count), (len(block.headers), 1))
        np.maximum.at(rows, (block.frames_of("units")[shown], places[shown]), count + shown)
        listed = rows >= count
        units = np.concatenate([self._latest, block.units])[np.maximum.accumulate(rows)]
        alive = listed & (units["flags"] & ALIVE != 0)
        fallen = listed & ~alive & np.vstack([self._alive, alive[:-1]])
        self._latest, self._alive = units[-1], alive[-1]
        fixed = {"id": entries["id"]} | {stat: np.maximum(_ordinary(entries[stat]), 0) for stat in _STATS}
        return {
            **{field: _ordinary(units[field]) for field in MEASURES},
            "alive": alive,
            **{field: np.broadcast_to(values, alive.shape) for field, values in fixed.items()},
        }, fallen

    def _damage(self, block: Block, attackers: NDArray[np.intp], targets: NDArray[np.intp]) -> Figures:
        frames, amounts = block.frames_of("events"), _ordinary(block.events["amount"])

        def summed(places: NDArray[np.intp], values: NDArray[Any]) -> NDArray[np.float64]:
            sums = np.zeros((len(block.headers), len(self._cast.roster) + 1))  # NOBODY's is the last.
            np.add.at(sums, (frames, places), values)
            return sums[:, :-1]

        gains = {
            "dealt": summed(attackers, amounts),
            "taken": summed(targets, amounts),
            "kills": summed(attackers, block.events["killed"] != 0),
        }
        totals = {name: self._totals[name] + np.cumsum(gain, axis=0) for name, gain in gains.items()}
        seconds = max(DPS_SECONDS, self._frame_seconds)
        totals["dps"], before = gains["dealt"] / seconds, self._totals["dps"]
        for row in totals["dps"]:
            row += before * (1 - self._frame_seconds / seconds)
            before = row
        self._totals = {name: values[-1] for name, values in totals.items()}
        return totals | {"kills": totals["kills"].astype(np.int64), "dps": totals["dps"].astype(np.float32)}

    def _enemy_distance(self, figures: Figures) -> NDArray[np.float32]:
        """NaN for the dead, and where no enemy lives."""
        x, z = np.where(figures["alive"], figures["x"], np.nan), figures["z"]
        squares, sides = np.full(x.shape, np.nan, np.float32), self._cast.sides
        for place in np.flatnonzero(figures["alive"].any(axis=0)):
            to_it = (x - x[:, [place]]) ** 2 + (z - z[:, [place]]) ** 2
            np.fmin(squares, to_it, out=squares, where=sides != sides[place])
        return np.sqrt(squares)

    def _balance(self, figures: Figures) -> NDArray[np.float32]:
        hp, full, first = np.maximum(figures["hp"], 0), figures["max_hp"], self._cast.sides == 0
        health = np.zeros(hp.shape, np.float32)
        np.divide(np.minimum(hp, full), full, out=health, where=figures["alive"] & (full > 0))
        ours, theirs = (health[:, side].sum(axis=1) / max(int(side.sum()), 1) for side in (first, ~first))
        return np.asarray(ours - theirs, np.float32)

    def _shots(self, block: Block) -> pa.Array:
        flying = block.projectiles["alive"] != 0
        shots, frames = block.projectiles[flying], block.frames_of("projectiles")[flying]
        fields = {
            "id": shots["id"].copy(),
            **{field: _ordinary(shots[field]) for field in ("x", "z", "vx", "vz")},
            "mode": _labels(np.where(shots["mode"] < len(Mode), shots["mode"], Mode.SINGLE), Mode),
            "owner": self._cast.places(shots["owner"]).astype(np.int16),
            "team": self._cast.sides_of(shots).astype(np.int16),
        }
        return list_column(np.bincount(frames, minlength=len(block.headers)), fields)


def _events(
    block: Block,
    attackers: NDArray[np.intp],
    targets: NDArray[np.intp],
    figures: Figures,
    fallen: NDArray[np.bool_],
) -> pa.Array:
    """The file does not say what caused a loss of HP, so its size decides. A frame's deaths follow them."""
    events, frames = block.events, block.frames_of("events")
    fatal = (events["killed"] != 0) & (targets != NOBODY)
    slain, killers = np.zeros_like(fallen), np.full(fallen.shape, NOBODY)
    slain[frames[fatal], targets[fatal]], killers[frames[fatal], targets[fatal]] = True, attackers[fatal]
    death_frames, dead = np.nonzero(fallen | (slain & ~figures["alive"]))
    order = np.argsort(np.append(frames, death_frames), kind="stable")

    def merged(of_losses: Any, of_deaths: Any) -> NDArray[Any]:
        return np.append(np.broadcast_to(of_losses, len(events)), np.broadcast_to(of_deaths, len(dead)))[
            order
        ]

    when, victims = merged(frames, death_frames), merged(targets, dead)
    fields = {
        "kind": _labels(
            merged(np.where(events["amount"] < LEAST_BLOW, Event.DOT, Event.ATTACK), Event.DEATH), Event
        ),
        "unit": merged(attackers, dead).astype(np.int16),
        "other": merged(targets, killers[death_frames, dead]).astype(np.int16),
        "damage_kind": _labels(merged(events["kind"], NOBODY), DamageKind),
        "killed": merged(events["killed"] != 0, False),
        **{axis: np.where(victims == NOBODY, 0, figures[axis][when, victims]) for axis in ("x", "z")},
        "amount": merged(_ordinary(events["amount"]), 0.0),
    }
    return list_column(np.bincount(when, minlength=len(block.headers)), fields)


def _labels(numbers: NDArray[Any], kind: type[IntEnum]) -> pa.Array:
    """Null for a number that names nothing."""
    unknown = (numbers < 0) | (numbers >= len(kind))
    return pa.array(lower_names(kind)).take(pa.array(numbers, mask=unknown))


def _ordinary(values: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.clip(np.nan_to_num(values), -GREATEST, GREATEST)
