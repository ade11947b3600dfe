"""The eight queries, in the words and with the decimals of brogameagent's own tool."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcore.games.skirmish.bgar.file import BgarFile
from simcore.games.skirmish.bgar.kept import KeptRecording
from simcore.games.skirmish.bgar.records import ALIVE, MAGIC, VERSION, Frame, Records
from simcore.replay.queries import Answer, Report
from simcore.replay.table import Replay

_DECIMALS = {
    "dt": 6,
    **dict.fromkeys(
        ("elapsed", "firstElapsed", "lastElapsed", "x", "z", "vx", "vz", "yaw", "cd", "radius"), 3
    ),
    **dict.fromkeys(("hp", "maxHp", "maxMana", "atkRng", "amount", "totalDmg"), 2),
}
_INFO = (
    "magic={magic} version={version} episodeId={episodeId} seed={seed} dt={dt}",
    "frames={frames}  rosterSize={rosterSize}",
    "stepRange=[{firstStep}..{lastStep}]  elapsedRange=[{firstElapsed}..{lastElapsed}]",
)
_AGENT = ("id", "x", "z", "vx", "vz", "yaw", "hp", "cd", "alive")
_PROJECTILE = ("id", "owner", "team", "x", "z", "vx", "vz", "mode", "alive")
_EVENT = ("attacker", "target", "amount", "kind", "killed")


class BgarAnswers:
    """`frame` and `step` read one frame. The others refuse a file with damage anywhere, before any line."""

    def __init__(self, source: Path | Replay) -> None:
        self._recording = KeptRecording(source) if isinstance(source, Replay) else BgarFile(source)

    @property
    def warning(self) -> str | None:
        if not self._recording.cut_off:
            return None
        frames = len(self._recording)
        end = f"after frame {frames - 1}" if frames else "before its first frame"
        return f"is unfinished: it was cut off with no footer, and stops {end}"

    def info(self) -> Report:
        recording = self._recording
        recording.verify()
        first, last = (recording[0], recording[-1]) if len(recording) else (None, None)
        facts = {
            "magic": f"{MAGIC:#x}",
            "version": VERSION,
            "episodeId": recording.episode,
            "seed": recording.seed,
            "dt": recording.dt,
            "frames": len(recording),
            "rosterSize": len(recording.roster),
            "firstStep": first and first.step,
            "lastStep": last and last.step,
            "firstElapsed": first and first.elapsed,
            "lastElapsed": last and last.elapsed,
        }
        spelt = {key: _spelt(key, value) for key, value in facts.items()}
        text = [line.format_map(spelt) for line in (_INFO if first else _INFO[:-1])]
        return _table(list(facts), [tuple(facts.values())])._replace(text=text, facts=facts)

    def roster(self) -> Report:
        self._recording.verify()
        return _table(("id", "team", "maxHp", "maxMana", "radius", "atkRng"), self._recording.roster.tolist())

    def frame(self, number: int) -> Report:
        if number < 0:
            raise self._recording.no_frame(number)
        return _frame(self._recording[number])

    def step(self, turn: int) -> Report:
        return self.frame(self._recording.find(turn))

    def agent(self, unit: int) -> Report:
        self._recording.verify()
        columns = ("step", "elapsed", "x", "z", "hp", "alive")
        return _table(columns, self._unit_rows(columns[2:], unit))

    def dump(self) -> Report:
        self._recording.verify()
        columns = ("step", "elapsed", "id", "x", "z", "hp", "alive")
        return _table(columns, self._unit_rows(columns[2:], None))

    def events(self, unit: int | None) -> Report:
        self._recording.verify()
        return _table(("step", *_EVENT), self._event_rows(unit))

    def dps(self) -> Report:
        sums: dict[tuple[int, int], tuple[float, int, int]] = {}
        for block in self._recording.blocks():
            _add_up(sums, block.events)
        rows = sorted((*pair, *sums[pair]) for pair in sums)
        rows.sort(key=lambda row: (True, 0) if math.isnan(row[2]) else (False, -row[2]))
        return _table(("attacker", "target", "totalDmg", "hits", "kills"), rows)

    def close(self) -> None:
        self._recording.close()

    def _unit_rows(self, names: Sequence[str], unit: int | None) -> Iterator[tuple[Any, ...]]:
        for block in self._recording.blocks():
            units, frames = block.units, block.frames_of("units")
            if unit is not None:
                own = np.flatnonzero(units["id"] == unit)
                frames, firsts = np.unique(frames[own], return_index=True)
                units = units[own[firsts]]
            headers = block.headers[frames]
            yield from _rows(headers["step"], headers["elapsed"], *_unit_fields(units, names))

    def _event_rows(self, unit: int | None) -> Iterator[tuple[Any, ...]]:
        for block in self._recording.blocks():
            chosen = slice(None) if unit is None else block.events["attacker"] == unit
            steps = block.headers["step"][block.frames_of("events")]
            yield from _rows(steps[chosen], *(block.events[name][chosen] for name in _EVENT))


def _add_up(sums: dict[tuple[int, int], tuple[float, int, int]], events: Records) -> None:
    pairs, places = np.unique(
        np.stack([events["attacker"], events["target"]], 1), axis=0, return_inverse=True
    )
    keys, places = list(map(tuple, pairs.tolist())), places.ravel()
    before = [sums.get(key, (0.0, 0, 0)) for key in keys]
    totals = np.array([total for total, _, _ in before], np.float32)
    with np.errstate(all="ignore"):
        np.add.at(totals, places, events["amount"])  # One at a time, so that it rounds as theirs does.
    hits, kills = (np.bincount(each, minlength=len(keys)) for each in (places, places[events["killed"] != 0]))
    for key, earlier, (total, hit, killed) in zip(keys, before, _rows(totals, hits, kills), strict=True):
        sums[key] = total, earlier[1] + hit, earlier[2] + killed


def _frame(frame: Frame) -> Report:
    """As a table, it has a row for each line of the text."""
    agents = _objects(_AGENT, _unit_fields(frame.units, _AGENT))
    projectiles = _objects(_PROJECTILE, [frame.projectiles[name] for name in _PROJECTILE])
    events = _objects(_EVENT, [frame.events[name] for name in _EVENT])
    when = {"step": frame.step, "elapsed": frame.elapsed}
    heading = when | {"live": len(agents), "proj": len(projectiles), "events": len(events)}
    lists = {"agent": agents, "proj": projectiles, "event": events}
    listed = [(kind, record) for kind, records in lists.items() for record in records]
    columns = list(dict.fromkeys(("record", *heading, *_AGENT, *_PROJECTILE, *_EVENT)))
    rows = [{"record": kind, **when, **record} for kind, record in (("frame", heading), *listed)]
    return _table(columns, [tuple(map(row.get, columns)) for row in rows])._replace(
        text=[f"frame {_pairs(heading)}", *(f"  {kind:5} {_pairs(record)}" for kind, record in listed)],
        facts=when | {"agents": agents, "projectiles": projectiles, "events": events},
    )


def _unit_fields(units: Records, names: Sequence[str]) -> list[NDArray[Any]]:
    renamed = {"cd": units["reload"], "alive": units["flags"] & ALIVE}
    return [renamed[name] if name in renamed else units[name] for name in names]


def _rows(*columns: NDArray[Any]) -> Iterator[tuple[Any, ...]]:
    return zip(*(column.tolist() for column in columns), strict=True)


def _objects(names: Sequence[str], columns: Sequence[NDArray[Any]]) -> list[dict[str, Any]]:
    return [dict(zip(names, row, strict=True)) for row in _rows(*columns)]


def _pairs(record: Mapping[str, Any]) -> str:
    return "  ".join(f"{key}={_spelt(key, value)}" for key, value in record.items())


def _table(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> Report:
    return Report(Answer(columns, rows), _lines(columns, rows))


def _lines(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    yield "\t".join(columns)
    for row in rows:
        yield "\t".join(map(_spelt, columns, row))


def _spelt(name: str, value: Any) -> str:
    """As C prints it, which gives even NaN a sign."""
    if not isinstance(value, float):
        return "" if value is None else str(value)
    if math.isnan(value):
        return "-nan" if math.copysign(1, value) < 0 else "nan"
    return f"{value:.{_DECIMALS[name]}f}"
