import hashlib
import json
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import msgspec
import numpy as np
import pyarrow as pa
import pytest

import simcore
from simcore import RingsideError
from simcore.engine import simulation
from simcore.engine.lineup import Lineup
from simcore.game import Outcome
from simcore.replay import queries, recording
from simcore.replay.archive import Archive
from simcore.replay.building import replay_of_rows
from simcore.replay.course import Course
from simcore.replay.encoding import Encoder
from simcore.replay.header import FORMAT_VERSION
from tests.replay.matches import contents, fight_pieces, idle

SAMPLE = Path(__file__).parent / "samples" / "version-1.replay"


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "fight é.replay"
    path.write_bytes(b"".join(fight_pieces()))
    return path


@pytest.fixture
def replay(path):
    with simcore.open_replay(path) as replay:
        yield replay


def rewritten(replay, table=None, **changes):
    table = replay.table() if table is None else table
    encoder = Encoder(msgspec.structs.replace(replay.header, **changes), table.schema)
    return b"".join([*map(encoder.batch, table.to_batches()), encoder.end(replay.outcome)])


def batch_sizes(recorded):
    return [batch.num_rows for batch in simcore.Replay.from_bytes(b"".join(recorded.pieces())).batches()]


def use_clock(monkeypatch, clock):
    monkeypatch.setattr(recording, "time", SimpleNamespace(monotonic=clock))


def test_pyarrow_opens_the_file_as_it_is(path, replay):
    reader = pa.ipc.open_file(path.read_bytes())
    table, header = reader.read_all(), json.loads(reader.schema.metadata[b"ringside"])
    assert table["turn"].to_pylist() == list(range(21))
    assert table["red.heat"].to_pylist() == replay.channel("red.heat").tolist()
    assert (header["version"], header["seed"], header["setup"]["rules"]) == (FORMAT_VERSION, 42, "standard")
    assert header["bots"][0]["text"] == simcore.load_bot("headhunter").text
    _, metadata = reader.get_batch_with_custom_metadata(reader.num_record_batches - 1)
    assert json.loads(metadata[b"ringside.end"])["outcome"]["turns"] == 20


@pytest.mark.parametrize(
    ("turns", "sizes"), [(1, [2]), (999, [1000]), (1000, [1000, 1]), (2500, [1000, 1000, 501])]
)
def test_a_batch_holds_a_thousand_frames(turns, sizes, monkeypatch):
    use_clock(monkeypatch, lambda: 0.0)
    assert batch_sizes(idle(turns)) == sizes


def test_a_slow_match_writes_a_batch_each_second(monkeypatch):
    played, call = [], simulation.call_unchecked
    monkeypatch.setattr(
        simulation, "call_unchecked", lambda *arguments: played.append(call(*arguments)) or played[-1]
    )
    use_clock(monkeypatch, lambda: sum(each[0] for each in played if each) / 128)
    assert batch_sizes(idle(300)) == [129, 128, 44]


def test_compiling_does_not_count_toward_that_second(monkeypatch):
    compiled, call = set(), simulation.call_unchecked
    monkeypatch.setattr(
        simulation,
        "call_unchecked",
        lambda game, entry, *rest: compiled.add(entry) or call(game, entry, *rest),
    )
    use_clock(monkeypatch, lambda: 10.0 * len(compiled))
    assert batch_sizes(idle(450)) == [451]


def test_a_batch_ends_early_rather_than_lose_what_a_busy_bot_did():
    bot = simcore.compile_bot("".join(f"DO MARK TURN, {y}\n" for y in range(30)) + "GUARD\n")
    replay = recording.record(Course(Lineup.of([bot, bot], max_turns=600), 1))
    assert len(list(replay.batches())) > 1
    marks = replay.table(["blue.marks"]).column(0).to_pylist()
    assert marks[1:] == [[{"x": turn, "y": y} for y in range(30)] for turn in range(1, 601)]


def test_a_seek_reads_one_batch(path, monkeypatch):
    read, piece = [], Archive._piece
    monkeypatch.setattr(Archive, "_piece", lambda self, number: read.append(number) or piece(self, number))
    with simcore.open_replay(path) as replay:
        assert [replay.frame(number)["turn"] for number in (15, 8, 9)] == [15, 8, 9]
    assert read == [2]


def test_frames_channels_and_events_agree(replay):
    frames = [replay.frame(number) for number in range(len(replay))]
    assert replay.channel("blue.x").tolist() == [frame["blue.x"] for frame in frames]
    assert replay.table(["turn", "gap", "turn"]).column_names == ["turn", "gap", "turn"]
    assert replay.frame(np.int8(-1))["turn"] == 20
    expected = [(frame["turn"], event) for frame in frames for event in frame["events"]]
    assert [(event.frame, event.fields) for event in replay.events] == expected != []


@pytest.mark.parametrize("number", [21, -22, 1.5, "3", None])
def test_a_frame_that_is_not_there_is_refused(replay, number):
    with pytest.raises(RingsideError, match="has frames 0 to 20, not"):
        replay.frame(number)


def test_a_mistyped_channel_gets_a_guess(replay):
    with pytest.raises(RingsideError, match=r"no channel red.haet; did you mean red\.heat"):
        replay.channel("red.haet")


def test_a_closed_replay_says_so(replay):
    replay.close()
    with pytest.raises(RingsideError, match="has been closed"):
        replay.channel("turn")


def test_saving_a_cut_off_replay_keeps_it_unfinished(tmp_path):
    cut = simcore.Replay.from_bytes(b"".join(fight_pieces()[:2]))
    cut.save(tmp_path / "new" / "cut.replay")
    with simcore.open_replay(tmp_path / "new" / "cut.replay") as saved:
        assert (saved.finished, contents(saved)) == (False, contents(cut))
        assert simcore.Match.from_replay(saved, -1).finish().turns == 20


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"ARROW1", "was cut off before its first batch"),
        (b"ARROW1\0\0 anything at all ARROW1", "is damaged"),
        (b"name: A bot\nGUARD\n", "is not a replay"),
        (bytes(range(256)) * 50, "is not a replay"),
    ],
    ids=["empty", "magic", "imitation", "text", "binary"],
)
def test_other_files_are_refused_by_name(tmp_path, data, message):
    (tmp_path / "odd.replay").write_bytes(data)
    with pytest.raises(RingsideError, match=rf"odd\.replay {message}"):
        simcore.open_replay(tmp_path / "odd.replay")


@pytest.mark.parametrize("name", ["", "missing.replay"], ids=["folder", "missing"])
def test_what_is_no_file_is_refused(tmp_path, name):
    with pytest.raises(RingsideError, match="cannot read"):
        simcore.open_replay(tmp_path / name)


def test_another_programs_arrow_file_is_refused(path):
    with pa.ipc.new_file(path, pa.schema([("turn", pa.int32())])) as writer:
        writer.write_table(pa.table({"turn": pa.array([1], pa.int32())}))
    with pytest.raises(RingsideError, match="is an Arrow file, but not a replay"):
        simcore.open_replay(path)


def test_a_newer_format_is_refused_whatever_else_it_holds(replay):
    with pytest.raises(RingsideError, match=f"format version 99; .* up to version {FORMAT_VERSION}"):
        simcore.Replay.from_bytes(rewritten(replay, version=99, seed="of another type"))


def test_a_replay_of_an_unknown_game_is_refused(replay):
    data = rewritten(replay, setup=replace(replay.header.setup, game="curling"))
    with pytest.raises(RingsideError, match=r"cannot open new\.replay: unknown game curling"):
        simcore.Replay.from_bytes(data, Path("new.replay"))


def test_a_replay_of_other_rules_opens_but_does_not_fork(replay):
    old = simcore.Replay.from_bytes(rewritten(replay, revision=0))
    assert contents(old) == contents(replay)
    with pytest.raises(RingsideError, match=r"rules have changed .*revision 0 then"):
        simcore.Match.from_replay(old, 3)


def test_a_replay_that_lacks_a_column_opens_but_does_not_fork(replay):
    old = simcore.Replay.from_bytes(rewritten(replay, replay.table().drop_columns("red.heat")))
    assert len(list(queries.agent(old, "red").rows)) == len(replay)
    with pytest.raises(RingsideError, match="can be watched, but not played on"):
        simcore.Match.from_replay(old, 3)


def test_another_programs_frames_make_a_replay_that_does_not_fork(replay):
    header = msgspec.structs.replace(replay.header, origin="diary")
    rows = [{"turn": turn, "red.heat": turn if turn < 1000 else 0.5, "events": []} for turn in range(1002)]
    built = replay_of_rows(header, rows, None, Path("a.diary"))
    assert built.channel("red.heat").tolist() == [row["red.heat"] for row in rows]
    assert (len(built.events), queries.dps(built).rows) == (0, [])
    with pytest.raises(RingsideError, match="a diary can be watched, but not played on"):
        simcore.Match.from_replay(built)


def test_a_file_of_format_version_1_opens_whole():
    """Never make the sample again: it stands for the files that users already have."""
    with simcore.open_replay(SAMPLE) as replay:
        assert (replay.header.version, replay.title) == (1, "Headhunter vs Limb Breaker")
        assert (len(replay), replay.outcome) == (13, Outcome(1, "decision", 12))
        frames = json.dumps([replay.frame(number) for number in range(len(replay))])
        assert hashlib.sha256(frames.encode()).hexdigest()[:16] == "83869213eede2e76"
        assert (3, "hit", 25) in [(event.frame, event.kind.name, event.amount) for event in replay.events]
        assert len(list(queries.dump(replay).rows)) == 26
