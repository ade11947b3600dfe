"""Who is winning: each robot's name, its health, and its shock."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from simcore.games.cage.state import CORNERS, FULL_INTEGRITY, FULL_PROCESSOR, KNOCKOUT_SHOCK, Part
from workbench.gui.arena.scene import Scene
from workbench.gui.drawing import CENTRE, LEFT, RIGHT, bar, faded, write
from workbench.gui.look import SMALL_SIZE, UNIT, text_font
from workbench.gui.state.stage import Frame

HEIGHT = 52.0
MIDDLE = 48
WIDEST = 300


def health(frame: Frame, corner: str) -> float:
    """What is left of whichever vital part is nearest to stopping the robot, from 1 down to 0."""
    left = {part: frame[f"{corner}.{part.name.lower()}"] / FULL_INTEGRITY[part] for part in Part}
    legs = (max(left[Part.L_LEG], 0) + max(left[Part.R_LEG], 0)) / 2
    return float(min(left[Part.HEAD], left[Part.TORSO], legs, frame[f"{corner}.processor"] / FULL_PROCESSOR))


def paint(painter: QPainter, scene: Scene) -> None:
    theme, moment, box = scene.theme, scene.moment, scene.box
    frame, previous = moment.now, moment.frame_at(max(moment.number - 1, 0))
    painter.fillRect(QRectF(box.left(), box.top(), box.width(), HEIGHT), faded(theme["stands"], 0.88))
    width, small = min((box.width() - MIDDLE) / 2 - UNIT - 4, WIDEST), text_font(SMALL_SIZE - 1)
    for unit, corner in enumerate(CORNERS):
        is_left = unit == 0
        left = box.center().x() + (-MIDDLE / 2 - width if is_left else MIDDLE / 2)
        names = QRectF(left, box.top() + 4, width, 18)
        outer, inner = (LEFT, RIGHT) if is_left else (RIGHT, LEFT)
        name_box = names.adjusted(0, 0, -48, 0) if is_left else names.adjusted(48, 0, 0, 0)
        write(
            painter,
            name_box,
            moment.replay.header.bots_in(moment.number)[unit].name,
            theme.side(unit),
            text_font(bold=True),
            outer,
        )
        leads = frame[f"{corner}.score"] > frame[f"{CORNERS[1 - unit]}.score"]
        points = f"{frame[f'{corner}.score']} pts"
        write(
            painter,
            names,
            points,
            theme["text" if leads else "muted"],
            text_font(SMALL_SIZE, bold=leads),
            inner,
        )
        track = QRectF(left, box.top() + 24, width, 9)
        bar(painter, track, 1, theme["hover"])
        bar(
            painter,
            track,
            health(previous, corner),
            faded(theme["flash"], 1 - moment.age),
            from_right=is_left,
        )
        bar(painter, track, health(frame, corner), theme.side(unit), from_right=is_left)
        track = QRectF(left, box.top() + 39, width, 4)
        bar(painter, track, 1, theme["hover"])
        bar(painter, track, frame[f"{corner}.shock"] / KNOCKOUT_SHOCK, theme["warning"], from_right=is_left)
    for top, word in ((22, "health"), (34, "shock")):
        write(
            painter,
            QRectF(box.center().x() - MIDDLE / 2, box.top() + top, MIDDLE, 13),
            word,
            theme["muted"],
            small,
            CENTRE,
        )
