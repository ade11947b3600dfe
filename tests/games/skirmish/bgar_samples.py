"""Small `.bgar` files of our own, packed from the format's description with none of the product's code."""

import struct
from typing import NamedTuple

from hypothesis import strategies as st


class Shot(NamedTuple):
    id: int
    owner: int
    team: int
    mode: int = 0
    alive: int = 1

    def packed(self):
        return struct.pack("<3i4f2B2x", self.id, self.owner, self.team, 1, 2, 3, 4, self.mode, self.alive)


def entry(id, team, max_hp=100):
    return struct.pack("<2i4f", id, team, max_hp, 50, 0.5, 2.5)


def unit(id, x=0, z=0, hp=100, flags=1):
    return struct.pack("<i9fI", id, x, z, 3, 4, 0.5, 0.25, hp, 20, 0.125, flags)


def event(attacker, target, amount, kind=0, killed=0):
    return struct.pack("<2if2B2x", attacker, target, amount, kind, killed)


def frame(step, units=(), shots=(), events=()):
    header = struct.pack("<If3H2x", step, step * 0.25, len(units), len(shots), len(events))
    shots = [shot.packed() if isinstance(shot, Shot) else shot for shot in shots]
    return b"".join([header, *units, *shots, *events])


class Sample(NamedTuple):
    roster: list[bytes]
    frames: list[bytes]
    episode: int = 5
    seed: int = 6
    dt: float = 0.25

    @property
    def edges(self):
        """Where each frame starts, and the last one ends."""
        edges = [44 + 24 * len(self.roster)]
        for each in self.frames:
            edges.append(edges[-1] + len(each))
        return edges

    def packed(self):
        header = struct.pack("<4sI2Qf12xI", b"BGAR", 1, self.episode, self.seed, self.dt, len(self.roster))
        *starts, end = self.edges
        index = [each[:4] + struct.pack("<4xQ", at) for each, at in zip(self.frames, starts, strict=True)]
        return b"".join([header, *self.roster, *self.frames, *index, struct.pack("<QI4x", end, len(index))])

    def saved(self, path):
        path.write_bytes(self.packed())
        return path


DUEL = Sample(
    [entry(7, 9), entry(-3, 4, max_hp=40)],
    [
        frame(10, [unit(7, -3), unit(-3, 0, 4, hp=40)]),
        frame(12, [unit(-3, 0, 3, hp=10), unit(7, -0.0, hp=95)], [Shot(1, 7, 9, mode=2)],
              [event(7, -3, 30, kind=1), event(-1, 7, 5, kind=2)]),
        frame(14, [unit(7, 1, hp=95), unit(-3, 0, 2, hp=0, flags=2)], [], [event(7, -3, 10, killed=1)]),
    ],
    episode=2**63 + 1,
    seed=2**64 - 1,
)  # fmt: skip
"""Unit 7 kills unit -3."""


def _records(ids, floats, tail):
    """Any bits at all in the floats, so every kind of NaN."""
    id = st.sampled_from([0, 1, 2, 3, -1, 2**31 - 1, -(2**31)]).map(struct.Struct("<i").pack)
    odd = st.sampled_from([b"\0\0\0\x80", b"\1\0\x80\x7f", b"\0\0\xc0\xff", b"\0\0\x80\x7f", b"\1\0\0\0"])
    real = odd | st.binary(min_size=4, max_size=4)
    return st.lists(st.tuples(*[id] * ids, *[real] * floats, tail).map(b"".join), max_size=4)


_TWO_BYTES = st.binary(min_size=2, max_size=2).map(lambda two: two + b"\0\0")
any_sample = st.builds(
    Sample,
    _records(2, 4, st.just(b"")),
    st.lists(
        st.builds(
            frame,
            st.integers(0, 2**32 - 1),
            _records(1, 9, st.binary(min_size=4, max_size=4)),
            _records(3, 4, _TWO_BYTES),
            _records(2, 1, _TWO_BYTES),
        ),
        max_size=4,
    ),
    st.integers(0, 2**64 - 1),
    st.integers(0, 2**64 - 1),
    st.floats(width=32),
)
