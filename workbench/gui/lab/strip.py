"""Under the editor: the live verdict, which opens into the ladder."""

from collections.abc import Mapping

from PySide6.QtCore import QModelIndex, QRect, QRectF, Qt
from PySide6.QtGui import QAction, QColor, QFont, QPaintEvent
from PySide6.QtWidgets import QAbstractButton

from simcore.lab.field import pairing
from workbench.gui.drawing import painting, width_of, write
from workbench.gui.lab.field_menu import FieldMenu
from workbench.gui.lab.ladder import Ladder
from workbench.gui.lab.marks import change_text, colour_of
from workbench.gui.look import SMALL_SIZE, UNIT, Look, text_font
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import STRETCH, Panel, button, column, row, tip

HEIGHT, RUNG_HEIGHT, MOST_IN_VIEW, ICON = 26, 20, 7, 16


class VerdictPanel(Panel):
    def __init__(
        self, workspace: Workspace, look: Look, actions: Mapping[str, QAction], field: FieldMenu
    ) -> None:
        super().__init__()
        self._workspace, self._verdict = workspace, workspace.lab.verdict
        self.strip = Strip(workspace, look)
        self.ladder = Ladder(look, RUNG_HEIGHT, "Click to watch a match that it lost, if there is one.")
        self.ladder.clicked.connect(self._watch)
        self.ladder.activated.connect(self._watch)
        self.links = {name: button(actions[name], with_text=True) for name in ("weigh", "compare", "tune")}
        for link in self.links.values():
            link.setObjectName("link")
        self._opened = Panel(
            column(
                self.ladder,
                row(field.button(), STRETCH, *self.links.values(), margins=(6, 0, 4, 2), spacing=0),
            )
        )
        self.setLayout(column(self.strip, self._opened))
        self.strip.toggled.connect(lambda: self._refresh())
        for signal in (self._verdict.changed, workspace.documents.tabs_changed):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        reading, is_open = self._verdict.reading, self.strip.isChecked()
        self.strip.setHidden(is_off := not self._verdict.is_on or self._workspace.documents.current is None)
        self._opened.setHidden(is_off or not is_open)
        if is_open:
            self.ladder.show_rungs(*((reading.score.ladder, reading.score.next_rung) if reading else ((),)))
            self.ladder.setFixedHeight(min(len(self._workspace.lab.field.chosen), MOST_IN_VIEW) * RUNG_HEIGHT)
        self.strip.refresh()

    def _watch(self, index: QModelIndex) -> None:
        if reading := self._verdict.reading:
            place = self.ladder.rungs[index.row()].place
            (side, seed), bots = reading.worst[place], (reading.bot, reading.field.opponents[place])
            lineup = pairing(bots[side], bots[1 - side], reading.field.setup)
            self._workspace.lab.watch(lineup.bots, lineup.setup, seed)


class Strip(QAbstractButton):
    def __init__(self, workspace: Workspace, look: Look) -> None:
        super().__init__()
        self._workspace, self._verdict, self._look = workspace, workspace.lab.verdict, look
        self.setCheckable(True)
        self.setFixedHeight(HEIGHT)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        workspace.lab.kernels.changed.connect(self.refresh)

    @property
    def words(self) -> str:
        return " ".join(text for text, _, _ in self._runs())

    def refresh(self) -> None:
        reading, lines = self._verdict.reading, ["Click for the ladder of opponents."]
        if reading:
            counted = f"over {reading.score.matches:,} matches, with its 95% interval"
            lines = [
                f"The share of matches won, with draws as halves, {counted}.",
                reading.score.note,
                *lines,
            ]
        lines.insert(0, self.words)
        self.setToolTip(tip("\n".join(filter(None, lines))))
        self.setAccessibleName(self.words)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, verdict = self._look.theme, self._verdict
        box = QRectF(self.rect()).adjusted(UNIT + 4, 1, -ICON - UNIT, 0)
        with painting(self) as painter:
            painter.fillRect(0, 0, self.width(), 1, theme["border"])
            arrow = theme.icon("chevron-down" if self.isChecked() else "chevron-up")
            arrow.paint(painter, QRect(self.width() - ICON - 6, (HEIGHT - ICON) // 2, ICON, ICON))
            painter.setOpacity(1.0 if verdict.is_current or not verdict.reading else 0.45)
            for text, colour, font in self.fitted_runs():
                if box.width() > 2 * UNIT:
                    write(painter, box, text, colour, font)
                box.setLeft(box.left() + width_of(text, font) + 6)

    def fitted_runs(self) -> list[tuple[str, QColor, QFont]]:
        """A narrow editor loses what the score is of, rather than the change."""
        runs = self._runs()
        if sum(width_of(text, font) + 6 for text, _, font in runs) > self.width() - ICON - 2 * UNIT:
            return [(text.removesuffix(" against the field"), ink, font) for text, ink, font in runs]
        return runs

    def _runs(self) -> list[tuple[str, QColor, QFont]]:
        theme, verdict, lab = self._look.theme, self._verdict, self._workspace.lab
        plain, strong = text_font(SMALL_SIZE + 1), text_font(SMALL_SIZE + 1, bold=True)
        if verdict.reading is None or (verdict.trouble and self._has_no_error()):
            is_compiling = lab.kernels.activity.get(lab.field.game, "").startswith("Compiling")
            waiting = (
                "Compiling for many matches; this happens once…" if is_compiling else "Playing the field…"
            )
            return [(f"No score: {verdict.trouble}" if verdict.trouble else waiting, theme["muted"], plain)]
        score = verdict.reading.score
        value, _, margin = f"{score.score}".partition(" ")
        runs = [
            (f"{value}%", theme["text"], strong),
            (f"{margin or 'exactly'} against the field", theme["muted"], plain),
        ]
        if score.change:
            runs += [
                (f" {change_text(score.change)}", colour_of(score.change, theme), strong),
                ("since saved", theme["muted"], plain),
            ]
        elif score.next_rung:
            runs.append((f" Next: {score.next_rung.opponent}", theme["muted"], plain))
        return runs + [("…", theme["muted"], plain)] * verdict.is_running

    def _has_no_error(self) -> bool:
        """While the bot itself has one, its last score stays, faded."""
        current = self._workspace.documents.current
        return bool(current and current.analysis and current.analysis.bot)
