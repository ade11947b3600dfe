"""Ringside's core: bots, matches and replays, with no window.

import simcore

result = simcore.play(["mine.cfos", "headhunter"], seed=42)
result.replay.channel("red.heat")
"""

import importlib
from typing import TYPE_CHECKING, Any

from simcore.errors import RingsideError
from simcore.version import __version__

if TYPE_CHECKING:
    from simcore.advice import Planner
    from simcore.api import Match, Result, Results, branch, play, play_many
    from simcore.debug.differences import first_difference
    from simcore.debug.explaining import why
    from simcore.debug.watches import watch
    from simcore.lab.coach.analysing import analyse
    from simcore.lab.experiments import compare, score, tournament, tune, worth
    from simcore.lang.bot import Bot, BotError, compile_bot
    from simcore.library import load_bot
    from simcore.replay.opening import convert, open_replay
    from simcore.replay.summary import Summary, summarise
    from simcore.replay.table import Replay

__all__ = [
    "Bot",
    "BotError",
    "Match",
    "Planner",
    "Replay",
    "Result",
    "Results",
    "RingsideError",
    "Summary",
    "__version__",
    "analyse",
    "branch",
    "compare",
    "compile_bot",
    "convert",
    "first_difference",
    "load_bot",
    "open_replay",
    "play",
    "play_many",
    "score",
    "summarise",
    "tournament",
    "tune",
    "watch",
    "why",
    "worth",
]

# Each is imported when first used, so that checking a bot or reading a replay never loads numba.
_HOMES = {
    **dict.fromkeys(("Match", "Result", "Results", "branch", "play", "play_many"), "api"),
    **dict.fromkeys(("Bot", "BotError", "compile_bot"), "lang.bot"),
    "analyse": "lab.coach.analysing",
    "why": "debug.explaining",
    "watch": "debug.watches",
    "first_difference": "debug.differences",
    **dict.fromkeys(("compare", "score", "tournament", "tune", "worth"), "lab.experiments"),
    "load_bot": "library",
    "Planner": "advice",
    **dict.fromkeys(("convert", "open_replay"), "replay.opening"),
    **dict.fromkeys(("Summary", "summarise"), "replay.summary"),
    "Replay": "replay.table",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
