"""What the long run and `scripts.check_limits` have found."""

import json
import sqlite3
import tracemalloc
import zlib
from contextlib import closing

import pytest

import simcore
from simcore import RingsideError, folders
from simcore.replay import archive, json_files
from simcore.replay.encoding import Encoder
from simcore.replay.opening import distrusting
from simcore.terrain.densities import densities_of
from tests.fuzzing.readers import PAIR, READERS, samples_of, with_row


def use(name, data, folder):
    (folder / READERS[name].file).write_bytes(data)
    READERS[name].use(folder / READERS[name].file)


@pytest.mark.parametrize(
    ("name", "place", "value", "message"),
    [
        ("header", "header.roster.0.name", "nobody", "does not fit its frames"),
        ("header", "header.roster.0.name", "blue", "does not fit its frames"),
        ("header", "header.roster", [{"name": "red", "side": 0, "bot": 0}], "does not fit its frames"),
        ("header", "header.roster", [], "its header cannot be read"),
        ("header", "header.roster.0.side", 2**64, "its header cannot be read"),
        ("header", "header.setup.teams.0", 7, "its header cannot be read"),
        ("header", "header.setup.numbers", [["dt", 0]], "its header cannot be read"),
        ("header", "header.setup.game", "tank", "does not fit its frames"),
        ("header", "outcome.winner", 8, "does not fit its frames"),
        ("header", "outcome.turns", 10**400, "does not fit its frames"),
        ("report", "turns", 10**400, r"at \$.turns"),
        ("battlefield", "terrainInstances.0.position", "\ud800", "half of a character"),
        ("battlefield", "terrainInstances.0.typeRef", "\ud800", "half of a character"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_value_that_gave_a_traceback(tmp_path, name, place, value, message):
    table = owner = json.loads(samples_of(name)[0])
    *steps, last = (int(step) if step.isdigit() else step for step in place.split("."))
    for step in steps:
        owner = owner[step]
    owner[last] = value
    with pytest.raises(RingsideError, match=message):
        use(name, json.dumps(table).encode(), tmp_path)


def test_a_density_beside_a_rare_kind_of_space():
    assert densities_of("50\x1c") == densities_of(50)


@pytest.mark.parametrize("change", [{"max_turns": 2**64}, {"numbers": [["unheard of", 1]]}])
def test_a_replay_whose_setup_is_not_the_games_is_watched_but_not_played_on(qapp, tmp_path, change):
    head = json.loads(samples_of("header")[0])
    head["header"]["setup"] |= change
    use("header", json.dumps(head).encode(), tmp_path)
    with simcore.open_replay(tmp_path / "head.replay") as replay, pytest.raises(RingsideError, match="setup"):
        simcore.branch(replay, 1, seed=2)


def test_an_import_with_a_unit_that_has_no_columns_names_what_is_missing(qapp, tmp_path):
    head = json.loads(samples_of("header")[0])
    head["header"]["origin"], head["header"]["roster"][1]["name"] = "diary", "nobody"
    with pytest.raises(RingsideError, match="no channel nobody"):
        use("header", json.dumps(head).encode(), tmp_path)


@pytest.fixture(scope="module")
def duel():
    return simcore.play(["brawler", "marksman"], max_turns=20).replay


def rewritten(replay, frame, folder, values):
    return with_row(replay, frame, replay.frame(frame) | values, folder / "rewritten.replay")


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("turn", 2**31 - 1),
        ("red.x", float("nan")),
        ("red.z", None),
        ("red.target", "blue"),
        ("events", [{"kind": "attack", "unit": 99, "other": 0, "amount": 1}]),
    ],
)
def test_a_sealed_frame_that_no_match_gives_is_refused(duel, tmp_path, column, value):
    if column == "events":
        fields = duel.table(["events"]).schema[0].type.value_type
        value = [{each.name: "" if each.type == "string" else False for each in fields} | value[0]]
        value[0] |= {"x": 0, "z": 0}
    for read in (
        simcore.Replay.verify,
        lambda replay: replay.channel(column),
        lambda replay: replay.frame(3),
    ):
        with pytest.raises(RingsideError, match=f"its column {column} holds what no skirmish match gives"):
            read(simcore.open_replay(rewritten(duel, 3, tmp_path, {column: value})))


@pytest.mark.parametrize(
    "values", [{"red.target": 127}, {"red.mind.common_step": 60_000}, {"red.goal_x": 1e30}]
)
def test_a_frame_that_the_match_does_not_come_to_never_reaches_a_kernel(duel, tmp_path, values):
    with simcore.open_replay(rewritten(duel, 6, tmp_path, values)) as replay:
        for frame in (12, 3):
            assert simcore.Match.from_replay(replay, frame).finish().turns == 20
        with pytest.raises(RingsideError, match="frame 6 is not what this replay's bots and seed give"):
            simcore.Match.from_replay(replay, 6)


def test_only_a_replay_file_is_blamed_for_an_error_of_pythons(duel, tmp_path):
    for name, raised in (("duel.replay", RingsideError), ("duel.bgar", IndexError)):
        simcore.convert(duel, tmp_path / name)
        with pytest.raises(raised, match="out of range"), distrusting(tmp_path / name):
            duel.roster[2]


def test_what_a_batch_unpacks_to_is_weighed_before_it_is_unpacked(duel, tmp_path, monkeypatch):
    path = rewritten(duel, 3, tmp_path, {"ending": " " * 20_000_000})
    for limits, message in (
        ({"FREE_BYTES": 0}, "300 times its size"),
        ({"MOST_BATCH_BYTES": 10**7}, "10 MB"),
    ):
        with monkeypatch.context() as patch, simcore.open_replay(path) as replay:
            patch.setattr(archive.pa.ipc, "read_record_batch", pytest.fail)
            patch.setattr(archive, *limits.popitem())
            with pytest.raises(RingsideError, match=message):
                replay.frame(0)


@pytest.mark.parametrize("frames", [5, 10**12])
def test_an_index_that_claims_other_frames_than_there_are_is_refused(duel, tmp_path, frames):
    (batch,) = duel.batches()
    encoder = Encoder(duel.header, batch.schema)
    start, encoder._trailer.frames[-1] = encoder.batch(batch), frames
    (tmp_path / "lying.replay").write_bytes(start + encoder.end(duel.outcome))
    with pytest.raises(RingsideError, match="is damaged"):
        simcore.open_replay(tmp_path / "lying.replay").verify()


@pytest.mark.parametrize("name", ["skirmish", "battle"])
@pytest.mark.parametrize("line", ["{}z = 1", "[{}z]", "[[ {}z ]]", "a = {{ b = 1, {}z = 1 }}"])
def test_a_key_with_many_dots_is_refused_before_it_is_parsed(tmp_path, name, line):
    with pytest.raises(RingsideError, match="at most 16 dots, unlike that on line 2"):
        use(name, b"# One\n" + line.format("""a. "b\\"" .'c'.""" * 6).encode(), tmp_path)


def test_json_of_nothing_but_brackets_is_refused_before_it_is_parsed(tmp_path, monkeypatch):
    monkeypatch.setattr(json_files, "MOST_BYTES", 12_000)
    with pytest.raises(RingsideError, match="more than 1,000 objects"):
        use("jrobots", b'{"arenaWidth": 1, "replay": [' + b"{}," * 1000, tmp_path)
    with pytest.raises(RingsideError, match="more than 1,000,000 objects"):
        use("battlefield", b"[" + b"{}," * 10**6, tmp_path)


@pytest.mark.parametrize(("column", "value"), [("stop", "soon"), ("results", None)])
def test_a_stored_piece_that_makes_no_sense_is_played_again_in_little_memory(column, value):
    first, value = simcore.tournament(PAIR), value or zlib.compress(bytes(20_000_000), 1)
    with closing(sqlite3.connect(folders.results())) as connection, connection:
        connection.execute(f"UPDATE pieces SET {column} = ?", [value])
    tracemalloc.start()
    try:
        again, (_, peak) = simcore.tournament(PAIR), tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (again, again.recalled) == (first, 0) and peak < 10_000_000
