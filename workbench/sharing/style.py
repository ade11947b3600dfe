"""What can be shared, and the choices about how it looks. It loads no Qt."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeAlias

from simcore.errors import RingsideError
from simcore.game import whole

PNG, SVG, GIF, HTML = ENDINGS = ".png", ".svg", ".gif", ".html"
USUAL_WIDTHS = {PNG: 1440, SVG: 720, GIF: 640, HTML: 960}
LEAST_WIDTH, MOST_WIDTH, MOST_GIF_WIDTH = 320, 4096, 1440
SLOWEST, FASTEST = 0.05, 100_000
EVERY_OVERLAY = "all"

Report: TypeAlias = Callable[[float], object]
"""It is told the share of the work that is done, and may raise to cancel."""


def unheard(done: float) -> None:
    pass


class Shade(StrEnum):
    DARK = "dark"
    LIGHT = "light"


@dataclass(frozen=True)
class Style:
    theme: Shade | None = None
    """Without one, a picture is dark and a report follows its reader's system."""
    width: int | None = None
    """In pixels; of a report, that of its pictures."""
    overlays: Mapping[str, bool] = field(default_factory=dict)
    """Those to switch, each by its name or a part of it. Later ones prevail."""
    speed: float = 1.0

    def __post_init__(self) -> None:
        if self.theme not in (None, *Shade):
            raise RingsideError(f"the theme is dark or light, not {self.theme}")
        if not SLOWEST <= self.speed <= FASTEST:
            raise RingsideError(f"the speed must be from {SLOWEST} to {FASTEST:,}, not {self.speed:g}")

    @property
    def is_dark(self) -> bool:
        return self.theme != Shade.LIGHT

    def width_for(self, ending: str) -> int:
        width = USUAL_WIDTHS[ending] if self.width is None else self.width
        most = MOST_GIF_WIDTH if ending == GIF else MOST_WIDTH
        return whole(f"the width of a {ending} file", width, LEAST_WIDTH, most)

    def switched(self, offered: Mapping[str, bool]) -> dict[str, bool]:
        overlays = dict(offered)
        for words, is_on in self.overlays.items():
            overlays |= dict.fromkeys(_called(words, list(offered)), is_on)
        return overlays


def _called(words: str, names: list[str]) -> list[str]:
    wanted = words.strip().lower().replace("-", " ").replace("_", " ")
    if wanted == EVERY_OVERLAY:
        return names
    exact = [name for name in names if name.lower() == wanted]
    found = exact or [name for name in names if wanted in name.lower()]
    if len(found) > 1:
        raise RingsideError(f'the overlay "{words}" could be {" or ".join(found)}')
    if not found:
        raise RingsideError(f'this match has no overlay "{words}"; it has {", ".join(names)}')
    return found
