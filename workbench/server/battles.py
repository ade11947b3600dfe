"""`/api/battles`: the recorded battles and the audits in the data folder."""

import pkgutil
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime
from itertools import starmap
from pathlib import Path
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Query, Response
from fastapi import Path as InPath
from pydantic import Field

import simcore
from simcore.errors import RingsideError
from simcore.replay.encoding import ENDING
from simcore.replay.json_files import decode_file
from simcore.replay.opening import distrusting
from simcore.replay.table import Replay
from simcore.terrain import Battlefield, pictures
from simcore.terrain.kinds import size_named
from simcore.variations import varying_game
from workbench.server.formats import as_foreign
from workbench.server.shapes import PICTURE, SVG, Shape, failures
from workbench.server.shelf import JSON_ENDINGS, LATEST, File, Shelf

PREFIX = "battle-report-"
_TIME = re.compile(rf"{PREFIX}(\d{{4}}-\d\d-\d\dT\d\d-\d\d-\d\d-\d{{3}})Z")
_UNKNOWN = failures({404: "No battle has that id, or its file cannot be read."})

Id = Annotated[str, InPath(description="From the list, or `latest`.", examples=[LATEST])]


class Side(Shape):
    name: str
    models: int
    bp: int | None
    """Null where an audit does not tell."""
    doctrine: str


class Facts(Shape):
    mission_id: str
    mission_name: str
    game_size: str
    seed: int | None = None
    turns_completed: int
    winner: str
    """A side's name, `Draw`, `Not recorded` or `Unfinished`."""
    total_actions: int
    total_eliminations: int
    total_knockouts: int = Field(alias="totalKOs")
    sides: list[Side]
    tags: list[str]


class Battle(Facts):
    id: str
    timestamp: str
    date: str
    svg_available: bool
    audit_available: bool
    summary_available: bool


class Summary(Shape):
    text: str
    structured: dict[str, Any]
    """`executiveSummary`, `keyStatistics`, `turnHighlights`, `mvp` and `turningPoint`."""


def routes(data: Path) -> APIRouter:
    router = APIRouter(prefix="/api/battles", tags=["Battles"])
    shelf = Shelf(data, "battle", (ENDING, *JSON_ENDINGS), _id_of, _facts_of)

    def newest_first() -> list[Battle]:
        return sorted(starmap(_listed, shelf.cards()), key=lambda each: each.timestamp, reverse=True)

    def path_of(id: str) -> Path:
        return shelf.find(next((each.id for each in newest_first()), id) if id == LATEST else id).path

    @contextmanager
    def opened(id: str) -> Iterator[Replay]:
        path = path_of(id)
        with shelf.using(), distrusting(path), simcore.open_replay(path) as replay:
            yield replay

    @router.get("", response_model_exclude_unset=True, responses=failures({400: "A filter is bad."}))
    def list_battles(
        game_size: Annotated[str, Query(alias="gameSize", description="As in `VERY_SMALL`.")] = "",
        mission: Annotated[str, Query(description="Its id or its name.")] = "",
        day: Annotated[str, Query(alias="date", description="As in `2030-01-02`, in UTC.")] = "",
        winner: Annotated[str, Query(description="As in `Alpha` or `Draw`.")] = "",
    ) -> list[Battle]:
        """The newest first. Filters take any letter case."""
        size, day = game_size and size_named(game_size).name, day and _day(day)
        return [
            each
            for each in newest_first()
            if size in ("", each.game_size)
            and mission.casefold() in ("", each.mission_id.casefold(), each.mission_name.casefold())
            and day in ("", each.date)
            and winner.casefold() in ("", each.winner.casefold())
        ]

    @router.get("/{id}/audit", response_model=dict[str, Any], responses=_UNKNOWN)
    def get_audit(id: Id) -> Response:
        """Its `audit.json`. One that is stored as such is sent as it is."""
        path = path_of(id)
        with shelf.using():
            if path.name.lower().endswith(JSON_ENDINGS):
                return Response(bytes(decode_file(path, msgspec.Raw, "audit")), media_type="application/json")
            with distrusting(path), simcore.open_replay(path) as replay:
                return Response(as_foreign(replay), media_type="application/json")

    @router.get("/{id}/svg", response_class=Response, responses=PICTURE | _UNKNOWN)
    def get_battle_picture(id: Id) -> Response:
        """The field that it was fought on."""
        with opened(id) as replay:
            return Response(pictures.svg(_field_of(replay)), media_type=SVG)

    @router.get("/{id}/summary", responses=_UNKNOWN)
    def get_summary(id: Id) -> Summary:
        """Its statistics, MVP, turning point and key moments."""
        with opened(id) as replay:
            return Summary(**simcore.summarise(replay).as_json())

    return router


def _id_of(parts: list[str]) -> str:
    """The simulator keeps each battle as `battle-report-<time>/audit.json`."""
    parts = parts[:-1] if parts[1:] and parts[-1].lower() == "audit" else parts
    first = next((place for place, part in enumerate(parts) if part.startswith(PREFIX)), 0)
    return PREFIX + "-".join(parts[first:]).removeprefix(PREFIX)


def _field_of(replay: Replay) -> Battlefield:
    field: Battlefield | None = pkgutil.resolve_name(replay.game.story).battlefield(replay)
    if field is None:
        raise RingsideError(
            f"{replay.path} is a {replay.game.name} match, not a {varying_game().name} battle"
        )
    return field


def _facts_of(path: Path) -> Facts:
    with distrusting(path), simcore.open_replay(path) as replay:
        field, figures = _field_of(replay), simcore.summarise(replay).statistics
        heading = msgspec.json.decode(as_foreign(replay, range(1)))  # An audit with no steps.
        sides = [unit.side for unit in replay.roster]
    session, size = heading["session"], (field.size or field.nearest_size).name
    return Facts(
        mission_id=session["missionId"],
        mission_name=session["missionName"],
        game_size=size,
        **({"seed": session["seed"]} if "seed" in session else {}),
        turns_completed=figures.turns_completed,
        winner=figures.winner,
        total_actions=figures.total_actions,
        total_eliminations=figures.total_eliminations,
        totalKOs=figures.total_knockouts,
        sides=[
            Side(
                name=side["name"],
                models=sides.count(side["sideIndex"]),
                bp=side.get("totalBp"),
                doctrine=side["tacticalDoctrine"],
            )
            for side in heading["entities"]["sides"]
        ],
        tags=[size, session["lighting"], "imported" if replay.header.origin else "played"],
    )


def _listed(id: str, file: File, facts: Facts) -> Battle:
    when = datetime.fromtimestamp(file.modified / 1e9, UTC)
    if named := _TIME.match(id):  # Copying a file changes its time, but not its name.
        with suppress(ValueError):
            when = datetime.strptime(named[1], "%Y-%m-%dT%H-%M-%S-%f").replace(tzinfo=UTC)
    return Battle(
        id=id,
        timestamp=when.isoformat(timespec="milliseconds").replace("+00:00", "Z"),
        date=when.date().isoformat(),
        **facts.model_dump(exclude_unset=True),
        svg_available=True,
        audit_available=True,
        summary_available=True,
    )


def _day(text: str) -> str:
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        raise RingsideError(f"write the date as in 2030-01-02, not {text}") from None
