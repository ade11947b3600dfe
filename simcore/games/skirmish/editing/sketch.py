"""The shapes in a scenario's text. They can be read while it has mistakes, such as a start in a box."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

from msgspec import structs

from simcore.errors import RingsideError
from simcore.games.skirmish.parts import Field
from simcore.games.skirmish.scenarios import field_faults, fighter_of
from simcore.games.skirmish.state import COLOURS
from simcore.schemas import converted, toml_table


def tidy(number: float) -> float:
    """Neither rounding dust nor -0."""
    return round(number, 6) + 0.0


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def about(cls, x: float, z: float, half_width: float, half_depth: float) -> Self:
        return cls(*map(tidy, (x - half_width, z - half_depth, x + half_width, z + half_depth)))

    @property
    def numbers(self) -> tuple[float, float, float, float]:
        """As a box is written: its centre, and half its width and depth."""
        left, top, right, bottom = (edge / 2 for edge in self)
        return tidy(left + right), tidy(top + bottom), tidy(right - left), tidy(bottom - top)

    @property
    def image(self) -> "Rect":
        return Rect(*map(tidy, (-self.right, -self.bottom, -self.left, -self.top)))


class Box(NamedTuple):
    rect: Rect
    origin: int | None = None
    """Its place in the text, which a new one lacks."""


@dataclass(frozen=True)
class Start:
    at: tuple[float, float]
    radius: float
    facing: float | None = None
    origin: int | None = None

    @property
    def image(self) -> "Start":
        facing = None if self.facing is None else tidy(self.facing % 360 - 180)
        return replace(self, at=(tidy(-self.at[0]), tidy(-self.at[1])), facing=facing)


class Pick(NamedTuple):
    kind: Literal["field", "box", "start"]
    number: int = 0
    side: int = 0


FIELD = Pick("field")


@dataclass(frozen=True)
class Sketch:
    name: str
    about: str
    bounds: Rect | None
    boxes: tuple[Box, ...]
    listed: tuple[tuple[Start, ...], ...]
    """With only one team listed, the other is its image."""
    grid: Field
    """For its cell and padding."""

    @property
    def teams(self) -> tuple[tuple[Start, ...], ...]:
        first = self.listed[0]
        return self.listed if len(self.listed) > 1 else (first, tuple(start.image for start in first))

    @cached_property
    def field(self) -> Field:
        boxes = tuple(box.rect.numbers for box in self.boxes)
        return structs.replace(self.grid, bounds=self.bounds and (*self.bounds,), boxes=boxes)

    @property
    def is_symmetric(self) -> bool:
        rects = {box.rect for box in self.boxes}
        is_centred = self.bounds is None or self.bounds == self.bounds.image
        return len(self.listed) == 1 and is_centred and all(rect.image in rects for rect in rects)

    def starts(self) -> Iterator[tuple[Pick, Start]]:
        for side, team in enumerate(self.teams):
            yield from ((Pick("start", number, side), start) for number, start in enumerate(team))

    def picks(self) -> list[Pick]:
        return [FIELD, *(Pick("box", number) for number in range(len(self.boxes))), *dict(self.starts())]

    def rect_of(self, pick: Pick) -> Rect | None:
        """A start's has no size, and an open floor has none."""
        if pick.kind == "start":
            return Rect.about(*self.teams[pick.side][pick.number].at, 0, 0)
        return self.boxes[pick.number].rect if pick.kind == "box" else self.bounds

    def name_of(self, pick: Pick) -> str:
        """A start goes by the name that its unit has in a match."""
        if pick.kind == "start":
            return f"{COLOURS[pick.side]}{pick.number + 1 if len(self.teams[pick.side]) > 1 else ''}"
        return f"box {pick.number + 1}" if pick.kind == "box" else "field"


def sketch_of(text: str) -> Sketch:
    try:
        document = _small(toml_table(text))
        field, _ = converted(document.get("field", {}), Field)
        listed = tuple(_starts(document, _small(team)) for team in document["teams"])
    except (KeyError, TypeError, AttributeError) as error:
        raise RingsideError("the text has no field and teams that can be drawn") from error
    for fault in field_faults(field):
        raise fault
    if not 1 <= len(listed) <= len(COLOURS) or not all(listed):
        raise RingsideError("it needs one or two teams, each with a unit")
    return Sketch(
        str(document.get("name", "")),
        str(document.get("about", "")),
        Rect(*field.bounds) if field.bounds else None,
        tuple(Box(Rect.about(*numbers), place) for place, numbers in enumerate(field.boxes)),
        listed,
        field,
    )


def _starts(document: dict[str, Any], team: dict[str, Any]) -> tuple[Start, ...]:
    stats = _small(document.get("stats", {})) | _small(team.get("stats", {}))
    units = (stats | _small(unit) for unit in team["units"])
    fighters = (
        fighter_of({key: unit[key] for key in ("at", "radius", "facing") if key in unit}) for unit in units
    )
    return tuple(Start(each.at, each.radius, each.facing, place) for place, each in enumerate(fighters))


def _small(table: dict[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in table.items()}
