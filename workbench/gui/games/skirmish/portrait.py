"""A unit in the inspector: its slots with their cooldowns, and its effects with their time left."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from workbench.gui.drawing import CENTRE, LEFT, faded, slab, width_of, write
from workbench.gui.games.skirmish.auras import paint_auras
from workbench.gui.games.skirmish.bodies import paint_body, paint_remains
from workbench.gui.games.skirmish.figures import Figure, Lasting, Slot
from workbench.gui.games.skirmish.glyphs import paint_glyph
from workbench.gui.look import SMALL_SIZE, Theme, text_font

GAP = 3
CHIP_HEIGHT, LINE_HEIGHT = 16, 10
LARGEST_SLOT, LEAST_SLOT = 30, 22
NAMED_SLOT = 52, 24
"""The least width and height of a slot that has room for its name."""
COLUMNS = 4
BODY_RADII = 4.4
"""The room that a body takes with its auras."""
LARGEST_BODY = 16


def paint(painter: QPainter, box: QRectF, figure: Figure, theme: Theme, clock: float) -> None:
    slots = figure.slots()
    if not slots:
        figure.at, figure.radius = box.center(), min(box.height() / BODY_RADII, LARGEST_BODY)
        if figure.alive:
            paint_auras(painter, figure, theme, clock)
            paint_body(painter, figure, theme)
        else:
            paint_remains(painter, figure, theme)
    room = box.adjusted(0, 0, 0, -CHIP_HEIGHT - GAP)
    fits_one_row = (
        room.width() / max(len(slots), 1) >= LEAST_SLOT + GAP and room.height() < 2 * LEAST_SLOT + GAP
    )
    columns = max(len(slots), 1) if fits_one_row else COLUMNS
    rows = max(math.ceil(len(slots) / columns), 1)
    width, height = (
        (room.width() + GAP) / columns - GAP,
        min((room.height() + GAP) / rows - GAP, LARGEST_SLOT + GAP),
    )
    for place, slot in enumerate(slots):
        row, column = divmod(place, columns)
        cell = QRectF(room.left() + column * (width + GAP), room.top() + row * (height + GAP), width, height)
        _paint_slot(painter, cell, slot, theme, alive=figure.alive)
    top = room.top() + rows * (height + GAP) if slots else room.bottom() + GAP
    _paint_effects(painter, QRectF(box.left(), top, box.width(), CHIP_HEIGHT), box.bottom(), figure, theme)


def _paint_slot(painter: QPainter, cell: QRectF, slot: Slot, theme: Theme, *, alive: bool) -> None:
    """Lit when it is ready. It fills as it cools, and is edged in mana's colour while it costs too much."""
    colour, cooling = theme[slot.look.colour], alive and slot.seconds > 0
    ready = alive and slot.affordable and not cooling
    edge = theme["mana"] if alive and not slot.affordable else None
    slab(painter, cell, faded(colour, 0.16) if ready else theme["panel"], 4, edge)
    if cooling:
        slab(painter, cell.adjusted(0, cell.height() * slot.share, 0, 0), faded(theme["fence"], 0.22), 4)
    face = cell
    if cell.width() >= NAMED_SLOT[0] and cell.height() >= NAMED_SLOT[1]:
        face = cell.adjusted(0, 1, 0, -LINE_HEIGHT)
        name = QRectF(cell.left(), face.bottom() - 1, cell.width(), LINE_HEIGHT)
        write(
            painter, name, slot.name, theme["muted" if ready else "faint"], text_font(SMALL_SIZE - 2), CENTRE
        )
    reach = min(face.width(), face.height()) * (0.33 if face is cell else 0.42)
    if cooling:
        _paint_cooling(painter, face, reach, slot, theme)
    else:
        paint_glyph(
            painter, slot.look.glyph, face.center(), reach, colour if ready else faded(theme["faint"], 0.7)
        )


def _paint_cooling(painter: QPainter, face: QRectF, reach: float, slot: Slot, theme: Theme) -> None:
    """Its seconds go beside its sign, or else under it, or else over it."""
    text, font = _seconds(slot.seconds), text_font(SMALL_SIZE - 1, bold=True)
    at, opacity, width = face.center(), 0.55, width_of(text, font)
    if face.width() >= 2 * reach + width + 4 * GAP:
        at, face = at - QPointF((width + GAP) / 2, 0), face.adjusted(2 * reach + GAP, 0, 0, 0)
    elif face.height() >= LEAST_SLOT:
        reach = (face.height() - LINE_HEIGHT) / 2 - GAP
        at, face = (
            at - QPointF(0, LINE_HEIGHT / 2 - 1),
            face.adjusted(0, face.height() - LINE_HEIGHT - 2, 0, 0),
        )
    else:
        opacity /= 2
    paint_glyph(painter, slot.look.glyph, at, reach, faded(theme[slot.look.colour], opacity))
    write(painter, face, text, theme["text"], font, CENTRE)


def _paint_effects(painter: QPainter, line: QRectF, bottom: float, figure: Figure, theme: Theme) -> None:
    effects, font = figure.lasting, text_font(SMALL_SIZE - 1)
    if not effects:
        if figure.slots() or not figure.alive:
            write(painter, line, "no effects" if figure.alive else "dead", theme["faint"], font, CENTRE)
        return
    rows = min(max(int((bottom - line.top() + GAP) // (CHIP_HEIGHT + GAP)), 1), len(effects))
    columns = math.ceil(len(effects) / rows)
    width = (line.width() + GAP) / columns - GAP
    for place, lasting in enumerate(effects):
        row, column = divmod(place, columns)
        chip = QRectF(
            line.left() + column * (width + GAP), line.top() + row * (CHIP_HEIGHT + GAP), width, CHIP_HEIGHT
        )
        _paint_chip(painter, chip, lasting, theme)


def _paint_chip(painter: QPainter, chip: QRectF, lasting: Lasting, theme: Theme) -> None:
    """It empties as the effect runs out, and says as much as it has room for."""
    colour, font, left = theme[lasting.look.colour], text_font(SMALL_SIZE - 1), _seconds(lasting.seconds)
    slab(painter, chip, theme["panel"], 4)
    slab(painter, chip.adjusted(0, 0, -chip.width() * (1 - lasting.share), 0), faded(colour, 0.25), 4)
    paint_glyph(
        painter, lasting.look.glyph, QPointF(chip.left() + CHIP_HEIGHT / 2, chip.center().y()), 5, colour
    )
    room = chip.adjusted(CHIP_HEIGHT, 0, 0, 0)
    spellings = (f"{lasting.name}  {left} s", f"{left} s", left, str(math.ceil(lasting.seconds)))
    text = next((each for each in spellings if width_of(each, font) < room.width() - 1), "")
    write(painter, room, text, theme["text"], font, LEFT)


def _seconds(seconds: float) -> str:
    return f"{math.ceil(seconds * 10) / 10:.1f}" if seconds < 9.9 else str(math.ceil(seconds))
