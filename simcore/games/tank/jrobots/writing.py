"""A tank replay as JRobots' JSON. The format has no scans, teams, rams or wall hits."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, BinaryIO

import msgspec

from simcore.errors import RingsideError
from simcore.game import NOBODY, Outcome
from simcore.games.tank import state
from simcore.games.tank.jrobots import shape
from simcore.replay.table import Replay

_OWN_FIELDS = ("x", "y", "energy", "heading")


def write_json(replay: Replay, file: BinaryIO, frames: range) -> None:
    """A snapshot at a time, so that memory does not grow with the match."""
    if frames.stop <= 1:
        raise RingsideError("JRobots' JSON has no snapshot of the start, so it needs a frame after 0")
    start, last = replay.frame(0), replay.frame(-1)
    ids = [start.get(f"{unit.name}.id", number + 1) for number, unit in enumerate(replay.roster)]
    winner = _winner(replay.outcome, last, ids)
    # A reader takes a match with fewer snapshots than ticks as unfinished.
    ticks = last["turn"] if replay.finished else max(replay.header.setup.max_turns, last["turn"] + 1)
    width, height = start.get("arena_width", state.WIDTH), start.get("arena_height", state.HEIGHT)
    opening = shape.Match(_plain(width), _plain(height), ticks, winner, [])
    file.write(msgspec.json.encode(opening).removesuffix(b"]}"))
    for number, snapshot in enumerate(_snapshots(replay, frames, ids)):
        if replay.finished and snapshot.tick == ticks - 1:
            snapshot.events.append(shape.End("DRAW" if winner == shape.NO_WINNER else "WIN", winner))
        file.write(b"," * bool(number) + msgspec.json.encode(snapshot))
    file.write(b"]}")


def _winner(outcome: Outcome | None, last: Mapping[str, Any], ids: list[int]) -> int:
    """The survivor that ended the match. An imported one may have no END, but each robot is its own side."""
    for event in last["events"]:
        if event["kind"] == "end" and event["unit"] != NOBODY:
            return ids[int(event["unit"])]
    return shape.NO_WINNER if outcome is None or outcome.winner is None else ids[outcome.winner]


def _plain(length: float) -> float:
    """Java reads the arena's size as an integer."""
    return int(length) if length == int(length) else length


def _snapshots(replay: Replay, frames: range, ids: list[int]) -> Iterator[shape.Snapshot]:
    names = [unit.name for unit in replay.roster]
    columns = [
        "turn",
        "bullets",
        "events",
        *(f"{name}.{field}" for name in names for field in (*_OWN_FIELDS, "deed")),
    ]
    for row in replay.rows(columns, range(max(frames.start, 1), frames.stop)):
        # A dead tank has a deed for the last time in the tick of its death.
        robots = [_robot(row, name, id) for name, id in zip(names, ids, strict=True) if row[f"{name}.deed"]]
        bullets = [
            shape.Bullet(each["id"], ids[each["owner"]], each["x"], each["y"]) for each in row["bullets"]
        ]
        events = [event for each in row["events"] if (event := _event(each, ids))]
        yield shape.Snapshot(row["turn"] - 1, robots, bullets, events)


def _robot(row: Mapping[str, Any], name: str, id: int) -> shape.Robot:
    x, y, energy, heading = (row[f"{name}.{field}"] for field in _OWN_FIELDS)
    return shape.Robot(id, x, y, energy, None if math.isnan(heading) else heading)


def _event(event: Mapping[str, Any], ids: list[int]) -> shape.AnyEvent | None:
    match event["kind"]:
        case "fire":
            return shape.Fire(ids[event["unit"]], event["bullet"])
        case "hit":
            return shape.Hit(event["bullet"], ids[event["unit"]], ids[event["other"]], event["amount"])
        case "death":
            return shape.Death(ids[event["unit"]])
    return None
