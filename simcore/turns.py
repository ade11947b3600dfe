"""What a game declares if its units act one at a time, so that its frames are not its turns."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class TurnTaking:
    actor: str
    """The column with the unit that acts in a frame."""
    strides: tuple[str, ...]
    """Columns that count longer steps than a frame, the shortest first. Playback can step by two."""
    pace: Mapping[str, float]
    """How many times `frame_seconds` a frame is shown, by the groups of its events. The longest counts."""
    idle_pace: float = 0.1
    """The same for a frame with none of those."""
