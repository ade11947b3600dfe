"""What one face has of its own."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from PySide6.QtGui import QColor

from workbench.gui.games.tactics.portraits.sketch import Sketch


class Looks(NamedTuple):
    skin: QColor
    hair: QColor
    eyes: QColor
    cloth: QColor
    paint: QColor
    """For war paint, feathers and gems."""
    mood: int
    """From 0 to 3: stern, calm, pleased or fierce."""
    glance: float
    """How far to one side it looks."""


Part: TypeAlias = Callable[[Sketch, Looks], None]


def nothing(sketch: Sketch, looks: Looks) -> None:
    return
