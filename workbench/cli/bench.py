"""`bench`: a planner's strength and cost."""

import math
import pkgutil
from enum import StrEnum
from typing import Annotated, Any

import typer
from rich.console import Console

from simcore import registry
from simcore.search.benching import Bout, Score
from simcore.vocabulary import MOST_ITERATIONS
from workbench.cli.output import Format, print_rows
from workbench.cli.waiting import activity, unwinding_on_signals

COLUMNS = "mode episodes iterations wins losses draws mean_hp_delta mean_search_ms total_ms"
MOST_IN_A_TEAM, MOST_WINDOWS = 8, 1_000_000


class Mode(StrEnum):
    DUEL = "duel"
    TEAM = "team"


class Rollout(StrEnum):
    RANDOM = "random"
    AGGRESSIVE = "aggressive"


class Opponent(StrEnum):
    AGGRESSIVE = "aggressive"
    IDLE = "idle"


class Planner(StrEnum):
    TEAM = "team"
    LAYERED = "layered"


def _seed(text: str | int) -> int:
    word = str(text).lower()
    number = int(word, 16 if word.startswith("0x") else 10)
    if not 0 <= number < 2**64:
        raise typer.BadParameter("a seed is from 0 to 0xFFFFFFFFFFFFFFFF")
    return number


def _real(most: float, text: str) -> Any:
    def checked(value: float) -> float:
        if math.isnan(value):
            raise typer.BadParameter("nan is not a number")
        return value

    return typer.Option(min=0, max=most, help=text, callback=checked)


def _size(text: str) -> Any:
    return typer.Option(min=1, max=MOST_IN_A_TEAM, help=f"{text} For team only; 2 by default.")


def bench(
    mode: Annotated[Mode, typer.Argument(case_sensitive=False)],
    episodes: Annotated[int, typer.Option(min=1)] = Bout.episodes,
    iterations: Annotated[
        int, typer.Option(min=0, max=MOST_ITERATIONS, help="For each decision.")
    ] = Bout.iterations,
    budget_ms: Annotated[float, _real(3_600_000, "For each decision; 0 for no limit.")] = Bout.budget_ms,
    rollout: Annotated[Rollout, typer.Option(case_sensitive=False)] = Rollout.RANDOM,
    opponent: Annotated[
        Opponent, typer.Option(case_sensitive=False, help="The real enemy, and the search's picture of it.")
    ] = Opponent.AGGRESSIVE,
    puct: Annotated[float, _real(1000, "Above 0, PUCT with this constant and the attack prior.")] = Bout.puct,
    pw: Annotated[float, _real(1, "The exponent of progressive widening; 0 for none.")] = Bout.pw,
    seed: Annotated[
        int, typer.Option(parser=_seed, metavar="N", help="Decimal, or hex after 0x.")
    ] = Bout.seed,
    max_ticks: Annotated[
        int, typer.Option(min=1, max=MOST_WINDOWS, help="The decision windows after which it is a draw.")
    ] = Bout.max_ticks,
    heroes: Annotated[int | None, _size("The planner's units.")] = None,
    enemies: Annotated[int | None, _size("The opponent's.")] = None,
    planner: Annotated[Planner | None, typer.Option(case_sensitive=False, help="For team only.")] = None,
    style: Annotated[Format, typer.Option("--format", case_sensitive=False)] = Format.TSV,
) -> None:
    """Play a planner against a fixed policy, and print its strength and cost."""
    if mode is Mode.DUEL and (heroes or enemies or planner):
        raise typer.BadParameter("--heroes, --enemies and --planner go with team")
    if not iterations and not budget_ms:
        raise typer.BadParameter("give --iterations or --budget-ms above 0")
    bout = Bout(
        mode=mode.value,
        rollout=rollout.value,
        opponent=opponent.value,
        episodes=episodes,
        iterations=iterations,
        budget_ms=budget_ms,
        puct=puct,
        pw=pw,
        seed=seed,
        max_ticks=max_ticks,
        heroes=heroes or Bout.heroes,
        enemies=enemies or Bout.enemies,
        planner=planner.value if planner else Bout.planner,
    )
    game, name = next(
        (each, each.search.bench) for each in registry.games().values() if each.search and each.search.bench
    )
    with unwinding_on_signals(), Console(stderr=True).status(activity(game, "iterate")):
        score: Score = pkgutil.resolve_name(name)(bout)
    means = (score.lead / episodes, 1000 * score.search_seconds / score.searches)
    shown = [round(each, 3) if style is Format.JSON else _Decimals(each) for each in means]
    row = (
        mode.value,
        episodes,
        iterations,
        score.wins,
        score.losses,
        score.draws,
        *shown,
        round(1000 * score.seconds),
    )
    print_rows(COLUMNS.split(), [row], style)


class _Decimals(float):
    """It prints with three. As text, a negative one would be quoted against spreadsheets."""

    def __str__(self) -> str:
        return f"{float(self):.3f}"
