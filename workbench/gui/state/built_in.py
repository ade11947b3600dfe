"""The built-in players. They have no files, so each is listed under a path that is never on disk."""

from functools import cache
from pathlib import Path

from simcore import library, registry
from simcore.files import safe_stem
from simcore.game import Game
from simcore.lang.source import ENDING, Source, read_source

_FOLDER = Path("<built in>")
_QUICK = "mcts:100"
_USUAL_METHODS = ("SOLO", "TEAM")
"""Plain `mcts` takes whichever of these fits the match."""


def built_in_path(reference: str, game: Game) -> Path:
    library.built_in_text(reference, game)  # It says what is wrong with one.
    return _FOLDER / game.name / reference.lower()


def is_built_in(path: Path) -> bool:
    return path.parent.parent == _FOLDER


@cache
def built_in_players(game: Game) -> tuple[Path, ...]:
    """Those that the window lists. For other iterations, the user edits the number."""
    own = tuple(built_in_path(name, game) for name in game.players)
    if game.search is None:
        return own
    methods = (f"mcts-{each.lower()}" for each in library.plan_methods(game) if each not in _USUAL_METHODS)
    return own + tuple(built_in_path(reference, game) for reference in (_QUICK, "mcts", *methods))


def file_name(path: Path) -> str:
    return f"{safe_stem(path.name)}{ENDING}" if is_built_in(path) else path.name


def game_at(path: Path) -> Game | None:
    return registry.games().get(path.parent.name) if is_built_in(path) else library.game_of(path)


def source_at(path: Path) -> Source:
    if is_built_in(path):
        return Source(library.built_in_text(path.name, registry.game_named(path.parent.name)))
    return read_source(path)
