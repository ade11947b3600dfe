"""Finding bots: by path, or by the name of a bundled one."""

import os
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

from simcore import folders, registry
from simcore.errors import RingsideError, did_you_mean
from simcore.files import safe_stem
from simcore.game import Game
from simcore.lang.bot import Analysis, Bot, BotError, analyse, declared_game
from simcore.lang.source import ENDING, read_source


@cache
def bundled_bots(game: Game) -> dict[str, Path]:
    """The files of a game's bundled bots, by name."""
    return {path.stem: path for path in bots_in(Path(str(files("command_sets") / game.name)))}


def bots_in(folder: Path) -> list[Path]:
    """No bots, for a folder that is missing or cannot be read."""
    try:
        return sorted(path for path in folder.iterdir() if path.suffix.lower() == ENDING and path.is_file())
    except OSError:
        return []


def find_bot(reference: str | os.PathLike[str], game: str | None = None) -> Path:
    """A file that exists; else a bundled bot of that name; else one in the user's bots folder."""
    if not isinstance(reference, str | os.PathLike):
        raise RingsideError(f"a bot to load must be a path or a bundled name, not {reference!r}")
    path = Path(reference)
    is_bare_name = str(reference) == path.name and not path.suffix
    if os.path.isfile(path) or not is_bare_name:  # noqa: PTH113 (unlike Path.is_file, it never raises)
        return path
    games = [registry.game_named(game)] if game else registry.games().values()
    known = {own.stem.lower(): own for own in bots_in(folders.bots())}
    for each in reversed(list(games)):
        known |= bundled_bots(each)
    # Text with no letter or digit gets a stock stem, which must not find a bot of that name.
    stem = safe_stem(path.name) if any(map(str.isalnum, path.name)) else ""
    if found := known.get(path.name.lower()) or known.get(stem):
        return found
    listing = f"; the bots known by name are {', '.join(sorted(known))}" if known else ""
    advice = did_you_mean(path.name, known) or listing
    raise RingsideError(f"no file or bundled bot is called {reference}{advice}")


def game_of(path: Path) -> Game | None:
    """None for a file that cannot be read. It is read again only when it has changed."""
    try:
        return _game_in(path, path.stat().st_mtime_ns)
    except (OSError, RingsideError):
        return None


@lru_cache(maxsize=4096)
def _game_in(path: Path, modified: int) -> Game:
    return declared_game(read_source(path).text) or registry.default_game()


def analyse_file(path: Path, game: str | None = None) -> Analysis:
    return analyse(read_source(path).text, path.name, game, path.absolute().parent)


def load_bot(reference: str | os.PathLike[str], game: str | None = None) -> Bot:
    """The bot in a file, or a bundled one by its name. `game` is for want of a header."""
    path = find_bot(reference, game)
    analysis = analyse_file(path, game)
    if analysis.bot is None:
        raise BotError(str(path), analysis)
    return analysis.bot
