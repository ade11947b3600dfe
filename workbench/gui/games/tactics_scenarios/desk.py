"""What the board's parts share: the draft, its terrain on the matchup's seed, and the selected model."""

from collections.abc import Callable

from psygnal import Signal

from simcore.errors import RingsideError
from simcore.games.tactics.battle.drafting import Draft, Seat
from simcore.games.tactics.battle.grounds import field_for
from simcore.terrain import Battlefield
from workbench.gui.scenario_editor.board import Change
from workbench.gui.state.tasks import Task
from workbench.gui.state.workspace import Workspace


class Desk:
    changed = Signal()

    def __init__(self, change: Change, workspace: Workspace) -> None:
        self._change, self._workspace = change, workspace
        self._taken: Draft | None = None
        self.draft: Draft | None = None
        """None while the text has a mistake."""
        self.field: Battlefield | None = None
        """It follows the draft a moment later, since a dense one is slow to generate."""
        self.selected: Seat = (0, 0)

    def take(self, text: str, *, is_another: bool) -> None:
        draft = Draft(text, self._workspace.matchup.seed)
        if draft == self._taken and not is_another:
            return
        self._taken = draft
        side, place = (0, 0) if is_another else self.selected
        try:
            self.selected, self.draft = (side, min(place, draft.battle.counts[side] - 1)), draft
        except RingsideError:
            self.draft = None
        else:
            if self.field is None or self.field.zones != draft.table.zones:
                self.field = draft.table
            work = Task(
                "scenario's field",
                lambda _: field_for(draft.battle, draft.seed),
                self._show,
                self._workspace.complain,
            )
            self._workspace.runner.submit(work)
        self.changed.emit()

    def select(self, seat: Seat) -> None:
        self.selected = seat
        self.changed.emit()

    def apply(self, edit: Callable[[Draft], str], gesture: str = "") -> None:
        if draft := self.draft:
            self._change(lambda: edit(draft), gesture)
            self.changed.emit()  # What was refused goes back.

    def _show(self, field: Battlefield) -> None:
        if self.draft and field.zones == self.draft.table.zones:
            self.field = field
            self.changed.emit()
