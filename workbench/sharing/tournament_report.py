"""A tournament as a web page."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from simcore.lab.bench import Bench, Keeping
from simcore.lab.estimates import POINTS
from simcore.lab.notable import ROUNDS_SEARCHED, notable_matches, ranking
from simcore.lab.standings import Record, Result
from simcore.lab.tournament import Tournament
from simcore.replay.course import Course
from simcore.replay.recording import Recording
from simcore.replay.table import Replay
from simcore.replay.wording import counted
from workbench.sharing.page import Photographer, listing, terms_of, write_page
from workbench.sharing.style import Report, Style

HEAT = 62
"""Percent of the full colour, for a shut-out."""
STEPS = 5
"""The notable matches, and then the page."""


def write_tournament_report(
    path: Path, table: Tournament, style: Style, store: Keeping, report: Report
) -> None:
    draw, order = table.draw, ranking(table)
    game, teams = draw.bots[0].game, draw.setup.teams
    columns = [0] if draw.gauntlet else order  # In a gauntlet the others have not met.
    kind = "Gauntlet" if draw.gauntlet else "Round robin"
    best = [
        table.labels[bot] for bot in order if table[order[0]].rating.value - table[bot].rating.value < 0.5
    ]
    write_page(
        path,
        "tournament.html",
        style,
        title=f"{kind} of {len(table)} bots",
        game=game,
        terms=[
            *terms_of(draw.setup),
            *[f"{teams.count(0)}v{teams.count(1)}"] * (len(teams) > 2),
            counted(draw.rounds, "round"),
            counted(len(draw.requests) * draw.rounds, "match", "matches"),
            f"seed {draw.seed}",
        ],
        best=best,
        note=table.note,
        rows=list(_rows(table, order, columns)),
        columns=[(order.index(bot) + 1, table.labels[bot]) for bot in columns],
        notables=list(_notables(table, style, store, report)),
        searched=ROUNDS_SEARCHED if draw.rounds > ROUNDS_SEARCHED else None,
        bots=[
            {
                "name": table.labels[bot],
                "file": draw.bots[bot].file,
                "sides": [],
                "lines": listing(draw.bots[bot].text, game, {}),
            }
            for bot in order
        ],
    )


def _rows(table: Tournament, order: list[int], columns: list[int]) -> Iterator[dict[str, Any]]:
    low, high = min(each.rating.low for each in table), max(each.rating.high for each in table)
    for bot in order:
        record = table.record(bot)
        yield {
            "name": table.labels[bot],
            "standing": table[bot],
            "interval": [round(100 * (end - low) / (high - low or 1), 2) for end in table[bot].rating],
            "cells": [_cell(table.record(bot, other)) for other in columns],
            "endings": [
                (str(result), method.replace("_", " "), count, 100 * count / record.count_of())
                for (result, method), count in record.endings.items()
            ],
        }


def _cell(record: Record) -> dict[str, Any] | None:
    if not record.count_of():
        return None
    lead = 2 * record.score / POINTS - 1
    return {
        "score": record.score,
        "colour": "ahead" if lead > 0 else "behind",
        "heat": round(HEAT * abs(lead)),
        "counts": [record.count_of(result) for result in Result],
    }


def _notables(table: Tournament, style: Style, store: Keeping, report: Report) -> Iterator[dict[str, Any]]:
    done = 0

    def heartbeat(*progress: object) -> None:
        report(done / STEPS)

    with Bench(store=store, progress=heartbeat) as bench:
        for notable in notable_matches(table, bench):
            recording, pieces = Recording(Course(notable.bout.lineup, notable.bout.seed)), []
            recording.simulation.heartbeat = heartbeat
            for piece in recording.pieces():
                heartbeat()
                pieces.append(piece)
            replay = Replay.from_bytes(b"".join(pieces))
            yield {
                **notable._asdict(),
                "match": replay.title,
                "verdict": f"{replay.verdict}, after {counted(notable.bout.turns, replay.game.turn_word)}.",
                "picture": Photographer(replay, style).picture(len(replay) - 1),
            }
            done += 1
