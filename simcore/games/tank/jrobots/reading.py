"""JRobots' JSON as a replay, with the columns of a native one where the file has the figure."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

from simcore.errors import RingsideError
from simcore.game import NOBODY, Outcome, Setup
from simcore.games.tank import GAME, state
from simcore.games.tank.jrobots import shape
from simcore.games.tank.state import Event, Method
from simcore.replay.building import outcome_columns, replay_of_rows
from simcore.replay.header import Entrant, Header
from simcore.replay.json_files import Misfit, decode_file
from simcore.replay.table import Replay

Row: TypeAlias = dict[str, Any]

FORMAT = GAME.foreign[0].name
RULES = "JRobots"
ROUNDING = 1e-6


def read_json(path: Path) -> Replay:
    """A whole object, or its bare list of snapshots."""
    found = decode_file(path, shape.Match | list[shape.Snapshot], FORMAT)
    is_bare = isinstance(found, list)
    match = shape.Match(state.WIDTH, state.HEIGHT, 0, None, found) if is_bare else found
    try:
        reader = _Reader(match)
        return replay_of_rows(reader.header, reader.rows(), reader.outcome, path)
    except Misfit as misfit:
        place, cause = misfit.args
        raise RingsideError(
            f"{path} is not a {FORMAT}: at ${'' if is_bare else '.replay'}{place}, {cause}"
        ) from None


class _Reader:
    def __init__(self, match: shape.Match) -> None:
        self._match = match
        if not match.replay:
            raise Misfit("", "there are no snapshots")
        ids = sorted({robot.id for robot in match.replay[0].robots})
        if not ids:
            raise Misfit("[0].robots", "there are no robots")
        self._units = {id: unit for unit, id in enumerate(ids)}
        self._ticks = match.replay[-1].tick + 1
        setup = Setup(GAME.name, RULES, (), max(self._ticks, match.total_ticks), tuple(range(len(ids))))
        bots = tuple(Entrant(f"Robot {id}") for id in ids)
        self.header = Header(
            setup=setup, revision=GAME.revision, seed=0, bots=bots, roster=GAME.roster(setup), origin=FORMAT
        )
        self.outcome = self._outcome()

    def rows(self) -> Iterator[Row]:
        snapshots = self._match.replay
        tanks, flying = self._start(), dict[int, Row]()
        yield self._row(snapshots[0].tick, tanks, [], [], ended=False)
        for number, snapshot in enumerate(snapshots):
            place = f"[{number}]"
            if number and snapshot.tick <= snapshots[number - 1].tick:
                raise Misfit(
                    f"{place}.tick", f"tick {snapshot.tick} follows tick {snapshots[number - 1].tick}"
                )
            events = [self._event(each, f"{place}.events[{n}]") for n, each in enumerate(snapshot.events)]
            bullets = [
                self._bullet(each, flying.get(each.id), f"{place}.bullets[{n}]")
                for n, each in enumerate(snapshot.bullets)
            ]
            robots = self._robots(snapshot, f"{place}.robots")
            tanks = [_next_tank(tank, robots.get(unit), unit, events) for unit, tank in enumerate(tanks)]
            flying = {bullet["id"]: bullet for bullet in bullets}
            yield self._row(snapshot.tick + 1, tanks, bullets, events, ended=snapshot is snapshots[-1])

    def _outcome(self) -> Outcome | None:
        """JRobots writes no END when time runs out."""
        match, last = self._match, len(self._match.replay) - 1
        ends = [event for event in match.replay[last].events if isinstance(event, shape.End)]
        if not ends and self._ticks < match.total_ticks:
            return None
        winner = ends[0].winner_id if ends else match.winner_id
        if None not in (winner, match.winner_id) and winner != match.winner_id:
            raise Misfit(f"[{last}].events", f"END names winner {winner}, but winnerId is {match.winner_id}")
        if ends[0].result == "WIN" if ends else winner not in (None, shape.NO_WINNER):
            return Outcome(self._unit(winner, f"[{last}]"), Method.ELIMINATION.name.lower(), self._ticks)
        survivors = any(robot.energy > 0 for robot in match.replay[last].robots)
        return Outcome(
            None, (Method.TIME_LIMIT if survivors else Method.NO_SURVIVOR).name.lower(), self._ticks
        )

    def _start(self) -> list[Row]:
        """The file lacks it. It is JRobots' own start if the first snapshot fits that, else that snapshot."""
        first = self._match.replay[0]
        robots = [robot for _, robot in sorted(self._robots(first, "[0].robots").items())]
        starts = state.CLASSIC_STARTS
        if first.tick == 0 and len(robots) == len(starts):
            steps = (
                math.dist((robot.x, robot.y), start) for robot, start in zip(robots, starts, strict=True)
            )
            if max(steps) <= state.TOP_SPEED + ROUNDING:
                robots = [
                    shape.Robot(
                        robot.id, *start, state.FULL_ENERGY, None if robot.body_angle_deg is None else 0.0
                    )
                    for robot, start in zip(robots, starts, strict=True)
                ]
        return [_tank(robot) | {"speed": 0.0, "hit": 0.0, "deed": None} for robot in robots]

    def _row(self, turn: int, tanks: list[Row], bullets: list[Row], events: list[Row], *, ended: bool) -> Row:
        row = {
            "turn": turn,
            **outcome_columns(self.outcome if ended else None),
            "arena_width": self._match.arena_width,
            "arena_height": self._match.arena_height,
        }
        for unit, tank in zip(self.header.roster, tanks, strict=True):
            enemies = (other for other in tanks if other is not tank and other["alive"] and tank["alive"])
            distances = (math.hypot(other["x"] - tank["x"], other["y"] - tank["y"]) for other in enemies)
            figures = tank | {"enemy_distance": min(distances, default=math.nan)}
            row |= {f"{unit.name}.{name}": value for name, value in figures.items()}
        return row | {"bullets": bullets, "events": events}

    def _robots(self, snapshot: shape.Snapshot, place: str) -> dict[int, shape.Robot]:
        robots = {self._unit(robot.id, f"{place}[{n}]"): robot for n, robot in enumerate(snapshot.robots)}
        if len(robots) < len(snapshot.robots):
            raise Misfit(place, "two robots have the same id")
        return robots

    def _bullet(self, bullet: shape.Bullet, before: Row | None, place: str) -> Row:
        motion = {"vx": 0.0, "vy": 0.0, "age": 1}
        if before:
            motion = {"vx": bullet.x - before["x"], "vy": bullet.y - before["y"], "age": before["age"] + 1}
        return {
            "x": bullet.x,
            "y": bullet.y,
            **motion,
            "id": bullet.id,
            "owner": self._unit(bullet.owner_id, place),
        }

    def _event(self, event: shape.AnyEvent, place: str) -> Row:
        other, bullet, amount = NOBODY, 0, 0.0
        match event:
            case shape.Fire():
                kind, unit, bullet = Event.FIRE, self._unit(event.robot_id, place), event.bullet_id
            case shape.Hit():
                kind, unit, bullet = Event.HIT, self._unit(event.owner_id, place), event.bullet_id
                other, amount = self._unit(event.target_robot_id, place), event.damage
            case shape.Death():
                kind, unit = Event.DEATH, self._unit(event.robot_id, place)
            case shape.End():
                kind, unit = (
                    Event.END,
                    self._unit(event.winner_id, place) if event.result == "WIN" else NOBODY,
                )
        return {"kind": kind.name.lower(), "unit": unit, "other": other, "bullet": bullet, "amount": amount}

    def _unit(self, id: int | None, place: str) -> int:
        if id not in self._units:
            raise Misfit(
                place, "no robot is named" if id is None else f"robot {id} is not in the first snapshot"
            )
        return self._units[id]


def _tank(robot: shape.Robot) -> Row:
    heading = math.nan if robot.body_angle_deg is None else robot.body_angle_deg
    return {
        "id": robot.id,
        "x": robot.x,
        "y": robot.y,
        "heading": heading,
        "energy": robot.energy,
        "alive": robot.energy > 0,
    }


def _next_tank(before: Row, robot: shape.Robot | None, unit: int, events: list[Row]) -> Row:
    """A robot that a snapshot lacks has left the field."""
    if robot is None:
        return before | {"alive": False, "speed": 0.0, "hit": 0.0, "deed": None}
    tank = _tank(robot)
    dx, dy, heading = tank["x"] - before["x"], tank["y"] - before["y"], math.radians(tank["heading"])
    reversing = dx * math.cos(heading) + dy * math.sin(heading) < 0
    deed = state.MOVED * bool(dx or dy) + state.TURNED * (abs(tank["heading"] - before["heading"]) > 0)
    if any(event["kind"] == Event.FIRE.name.lower() and event["unit"] == unit for event in events):
        deed = state.FIRED
    return tank | {
        "speed": math.hypot(dx, dy) * (-1 if reversing else 1),
        "hit": math.fsum(event["amount"] for event in events if event["other"] == unit),
        "deed": state.DEEDS[deed],
    }
