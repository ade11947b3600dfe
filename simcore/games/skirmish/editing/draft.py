"""The changes that can be made to a sketch. Each gives a new draft, so a drag starts afresh at each step."""

from dataclasses import dataclass, replace
from typing import Self

from simcore.errors import RingsideError
from simcore.games.skirmish.editing.sketch import FIELD, Box, Pick, Rect, Sketch, Start
from simcore.games.skirmish.parts import FARTHEST
from simcore.games.skirmish.scenarios import field_faults
from simcore.games.skirmish.state import MOST_BOXES, MOST_IN_A_TEAM

ROOM = 3.0
"""Between new walls and what they enclose."""


@dataclass(frozen=True)
class Draft:
    sketch: Sketch
    selected: Pick = FIELD
    mirror: bool = False
    """Whether each change is also made to the image, half a turn about the origin."""

    @property
    def rect(self) -> Rect | None:
        return self.sketch.rect_of(self.selected)

    @property
    def twin(self) -> Pick | None:
        """What follows the selection. The field, and a box at the origin, are their own."""
        pick, rect = self.selected, self.rect
        if not self.mirror or rect is None:
            return None
        if pick.kind == "start":
            return pick._replace(side=1 - pick.side)
        if rect == rect.image:
            return pick
        rects = [box.rect for box in self.sketch.boxes]
        return Pick("box", rects.index(rect.image)) if rect.image in rects else None

    @property
    def extent(self) -> Rect:
        """Around the boxes and starts, with room to spare."""
        rects = [rect for pick in self.sketch.picks()[1:] if (rect := self.sketch.rect_of(pick))]
        lefts, tops, rights, bottoms = zip(*rects, strict=True)
        return Rect(min(lefts) - ROOM, min(tops) - ROOM, max(rights) + ROOM, max(bottoms) + ROOM)

    def placed(self, rect: Rect) -> Self:
        """With the selection there."""
        if max(map(abs, rect)) > FARTHEST:
            raise RingsideError(f"nothing may be further than {FARTHEST:,} from the centre")
        if self.selected.kind == "start":
            return self._with_start(replace(self._start, at=(rect.left, rect.top)))
        if self.selected.kind == "field":
            return self._with(bounds=_centred(rect) if self.mirror else rect)
        boxes, number, twin = list(self.sketch.boxes), self.selected.number, self.twin
        boxes[number] = boxes[number]._replace(rect=rect)
        if twin == self.selected:
            boxes += [Box(rect.image)] * (rect != rect.image)
        elif twin and rect == rect.image:  # The pair has met at the origin.
            del boxes[twin.number]
            number -= twin.number < number
        elif twin:
            boxes[twin.number] = boxes[twin.number]._replace(rect=rect.image)
        return self._with(Pick("box", number), boxes=tuple(boxes))

    def turned(self, facing: float) -> Self:
        return self._with_start(replace(self._start, facing=facing))

    def walled(self, is_walled: bool) -> Self:
        return replace(self, selected=FIELD).placed(self.extent) if is_walled else self._with(bounds=None)

    def with_box(self, rect: Rect) -> Self:
        boxes, new = self.sketch.boxes, dict.fromkeys((rect, rect.image) if self.mirror else (rect,))
        return self._with(Pick("box", len(boxes)), boxes=(*boxes, *map(Box, new)))

    def with_start(self, side: int, at: tuple[float, float]) -> Self:
        team = self.sketch.teams[side]
        if len(team) >= MOST_IN_A_TEAM:
            raise RingsideError(f"a team has at most {MOST_IN_A_TEAM} units")
        return self._with_team(Pick("start", len(team), side), side, (*team, Start(at, team[-1].radius)))

    def without(self) -> Self:
        """Without the selection, and its twin."""
        kind, number, side = self.selected
        if kind == "start":
            team = self.sketch.teams[side]
            if len(team) == 1:
                raise RingsideError("a team needs at least one unit")
            return self._with_team(FIELD, side, team[:number] + team[number + 1 :])
        gone = self.selected, self.twin
        kept = (box for place, box in enumerate(self.sketch.boxes) if Pick("box", place) not in gone)
        return self._with(FIELD, boxes=tuple(kept))

    def mirrored(self) -> Self:
        """Each box gains the image that it lacks, and the second team becomes the first's."""
        sketch = self.sketch
        rects = [box.rect for box in sketch.boxes]
        images = dict.fromkeys(Box(rect.image) for rect in rects if rect.image not in rects)
        return replace(self, mirror=True)._with(
            FIELD if self.selected.side else self.selected,
            bounds=sketch.bounds and _centred(sketch.bounds),
            boxes=(*sketch.boxes, *images),
            listed=sketch.listed[:1],
        )

    @property
    def _start(self) -> Start:
        return self.sketch.teams[self.selected.side][self.selected.number]

    def _with_start(self, start: Start) -> Self:
        if start == self._start:  # Or a team that is only an image would be written out for nothing.
            return self
        _, number, side = self.selected
        team = self.sketch.teams[side]
        return self._with_team(self.selected, side, (*team[:number], start, *team[number + 1 :]))

    def _with_team(self, selected: Pick, side: int, team: tuple[Start, ...]) -> Self:
        if not self.mirror:
            return self._with(
                selected,
                listed=tuple(team if own == side else other for own, other in enumerate(self.sketch.teams)),
            )
        if side:  # Those that stay keep their numbers as they were written.
            written = {start.image: start for start in self.sketch.listed[0]}
            team = tuple(written.get(start, start.image) for start in team)
        return self._with(selected, listed=(team,))

    def _with(self, selected: Pick | None = None, **changes: object) -> Self:
        sketch = replace(self.sketch, **changes)  # type: ignore[arg-type]
        if len(sketch.boxes) > MOST_BOXES:
            raise RingsideError(f"a field has at most {MOST_BOXES} boxes")
        for fault in field_faults(sketch.field):
            raise fault
        return replace(self, sketch=sketch, selected=selected or self.selected)


def _centred(rect: Rect) -> Rect:
    return Rect.about(0, 0, max(-rect.left, rect.right), max(-rect.top, rect.bottom))
