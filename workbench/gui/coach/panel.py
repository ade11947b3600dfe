"""The coach's dock: the controls, the curve in line with the timeline, and the list."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QCloseEvent
from PySide6.QtWidgets import QProgressBar, QPushButton, QSizePolicy

from simcore.lab.coach.report import crew_name
from workbench.gui.coach.curve import Curve, chance_at, chance_text
from workbench.gui.coach.mistakes import MistakeList
from workbench.gui.drawing import CENTRE
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.narrow_combo import NarrowCombo
from workbench.gui.state.coach import EFFORTS, Coach
from workbench.gui.state.workspace import Workspace
from workbench.gui.telemetry.panel import CLOSE_BUTTON_ROOM
from workbench.gui.timeline.axis import LEFT_GUTTER, RIGHT_GUTTER, SCALE_WIDTH
from workbench.gui.widgets import STRETCH, Dock, Panel, column, combo, label, row, tip

PROGRESS_STEPS = 100
INVITATION = "Analyse this match to see how its win chances went, and which decisions cost most."


class CoachDock(Dock):
    def __init__(
        self, workspace: Workspace, coach: Coach, look: Look, actions: Mapping[str, QAction]
    ) -> None:
        body, header = Panel(), Panel()
        super().__init__("Coach", body, header=header)
        self._workspace, self._coach, self._look = workspace, coach, look
        self._offered: object = None
        self.curve, self.list = Curve(workspace, coach, look), MistakeList(workspace, coach, look)
        self.list.setFixedWidth(RIGHT_GUTTER)
        self.chance, self.status = label(style="strong"), label(style="muted")
        self.note, self.empty = label(style="muted"), label(style="muted")
        self._list_title = label("Costliest decisions", "heading")
        for each in (self.status, self.note):
            each.setFont(text_font(SMALL_SIZE + 1))
            each.setIndent(SCALE_WIDTH)
        for each in (self.note, self.empty):
            each.setWordWrap(True)
        self.empty.setAlignment(CENTRE)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.chance.setFixedWidth(LEFT_GUTTER)
        self._list_title.setFixedWidth(RIGHT_GUTTER - CLOSE_BUTTON_ROOM)
        for each in (self.chance, self._list_title):
            each.setIndent(UNIT)
        header.setLayout(row(self.chance, self.status, self._list_title, spacing=0))
        middle = column(self.empty, self.curve, self.note, margins=(0, 0, 0, 2))
        body.setLayout(row(self._make_controls(actions["analyse"]), middle, self.list, spacing=0))
        for signal in (coach.changed, look.changed):
            signal.connect(self._refresh)
        workspace.stage.playhead.frame_changed.connect(self._show_chance)
        self._refresh()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._coach.cancel()
        super().closeEvent(event)

    def _make_controls(self, analyse: QAction) -> Panel:
        coach = self._coach
        self.units = NarrowCombo("Whom to coach")
        self.units.setToolTip("Whom to coach")
        self.units.activated.connect(lambda place: coach.choose_unit(self.units.itemData(place)))
        self.effort = combo("More effort plays more rollouts, and finds smaller mistakes")
        for name, effort in EFFORTS.items():
            self.effort.addItem(f"{name} effort ({effort:g}×)", effort)
        self.effort.activated.connect(lambda place: coach.choose_effort(self.effort.itemData(place)))
        self.start = QPushButton()
        self.start.setObjectName("start")
        self.start.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.start.clicked.connect(lambda: coach.cancel() if coach.is_running else analyse.trigger())
        self.progress = QProgressBar(textVisible=False)
        parts = (self.units, self.effort, self.start, self.progress, STRETCH)
        controls = Panel(column(*parts, margins=(UNIT, 2, UNIT, 2), spacing=UNIT // 2 + 2))
        controls.setFixedWidth(LEFT_GUTTER)
        return controls

    def _refresh(self) -> None:
        coach, study = self._coach, self._coach.study
        found = study.found if study else None
        is_possible = coach.replay is not None and coach.refusal is None
        self._offer_units()
        self.effort.setCurrentIndex(self.effort.findData(study.effort if study else coach.effort))
        for each in (self.units, self.effort):
            each.setEnabled(is_possible)
        verb = "Analyse this branch" if coach.is_away else "Analyse"
        self.start.setText("Cancel" if coach.is_running else verb)
        self.start.setVisible(is_possible and (coach.is_away or not (study and study.is_finished)))
        self.progress.setVisible(coach.is_running)
        self.progress.setRange(0, PROGRESS_STEPS if found else 0)
        self.progress.setValue(round(found.progress * PROGRESS_STEPS) if found else 0)
        self.empty.setVisible(found is None)
        self.empty.setText(self._empty_words())
        for part in (self.curve, self.list, self._list_title):
            part.setVisible(found is not None)
        self.note.setText(found.note if found else "")
        self.note.setVisible(bool(self.note.text()))
        self.status.setText(self._status_words())
        self.status.setToolTip(self.status.text() and tip(self.status.text()))
        self._show_chance()

    def _offer_units(self) -> None:
        """Only when they change, as the list may be open while an analysis fills in."""
        replay, theme = self._coach.replay, self._look.theme
        offered = (replay, theme, self._coach.unit)
        if replay and offered != self._offered:
            self._offered = offered
            self.units.clear()
            for number in sorted({replay.crew_of(each)[0] for each in range(len(replay.roster))}):
                unit, bots, name = replay.roster[number], replay.header.bots, crew_name(replay, number)
                name += f" ({bots[unit.bot].name})" if unit.bot < len(bots) else ""
                self.units.addItem(theme.dot(unit.side), name, number)
            self.units.setCurrentIndex(self.units.findData(replay.crew_of(self._coach.unit)[0]))

    def _empty_words(self) -> str:
        coach = self._coach
        if coach.replay is None:
            return "Play a match, and the coach can analyse it."
        if reason := coach.refusal or (coach.study and coach.study.trouble):
            return f"{reason[:1].upper()}{reason[1:]}."
        if coach.waiting:
            return f"{coach.waiting}. This is needed only once…"
        return "Playing the match on, many times over…" if coach.is_running else INVITATION

    def _status_words(self) -> str:
        coach, study = self._coach, self._coach.study
        if study is None or study.found is None:
            return ""
        if study.is_finished:
            words = study.found.summary
        elif coach.is_running:
            words = f"Analysing: {study.found.progress:.0%}"
        else:
            words = f"Stopped at {study.found.progress:.0%}" + (
                f": {study.trouble}" if study.trouble else "."
            )
        return "The original's analysis. " * coach.is_away + words

    def _show_chance(self) -> None:
        study, frame = self._coach.study, self._workspace.stage.playhead.frame
        chance = chance_at(study.found.curve, frame) if study and study.found else None
        parting = self._workspace.branches.parting_from(study.replay) if study else None
        is_known = chance is not None and (parting is None or frame <= parting)
        self.chance.setText("Win chance" + (f"  {chance_text(chance)}" if chance and is_known else ""))
