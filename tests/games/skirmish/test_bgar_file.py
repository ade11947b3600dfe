"""The reader of `.bgar` files: whole, cut off and damaged."""

import os
import re
import struct
import tracemalloc
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import simcore
from simcore import RingsideError
from simcore.games.skirmish.bgar import BgarFile
from tests.games.skirmish.bgar_samples import DUEL, Sample, any_sample, entry, event, frame, unit

MANUAL = Path(__file__).parents[3] / "docs" / "replays.md"
EMPTY_FRAMES = Sample([], [frame(step) for step in (3, 3, 0, 9)])


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("bgar") / "sample.bgar"


@contextmanager
def within(most_bytes):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < most_bytes
    finally:
        tracemalloc.stop()


def repacked(found):
    return frame(found.step, *([each.tobytes() for each in records] for records in found[2:]))


def test_the_reader_gives_the_header_and_any_frame(path):
    with BgarFile(DUEL.saved(path)) as file:
        assert (len(file), file.episode, file.seed, file.dt) == (3, 2**63 + 1, 2**64 - 1, 0.25)
        assert file.roster[["id", "team", "max_hp"]].tolist() == [(7, 9, 100), (-3, 4, 40)]
        assert (file[1].step, file[1].elapsed, file[1].units["hp"].tolist()) == (12, 3, [10, 95])
        assert file[1].projectiles[["owner", "vz", "mode"]].tolist() == [(7, 4, 2)]
        assert file[-1].events[["target", "amount", "killed"]].tolist() == [(-3, 10, 1)]
        assert file.find(14) == 2 and not file.cut_off
        for wrong in (3, -4, "1"):
            with pytest.raises(RingsideError, match="has frames 0 to 2, not"):
                file[wrong]
    with pytest.raises(RingsideError, match="has been closed"):
        file[0]


def test_the_manuals_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    DUEL.saved(Path("duel.bgar"))
    exec(
        re.search(r"```python\n(from simcore.games.skirmish.bgar .*?)```", MANUAL.read_text("utf-8"), re.S)[1]
    )
    assert capsys.readouterr().out.splitlines()[1:] == ["14 3.5 [95.  0.] 10.0", "2"]


def test_a_seek_reads_as_little_of_a_long_file_as_of_a_short_one(path, monkeypatch):
    sizes, read = [], BgarFile._read
    monkeypatch.setattr(BgarFile, "_read", lambda file, at, size: sizes.append(size) or read(file, at, size))
    costs = []
    for count in (10, 100_000):
        Sample([entry(1, 0)], [frame(step, [unit(1, step)]) for step in range(count)]).saved(path)
        sizes.clear()
        with within(100_000), BgarFile(path) as file:
            assert file[count - 5].units["x"].tolist() == [count - 5]
        costs.append(sum(sizes))
    assert costs[0] == costs[1]
    with BgarFile(path) as file:
        assert file.find(99_999) == 99_999


def test_a_frame_may_be_larger_than_a_block(path):
    frames = [frame(0), frame(1, [unit(1)] * 65_535, [], [event(1, 1, 1)] * 65_535), frame(2)]
    with BgarFile(Sample([], frames).saved(path)) as file:
        assert b"".join(block.packed() for block in file.blocks()) == b"".join(frames)


def check_cut(sample, size, path):
    path.write_bytes(sample.packed()[:size])
    start, *ends = sample.edges
    if size < start:
        with pytest.raises(RingsideError, match=r"too short|roster count"):
            BgarFile(path)
        return
    with BgarFile(path) as file:
        assert file.cut_off
        assert list(map(repacked, file)) == sample.frames[: sum(end <= size for end in ends)]


@pytest.mark.parametrize("sample", [DUEL, EMPTY_FRAMES, Sample([], [])])
def test_a_file_cut_at_any_byte_gives_its_whole_frames(sample, path):
    for size in range(len(sample.packed())):
        check_cut(sample, size, path)


@given(any_sample, st.data())
def test_so_does_any_other_file(path, sample, data):
    check_cut(sample, data.draw(st.integers(0, len(sample.packed()) - 1)), path)


def test_an_index_entry_that_reads_as_a_fitting_footer_is_still_a_cut(path):
    frames = [frame(16, [unit(1)] * 15), frame(17, [], [], [event(1, 1, 1)] * 2)]
    sample = Sample([], frames)
    size = sample.edges[-1] + 16
    sample.frames[0] = frame(size - 16 - 16 * sample.edges[0], [unit(1)] * 15)
    offset, count = struct.unpack("<QI4x", sample.packed()[size - 16 : size])
    assert offset + 16 * count + 16 == size
    check_cut(sample, size, path)


def structure(sample):
    """The place and size of the magic, the version, and each count and offset."""
    *starts, end = sample.edges
    footer = end + 16 * len(starts)
    counts = [(start + place, 2) for start in starts for place in (8, 10, 12)]
    offsets = [(end + 16 * number + 8, 8) for number in range(len(starts))]
    return [(0, 4), (4, 4), (40, 4), *counts, *offsets, (footer, 8), (footer + 8, 4)]


def with_number(data, place, size, change):
    value = (int.from_bytes(data[place : place + size], "little") + change) % 256**size
    return data[:place] + value.to_bytes(size, "little") + data[place + size :]


@settings(max_examples=300)
@given(st.sampled_from([DUEL, EMPTY_FRAMES]) | any_sample.filter(lambda sample: sample.frames), st.data())
def test_a_wrong_magic_version_count_or_offset_is_refused_cheaply(path, sample, data):
    place, size = data.draw(st.sampled_from(structure(sample)))
    change = data.draw(st.sampled_from([1, -1, 2, 16, -16, 44]) | st.integers(1, 256**size - 1))
    path.write_bytes(with_number(sample.packed(), place, size, change))
    for read in (simcore.open_replay, verify):
        with pytest.raises(RingsideError, match=r"magic|version|count|offset"):
            read(path)
    with within(100_000), suppress(RingsideError):
        verify(path)


def verify(path):
    with BgarFile(path) as file:
        file.verify()


@given(st.lists(st.tuples(st.integers(0, 500), st.integers(0, 255)), max_size=6), st.integers(0, 700))
def test_any_other_damage_gives_frames_or_a_message(path, changes, size):
    data = bytearray(DUEL.packed())
    for place, byte in changes:
        data[place] = byte
    path.write_bytes(data[:size])
    try:
        replay = simcore.open_replay(path)
    except RingsideError as error:
        assert str(error).startswith(str(path))
    else:
        assert len(replay.table()) == len(replay) > 0


@pytest.mark.parametrize(
    ("place", "size", "change", "message"),
    [
        (0, 4, 1, "does not start with the magic BGAR"),
        (4, 4, 1, "of version 2; Ringside reads 1"),
        (40, 4, 10**9, "roster count, 1,000,000,002, is more than the file holds"),
        (-8, 4, 10**9, "frame count is 1,000,000,003, but its index has 3"),
        (-16, 8, -16, "offset as 468, but it is 484"),
        (-40, 8, 2**63, "offset of frame 1, 9,223,372,036,854,776,004, is out of place"),
        (100, 2, 1, "counts and step of frame 0 do not fit"),
    ],
)
def test_the_message_says_what_is_wrong(path, place, size, change, message):
    path.write_bytes(with_number(DUEL.packed(), place, size, change))
    with pytest.raises(RingsideError, match=message):
        verify(path)


def test_one_damaged_frame_leaves_the_others_readable(path):
    path.write_bytes(with_number(DUEL.packed(), DUEL.edges[1] + 8, 2, 1))
    with BgarFile(path) as file:
        assert (file[0].step, file[2].step) == (10, 14)
        with pytest.raises(RingsideError, match="frame 1"):
            file[1]


def test_bytes_after_the_footer_are_refused(path):
    path.write_bytes(DUEL.packed() + b"\n")
    with pytest.raises(RingsideError, match="index and footer do not match"):
        BgarFile(path)


def test_what_is_no_file_or_has_shrunk_is_explained(tmp_path):
    for wrong, message in ((tmp_path, "must be a file"), (tmp_path / "no", "cannot read"), (3, "be a path")):
        with pytest.raises(RingsideError, match=message):
            BgarFile(wrong)
    path = Sample([], [frame(0)] * 10_000).saved(tmp_path / "long.bgar")
    with BgarFile(path) as file:
        os.truncate(path, 100)
        with pytest.raises(RingsideError, match="has shrunk"):
            file[5000]
