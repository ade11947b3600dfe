"""`analyse`: a match's win chances, and the decisions that cost most."""

from pathlib import Path
from typing import Annotated, Any

import typer

from simcore.cells import one_line
from simcore.game import DEFAULT_SEED
from simcore.lab.coach.report import MOST_EFFORT, Analysis, Mistake, Point
from workbench.cli.options import Seed, Threads
from workbench.cli.output import Format, FormatOption, chosen, print_json, print_note, print_rows
from workbench.cli.replay import opened
from workbench.cli.waiting import activity, progress_bar, unwinding_on_signals

POINT = ("frame", "chance", "low", "high", "rollouts")
MISTAKE = ("frame", "turn", "line", "command", "chance", "better", "better_chance", "gain", "low", "high")
POINTS_SHOWN = 10
PROGRESS_STEPS = 100


def analyse(
    file: Annotated[Path, typer.Argument(metavar="REPLAY", help="A match that Ringside recorded.")],
    unit: Annotated[str | None, typer.Option(help="Whom to coach. By default, the first that lost.")] = None,
    curve: Annotated[bool, typer.Option("--curve", help="List every win chance, not the decisions.")] = False,
    effort: Annotated[
        float, typer.Option(min=0.01, max=MOST_EFFORT, help="2 plays twice as many rollouts.")
    ] = 1.0,
    seed: Seed = DEFAULT_SEED,
    threads: Threads = None,
    style: FormatOption = None,
) -> None:
    """Show how a match's win chances went, and which decisions cost most."""
    with (
        opened(file) as replay,
        unwinding_on_signals(),
        progress_bar(activity(replay.game, "iterate")) as progress,
    ):
        from simcore.lab.coach.analysing import analyses

        for found in analyses(replay, unit, seed=seed, effort=effort, threads=threads):
            progress(round(found.progress * PROGRESS_STEPS), PROGRESS_STEPS)
    points, mistakes = list(map(_point, found.curve)), list(map(_mistake, found.mistakes))
    match chosen(style):
        case Format.JSON:
            facts = ("unit", "bot", "noise", "decisions", "examined", "summary", "note")
            print_json(
                {name: getattr(found, name) for name in facts}
                | {"curve": [dict(zip(POINT, each, strict=True)) for each in points]}
                | {"mistakes": [dict(zip(MISTAKE, each, strict=True)) for each in mistakes]}
            )
        case Format.TSV:
            print_rows(POINT if curve else MISTAKE, points if curve else mistakes, Format.TSV)
            print_note(one_line(found.note))
        case Format.TABLE:
            _print_for_reading(found, only_curve=curve)


def _print_for_reading(found: Analysis, *, only_curve: bool) -> None:
    step = 1 if only_curve else -(-len(found.curve) // POINTS_SHOWN)
    shown = (*found.curve[:-1:step], found.curve[-1])
    print(
        one_line(f"The win chance of {found.unit} ({found.bot}), in percent. {found.note}".strip()),
        end="\n\n",
    )
    print_rows(POINT[:-1], [(each.frame, *map(round, each.chance)) for each in shown], Format.TABLE)
    if not only_curve:
        lines = (f"{each} (gain {each.gain})" for each in found.mistakes)
        print("", *map(one_line, (found.summary, *lines)), sep="\n")


def _point(point: Point) -> tuple[Any, ...]:
    return point.frame, *point.chance, point.rollouts


def _mistake(mistake: Mistake) -> tuple[Any, ...]:
    return *(getattr(mistake, name) for name in MISTAKE[:-3]), *mistake.gain
