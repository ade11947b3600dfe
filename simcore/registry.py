"""The one way from generic code to a game."""

import importlib
import pkgutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache

from simcore.errors import RingsideError
from simcore.game import Game

_PACKAGE = "simcore.games"


@cache
def _games() -> dict[str, Game]:
    packages = pkgutil.iter_modules(importlib.import_module(_PACKAGE).__path__)
    found: list[Game] = [importlib.import_module(f"{_PACKAGE}.{package.name}").GAME for package in packages]
    return {game.name: game for game in sorted(found, key=lambda game: not game.default)}


def games() -> Mapping[str, Game]:
    """Every game by name, the default one first."""
    return _games()


def default_game() -> Game:
    return next(iter(_games().values()))


def game_named(name: str) -> Game:
    try:
        return _games()[name.lower()]
    except KeyError:
        raise RingsideError(
            f"unknown game {name}; this version of Ringside has {', '.join(_games())}"
        ) from None


@contextmanager
def registered(game: Game) -> Iterator[Game]:
    """Make a game from outside `simcore.games` playable for a while."""
    _games()[game.name] = game
    try:
        yield game
    finally:
        del _games()[game.name]
