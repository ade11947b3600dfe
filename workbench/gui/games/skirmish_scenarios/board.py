"""The canvas and the properties together, and what each tool does."""

from collections.abc import Sequence

from simcore.games.skirmish.editing.draft import Draft
from simcore.games.skirmish.editing.sketch import FIELD
from workbench.gui.games.skirmish_scenarios import NUDGES
from workbench.gui.games.skirmish_scenarios.canvas import Canvas
from workbench.gui.games.skirmish_scenarios.desk import Desk
from workbench.gui.games.skirmish_scenarios.properties import Properties
from workbench.gui.look import Look
from workbench.gui.scenario_editor.board import Change
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import Panel, row


class Board:
    def __init__(self, look: Look, change: Change, workspace: Workspace) -> None:
        self.desk = Desk(change)
        self.canvas, self.properties = Canvas(self.desk, look), Properties(self.desk)
        self.widget = Panel(row(self.canvas, self.properties, spacing=0))
        self.widget.setFocusProxy(self.canvas)
        self.changed = self.desk.changed

    @property
    def warnings(self) -> Sequence[str]:
        return [self.desk.survey.warning] if self.desk.survey.warning else []

    def take(self, text: str, *, is_another: bool) -> None:
        self.desk.take(text, is_another=is_another)
        if is_another:
            self.canvas.camera.fit()

    def use(self, tool: str) -> None:
        desk = self.desk
        self.canvas.setFocus()  # A number that is being typed is taken first.
        if tool in NUDGES:
            desk.nudge(*NUDGES[tool])
        elif tool == "delete":
            desk.apply(Draft.without)
        elif tool == "mirror":
            desk.toggle_mirror()
        elif tool == "fit":
            self.canvas.camera.fit()
        elif tool == "next" and desk.draft:
            picks = desk.draft.sketch.picks()
            desk.select(picks[(picks.index(desk.draft.selected) + 1) % len(picks)])
        elif tool in ("snap", "cells"):
            desk.snaps ^= tool == "snap"
            desk.shows_cells ^= tool == "cells"
            desk.changed.emit()
        else:
            desk.hold(tool)

    def can_use(self, tool: str) -> bool:
        draft = self.desk.draft
        return draft is not None and (draft.selected != FIELD or tool not in ("delete", *NUDGES))

    def is_on(self, tool: str) -> bool:
        desk = self.desk
        switches = {
            "mirror": bool(desk.draft and desk.draft.mirror),
            "snap": desk.snaps,
            "cells": desk.shows_cells,
        }
        return switches.get(tool, tool == desk.tool)
