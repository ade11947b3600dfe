"""`tournament`, and its reports."""

from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from workbench.cli.bots import load_bots
from workbench.cli.experimenting import experimenting
from workbench.cli.match_options import MatchOptions, with_match_options
from workbench.cli.options import Bots, NoStore, Scheduler, Threads
from workbench.cli.output import Format, FormatOption, chosen, print_note, print_rows
from workbench.cli.sharing import ThemeOption, check_report, share_tournament
from workbench.sharing.style import Style

if TYPE_CHECKING:
    from simcore.lab.tournament import Tournament


class Report(StrEnum):
    STANDINGS = "standings"
    PAIRS = "pairs"
    ENDINGS = "endings"
    LENGTHS = "lengths"
    MATCHES = "matches"


_COLUMNS = {
    Report.STANDINGS: "program wins loss draw stop avg_t score rating low high",
    Report.PAIRS: "program opponent wins loss draw avg_t score",
    Report.ENDINGS: "program result method matches",
    Report.LENGTHS: "program shortest longest matches",
    Report.MATCHES: "program opponent side result method turns seed",
}


@with_match_options
def tournament(
    bots: Bots,
    *,
    setup: MatchOptions,
    rounds: Annotated[int, typer.Option(min=1, help="In each, a pair meets once from each side.")] = 3,
    gauntlet: Annotated[
        bool, typer.Option("--gauntlet", help="Only the first bot meets the others.")
    ] = False,
    report: Annotated[
        Report, typer.Option(case_sensitive=False, help="matches lists the first bot's, the quickest first.")
    ] = Report.STANDINGS,
    versus: Annotated[
        str | None, typer.Option(metavar="BOT", help="List only the matches with this bot.")
    ] = None,
    result: Annotated[
        str | None, typer.Option(help="List only those with this result: win, draw or loss.")
    ] = None,
    limit: Annotated[int, typer.Option(min=1, help="List at most so many.")] = 20,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Write the results as one web page too.")
    ] = None,
    theme: ThemeOption = None,
    threads: Threads = None,
    scheduler: Scheduler = None,
    no_store: NoStore = False,
    style: FormatOption = None,
) -> None:
    """Play a round robin or a gauntlet. The rows keep the bots' order."""
    if report is not Report.MATCHES and (versus or result):
        raise typer.BadParameter("--versus and --result go with --report matches")
    if result and result.lower() not in ("win", "draw", "loss"):
        raise typer.BadParameter(f"--result is win, draw or loss, not {result}")
    if theme and not out:
        raise typer.BadParameter("--theme goes with --out")
    players, is_for_reading = load_bots(bots, setup.game), chosen(style) is Format.TABLE
    if versus and versus not in bots[1:]:
        raise typer.BadParameter(
            f"--versus must be one of the other bots, written as it is there: {', '.join(bots[1:])}"
        )
    if out:
        check_report(out)
    from simcore.lab import experiments

    with experimenting(players[0].game, setup, threads, scheduler, no_store) as terms:
        table = experiments.tournament(players, rounds=rounds, gauntlet=gauntlet, **terms)
        opponent = bots.index(versus, 1) if versus else None
        rows = list(
            _matches(table, opponent, result, limit)
            if report is Report.MATCHES
            else _rows(table, report, is_for_reading)
        )
    print_rows(_COLUMNS[report].split(), map(_rounded, rows) if is_for_reading else rows, style)
    if is_for_reading and report is Report.STANDINGS:
        print("\nEach row's score against each column:")
        _print_head_to_head(table)
    print_note(table.note)
    if out:
        share_tournament(table, out, Style(theme), store=not no_store)


def _rows(table: "Tournament", report: Report, is_for_reading: bool) -> Iterator[tuple[Any, ...]]:
    from simcore.lab.standings import Result

    for place, (row, label) in enumerate(zip(table, table.labels, strict=True)):
        if report is Report.STANDINGS:
            name = label if is_for_reading else row.program  # A script has the rows' order to go by.
            yield name, row.wins, row.loss, row.draw, row.stop, row.avg_t, row.score, *row.rating
        elif report is Report.ENDINGS:
            yield from ((label, *end, count) for end, count in table.record(place).endings.items())
        elif report is Report.LENGTHS:
            yield from ((label, each[0], each[-1], n) for each, n in table.record(place).lengths.items())
        else:
            for other, opponent in enumerate(table.labels):
                if total := (record := table.record(place, other)).count_of():
                    counts = map(record.count_of, (Result.WIN, Result.LOSS, Result.DRAW))
                    yield label, opponent, *counts, record.turns // total, record.score


def _matches(
    table: "Tournament", opponent: int | None, result: str | None, limit: int
) -> Iterator[tuple[Any, ...]]:
    for bout in table.matches(0, opponent, result, limit=limit):
        yield (
            table.labels[0],
            table.labels[bout.against],
            bout.side,
            bout.result,
            bout.method,
            bout.turns,
            bout.seed,
        )


def _rounded(row: tuple[Any, ...]) -> list[Any]:
    return [round(value, 1) if isinstance(value, float) else value for value in row]


def _print_head_to_head(table: "Tournament") -> None:
    places = range(len(table))
    records = [[table.record(one, other) for other in places] for one in places]
    rows = [
        [place + 1, table.labels[place], *(round(each.score) if each.count_of() else None for each in own)]
        for place, own in enumerate(records)
    ]
    print_rows(["", "program", *(str(place + 1) for place in places)], rows, Format.TABLE)
