"""What the board's parts share: the draft in hand, the tool, and the switches."""

from collections.abc import Callable
from dataclasses import replace

from psygnal import Signal

from simcore.errors import RingsideError
from simcore.games.skirmish.editing.draft import Draft
from simcore.games.skirmish.editing.sketch import FIELD, Pick, Rect, sketch_of, tidy
from simcore.games.skirmish.editing.survey import Survey, survey
from simcore.games.skirmish.editing.writing import written
from workbench.gui.scenario_editor.board import Change

FINE_STEP, FINE_NUDGE = 0.01, 0.1
"""Without snapping."""


class Desk:
    changed = Signal()

    def __init__(self, change: Change) -> None:
        self._change = change
        self._text: str | None = None
        self._selected, self._wants_mirror = FIELD, True
        self.draft: Draft | None = None
        """None while the text cannot be drawn. During a drag it is ahead of the text."""
        self.survey = Survey((), (), "")
        self.tool = "select"
        self.snaps = self.shows_cells = True

    @property
    def step(self) -> float:
        return self.draft.sketch.grid.cell if self.draft and self.snaps else FINE_STEP

    def snapped(self, value: float) -> float:
        return tidy(round(value / self.step) * self.step)

    def take(self, text: str, *, is_another: bool) -> None:
        if is_another:
            self._selected, self._wants_mirror = FIELD, True
        if is_another or text != self._text:
            self._text = text
            self.go_back()

    def go_back(self) -> None:
        """To what the text says."""
        try:
            sketch = sketch_of(self._text or "")
        except RingsideError:
            self.show(None)
            return
        selected = self._selected if self._selected in sketch.picks() else FIELD
        self.show(Draft(sketch, selected, self._wants_mirror and sketch.is_symmetric))

    def show(self, draft: Draft | None) -> None:
        self.draft, self.survey = draft, survey(draft.sketch) if draft else Survey((), (), "")
        self.changed.emit()

    def select(self, pick: Pick) -> None:
        self._selected = pick
        self.go_back()

    def hold(self, tool: str) -> None:
        self.tool = tool
        self.changed.emit()

    def apply(self, edit: Callable[[Draft], Draft], gesture: str = "") -> None:
        def make() -> str:
            assert self.draft is not None, "nothing can be edited without one"
            draft = edit(self.draft)
            text = written(self._text or "", draft.sketch)
            self._selected = draft.selected
            if draft.sketch.is_symmetric:  # Symmetry by chance must not turn the switch on.
                self._wants_mirror = draft.mirror
            return text

        self._change(make, gesture)
        self.go_back()

    def toggle_mirror(self) -> None:
        self.apply(lambda draft: replace(draft, mirror=False) if draft.mirror else draft.mirrored())

    def nudge(self, across: int, down: int) -> None:
        step = self.step if self.snaps else FINE_NUDGE

        def edit(draft: Draft) -> Draft:
            return draft.placed(moved(draft.rect, across * step, down * step)) if draft.rect else draft

        self.apply(edit, f"nudging {self._selected}")


def moved(rect: Rect, across: float, down: float) -> Rect:
    return Rect(*(tidy(edge + by) for edge, by in zip(rect, (across, down) * 2, strict=True)))
