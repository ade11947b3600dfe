"""Lanes of coloured bands on the timeline's axis: which command each unit ran, and which line fired."""

from functools import reduce
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from simcore.debug.lines import held
from simcore.game import NOBODY
from simcore.replay.table import Replay
from workbench.gui.drawing import CENTRE, RIGHT, Layer, painting, stroke, width_of, write
from workbench.gui.look import SMALL_SIZE, Look, text_font
from workbench.gui.state.stage import Stage
from workbench.gui.state.workspace import Workspace
from workbench.gui.timeline.axis import Axis
from workbench.gui.widgets import tip

MOST_LANES = 2
"""With more units than this, only the selected one has a lane."""
LANE_HEIGHT = 12
GOLDEN_TURN = 0.381966
"""Hues this far apart never crowd together, however many commands there are."""


class Commands(NamedTuple):
    names: tuple[str, ...]
    codes: list[NDArray[np.int64]]
    """For each unit and frame, a place in `names`, or NOBODY."""


def read_commands(replay: Replay) -> Commands:
    names = replay.game.labels[replay.game.command_field]
    columns = [f"{unit.name}.{replay.game.command_field}" for unit in replay.roster]
    if not columns or not set(columns) <= set(replay.columns):  # Another program's recording may lack them.
        return Commands(names, [])
    table = replay.table(columns)
    found = (pc.index_in(column.cast(pa.string()), pa.array(names)) for column in table.columns)
    return Commands(names, [np.asarray(codes.fill_null(NOBODY), np.int64) for codes in found])


class _Strip(QWidget):
    """A lane is a unit, with a number or NOBODY for each frame."""

    def __init__(self, stage: Stage, look: Look, lanes: int) -> None:
        super().__init__()
        self._stage, self._look = stage, look
        self._codes: list[NDArray[np.int64]] = []
        self._room, self._bands = lanes, Layer()
        self.axis = Axis(self, stage.playhead)
        self.setFixedHeight(lanes * LANE_HEIGHT + 4)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        for signal in (stage.playhead.span_changed, stage.selection_changed, look.changed):
            signal.connect(self._redraw)
        stage.playhead.moved.connect(self._refresh)

    def code_at(self, unit: int, frame: int) -> int | None:
        codes = self._lane_of(unit)
        return int(codes[frame]) if frame < len(codes) and codes[frame] != NOBODY else None

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or self._stage.replay is None:
            return super().event(event)
        frame = round(self.axis.frame_at(event.pos().x()))
        lines = (f"{self._name_of(unit)}: {self.words_at(unit, frame) or '–'}" for unit in self._lanes())
        QToolTip.showText(event.globalPos(), tip("\n".join((f"frame {frame:,}", *lines))), self)
        return True

    def words_at(self, unit: int, frame: int) -> str | None:
        code = self.code_at(unit, frame)
        return None if code is None else self._spellings(code)[0]

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._lanes():
            return
        with painting(self) as painter:
            self._bands.paint(painter, None, self._draw)
            painter.setPen(stroke(self._look.theme["text"]))
            x = self.axis.x_of(self._stage.playhead.position)
            painter.drawLine(QLineF(x, 0, x, self.height()))

    def _refresh(self) -> None:
        self.update()

    def _redraw(self) -> None:
        self._bands = Layer()
        self.update()

    def _lanes(self) -> list[int]:
        replay = self._stage.replay
        if replay is None or len(replay.roster) != len(self._codes):
            return []
        firsts = sorted({self._stage.crew_of(unit)[0] for unit in range(len(replay.roster))})
        return firsts if len(firsts) <= self._room else [self._stage.selected]

    def _lane_of(self, unit: int) -> NDArray[np.int64]:
        """A crew takes turns, and so shares one."""
        return reduce(np.maximum, (self._codes[each] for each in self._stage.crew_of(unit)))

    def _name_of(self, unit: int) -> str:
        assert self._stage.replay is not None
        names = [self._stage.replay.roster[each].name for each in self._stage.crew_of(unit)]
        return names[0] if len(names) == 1 else f"{names[0][:2]}…"

    def _draw(self, painter: QPainter) -> None:
        assert self._stage.replay is not None
        theme = self._look.theme
        painter.fillRect(self.rect(), theme["panel"])
        for place, unit in enumerate(self._lanes()):
            top, who = 2 + place * LANE_HEIGHT, self._stage.replay.roster[unit]
            name = QRectF(0, top, self.axis.left - 5, LANE_HEIGHT - 1)
            write(painter, name, self._name_of(unit), theme.side(who.side), text_font(SMALL_SIZE - 1), RIGHT)
            self._draw_lane(painter, top, self._lane_of(unit))

    def _draw_lane(self, painter: QPainter, top: int, codes: NDArray[np.int64]) -> None:
        """Sampled once a pixel, so that its cost does not depend on the match's length."""
        frames = np.rint(np.linspace(*self._stage.playhead.span, int(self.axis.width))).astype(np.int64)
        sampled = np.where(frames < len(codes), codes[np.minimum(frames, len(codes) - 1)], NOBODY)
        starts = np.flatnonzero(np.diff(sampled, prepend=NOBODY - 1)).tolist()
        font, theme = text_font(SMALL_SIZE - 2), self._look.theme
        for start, end in zip(starts, [*starts[1:], len(sampled)], strict=True):
            if (code := int(sampled[start])) != NOBODY:
                box = QRectF(self.axis.left + start, top, end - start - (end - start > 3), LANE_HEIGHT - 1)
                painter.fillRect(box, self._colour(code))
                for text in self._spellings(code) if box.width() > LANE_HEIGHT else ():
                    if width_of(text, font) < box.width() - 2:
                        write(painter, box, text, theme["text"], font, CENTRE)
                        break

    def _spellings(self, code: int) -> tuple[str, ...]:
        """The longest first."""
        return (str(code),)

    def _colour(self, code: int) -> QColor:
        """The first command, which is the idle one, is grey."""
        return QColor.fromHslF(
            code * GOLDEN_TURN % 1, 0.34 if code else 0, 0.3 if self._look.theme.dark else 0.82
        )


class CommandStrip(_Strip):
    def __init__(self, stage: Stage, look: Look) -> None:
        super().__init__(stage, look, MOST_LANES)
        self._names: tuple[str, ...] = ()

    def show_commands(self, commands: Commands) -> None:
        self._names, self._codes = commands
        self._redraw()

    def _spellings(self, code: int) -> tuple[str, ...]:
        name = self._names[code]
        if "+" in name:
            return name, "+".join(part[0] for part in name.split("+"))
        word = max(reversed(name.split("_")), key=len)
        return name, word, word[:3], word[:2]


class LineStrip(_Strip):
    """The last line that acted in each of the selected unit's decisions. A click leads to it."""

    def __init__(self, workspace: Workspace, look: Look) -> None:
        super().__init__(workspace.stage, look, 1)
        self._debugger = workspace.debugger
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._debugger.counted.connect(self._read)

    def words_at(self, unit: int, frame: int) -> str | None:
        line, replay = self.code_at(unit, frame), self._stage.replay
        if line is None or replay is None:
            return None
        text = replay.header.bots_in(frame)[replay.roster[unit].bot].text or ""
        return f"line {line}  " + "".join(text.split("\n")[line - 1 : line]).strip()[:200]

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._lanes() and (line := self.code_at(self._stage.selected, self._stage.playhead.frame)):
            self._debugger.reveal(line)

    def _read(self) -> None:
        replay, frames = self._stage.replay, self._stage.playhead.last + 1
        self._codes = [
            held(each.last_lines(frames), replay.game, NOBODY) for each in self._debugger.firings if replay
        ]
        self._redraw()
