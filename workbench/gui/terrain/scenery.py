"""The table, its pieces and its overlays. The painter works in MU."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QIcon, QPainter, QPen, QPixmap, QPolygonF

from simcore.terrain import Battlefield, Piece, art
from simcore.terrain.battlefield import MOST_PIECES
from simcore.terrain.kernels.records import CELL
from simcore.terrain.kinds import AREA, Kind
from workbench.gui.actions.terrain import OVERLAY_ACTIONS
from workbench.gui.drawing import faded, painting, saved, stamp, write_outlined
from workbench.gui.look import SMALL_SIZE, Theme, text_font

MESH, GRID, ZONES = OVERLAY_ACTIONS.values()
SIDES = ("Alpha", "Bravo")
MAJOR_LINES = 12
"""Every six MU."""
FINEST_EDGE = 0.55
"""In pixels. An outline that is thinner costs much, and shows little."""
ICON_PIXELS, CAPTION_SIZE = 96, QSize(60, 20)
Drawable = tuple[QPolygonF, QBrush, QPen]
_NO_PEN = QPen(Qt.PenStyle.NoPen)


def bounds_of(field: Battlefield) -> QRectF:
    return QRectF(0, 0, field.width, field.height).adjusted(-art.FRAME, -art.FRAME, art.FRAME, art.FRAME)


def outline_of(piece: Piece) -> QPolygonF:
    return QPolygonF([QPointF(*vertex) for vertex in piece.vertices])


def hairline(colour: QColor, width: float = 1.0, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    """Its width is in pixels, at any zoom. A long line with round ends would be several times slower."""
    pen = QPen(colour, width, style, Qt.PenCapStyle.SquareCap, Qt.PenJoinStyle.RoundJoin)
    pen.setCosmetic(True)
    return pen


def paint_table(
    painter: QPainter,
    field: Battlefield,
    theme: Theme,
    overlays: Collection[str],
    lifted: Piece | None = None,
    light: QColor | None = None,
) -> None:
    with saved(painter):
        painter.setClipRect(QRectF(0, 0, field.width, field.height), Qt.ClipOperation.IntersectClip)
        _paint(painter, _mat(field.width, field.height))
        for piece in art.drawing_order(field.pieces):
            if piece is not lifted:
                paint_piece(painter, piece)
        if light:
            painter.fillRect(QRectF(0, 0, field.width, field.height), light)
        if GRID in overlays:
            _paint_grid(painter, field, theme)
        if MESH in overlays:
            _paint_mesh(painter, field, theme)
        if ZONES in overlays:
            _paint_zones(painter, field, theme)
    _paint(painter, _drawables(art.rim(field.width, field.height)))


def paint_piece(painter: QPainter, piece: Piece) -> None:
    _paint(painter, _drawables_of(piece))


@lru_cache(32)
def icon_of(kind: Kind) -> QIcon:
    pixmap, piece = (
        QPixmap(QSize(ICON_PIXELS, ICON_PIXELS)),
        Piece.of(kind, (0, 0), 45 * (kind.layer is not AREA)),
    )
    pixmap.fill(Qt.GlobalColor.transparent)
    with painting(pixmap) as painter:
        painter.setPen(_NO_PEN)
        painter.setBrush(QColor(*art.GRASS))
        painter.drawRoundedRect(pixmap.rect(), ICON_PIXELS / 7, ICON_PIXELS / 7)
        box = outline_of(piece).boundingRect()
        scale = 0.8 * ICON_PIXELS / max(box.width(), box.height(), 1.4)
        painter.translate(ICON_PIXELS / 2, ICON_PIXELS / 2)
        painter.scale(scale, scale)
        paint_piece(painter, piece)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)  # Or the style would tint it.
    return icon


def _paint(painter: QPainter, drawables: Iterable[Drawable]) -> None:
    finest = FINEST_EDGE / (painter.transform().m11() * painter.device().devicePixelRatioF())
    for polygon, brush, pen in drawables:
        painter.setBrush(brush)
        painter.setPen(pen if pen.widthF() >= finest else _NO_PEN)
        painter.drawPolygon(polygon)


@lru_cache(8)
def _mat(width: float, height: float) -> Sequence[Drawable]:
    return _drawables(art.mat(width, height))


@lru_cache(2 * MOST_PIECES)
def _drawables_of(piece: Piece) -> Sequence[Drawable]:
    return _drawables(art.shapes_of(piece))


def _drawables(shapes: Iterable[art.Shape]) -> Sequence[Drawable]:
    return [
        (QPolygonF([QPointF(each.real, each.imag) for each in outline]), *_tools(fill, edge, width))
        for outline, fill, edge, width in shapes
    ]


@lru_cache(1024)
def _tools(fill: art.Colour | None, edge: art.Colour | None, width: float) -> tuple[QBrush, QPen]:
    pen = QPen(QColor(*edge), width, j=Qt.PenJoinStyle.BevelJoin) if edge else _NO_PEN
    return QBrush(QColor(*fill)) if fill else QBrush(), pen


def _paint_grid(painter: QPainter, field: Battlefield, theme: Theme) -> None:
    columns, rows = np.arange(0, field.width, CELL), np.arange(0, field.height, CELL)
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for every, opacity in ((1, 0.13), (2, 0.1), (MAJOR_LINES, 0.35)):
            painter.setPen(hairline(faded(theme["ink"], opacity)))
            painter.drawLines([QLineF(x, 0, x, field.height) for x in columns[::every]])
            painter.drawLines([QLineF(0, y, field.width, y) for y in rows[::every]])


def _paint_mesh(painter: QPainter, field: Battlefield, theme: Theme) -> None:
    triangles = np.array(field.mesh.triangles)
    edges = np.unique(np.sort(triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)), axis=0)
    ends = np.array(field.mesh.vertices)[edges.ravel()]
    painter.strokePath(
        pg.arrayToQPath(ends[:, 0], ends[:, 1], "pairs"), hairline(faded(theme["chalk"], 0.55))
    )


def _paint_zones(painter: QPainter, field: Battlefield, theme: Theme) -> None:
    for side, (left, top, right, bottom) in enumerate(field.zones):
        box = QRectF(left, top, right - left, bottom - top)
        painter.setBrush(faded(theme.side(side), 0.3))
        painter.setPen(hairline(theme.side(side), 2, Qt.PenStyle.DashLine))
        painter.drawRect(box)
        caption(painter, box.center(), SIDES[side], theme)


def caption(painter: QPainter, at: QPointF, text: str, theme: Theme, rise: float = 0) -> None:
    """That many pixels above the place, and the same size at any zoom."""
    place = painter.transform().map(at) - QPointF(0, rise)
    with saved(painter):
        painter.resetTransform()
        stamp(painter, QPointF(place.toPoint()), CAPTION_SIZE, _write_caption, text, theme)


def _write_caption(painter: QPainter, text: str, theme: Theme) -> None:
    write_outlined(
        painter, QPointF(), text, theme["chalk"], theme["ink"], text_font(SMALL_SIZE + 1, bold=True)
    )
