"""The arguments and options that several commands share."""

from typing import Annotated

import typer

from simcore import registry
from simcore.game import LAST_SEED, MOST_TURNS
from simcore.scenario import bundled_scenarios
from simcore.variations import varying_game

_RULE_SETS = "; ".join(f"{game.name}: {', '.join(game.rule_sets)}" for game in registry.games().values())
_SCENARIOS = "; ".join(
    f"{name}: {', '.join(bundled_scenarios(name))}"
    for name, game in registry.games().items()
    if game.scenarios
)

Bots = Annotated[list[str], typer.Argument(metavar="BOT", help="Paths, or the names of bundled bots.")]
Seed = Annotated[int, typer.Option(min=0, max=LAST_SEED, help="The same seed gives the same result.")]
Rules = Annotated[str | None, typer.Option(help=f"By default, the game's first ({_RULE_SETS}).")]
MaxTurns = Annotated[
    int | None, typer.Option(min=1, max=MOST_TURNS, help="In place of the rules' own limit.")
]
TeamsOption = Annotated[
    str | None, typer.Option(help="Their sizes, as in 2v2; or a side for each bot, as in 0,1,0,1.")
]
ScenarioOption = Annotated[
    str | None, typer.Option(metavar="NAME|FILE", help=f"A .toml file, or a bundled one ({_SCENARIOS}).")
]
_VARYING = f"In {varying_game().name}:"
SizeOption = Annotated[
    str | None, typer.Option(help=f"{_VARYING} VERY_SMALL, SMALL, MEDIUM, LARGE or VERY_LARGE.")
]
DensityOption = Annotated[
    str | None, typer.Option(help=f'{_VARYING} 0 to 100, or by layer, as in "A20 B40 T10".')
]
LightingOption = Annotated[str | None, typer.Option(help=f"{_VARYING} day, twilight or night.")]
BattlefieldOption = Annotated[
    str | None, typer.Option(metavar="FILE", help=f"{_VARYING} a saved one, in place of each seed's own.")
]
MirrorOption = Annotated[
    bool | None, typer.Option("--mirror/--no-mirror", help=f"{_VARYING} give both sides the same force.")
]
Threads = Annotated[int | None, typer.Option(min=1, help="By default, one for each processor.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers, not on threads.")
]
NoStore = Annotated[bool, typer.Option("--no-store", help="Neither read nor write the results store.")]
AGAINST = "--against"
Against = Annotated[
    list[str] | None, typer.Option(AGAINST, metavar="BOT...", help="By default, the game's bundled bots.")
]


def with_each_opponent_flagged(words: list[str]) -> list[str]:
    """`--against a b` as `--against a --against b`, since an option cannot take any number of words."""
    flagged: list[str] = []
    for word in words:
        follows_one = flagged[-2:-1] == [AGAINST] or "".join(flagged[-1:]).startswith(f"{AGAINST}=")
        flagged += [AGAINST, word] if follows_one and not word.startswith("-") else [word]
    return flagged
