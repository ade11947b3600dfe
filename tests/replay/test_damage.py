"""A damaged file gives the frames that were written or a clear error, and nothing else."""

from bisect import bisect_right
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import simcore
from simcore import RingsideError
from tests.replay.matches import contents, fight_pieces


class Fight:
    def __init__(self, path):
        pieces = fight_pieces()
        self.path, self.data = path, b"".join(pieces)
        self.batch_ends = list(accumulate(map(len, pieces[:-1])))
        self.whole = simcore.Replay.from_bytes(self.data)
        self.batches = contents(self.whole)
        footer = int.from_bytes(self.data[-10:-6], "little")
        self.result_end = len(self.data) - 10 - footer - 8  # Arrow ends with 8 bytes, a footer, then 10.

    def __repr__(self):
        return "Fight()"

    def open(self, data):
        self.path.write_bytes(data)
        return simcore.open_replay(self.path)

    def places(self):
        """Anywhere, but more often near the joints of the file."""
        joints = [0, *self.batch_ends, self.result_end, len(self.data)]
        near = st.builds(sum, st.tuples(st.sampled_from(joints), st.integers(-64, 400)))
        anywhere = st.randoms(use_true_random=True).map(lambda dice: dice.randrange(len(self.data)))
        return (anywhere | near).map(lambda place: place % len(self.data))

    def flipped(self, draw):
        data = bytearray(self.data)
        for place, bits in draw(
            st.lists(st.tuples(self.places(), st.integers(1, 255)), min_size=1, max_size=3)
        ):
            data[place] ^= bits
        return data

    def check_cut(self, size):
        batches = bisect_right(self.batch_ends, size)
        if not batches:
            with pytest.raises(RingsideError, match=r"is empty|is not a replay|was cut off before its first"):
                self.open(self.data[:size])
            return
        with self.open(self.data[:size]) as replay:
            assert contents(replay) == self.batches[:batches]
            assert replay.channel("turn").tolist() == list(range(len(replay)))
            assert replay.outcome == (self.whole.outcome if size >= self.result_end else None)

    def read(self, data):
        """Its batches and whether it is finished; None where it is refused."""
        try:
            with self.open(data) as replay:
                found = contents(replay)
                assert replay.header == self.whole.header
                assert replay.outcome in (None, self.whole.outcome)
                assert replay.channel("turn").tolist() == list(range(len(replay)))
                return found, replay.finished
        except RingsideError as error:
            assert str(error).startswith(str(self.path))
            assert "\n" not in str(error)
            return None


@pytest.fixture(scope="module")
def fight(tmp_path_factory):
    return Fight(tmp_path_factory.mktemp("damage") / "fight.replay")


def test_a_cut_at_a_joint_keeps_exactly_the_finished_batches(fight):
    for joint in (1, 7, *fight.batch_ends, fight.result_end, len(fight.data) - 1):
        for size in (joint - 1, joint, joint + 1):
            fight.check_cut(size)


@settings(max_examples=200)
@given(st.data())
def test_a_cut_anywhere_keeps_exactly_the_finished_batches(fight, data):
    fight.check_cut(data.draw(fight.places()))


@settings(max_examples=400)
@given(st.data())
def test_flipped_bytes_are_refused_or_change_nothing(fight, data):
    damaged = fight.flipped(data.draw)
    found = fight.read(damaged)
    if found and not damaged.endswith(b"ARROW1"):  # Without its last word, a file counts as cut off.
        assert found[0] == fight.batches[: len(found[0])]
        assert not found[1] or found[0] == fight.batches
    else:
        assert found in (None, (fight.batches, True))


@settings(max_examples=200)
@given(st.data())
def test_flipped_bytes_in_a_cut_off_file_give_no_wrong_frame(fight, data):
    damaged = fight.flipped(data.draw)[: fight.batch_ends[-1]]
    ends = [end for end in fight.batch_ends if damaged[:end] == fight.data[:end]]
    assert fight.read(damaged) == ((fight.batches[: len(ends)], False) if ends else None)


def test_zeros_after_a_power_cut_are_not_taken_for_frames(fight):
    written = fight.data[: fight.batch_ends[1] - 100].ljust(len(fight.data), b"\0")
    assert fight.read(written) == (fight.batches[:1], False)


def test_damage_in_one_batch_names_its_frames_and_spares_the_others(fight):
    data = bytearray(fight.data)
    data[fight.batch_ends[1] - 100] ^= 1
    with fight.open(data) as replay:
        assert (replay.frame(7)["turn"], replay.frame(16)["turn"]) == (7, 16)
        for reading in (lambda: replay.frame(8), lambda: replay.channel("turn"), replay.verify):
            with pytest.raises(RingsideError, match="is damaged: its frames 8 to 15 cannot be read"):
                reading()
