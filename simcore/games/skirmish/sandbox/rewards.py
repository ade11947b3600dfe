"""What a unit has done and suffered lately, and what that is worth to a learner."""

import math
from typing import TYPE_CHECKING, NamedTuple

from simcore.games.skirmish.parts import Part, Signed

if TYPE_CHECKING:
    from simcore.games.skirmish.sandbox.body import Body


class Tally(NamedTuple):
    dealt: float
    taken: float
    kills: int
    deaths: int
    distance: float
    """In a straight line."""


class RewardTracker:
    """A unit has one. Its mark is part of the world, so it is forked and restored with the rest."""

    def __init__(self, body: "Body") -> None:
        self._body = body

    def read(self) -> Tally:
        """Since the last reading or reset, or else since the unit came."""
        body, record = self._body, self._body.record
        tally = Tally(
            dealt=float(record["dealt"] - record["dealt_before"]),
            taken=float(record["taken"] - record["taken_before"]),
            kills=int(record["kills"] - record["kills_before"]),
            deaths=int(not body.alive and not body.core.dead_before >> body.place & 1),
            distance=math.dist(body.position, (record["x_before"], record["z_before"])),
        )
        self.reset()
        return tally

    def reset(self) -> None:
        body, record = self._body, self._body.record
        for total in ("dealt", "taken", "kills", "x", "z"):
            record[f"{total}_before"] = record[total]
        body.core.dead_before = body.core.dead_before & ~(1 << body.place) | (not body.alive) << body.place


class RewardTerms(Part, frozen=True):
    dealt: Signed = 1.0
    taken: Signed = -0.5
    kill: Signed = 100.0
    death: Signed = -100.0
    tick: Signed = -0.02
    draw: Signed = -30.0

    def earned(self, tally: Tally, ticks: int, is_draw: bool) -> float:
        damage = self.dealt * tally.dealt + self.taken * tally.taken
        return (
            damage
            + self.kill * tally.kills
            + self.death * tally.deaths
            + self.tick * ticks
            + self.draw * is_draw
        )
