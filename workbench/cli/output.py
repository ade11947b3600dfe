"""Rows and facts as a table, TSV or JSON."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Annotated, Any

import msgspec
import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from workbench.cells import inert, one_line

MANY_COLUMNS = 8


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
    return style or (Format.TABLE if sys.stdout.isatty() else Format.TSV)


def print_json(value: Any) -> None:
    print(msgspec.json.format(msgspec.json.encode(value).decode()))


def print_rows(columns: Sequence[str], rows: Iterable[Sequence[Any]], style: Format | None) -> None:
    match chosen(style):
        case Format.JSON:
            print_json([dict(zip(columns, row, strict=True)) for row in rows])
        case Format.TSV:
            print("\t".join(columns))
            for row in rows:
                print("\t".join(inert(value) if isinstance(value, str) else _text(value) for value in row))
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


def _print_table(columns: Sequence[str], rows: Sequence[Sequence[Any]], *, show_header: bool) -> None:
    gap = 1 if len(columns) > MANY_COLUMNS else 2
    table = Table(box=None, padding=(0, gap, 0, 0), pad_edge=False, show_header=show_header)
    for place, name in enumerate(columns):
        is_text = any(isinstance(row[place], str | list) for row in rows)
        table.add_column(Text(name), justify="left" if is_text else "right", overflow="fold")
    for row in rows:
        table.add_row(*(Text(f"{value:g}" if isinstance(value, float) else _text(value)) for value in row))
    Console(highlight=False).print(table)


def _text(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(int(value))
        case list() | dict():
            return one_line(msgspec.json.encode(value).decode())
    return one_line(str(value))
