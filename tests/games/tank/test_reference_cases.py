"""Classic rules against the matches that JRobots played."""

import csv
from pathlib import Path

import pytest

import simcore

CASES = Path(__file__).parent / "cases"
with (CASES / "matches.tsv").open(encoding="utf-8", newline="") as file:
    MATCHES = list(csv.DictReader(file, delimiter="\t"))


def test_every_ordered_pair_is_there():
    assert len(MATCHES) == len(list(CASES.glob("*.cfos"))) ** 2 == 25


@pytest.mark.parametrize("row", MATCHES, ids=lambda row: f"{row['red']}-{row['blue']}".replace(".cfos", ""))
def test_a_match_ends_as_in_jrobots_on_any_seed(row):
    bots = [CASES / row["red"], CASES / row["blue"]]
    result = simcore.play(bots, seed=int(row["seed"]), rules="classic")
    assert ({0: "red", 1: "blue", None: "draw"}[result.winner], result.turns) == (
        row["winner"],
        int(row["turns"]),
    )
    last = result.replay.frame(-1)
    for name in ("red_energy", "blue_energy", "red_x", "red_y", "blue_x", "blue_y"):
        assert last[name.replace("_", ".")] == pytest.approx(float(row[name]), abs=5.1e-5)
    assert simcore.play(bots, seed=12345, rules="classic") == result
