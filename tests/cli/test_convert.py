import csv
import json
from pathlib import Path

import pytest

import simcore
from simcore import folders, registry
from simcore.replay.building import replay_of_rows


def table(name):
    with Path(name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("game", registry.games().values(), ids=lambda game: game.name)
def test_a_csv_has_every_column_of_every_frame(ringside, game):
    replay = simcore.play(game.opening).replay
    replay.save("match.replay")
    assert ringside("convert match.replay match.CSV") == (0, "", "")
    rows = table("match.CSV")
    assert list(rows[0]) == ["frame", *replay.columns]
    assert [int(row["frame"]) for row in rows] == list(range(len(replay)))
    x = f"{replay.roster[0].name}.x"
    assert [float(row[x]) for row in rows] == replay.channel(x).tolist()
    assert json.loads(rows[-1]["events"]) == replay.frame(-1)["events"] != []
    assert (rows[0]["ending"], rows[-1]["ending"]) == ("", replay.outcome.method)


@pytest.mark.parametrize(
    ("frames", "numbers"), [("998..1002", range(998, 1003)), ("1099..", [1099, 1100]), ("..0", [0])]
)
def test_a_range_of_frames_may_cross_batches(ringside, frames, numbers):
    ringside("run idle.cfos idle.cfos --max-turns 1100 --out long.replay")
    assert ringside(f"convert long.replay part.csv --frames {frames}").status == 0
    assert [(int(row["frame"]), int(row["turn"])) for row in table("part.csv")] == [(n, n) for n in numbers]


def test_text_in_a_csv_is_not_a_formula(ringside):
    header = simcore.open_replay("bout.replay").header
    replay_of_rows(header, [{"turn": 0, "said": "=1+1,\n2", "events": []}], None, Path()).save("odd.replay")
    ringside("convert odd.replay odd.csv")
    assert table("odd.csv")[0]["said"] == "'=1+1, 2"


def test_run_writes_any_format_and_json_converts_back_in_place(ringside):
    ran = ringside("run dodger sniper rammer spinner --teams 2v2 --out melee.json --format json")
    assert (ran.json["replay"], ran.json["winner"]) == ("melee.json", 0)
    (kept,) = folders.runs().iterdir()
    before = Path("melee.json").read_bytes()
    for source, target in ((kept, "again.json"), ("again.json", "again.json")):
        assert ringside("convert", str(source), target).status == 0
        assert Path(target).read_bytes() == before
    assert ringside("replay info melee.json --format json").json["turns"] == ran.json["turns"]


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("bout.replay kept.json", 1, "the name of a cage replay must end in .replay or .csv"),
        ("bout.replay kept.csv --frames 5..900", 1, "has frames 0 to 49, not 5 to 900"),
        ("bout.replay kept.csv --frames 9..5", 1, "not 9 to 5"),
        ("bout.replay kept.replay --frames 1..", 1, "holds a match from start to end"),
        ("bout.replay kept.csv --frames five", 2, "as in 10..50"),
        ("nothing.replay kept.csv", 1, "cannot read nothing.replay"),
        (
            "idle.cfos kept.csv",
            1,
            "is not a replay, a CageFightingAI run log, a brogameagent replay, a tactics audit or a JRobots",
        ),
        ("bout.replay idle.cfos/out.csv", 1, "a file is in the way"),
    ],
)
def test_a_mistake_gets_one_message_and_overwrites_nothing(ringside, words, status, message):
    kept = [Path(f"kept.{ending}") for ending in ("json", "csv", "replay")]
    for path in kept:
        path.write_text("mine")
    ran = ringside(f"convert {words}")
    assert (ran.status, ran.out) == (status, "") and message in ran.err
    assert {path.read_text() for path in kept} == {"mine"}
