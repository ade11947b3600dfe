"""The units and sides of an imported replay. A file's roster need not name those that its frames list."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simcore.game import NOBODY, Unit
from simcore.games.skirmish.bgar.recording import Recording
from simcore.games.skirmish.bgar.records import PROJECTILE, ROSTER_ENTRY, UNIT, Records
from simcore.games.skirmish.state import COLOURS

MOST_SHOWN = 128
"""Each has columns in every frame, so without a limit a small file could ask for a huge table."""
BARE_RADIUS, BARE_RANGE = 0.4, 5.0


class _Team(NamedTuple):
    unknown: bool
    """Then it is one unit, alone."""
    number: int
    """The team's, or else that unit's id."""


class Cast:
    def __init__(self, recording: Recording) -> None:
        firsts, peaks, shots = _survey(recording)
        entries, teams = _everyone(recording.roster, peaks, shots)
        listed = _places(firsts["id"], entries["id"])
        shown = _chosen(teams, listed != NOBODY)
        self.complete = len(shown) == len(entries)
        self.entries: Records = entries[shown]
        """As in a file's roster."""
        self.starts: Records = np.append(firsts, np.zeros(1, UNIT))[listed[shown]]
        """Each unit as it is first listed; zeros if it never is."""
        own_teams = [teams[place] for place in shown]
        self._teams = sorted(set(own_teams))
        self.sides = np.array([self._teams.index(team) for team in own_teams])
        self.roster = _named(self.sides.tolist())
        sizes = Counter(teams)
        self.titles = [_title(team, own_teams.count(team), sizes[team]) for team in self._teams]

    def places(self, ids: NDArray[Any]) -> NDArray[np.intp]:
        """In the roster; NOBODY for an id that is not shown."""
        return _places(self.entries["id"], ids)

    def sides_of(self, projectiles: Records) -> NDArray[np.intp]:
        """By their team, else by their owner, else the first."""
        known = np.array([team.number for team in self._teams if not team.unknown], np.int64)
        by_team, owners = _places(known, projectiles["team"]), self.places(projectiles["owner"])
        return np.where(by_team != NOBODY, by_team, np.append(self.sides, 0)[owners])


def _survey(recording: Recording) -> tuple[Records, Records, Records]:
    """Of each unit in the frames: its first record, its greatest HP and mana, and its first projectile."""
    firsts, peaks, shots = [np.empty(0, UNIT)], [np.empty(0, UNIT)], [np.empty(0, PROJECTILE)]
    for block in recording.blocks():
        firsts.append(_first_of_each(block.units, "id"))
        peaks.append(_peaks(block.units))
        shots.append(_first_of_each(block.projectiles, "owner"))
    return (
        _first_of_each(np.concatenate(firsts), "id"),
        _peaks(np.concatenate(peaks)),
        _first_of_each(np.concatenate(shots), "owner"),
    )


def _first_of_each(records: Records, field: str) -> Records:
    return records[np.sort(np.unique(records[field], return_index=True)[1])]


def _peaks(units: Records) -> Records:
    ids, places = np.unique(units["id"], return_inverse=True)
    peaks = np.zeros(len(ids), UNIT)
    peaks["id"] = ids
    for field in ("hp", "mana"):
        greatest = np.zeros(len(ids), np.float32)
        np.maximum.at(greatest, places, np.nan_to_num(units[field]))
        peaks[field] = greatest
    return peaks


def _everyone(roster: Records, peaks: Records, shots: Records) -> tuple[Records, list[_Team]]:
    """The roster, then the units that it lacks. Only its projectiles can tell such a unit's team."""
    roster, strangers = _first_of_each(roster, "id"), peaks[~np.isin(peaks["id"], roster["id"])]
    if not len(roster) and not len(strangers):
        strangers = np.zeros(1, UNIT)  # The window needs a unit to select. This one never lives.
    added = np.zeros(len(strangers), ROSTER_ENTRY)
    added["id"], added["max_hp"], added["max_mana"] = strangers["id"], strangers["hp"], strangers["mana"]
    added["radius"], added["range"] = BARE_RADIUS, BARE_RANGE
    told = dict(shots[["owner", "team"]].tolist())
    teams = [_Team(False, team) for team in roster["team"].tolist()]
    teams += [_Team(id not in told, told.get(id, id)) for id in added["id"].tolist()]
    return np.concatenate([roster, added]), teams


def _chosen(teams: Sequence[_Team], listed: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Where there are too many: first those that some frame lists, and from each team in turn."""
    ranks = _ranks(list(zip(teams, listed.tolist(), strict=True)))
    return np.sort(np.lexsort((np.array(ranks), ~listed))[:MOST_SHOWN])


def _ranks(groups: Sequence[Hashable]) -> list[int]:
    """Each one's place in its group, from 1."""
    seen, ranks = Counter[Hashable](), []
    for group in groups:
        seen[group] += 1
        ranks.append(seen[group])
    return ranks


def _named(sides: list[int]) -> tuple[Unit, ...]:
    units = []
    for side, rank in zip(sides, _ranks(sides), strict=True):
        stem, joint = (COLOURS[side], "") if side < len(COLOURS) else (f"side{side}", "_")
        units.append(Unit(f"{stem}{joint}{rank}" if sides.count(side) > 1 else stem, side, side))
    return tuple(units)


def _title(team: _Team, shown: int, size: int) -> str:
    name = f"{'Unit' if team.unknown else 'Team'} {team.number}"
    return name if shown == size else f"{name} ({shown:,} of {size:,} shown)"


def _places(known: NDArray[Any], wanted: NDArray[Any]) -> NDArray[np.intp]:
    """Where each wanted number is among the known ones, or NOBODY."""
    if not len(known):
        return np.full(len(wanted), NOBODY)
    order = np.argsort(known)
    found = order[np.minimum(np.searchsorted(known[order], wanted), len(known) - 1)]
    return np.where(known[found] == wanted, found, NOBODY)
