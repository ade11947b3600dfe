"""What both reports have: the template engine, pictures inside the page, and the bots' text."""

import base64
import io
from collections.abc import Iterator, Mapping
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from simcore.cells import printable
from simcore.files import replacing
from simcore.game import Game, Setup
from simcore.lang.source import LINE_END
from simcore.replay.table import Replay
from simcore.variations import facts_of
from simcore.version import __version__
from workbench.gui.editor.highlighter import LONGEST_COLOURED, colours_of
from workbench.gui.look import Theme
from workbench.sharing.studio import Studio
from workbench.sharing.style import HTML, Shade, Style

LAYOUT_WIDTH, QUALITY = 520, 82
"""A picture is laid out about as wide as it is shown, so that its text can be read."""
SIDE_COLOURS = 8
_COLOURS = (
    *("window", "panel", "raised", "border", "text", "muted", "faint", "accent", "warning", "stands"),
    *("ahead", "behind", "keyword", "command", "sensor", "number", "comment"),
)


class Picture(NamedTuple):
    sources: dict[str, str]
    """By theme."""
    width: int
    height: int


class Line(NamedTuple):
    pieces: list[tuple[str, str]]
    """Each one's text, and the name of its colour if it has one."""
    fired: int


class Photographer:
    """It takes each picture in every theme that the page can have."""

    def __init__(self, replay: Replay, style: Style) -> None:
        self._studios = {
            str(theme): Studio(replay, replace(style, theme=theme), style.width_for(HTML), LAYOUT_WIDTH)
            for theme in _themes(style)
        }

    def picture(self, position: float) -> Picture:
        sources = {}
        for theme, studio in self._studios.items():
            image, file = studio.photograph(position), io.BytesIO()
            image.save(file, "webp", quality=QUALITY, method=2)
            sources[theme] = f"data:image/webp;base64,{base64.b64encode(file.getvalue()).decode()}"
        return Picture(sources, *image.size)


def listing(text: str, game: Game, fired: Mapping[int, int]) -> list[Line]:
    lines = LINE_END.split(text.rstrip())
    return [Line(list(_pieces(line, game)), fired.get(number, 0)) for number, line in enumerate(lines, 1)]


def terms_of(setup: Setup) -> list[str]:
    """What was played, in a few words each."""
    facts = {key: value for key, value in facts_of(setup).items() if value is not False}
    return [
        f"{setup.rules} rules",
        *(key if value is True else f"{key} {value}" for key, value in facts.items()),
    ]


def write_page(path: Path, template: str, style: Style, **values: Any) -> None:
    """Every value is escaped: no template, and no caller, marks any text as safe."""
    engine = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: (files("resources") / "reports" / name).read_text("utf-8")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    engine.filters["grouped"] = "{:,}".format
    engine.globals["side_colours"] = SIDE_COLOURS
    palettes = {str(theme): _palette(Theme(dark=theme == Shade.DARK)) for theme in _themes(style)}
    text = engine.get_template(template).render(values, palettes=palettes, version=__version__)
    with replacing(path) as file:
        file.write(text.encode())


def _themes(style: Style) -> list[Shade]:
    """The first is for a reader who has no preference, and for paper."""
    return [Shade(style.theme)] if style.theme else [Shade.LIGHT, Shade.DARK]


def _palette(theme: Theme) -> dict[str, str]:
    sides = {f"side{side}": theme.side(side).name() for side in range(SIDE_COLOURS)}
    return {name: theme[name].name() for name in _COLOURS} | sides


def _pieces(line: str, game: Game) -> Iterator[tuple[str, str]]:
    done = 0
    for start, end, colour in colours_of(line[:LONGEST_COLOURED], game):
        yield line[done:start], ""
        yield line[start:end], colour
        done = end
    yield line[done:], ""
