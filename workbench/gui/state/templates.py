"""The texts that a new bot can start from: `GAME.cfos`, and any `GAME-SOMETHING.cfos`."""

from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from simcore import library
from simcore.game import Game
from simcore.lang.source import read_source
from simcore.lang.tokens import HEADER


class Template(NamedTuple):
    title: str
    about: str
    text: str


def for_game(game: Game) -> list[Template]:
    """The starter first."""
    paths = library.bots_in(Path(str(files("resources") / "templates")))
    own = sorted((path for path in paths if path.stem.partition("-")[0] == game.name), key=lambda p: p.stem)
    return list(map(_read, own))


def _read(path: Path) -> Template:
    text = read_source(path).text
    headers = {found["key"]: found["value"].strip() for found in map(HEADER.match, text.split("\n")) if found}
    title = path.stem.partition("-")[2].replace("_", " ").capitalize()
    return Template(
        title or "Plain rules", headers.get("about", "The shortest start: a few rules and a plan."), text
    )
