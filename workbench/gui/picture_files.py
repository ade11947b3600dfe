"""Writing a drawing to a file."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QPoint, QRect, QSize
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgGenerator

from simcore.cells import one_line, printable
from simcore.errors import RingsideError
from simcore.files import replacing
from workbench.gui.drawing import painting

PNG_SCALE, CSS_PIXELS_PER_INCH = 2, 96
_FAMILY = re.compile(rb'( font-family="[^"]*)"')


def write_drawing(
    path: Path,
    size: QSize,
    draw: Callable[[QPainter], None],
    scale: float | None = None,
    title: str = "Ringside",
) -> None:
    """As PNG or SVG, by the file's ending, and that many times as large as it is drawn."""
    buffer = QBuffer()
    if path.suffix.lower() == ".svg":
        drawing = QSvgGenerator()
        drawing.setOutputDevice(buffer)
        drawing.setResolution(CSS_PIXELS_PER_INCH)
        drawing.setSize(size * (scale or 1))
        drawing.setViewBox(QRect(QPoint(), size))
        drawing.setTitle(printable(one_line(title)))
        drawing.setDescription("Drawn by Ringside")
        with painting(drawing) as painter:
            draw(painter)
        # A browser that lacks the font would fall back on a serif.
        data = _FAMILY.sub(rb'\1, sans-serif"', buffer.data().data())
    elif path.suffix.lower() == ".png":
        image = QImage(size * (scale or PNG_SCALE), QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(scale or PNG_SCALE)
        image.fill(0)
        with painting(image) as painter:
            draw(painter)
        QImageWriter(buffer, b"png").write(image)
        data = bytes(buffer.data().data())
    else:
        raise RingsideError(f"cannot write {path}: a picture's name must end in .png or .svg")
    with replacing(path) as file:
        file.write(data)
