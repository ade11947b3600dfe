"""Writing a drawing to a file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QPoint, QRect, QSize
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgGenerator

from simcore.errors import RingsideError
from simcore.files import replacing
from workbench.gui.drawing import painting

PNG_SCALE = 2


def write_drawing(path: Path, size: QSize, draw: Callable[[QPainter], None]) -> None:
    """As PNG or SVG, by the file's ending."""
    buffer = QBuffer()
    if path.suffix.lower() == ".svg":
        drawing = QSvgGenerator()
        drawing.setOutputDevice(buffer)
        drawing.setSize(size)
        drawing.setViewBox(QRect(QPoint(), size))
        drawing.setTitle("Ringside")
        with painting(drawing) as painter:
            draw(painter)
    elif path.suffix.lower() == ".png":
        image = QImage(size * PNG_SCALE, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(PNG_SCALE)
        image.fill(0)
        with painting(image) as painter:
            draw(painter)
        QImageWriter(buffer, b"png").write(image)
    else:
        raise RingsideError(f"cannot write {path}: a picture's name must end in .png or .svg")
    with replacing(path) as file:
        file.write(buffer.data().data())
