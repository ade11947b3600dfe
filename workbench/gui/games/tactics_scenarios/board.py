"""The settings, the field and the forces together, and what each tool does."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea

from simcore.games.tactics.battle.drafting import Draft
from simcore.games.tactics.state import MOST_IN_A_FORCE
from workbench.gui.games.tactics_scenarios.canvas import Canvas
from workbench.gui.games.tactics_scenarios.desk import Desk
from workbench.gui.games.tactics_scenarios.forces import Forces
from workbench.gui.games.tactics_scenarios.settings import Settings
from workbench.gui.games.tactics_scenarios.sheet import Sheet
from workbench.gui.look import Look
from workbench.gui.scenario_editor.board import Change
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import Panel, column, row

SETTINGS_WIDTH, FORCES_WIDTH = 200, 264


class Board:
    def __init__(self, look: Look, change: Change, workspace: Workspace) -> None:
        desk = self.desk = Desk(change, workspace)
        self.settings, self.canvas = Settings(desk), Canvas(desk, look)
        self.forces, self.sheet = Forces(desk, look), Sheet(desk, look)
        self.forces.setFixedWidth(FORCES_WIDTH)
        self.sheet.setObjectName("model_sheet")
        scrolling = QScrollArea(widgetResizable=True)
        scrolling.setObjectName("battle_settings")
        scrolling.setWidget(self.settings)
        scrolling.setFixedWidth(SETTINGS_WIDTH)
        scrolling.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scrolling.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        right = column(row(self.canvas, self.forces, spacing=0), self.sheet)
        right.setStretch(0, 1)
        self.widget = Panel(row(scrolling, right, spacing=0))
        self.widget.setFocusProxy(self.canvas)
        self.changed = desk.changed

    @property
    def warnings(self) -> Sequence[str]:
        return self.desk.draft.warnings if self.desk.draft else []

    def take(self, text: str, *, is_another: bool) -> None:
        self.desk.take(text, is_another=is_another)

    def use(self, tool: str) -> None:
        desk, (side, place) = self.desk, self.desk.selected
        self.canvas.setFocus()  # A number that is being typed is taken first.
        edits: dict[str, Callable[[Draft], str]] = {
            "copy": lambda draft: draft.doubled((side, place)),
            "remove": lambda draft: draft.replaced((side, place)),
            "deploy": lambda draft: draft.changed((side, place), at=None),
            "write": Draft.written_out,
            "draw": lambda draft: draft.drawn(side),
        }
        desk.apply(edits[tool])
        if tool == "copy" and desk.draft:
            desk.select((side, min(place + 1, desk.draft.battle.counts[side] - 1)))

    def can_use(self, tool: str) -> bool:
        if (draft := self.desk.draft) is None:
            return False
        side, battle = self.desk.selected[0], draft.battle
        return {
            "copy": battle.counts[side] < MOST_IN_A_FORCE,
            "remove": battle.counts[side] > 1,
            "deploy": draft.fighter(self.desk.selected).at is not None,
            "write": not all(battle.written),
            "draw": bool(battle.written[side]),
        }[tool]

    def is_on(self, tool: str) -> bool:
        return False
