"""Comparing the pictures that the window exports."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage


def svg_against_png(user, folder):
    """The share of the frame on show in which they differ."""
    pictures = []
    for name in ("frame.png", "frame.svg"):
        with user.answering(folder / name):
            user.menu("export_picture")
        image = QImage(str(folder / name)).convertToFormat(QImage.Format.Format_RGB32)
        small = image.scaled(120, 120, mode=Qt.TransformationMode.SmoothTransformation)
        pictures.append(np.array(small.constBits(), int).reshape(120, -1)[12:])  # Below the text.
    return (abs(pictures[0] - pictures[1]) > 12).mean()
