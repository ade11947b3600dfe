"""What each game size asks of the forces and of the clock."""

from typing import NamedTuple


class Scale(NamedTuple):
    models: int
    least_bp: int
    most_bp: int
    trigger_turn: int
    last_turn: int


USUAL_SIZE = "SMALL"
SCALES = {
    "VERY_SMALL": Scale(3, 125, 250, 3, 6),
    "SMALL": Scale(6, 250, 500, 4, 8),
    "MEDIUM": Scale(9, 500, 750, 6, 10),
    "LARGE": Scale(12, 750, 1000, 8, 12),
    "VERY_LARGE": Scale(15, 1000, 1250, 10, 15),
}
