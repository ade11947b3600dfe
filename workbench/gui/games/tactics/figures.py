"""The models on the table, with their call signs. In pixels."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize
from PySide6.QtGui import QPainter

from workbench.gui.arena.scene import Scene
from workbench.gui.drawing import CENTRE, disc, faded, mixed, slab, stamp, stroke, width_of, write
from workbench.gui.games.tactics.battle import Battle, Model, Tokens, actor_in, phase
from workbench.gui.games.tactics.effects import Blow, blows_in
from workbench.gui.games.tactics.tokens import paint_cross, paint_token
from workbench.gui.look import SMALL_SIZE, Theme, text_font
from workbench.gui.state.playhead import ARRIVES

LEAST_RADIUS, LEGIBLE_RADIUS, MOST_SWELLING = 5.0, 13.0, 1.4
"""A base that would be too small for a face is drawn larger than it is."""
TAG_HEIGHT, LEAST_TAGGED = 12, 6.5
LUNGE = 0.38
"""Of the way to the other's base."""


class Figure(NamedTuple):
    unit: int
    model: Model
    tokens: Tokens
    at: QPointF
    radius: float

    @property
    def box(self) -> QRectF:
        return QRectF(self.at.x() - self.radius, self.at.y() - self.radius, 2 * self.radius, 2 * self.radius)


def figures_in(scene: Scene, battle: Battle) -> list[Figure]:
    moment, figures = scene.moment, []
    now = moment.now
    for unit, model in enumerate(battle.models):
        true = model.radius * scene.scale
        radius = max(true, min(true * MOST_SWELLING, LEGIBLE_RADIUS), LEAST_RADIUS)
        at = scene.to_pixels.map(battle.place(moment, unit))
        figures.append(Figure(unit, model, battle.tokens(now, unit), at, radius))
    for blow in blows_in(moment.after) if moment.blend < 1 else ():
        if not blow.is_shot:
            figures[blow.unit] = _lunging(figures, blow, moment.blend)
    return figures


def _lunging(figures: Sequence[Figure], blow: Blow, blend: float) -> Figure:
    own, other = figures[blow.unit], figures[blow.other]
    out = phase(blend, ARRIVES - 0.15, ARRIVES) ** 2 - phase(blend, ARRIVES, ARRIVES + 0.2)
    return own._replace(at=QLineF(own.at, other.at).pointAt(out * LUNGE))


def paint_figures(painter: QPainter, scene: Scene, figures: Sequence[Figure]) -> None:
    """The fallen lie beneath the rest, and the actor is on top."""
    theme, actor = scene.theme, actor_in(scene.moment.after)
    shown = (each for each in figures if scene.box.intersects(each.box))
    for figure in sorted(shown, key=lambda each: (each.tokens.in_play, each.unit == actor)):
        unit, model, tokens, at, radius = figure
        if tokens.status == "eliminated":
            paint_cross(painter, at, radius * 0.4, faded(theme["ink"], 0.55), 4)
            paint_cross(painter, at, radius * 0.4, theme.side(model.side), 2)
        else:
            if unit == actor:
                disc(painter, at, radius + 6, faded(theme["chalk"], 0.25))
                disc(painter, at, radius + 2.5, theme["chalk"])
            paint_token(painter, at, radius if tokens.in_play else radius * 0.85, model, tokens, theme)
        if unit == scene.selected:
            _paint_brackets(painter, figure, theme)


def _paint_brackets(painter: QPainter, figure: Figure, theme: Theme) -> None:
    reach = figure.radius + 4
    arm = reach * 0.4
    for pen in (stroke(faded(theme["ink"], 0.6), 3.2), stroke(theme["chalk"], 1.4)):
        painter.setPen(pen)
        for x, y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            corner = figure.at + QPointF(x, y) * reach
            painter.drawPolyline([corner - QPointF(x * arm, 0), corner, corner - QPointF(0, y * arm)])


def paint_call_signs(painter: QPainter, scene: Scene, figures: Sequence[Figure], taken: list[QRectF]) -> None:
    """Each where it covers nothing, if it can. On a small picture, only of those who matter just now."""
    frame, font = scene.moment.after, text_font(SMALL_SIZE - 2, bold=True)
    chief = (actor_in(frame), frame["target"], scene.selected)
    present = [
        each for each in figures if each.tokens.status != "eliminated" and scene.box.intersects(each.box)
    ]
    taken = [*taken, *(each.box.adjusted(1, 1, -1, -1) for each in present)]
    for figure in sorted(present, key=lambda each: each.unit not in chief):
        if figure.unit not in chief and (figure.radius < LEAST_TAGGED or not figure.tokens.in_play):
            continue
        size = QSize(2 * math.ceil(width_of(figure.model.name, font) / 2) + 6, TAG_HEIGHT)
        down, across = figure.radius + TAG_HEIGHT / 2 + 2, figure.radius + size.width() / 2 + 3
        box = QRectF(QPointF(), size)
        for x, y in ((0, down), (0, -down), (across, 0), (-across, 0)):
            box.moveCenter(QPointF((figure.at + QPointF(x, y)).toPoint()))
            if not any(map(box.intersects, taken)):
                taken.append(box)
                stamp(
                    painter,
                    box.center(),
                    size,
                    _draw_tag,
                    figure.model.name,
                    figure.model.side,
                    size.width(),
                    scene.theme,
                )
                break


def _draw_tag(painter: QPainter, name: str, side: int, width: int, theme: Theme) -> None:
    box = QRectF(-width / 2, -TAG_HEIGHT / 2, width, TAG_HEIGHT)
    slab(painter, box, faded(theme["ink"], 0.72), 4)
    write(
        painter,
        box,
        name,
        mixed(theme.side(side), theme["chalk"], 0.55),
        text_font(SMALL_SIZE - 2, bold=True),
        CENTRE,
    )
