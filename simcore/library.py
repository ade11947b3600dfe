"""Finding bots: by path, or by the name of a bundled one."""

import os
import re
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

from simcore import folders, registry
from simcore.errors import RingsideError, did_you_mean
from simcore.files import safe_stem
from simcore.game import Game
from simcore.lang.bot import Analysis, Bot, BotError, analyse, compile_bot, declared_game
from simcore.lang.source import ENDING, read_source
from simcore.vocabulary import MOST_ITERATIONS

BUILT_IN_ITERATIONS = 1000
_BUILT_IN = re.compile(r"mcts(?:-(?P<method>\w*))?(?::(?P<count>[^/\\]*))?", re.IGNORECASE)


@cache
def bundled_bots(game: Game) -> dict[str, Path]:
    """The files of a game's bundled bots, by name."""
    return {path.stem: path for path in bots_in(Path(str(files("command_sets") / game.name)))}


@cache
def sparring_partners(game: Game) -> dict[str, Path]:
    """The default field: the bundled bots but those that PLAN, which are a thousand times slower."""
    return {name: path for name, path in bundled_bots(game).items() if not load_bot(path).program.plans}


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
    if is_built_in(reference):
        raise RingsideError(f"{reference} is a built-in player, which has no file")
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


def is_built_in(reference: object) -> bool:
    """Whether it is `mcts`, `mcts:500`, `mcts-team` or a game's own player, and no file of that name."""
    if not isinstance(reference, str) or os.path.isfile(reference):  # noqa: PTH113
        return False
    if home_of(reference):  # The user's own bot of that name comes first.
        return all(path.stem.lower() != reference.lower() for path in bots_in(folders.bots()))
    return bool(_BUILT_IN.fullmatch(reference))


def home_of(reference: object) -> Game | None:
    """The game that has a built-in player of that name to itself."""
    return next((game for game in registry.games().values() if str(reference).lower() in game.players), None)


def plan_methods(game: Game) -> list[str]:
    return list(game.vocabulary.command_named["PLAN"].parameters[0].choices)


def built_in_text(reference: str, game: Game) -> str:
    """A built-in player is a program, so it goes wherever a bot can."""
    if reference.lower() in game.players:
        return f"game: {game.name}\nname: {reference.lower()}\n{game.players[reference.lower()]}"
    if home := home_of(reference):
        raise RingsideError(f"the built-in player {reference} plays {home.name}, not {game.name}")
    named = _BUILT_IN.fullmatch(reference)
    assert named
    if game.search is None:
        raise RingsideError(f"the {game.name} game has no planner")
    method, count = (
        (named["method"] or "").upper(),
        str(BUILT_IN_ITERATIONS) if named["count"] is None else named["count"],
    )
    methods = plan_methods(game)
    if named["method"] is not None and method not in methods:
        known = ", ".join(f"mcts-{each.lower()}" for each in methods)
        raise RingsideError(f"the {game.name} game has no planner {reference}; it has mcts, {known}")
    if not (count.isdecimal() and len(count) < 10 and 1 <= int(count) <= MOST_ITERATIONS):
        raise RingsideError(
            f"in {reference}, the iterations must be a whole number from 1 to {MOST_ITERATIONS:,}"
        )
    rules = game.search.player.format(plan=" ".join(filter(None, ("PLAN", method, str(int(count))))))
    about = "The planner. It sees the whole state."
    return f"game: {game.name}\nname: {reference.lower()}\nabout: {about}\n\n{rules}\n"


def load_bot(reference: str | os.PathLike[str], game: str | None = None) -> Bot:
    """The bot in a file, a bundled one by its name, or a built-in player. `game` is for want of a header."""
    if is_built_in(reference):
        played = registry.game_named(game) if game else home_of(reference) or registry.default_game()
        return compile_bot(built_in_text(str(reference), played), f"{safe_stem(str(reference))}{ENDING}")
    path = find_bot(reference, game)
    analysis = analyse_file(path, game)
    if analysis.bot is None:
        raise BotError(str(path), analysis)
    return analysis.bot
