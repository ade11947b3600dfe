"""Answers about a replay, as rows."""

import pkgutil
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from simcore.errors import RingsideError, did_you_mean
from simcore.game import NOBODY, Unit, whole
from simcore.replay import names
from simcore.replay.crashes import crash_cause
from simcore.replay.table import Replay
from simcore.variations import facts_of


class Answer(NamedTuple):
    columns: Sequence[str]
    rows: Iterable[Sequence[Any]]


class Report(NamedTuple):
    """An answer in another program's terms. Its forms may share an iterator, so read only one."""

    answer: Answer
    tsv: Iterable[str]
    """The lines of that table, with the numbers as the program writes them."""
    text: Iterable[str] | None = None
    """The lines that the program prints, where they are not `tsv`."""
    facts: dict[str, Any] | None = None
    """For JSON, where the answer is one object."""


class Answers(Protocol):
    """Another program's own queries about one of its recordings. Units go by that program's ids."""

    @property
    def warning(self) -> str | None:
        """To follow the file's name."""

    def info(self) -> Report: ...
    def roster(self) -> Report: ...
    def frame(self, number: int) -> Report: ...
    def step(self, turn: int) -> Report: ...
    def agent(self, unit: int) -> Report: ...
    def events(self, unit: int | None) -> Report: ...
    def dps(self) -> Report: ...
    def dump(self) -> Report: ...
    def close(self) -> None: ...


def info(replay: Replay) -> dict[str, Any]:
    replay.verify()
    header, outcome = replay.header, replay.outcome
    facts = {
        "format": header.origin or f"replay {header.version}",
        "game": header.setup.game,
        "rules": header.setup.rules,
        **facts_of(header.setup),
        "seed": header.seed,
        "bots": [bot.name for bot in header.bots],
        "frames": len(replay),
        "finished": replay.finished,
        "winner": outcome and outcome.winner,
        "method": outcome and outcome.method,
        "turns": outcome.turns if outcome else replay.frame(-1)["turn"],
        "result": replay.verdict,
    }
    cause = crash_cause(replay.path) if replay.path and not replay.finished else None
    facts |= {"notes": list(replay.notes)} if replay.notes else {}
    return facts | ({"crash": cause} if cause else {})


def roster(replay: Replay) -> Answer:
    bots, more = replay.header.bots, pkgutil.resolve_name(replay.game.story).particulars(replay)
    rows = [
        (number, unit.name, unit.side, bots[unit.bot].name, bots[unit.bot].file, *own)
        for number, (unit, *own) in enumerate(zip(replay.roster, *more.values(), strict=True))
    ]
    return Answer(("id", "unit", "side", "bot", "file", *more), rows)


def frame(replay: Replay, number: int) -> dict[str, Any]:
    values = replay.frame(number)
    return {"frame": number % len(replay), **values}


def step(replay: Replay, turn: int) -> dict[str, Any]:
    """The last frame of one of the game's own turns."""
    turns = replay.channel("turn")
    whole(f"a {replay.game.turn_word} of this replay", turn, int(turns.min()), int(turns.max()))
    return frame(replay, int(np.flatnonzero(turns <= turn)[-1]))


def agent(replay: Replay, unit: str) -> Answer:
    """One unit at every frame."""
    chosen = replay.roster[unit_called(replay.roster, unit)]
    fields = _unit_fields(replay, chosen)
    columns = ["turn", *(f"{chosen.name}.{field}" for field in fields)]
    return Answer(("frame", "turn", *fields), _numbered(replay, columns))


def dump(replay: Replay) -> Answer:
    """Every unit at every frame."""
    fields = _unit_fields(replay, replay.roster[0])
    columns = ["turn", *(f"{unit.name}.{field}" for unit in replay.roster for field in fields)]
    rows = (
        (number, turn, unit.name, *values[place * len(fields) : (place + 1) * len(fields)])
        for number, turn, *values in _numbered(replay, columns)
        for place, unit in enumerate(replay.roster)
    )
    return Answer(("frame", "turn", "unit", *fields), rows)


def events(replay: Replay, unit: str | None = None) -> Answer:
    """Every event, or those of one unit."""
    chosen = None if unit is None else unit_called(replay.roster, unit)
    called = _unit_names(replay)
    rows = (
        (event.frame, event.kind.name, called[event.unit], called[event.other], event.amount, event.text)
        for event in replay.events
        if chosen in (None, event.unit)
    )
    columns = "kind", "unit", "other", "amount", "text"
    if replay.game.turn_taking is None:
        return Answer(("frame", *columns), rows)
    turns = replay.channel("turn").tolist()
    return Answer(("frame", "turn", *columns), ((frame, turns[frame], *rest) for frame, *rest in rows))


def dps(replay: Replay) -> Answer:
    """The damage that each unit did to each other, the greatest first."""
    log, called = replay.events, _unit_names(replay)
    harmful = log.of_kinds([kind for kind in replay.game.events if kind.harms])
    rate, length = "per_second", max(len(replay) - 1, 1) * replay.frame_seconds
    if replay.game.turn_taking:  # Its frames take no time of the game's own.
        rate, length = f"per_{replay.game.turn_word}", max(replay.glance(-1)["turn"], 1)
    rows = []
    for attacker, target in np.unique(np.stack([log.units[harmful], log.others[harmful]]), axis=1).T:
        amounts = log.amounts[harmful & (log.units == attacker) & (log.others == target)]
        total = float(amounts.sum())
        rows.append((called[attacker], called[target], total, len(amounts), round(total / length, 2)))
    return Answer(("attacker", "target", "damage", "hits", rate), sorted(rows, key=lambda row: -row[2]))


def unit_called(roster: Sequence[Unit], unit: str | int) -> int:
    """A unit's place in the roster, from its name or that number."""
    word, known = str(unit), [each.name for each in roster]
    for number, name in enumerate(known):
        if word.lower() in (name.lower(), str(number)):
            return number
    advice = did_you_mean(word, known) or f"; its units are {', '.join(known)}"
    raise RingsideError(f"this replay has no unit {word}{advice}")


def _unit_names(replay: Replay) -> dict[int, str | None]:
    return {NOBODY: None} | {number: unit.name for number, unit in enumerate(replay.roster)}


def _unit_fields(replay: Replay, unit: Unit) -> list[str]:
    game = replay.game
    labelled = game.labels if game.turn_taking else ()  # Most frames have no command to show that it lives.
    wanted = dict.fromkeys(
        (game.command_field, *labelled, *game.channels, names.lines(unit).rpartition(".")[2])
    )
    return [field for field in wanted if f"{unit.name}.{field}" in replay.columns]


def _numbered(replay: Replay, columns: Sequence[str]) -> Iterator[tuple[Any, ...]]:
    replay.verify()  # Before the first row is printed.
    return ((number, *row.values()) for number, row in enumerate(replay.rows(columns, range(len(replay)))))
