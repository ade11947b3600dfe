"""Summaries, and the other queries where frames are not turns."""

import csv
import json
from pathlib import Path

import pytest

import simcore
from tests.games.tactics.audits import SAMPLES, small


@pytest.fixture(autouse=True)
def audit(folder):
    Path("audit.json").write_text(json.dumps(small()))


def test_the_summary_in_each_format(ringside):
    summary = simcore.summarise("bout.replay")
    assert ringside("replay summary bout.replay --format json").json == summary.as_json()
    rows = ringside("replay summary bout.replay").rows
    assert rows[0]["text"] == summary.paragraph
    assert {"section": "Key statistics", "label": "Winner", "text": "Limb Breaker"} in rows
    table = ringside("replay summary bout.replay --format table").out
    assert summary.paragraph in " ".join(table.split()) and max(map(len, table.splitlines())) <= 80


def test_a_name_stays_text_in_a_summary(ringside):
    sides = [{"name": "Alpha", "tacticalDoctrine": "[/bold]\x1b[31m\tx"}]
    Path("audit.json").write_text(json.dumps(small(entities={"sides": sides})))
    for style in ("table", "tsv"):
        out = ringside(f"replay summary audit.json --format {style}").out
        assert "[/bold] [31m x" in out and "\x1b" not in out


def test_a_missing_battlefield_is_a_warning(ringside):
    ran = ringside("replay info audit.json --format json")
    assert ran.status == 0 and ran.err.startswith("warning: audit.json: Battlefield not found")
    assert (ran.json["winner"], ran.json["result"], ran.json["turns"]) == (None, "Winner not recorded", 2)


def test_queries_go_by_the_games_turns(ringside):
    assert ringside("replay step audit.json 1 --format json").json["frame"] == 5
    last = ringside("replay events audit.json aa-10").rows[-1]
    assert (last["frame"], last["turn"], last["kind"], last["other"]) == ("8", "2", "eliminated", "BA-10")
    assert ringside("replay dps audit.json --format json").json[0]["per_turn"] == 3
    life = ringside("replay agent audit.json BA-00").rows
    assert [row["deed"] for row in life[:4]] == ["", "MOVE_TO", "MOVE_TO", ""] and life[-1]["status"] == "ko"
    assert len(ringside("replay dump audit.json").rows) == 9 * 4
    assert all(row["archetype"] for row in ringside("replay roster", str(SAMPLES / "version-2.replay")).rows)


def test_an_audit_converts_to_csv_and_a_run_to_an_audit(ringside):
    assert ringside("convert audit.json steps.csv --frames 3..4").status == 0
    rows = csv.DictReader(Path("steps.csv").read_text().splitlines())
    assert [(row["frame"], row["action"]) for row in rows] == [("3", "ranged_combat"), ("4", "hold")]
    ran = ringside("run auto berserker --max-turns 1 --no-record --out out.json.gz --format json")
    assert simcore.open_replay("out.json.gz").outcome.winner == ran.json["winner"]
