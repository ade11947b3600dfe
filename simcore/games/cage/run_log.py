"""A CageFightingAI run log as a replay, with the columns of a native one where the log has the figure."""

from collections.abc import Iterable, Iterator
from pathlib import Path, PureWindowsPath
from typing import Any, TypeAlias

from simcore.errors import RingsideError
from simcore.game import LAST_SEED, NOBODY, Outcome, Setup
from simcore.games.cage import GAME
from simcore.games.cage.moves import FIRST_ATTACK, TABLE, Move
from simcore.games.cage.run_log_text import SIDES, Frame, Line, LogError, LogText, Section
from simcore.games.cage.state import BLUE, CORNERS, CROWD_LEVELS, RED, Event, Method, Part, Stance
from simcore.replay.building import outcome_columns, replay_of_rows
from simcore.replay.header import Entrant, Header
from simcore.replay.table import Replay

Row: TypeAlias = dict[str, Any]

LOG_VERSION = 2
RULES = "CageFightingAI"
"""The log comes from a larger model than either of our rule sets."""

_PART_KEYS = dict(zip(Part, ("head", "torso", "left_arm", "right_arm", "left_leg", "right_leg"), strict=True))
_LIMBS = (Part.L_ARM, Part.R_ARM, Part.L_LEG, Part.R_LEG)
_GAUGES = ("processor", "stability", "shock", "heat")
_FOOTWORK = {move.name for move in Move if move < FIRST_ATTACK}
_DEFAULT_TARGETS = {move.name: Part(part).name for move in Move if (part := TABLE[move]["target"]) != NOBODY}
_METHODS = {method.name.lower().replace("_", " "): method for method in Method}
_METHODS["dramatic knockout"] = Method.KNOCKOUT


def read_run_log(path: Path) -> Replay:
    """A log that was cut short gives the frames that are whole."""
    log = LogText(path)
    try:
        fields = log.header()
        if next(log.frames(), None) is None:
            raise RingsideError(f"{path} was cut off before its first frame was complete")
        header = _header(fields)
        # The text is gone through twice, so that the frames need never all be in memory.
        outcome = next(filter(None, (_outcome(frame.opening) for frame in log.frames())), None)
        return replay_of_rows(header, _rows(log.frames()), outcome, path)
    except LogError as error:
        raise RingsideError(f"{path}:{error}") from None


def _header(fields: Section) -> Header:
    if fields["log_version"].whole("log_version") != LOG_VERSION:
        raise fields["log_version"].wrong(
            "log_version", f"{LOG_VERSION}, the only version that Ringside reads"
        )
    setup = Setup(GAME.name, RULES, (), fields["turn_limit"].whole("turn_limit", 0), (RED, BLUE))
    texts = {key: fields[key].rest(key) for side in SIDES for key in (f"{side}_name", f"{side}_path")}
    return Header(
        setup=setup,
        revision=GAME.revision,
        seed=fields["seed"].whole("seed", 0, LAST_SEED),
        # Either kind of slash parts a Windows path.
        bots=tuple(
            Entrant(texts[f"{side}_name"], PureWindowsPath(texts[f"{side}_path"]).name) for side in SIDES
        ),
        roster=GAME.roster(setup),
        origin=GAME.foreign[0].name,
    )


def _outcome(opening: Line) -> Outcome | None:
    if not opening.flag("finished"):
        return None
    winner, method = opening.whole("winner", NOBODY, BLUE), _method(opening.rest("result"))
    drawn = winner == NOBODY or method == Method.TIME_LIMIT.name.lower()
    return Outcome(None if drawn else winner, method, opening.whole("turn", 0))


def _method(result: str) -> str:
    """An ending that these rules lack keeps the log's words."""
    result = result.lower()
    return next(
        (method.name.lower() for start, method in _METHODS.items() if result.startswith(start)), result
    )


def _rows(frames: Iterable[Frame]) -> Iterator[Row]:
    """A row for each turn. Where frames repeat a turn, as the final one does, the last stands."""
    before: Row | None = None
    latest: Row | None = None
    for frame in frames:
        row = _row(frame)
        if latest is not None and row["turn"] != latest["turn"]:
            if row["turn"] < latest["turn"]:
                raise LogError(frame.opening.number, f"turn {row['turn']} comes after turn {latest['turn']}")
            yield latest
            before = latest
        row["events"] = list(_events(frame, before or row, row))
        latest = row
    if latest is not None:
        yield latest


def _row(frame: Frame) -> Row:
    arena, commands, crowd = (frame.scene[word] for word in ("arena", "commands", "crowd"))
    row: Row = {
        "turn": frame.opening.whole("turn", 0),
        **outcome_columns(_outcome(frame.opening)),
        "distance": arena.real("center"),
        "gap": arena.real("gap"),
        "clinch": arena.flag("clinch"),
        "cage_radius": arena.real("radius"),
        "robot_radius": arena.real("robot_radius"),
        **{f"crowd_{level}": crowd.real(level) for level in CROWD_LEVELS},
        "chant_side": crowd.whole("chant_side", NOBODY, BLUE),
    }
    for unit, score in enumerate(arena.wholes("scores", len(CORNERS))):
        robot, command = frame.robot(unit), commands.name(SIDES[unit])
        target = _part(commands, "target", unit) or _DEFAULT_TARGETS.get(command or "")
        own = _motion(robot) | _condition(robot) | {"command": command, "target": target, "score": score}
        own["capsules"] = _capsules(robot)
        row |= {f"{CORNERS[unit]}.{name}": value for name, value in own.items()}
    return row


def _motion(robot: Section) -> Row:
    body = robot["body"]
    (x, y), (vx, vy) = body.reals("pos", 2), body.reals("vel", 2)
    return {"x": x, "y": y, "vx": vx, "vy": vy, "facing": body.real("facing"), "wall": body.real("wall_gap")}


def _condition(robot: Section) -> Row:
    integrity, down, detach = robot["integrity"], robot["down"], robot["detach"]
    flags = integrity.word("score_flags").upper().split(",")
    return {
        **{part.name.lower(): integrity.whole(key) for part, key in _PART_KEYS.items()},
        **{gauge: integrity.whole(gauge) for gauge in _GAUGES},
        "limbs": sum(1 << limb for limb in _LIMBS if not detach.flag(_PART_KEYS[limb])),
        "headless": detach.flag("head"),
        "down": down.flag("down"),
        "floor_timer": down.whole("ticks"),
        "stance": next((stance for stance in Stance if stance.name in flags), Stance.OPEN).name.lower(),
        "blocking": robot["guard"].flag("blocking"),
        "stopped_by": _method(detach.rest("method")) if down.flag("defeated") else None,
    }


def _capsules(robot: Section) -> list[Row]:
    heading, lines = robot["capsules"], [Line(*line) for line in robot.capsules]
    if heading.whole("count") != len(lines):
        raise heading.wrong("count", f"{len(lines)}, the number of capsule lines that follow")
    return [
        {
            "part": _part(line, "part"),
            "a": line.reals("a", 3),
            "b": line.reals("b", 3),
            "radius": line.real("radius"),
        }
        for line in lines
    ]


def _part(line: Line, key: str, occurrence: int = 0) -> str | None:
    name = line.name(key, occurrence)
    if name is not None and name not in Part.__members__:
        raise line.wrong(key, f"{', '.join(Part.__members__)} or NONE", occurrence)
    return name


def _events(frame: Frame, before: Row, row: Row) -> Iterator[Row]:
    """The log has only commentary, so events are told from what changed since the turn before."""
    for unit, me in enumerate(CORNERS):
        yield from _blows(frame, before, row, unit)
        for limb in _LIMBS:
            if before[f"{me}.limbs"] & ~row[f"{me}.limbs"] & (1 << limb):
                yield _event(Event.DETACH, unit, part=limb.name)
        if row[f"{me}.headless"] > before[f"{me}.headless"]:
            yield _event(Event.DETACH, unit, part=Part.HEAD.name)
        if row[f"{me}.down"] != before[f"{me}.down"]:
            yield _event(Event.FALL if row[f"{me}.down"] else Event.RISE, unit)
        if row[f"{me}.stopped_by"] is not None and before[f"{me}.stopped_by"] is None:
            yield _event(Event.STOPPAGE, unit)
    if frame.commentary:
        yield _event(Event.REMARK, NOBODY, text=frame.commentary)


def _blows(frame: Frame, before: Row, row: Row, victim: int) -> Iterator[Row]:
    command = row[f"{CORNERS[1 - victim]}.command"]
    struck = _part(frame.robot(victim)["strike"], "last_impact")
    if command is None or command in _FOOTWORK:
        return
    for part in Part:
        column = f"{CORNERS[victim]}.{part.name.lower()}"
        if (loss := before[column] - row[column]) > 0:
            shielding = part in (Part.L_ARM, Part.R_ARM) and struck in (Part.HEAD.name, Part.TORSO.name)
            kind = Event.SHIELD if shielding else Event.HIT
            yield _event(kind, 1 - victim, command=command, part=part.name, amount=float(loss))


def _event(kind: Event, unit: int, **fields: Any) -> Row:
    other = NOBODY if unit == NOBODY else 1 - unit
    blank = {"command": None, "part": None, "amount": 0.0, "text": None}
    return {"kind": kind.name.lower(), "unit": unit, "other": other} | blank | fields
