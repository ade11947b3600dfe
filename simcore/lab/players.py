"""The ways in which a caller may name the bots of a match."""

import os
from collections.abc import Iterable
from typing import TypeAlias

from simcore import registry
from simcore.errors import RingsideError
from simcore.lang.bot import Bot
from simcore.library import load_bot

Player: TypeAlias = Bot | str | os.PathLike[str]
"""A bot, or what `load_bot` takes."""


def as_bot(player: Player, game: str | None = None) -> Bot:
    if not isinstance(player, Bot | str | os.PathLike):
        raise RingsideError(f"a bot must be a path, a bundled name or a Bot, not {player!r}")
    wanted = None if game is None else registry.game_named(str(game))
    bot = player if isinstance(player, Bot) else load_bot(player, game)
    if wanted not in (None, bot.game):
        raise RingsideError(f"{bot.file} plays {bot.game.name}, not {game}")
    return bot


def as_bots(players: Iterable[Player], game: str | None = None) -> list[Bot]:
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise RingsideError("give the bots as a list, such as [red, blue]")
    return [as_bot(player, game) for player in players]
