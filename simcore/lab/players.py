"""The ways in which a caller may name the bots of a match."""

import os
from collections.abc import Iterable, Sequence
from typing import TypeAlias, TypeVar

from simcore import registry
from simcore.errors import RingsideError
from simcore.lang.bot import Bot
from simcore.lang.driven import DrivenBot, Driver
from simcore.library import home_of, is_built_in, load_bot

Player: TypeAlias = Bot | str | os.PathLike[str]
"""A bot, or what `load_bot` takes."""
Listed = TypeVar("Listed")


def as_bot(player: Player, game: str | None = None) -> Bot:
    if callable(player):
        raise RingsideError(
            "a Python function can drive a side in play, Match and branch, but not in a batch"
        )
    if not isinstance(player, Bot | str | os.PathLike):
        raise RingsideError(f"a bot must be a path, a bundled name or a Bot, not {player!r}")
    wanted = None if game is None else registry.game_named(str(game))
    bot = player if isinstance(player, Bot) else load_bot(player, game)
    if wanted not in (None, bot.game):
        raise RingsideError(f"{bot.file} plays {bot.game.name}, not {game}")
    return bot


def as_bots(players: Iterable[Player], game: str | None = None) -> list[Bot]:
    listed = list(_listed(players))
    game = game or game_among(listed)
    return [as_bot(player, game) for player in listed]


def game_among(players: Iterable[object]) -> str | None:
    """A built-in player takes the game of the first bot beside it, or else of a player that has its own."""
    listed = [each for each in players if isinstance(each, Bot | str | os.PathLike)]
    others = [each for each in listed if not is_built_in(each)]
    if not others:
        return next((home.name for home in map(home_of, listed) if home), None)
    return as_bot(others[0]).game.name if len(others) < len(listed) else None


def as_bots_or_drivers(players: Iterable[Player | Driver], game: str | None = None) -> list[Bot]:
    """For a single match, which can pause and ask a function. A function plays the game of the bots."""
    listed = list(_listed(players))
    game = game or game_among(listed)
    seats = [each if callable(each) else as_bot(each, game) for each in listed]
    named = registry.default_game() if game is None else registry.game_named(str(game))
    played = next((each.game for each in seats if isinstance(each, Bot)), named)
    return [
        each
        if isinstance(each, Bot)
        else DrivenBot.of(played, getattr(each, "__name__", type(each).__name__), each)
        for each in seats
    ]


def labels_of(bots: Sequence[Bot]) -> list[str]:
    """Their names. Namesakes go by their files if those differ, and else get their numbers too."""
    own = [
        bot.file if any(each.name == bot.name and each.file != bot.file for each in bots) else bot.name
        for bot in bots
    ]
    return [each if own.count(each) == 1 else f"{each} ({number})" for number, each in enumerate(own, 1)]


def _listed(players: Iterable[Listed]) -> Iterable[Listed]:
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise RingsideError("give the bots as a list, such as [red, blue]")
    return players
