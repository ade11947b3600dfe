"""Tanks put where a test wants them."""

import math

from tests.games.staging import Staged


class Field(Staged):
    """Each tank is (program, x, y, heading); its heading may be left out."""

    def __init__(self, *tanks, rules="standard", seed=1, **setup):
        super().__init__("tank", [tank[0] for tank in tanks], rules, seed, **setup)
        for number, (_, x, y, *heading) in enumerate(tanks):
            self.unit(number, x=x, y=y, heading=sum(heading))

    def write(self, world, record, fields):
        if "heading" in fields:
            radians = math.radians(fields["heading"])
            fields |= {"ahead_x": round(math.cos(radians), 15), "ahead_y": round(math.sin(radians), 15)}
        super().write(world, record, fields)


def once(actions):
    return f"IF TICK == 0 THEN {actions}\nWAIT"


def happened(*frames):
    """Their events, as (kind, unit, other)."""
    return [(event["kind"], event["unit"], event["other"]) for frame in frames for event in frame["events"]]
