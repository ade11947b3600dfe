"""Rows and facts as a table, TSV or JSON."""

import io
import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import islice
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from simcore.cells import as_text, cell, finite, one_line
from simcore.replay.queries import Report

MANY_COLUMNS = 8
WIDEST_UNBROKEN = 30
WIDEST_PROSE = 100
DECIMALS = 3
LINES_AT_ONCE = 1000


class Format(StrEnum):
    TABLE = "table"
    TSV = "tsv"
    JSON = "json"


FormatOption = Annotated[
    Format | None,
    typer.Option(
        "--format", case_sensitive=False, help="By default a table on a terminal, and TSV in a pipe."
    ),
]


def chosen(style: Format | None) -> Format:
    return style or (Format.TABLE if sys.stdout and sys.stdout.isatty() else Format.TSV)


def print_note(note: str) -> None:
    if note:
        print(note, file=sys.stderr)


def print_warning(warning: str) -> None:
    print_note(f"warning: {one_line(warning)}")


def print_json(value: Any) -> None:
    """In ASCII, so that it is valid in any encoding that the output may have."""
    print(json.dumps(finite(value), indent=2))


def print_rows(columns: Sequence[str], rows: Iterable[Sequence[Any]], style: Format | None) -> None:
    match chosen(style):
        case Format.JSON:
            print(end="[")
            for number, row in enumerate(rows):  # One at a time: a long match has millions.
                print(
                    "," if number else "",
                    json.dumps(finite(dict(zip(columns, row, strict=True)))),
                    sep="\n  ",
                    end="",
                )
            print("\n]")
        case Format.TSV:
            print("\t".join(columns))
            for row in rows:
                print("\t".join(map(cell, row)))
        case Format.TABLE:
            _print_table(columns, list(rows), show_header=True)


def print_facts(facts: Mapping[str, Any], style: Format | None) -> None:
    """One object in JSON; otherwise a row for each fact."""
    match chosen(style):
        case Format.JSON:
            print_json(facts)
        case Format.TSV:
            print_rows(("key", "value"), facts.items(), Format.TSV)
        case Format.TABLE:
            _print_table(("key", "value"), list(facts.items()), show_header=False)


def print_report(report: Report, style: Format | None) -> None:
    """With no style, the other program's own text, on a terminal too."""
    match style:
        case None:
            _print_lines(report.text or report.tsv)
        case Format.TSV:
            _print_lines(report.tsv)
        case Format.JSON if report.facts is not None:
            print_json(report.facts)
        case _:
            print_rows(*report.answer, style)


def print_sections(paragraph: str, sections: Mapping[str, Sequence[tuple[str, str]]]) -> None:
    """Prose, and labelled lines under headings, wrapped for reading."""
    console = Console(highlight=False)
    console.width = min(console.width, WIDEST_PROSE)
    console.print(Text(one_line(paragraph)))
    for heading, lines in sections.items():
        console.print(Text(f"\n{heading}", style="bold"))
        table = Table(box=None, padding=(0, 0, 0, 2), show_header=False)
        table.add_column(max_width=WIDEST_UNBROKEN, overflow="fold")
        table.add_column(overflow="fold")
        for line in lines or [("None", "")]:
            table.add_row(*(Text(one_line(part)) for part in line))
        console.print(table)


def _print_lines(lines: Iterable[str]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="\n")  # Windows would write CR LF.
    remaining = iter(lines)
    while some := list(islice(remaining, LINES_AT_ONCE)):
        print("\n".join(some))


def _print_table(columns: Sequence[str], rows: Sequence[Sequence[Any]], *, show_header: bool) -> None:
    gap = 1 if len(columns) > MANY_COLUMNS else 2
    table = Table(box=None, padding=(0, gap, 0, 0), pad_edge=False, show_header=show_header)
    cells = [[Text(_for_reading(value)) for value in row] for row in rows]
    least_width = 0
    for place, name in enumerate(columns):
        is_text = any(isinstance(row[place], str | list) for row in rows)
        width = max(text.cell_len for text in (Text(name), *(row[place] for row in cells)))
        folds = is_text and width > WIDEST_UNBROKEN
        least_width += gap + (WIDEST_UNBROKEN if folds else width)
        table.add_column(
            Text(name), justify="left" if is_text else "right", overflow="fold", no_wrap=not folds
        )
    for row in cells:
        table.add_row(*row)
    console = Console(highlight=False)
    console.width = max(console.width, least_width - gap)  # A long line is better than a broken number.
    console.print(table)


def _for_reading(value: Any) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{round(value, DECIMALS) + 0.0:.12g}"  # Adding 0.0 drops the sign of -0.0.
        case list() if all(isinstance(element, str | int) for element in value):
            return one_line(", ".join(map(str, value)))
    return as_text(value)
