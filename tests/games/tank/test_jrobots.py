"""JRobots' JSON, read and written."""

import json
from pathlib import Path

import pytest

import simcore
from simcore.replay import json_files, queries
from tests.games.tank.test_reference_cases import CASES

FOREIGN = Path(__file__).parents[4] / "shared" / "foreign" / "tank"
needs_foreign = pytest.mark.skipif(
    not FOREIGN.is_dir(), reason="JRobots' own files are not part of the project"
)


def small():
    """Robot 7 shoots robot 3 dead."""

    def snapshot(tick, x, energy, bullets, events):
        robots = [
            {"id": 7, "x": x, "y": 50, "energy": 95.0, "bodyAngleDeg": 0},
            {"id": 3, "x": 90.0, "y": 50.0, "energy": energy, "bodyAngleDeg": 180.0},
        ]
        return {"tick": tick, "robots": robots, "bullets": bullets, "events": events}

    hit = {"type": "HIT", "bulletId": 1, "ownerId": 7, "targetRobotId": 3, "damage": 10.0}
    ending = [hit, {"type": "DEATH", "robotId": 3}, {"type": "END", "result": "WIN", "winnerId": 7}]
    fire = {"type": "FIRE", "robotId": 7, "bulletId": 1}
    snapshots = [
        snapshot(0, 30.0, 10.0, [{"id": 1, "ownerId": 7, "x": 58.0, "y": 50.0}], [fire]),
        snapshot(1, 28.0, 10.0, [{"id": 1, "ownerId": 7, "x": 66.0, "y": 50.0}], []),
        snapshot(2, 28.0, 0.0, [], ending),
    ]
    return {"arenaWidth": 200, "arenaHeight": 100, "totalTicks": 3, "winnerId": 7, "replay": snapshots}


@pytest.fixture
def opened(tmp_path):
    def write_and_open(content):
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        (tmp_path / "match.json").write_bytes(text if isinstance(text, bytes) else text.encode())
        return simcore.open_replay(tmp_path / "match.json")

    return write_and_open


@pytest.fixture
def written(tmp_path):
    def write(replay, frames=None):
        simcore.convert(replay, tmp_path / "out.json", frames)
        return json.loads((tmp_path / "out.json").read_text())

    return write


@needs_foreign
@pytest.mark.parametrize("name", ["charger-sentry", "whirl-patrol-200"])
def test_our_json_is_that_of_jrobots_and_theirs_reads_as_our_replay(name, written):
    red, blue, *limit = name.split("-")
    bots = [CASES / f"{red}.cfos", CASES / f"{blue}.cfos"]
    ours = simcore.play(bots, rules="classic", max_turns=int(*limit) if limit else None).replay
    expected = json.loads((FOREIGN / f"{name}.json").read_text())
    if limit:
        expected["replay"][-1]["events"].append({"type": "END", "result": "DRAW", "winnerId": -1})
    theirs = simcore.open_replay(FOREIGN / f"{name}.json")
    assert written(theirs) == expected
    assert rounded(written(ours)) == rounded(expected)
    assert theirs.outcome == ours.outcome
    for column in set(theirs.numeric_columns) & set(ours.columns):
        assert theirs.channel(column) == pytest.approx(ours.channel(column), abs=1e-9, nan_ok=True), column


def rounded(value):
    """Maths libraries differ in the last digit."""
    return json.loads(json.dumps(value), parse_float=lambda text: round(float(text), 8))


def test_a_file_becomes_a_replay_with_a_start_before_its_first_tick(opened):
    replay = opened(small())
    assert (replay.game.name, replay.title, replay.verdict) == (
        "tank",
        "Robot 3 vs Robot 7",
        "Robot 7 wins by elimination",
    )
    assert replay.channel("turn").tolist() == [0, 1, 2, 3]
    assert replay.channel("blue.speed").tolist() == [0, 0, -2, 0]
    assert replay.channel("blue.deed").tolist() == [None, "FIRE", "MOVE", "WAIT"]
    assert replay.channel("red.alive").tolist() == [True, True, True, False]
    assert [event.text for event in replay.events] == [
        "fires",
        "hits red for 10",
        "is destroyed",
        "(end of the match)",
    ]
    assert [row[:4] for row in queries.dps(replay).rows] == [("blue", "red", 10, 1)]
    with pytest.raises(simcore.RingsideError, match="holds no programs"):
        simcore.Match.from_replay(replay)


def test_it_survives_a_trip_through_our_own_format(opened, written, tmp_path):
    expected = small()
    for snapshot in expected["replay"]:
        snapshot["robots"].reverse()
    simcore.convert(opened(small()), tmp_path / "copy.replay")
    assert written(tmp_path / "copy.replay") == expected


@pytest.mark.parametrize(
    "save",
    [
        lambda match: "\ufeff\r\n" + json.dumps(match, indent="\t").replace("\n", "\r\n") + "\r\n\r\n",
        lambda match: json.dumps(match | {"comment": {"by": ["me"]}}, sort_keys=True),
        lambda match: json.dumps(match["replay"]),
        lambda match: json.dumps(json.loads(json.dumps(match), parse_int=float)),
    ],
)
def test_however_it_was_saved_it_is_the_same_match(opened, save):
    plain, replay = opened(small()), opened(save(small()))
    columns = [name for name in plain.columns if not name.startswith(("arena", "red.enemy", "blue.enemy"))]
    assert (replay.outcome, replay.table(columns)) == (plain.outcome, plain.table(columns))


def test_an_older_file_with_no_headings_stays_without(opened, written):
    match = small()
    for robot in (robot for snapshot in match["replay"] for robot in snapshot["robots"]):
        del robot["bodyAngleDeg"]
    assert "bodyAngleDeg" not in json.dumps(written(opened(match)))


def test_with_no_end_time_ran_out_unless_ticks_are_missing(opened, written):
    match = small() | {"winnerId": -1}
    del match["replay"][-1]
    assert not opened(match).finished
    assert not opened(written(opened(match))).finished
    for ended in (match | {"totalTicks": 2}, match["replay"]):
        assert opened(ended).verdict == "Draw: time ran out"
        assert written(opened(ended))["replay"][-1]["events"] == [
            {"type": "END", "result": "DRAW", "winnerId": -1}
        ]


def test_a_melee_and_a_part_of_one_go_out_and_come_back(opened, written):
    result = simcore.play(["spinner", "dodger", "scanner", "rammer"], teams="2v2")
    whole, first_survivor = written(result.replay), 1 if result.replay.frame(-1)["red1.alive"] else 2
    assert (result.winner, whole["winnerId"], whole["totalTicks"]) == (0, first_survivor, result.turns)
    assert len(whole["replay"][0]["robots"]) == 4 > len(whole["replay"][-1]["robots"])
    assert written(opened(whole)) == whole
    assert opened(whole).channel("blue.x")[1:].tolist() == result.replay.channel("red2.x")[1:].tolist()
    with pytest.raises(simcore.RingsideError, match="needs a frame after 0"):
        written(result.replay, range(1))
    part = written(result.replay, range(11, 21))
    assert part["replay"] == whole["replay"][10:20]
    assert (opened(part).channel("turn").tolist(), opened(part).finished) == (list(range(10, 21)), False)


def changed(path, value):
    match = holder = small()
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    return match


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json.dumps(small(), indent=1)[:80], r"match.json:6:\d+: error: the JSON is cut short"),
        ('{\n "arenaWidth": 800,\n é "x"}', "match.json:3:2: error: the JSON is malformed"),
        (json.dumps(small()) * 2, "the JSON is malformed: trailing characters"),
        (b'{"comment":\n"caf\xe9"}', "match.json:2:5: error: this is not UTF-8"),
        ('{"name": "my-app", "version": "1.0"}', "or a JRobots replay: it has no field `turns` or `replay`"),
        ("// mine\n{}", "or a JRobots replay: it should be UTF-8 text that starts with"),
        (json.dumps(small()) + "x", "the JSON is malformed: trailing characters"),
        (changed(["winnerId"], 3), "END names winner 7, but winnerId is 3"),
        ("[1, 2]", r"at \$\[0\], expected `object`, got `int`"),
        ("[]", r"at \$, there are no snapshots"),
        ('{"a":' + "[" * 100_000, "nested too deeply"),
        (
            changed(["replay", 1, "robots", 0, "x"], "far"),
            r"at \$.replay\[1\].robots\[0\].x, expected `float`, got `str`",
        ),
        (
            changed(["replay", 1, "robots", 0, "x"], 1e300),
            r"at \$.replay\[1\].robots\[0\].x, expected `float` <=",
        ),
        (
            changed(["replay", 0, "events", 0, "type"], "BOOM"),
            r"at \$.replay\[0\].events\[0\].type, invalid value 'BOOM'",
        ),
        (
            changed(["replay", 1, "bullets", 0, "ownerId"], 9),
            r"at \$.replay\[1\].bullets\[0\], robot 9 is not in the first",
        ),
        (changed(["replay", 2, "events", 2, "winnerId"], None), r"at \$.replay\[2\], no robot is named"),
        (
            changed(["replay", 1, "robots", 0, "id"], 3),
            r"at \$.replay\[1\].robots, two robots have the same id",
        ),
        (changed(["replay", 2, "tick"], 1), r"at \$.replay\[2\].tick, tick 1 follows tick 1"),
        (changed(["replay", 0, "robots"], []), r"at \$.replay\[0\].robots, there are no robots"),
        (changed(["arenaWidth"], 0), r"at \$.arenaWidth, expected `float` >= 1"),
    ],
    ids=range(20),
)
def test_a_faulty_file_gets_the_place_and_the_cause(opened, content, message):
    with pytest.raises(simcore.RingsideError, match=message):
        opened(content)


def test_a_cut_anywhere_is_called_a_cut(opened):
    text = json.dumps(small())
    for end in range(1, len(text)):
        with pytest.raises(simcore.RingsideError, match=r"match.json:1:\d+: error: the JSON is cut short"):
            opened(text[:end])


def test_a_file_past_the_limit_is_refused(opened, monkeypatch):
    monkeypatch.setattr(json_files, "MOST_BYTES", 100)
    with pytest.raises(simcore.RingsideError, match="too large"):
        opened(small())
