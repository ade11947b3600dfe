"""The classic rules against CageFightingAI's own results."""

import csv
import math
from functools import cache
from itertools import groupby

import pytest

import simcore
from tests.games.cage.staging import CASES

WINNERS = {"red": 0, "blue": 1, "draw": None}
REALS = ("x", "y", "vx", "vy")


def rows(name):
    with (CASES / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@cache
def bot(file):
    return simcore.load_bot(CASES / file)


def bout_of(row):
    return row["red"], row["blue"], row["seed"]


def play(red, blue, seed):
    return simcore.play([bot(red), bot(blue)], int(seed), rules="classic")


TRACES = {bout: list(turns) for bout, turns in groupby(rows("traces.tsv"), bout_of)}


def test_every_bout_has_its_winner_method_and_length():
    cases = rows("bouts.tsv")
    results = [play(*bout_of(row)) for row in cases]
    assert len(cases) == 400
    assert [(result.winner, result.method, result.turns) for result in results] == [
        (WINNERS[row["winner"]], row["method"], int(row["turns"])) for row in cases
    ]


@pytest.mark.parametrize("bout", TRACES, ids="-".join)
def test_every_column_of_a_trace(bout):
    frames = play(*bout).replay.table().to_pylist()
    for row, frame in zip(TRACES[bout], frames, strict=True):
        for column, text in list(row.items())[len(bout) :]:
            value = frame["dice" if column == "rng" else column.replace("_", ".", 1)]
            field, place = column.partition("_")[2], f"{column} at turn {row['turn']}"
            if field == "command":
                assert (value or "-") == text, place
            elif field == "facing":
                assert abs(math.remainder(value - float(text), math.tau)) <= 1e-9, place
            elif field in REALS:
                assert abs(value - float(text)) <= 1e-9, place
            else:
                assert value == int(text), place


@pytest.mark.parametrize("threads", [1, 2])
def test_the_tournament_on_seed_42(threads):
    bots = [bot(path.name) for path in sorted(CASES.glob("*.cfos"))]
    expected = rows("tournament-42.tsv")
    standings = simcore.tournament(bots, seed=42, rules="classic", threads=threads)
    assert [{column: str(getattr(row, column)) for column in expected[0]} for row in standings] == expected
