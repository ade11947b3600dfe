"""Bouts that start from a chosen state, with chosen dice."""

import math
from pathlib import Path

import numpy as np

from simcore.games.cage.state import CORNERS, Part
from tests.games.cage.plain_rules import INTEGRITY, Robot
from tests.games.staging import Staged

CASES = Path(__file__).parent / "cases"

# Rolls for `Stage.rig`, as (lowest, highest, the results wanted).
HIT = (1, 100, range(1, 6))
MISS = NO_BLOCK = (1, 100, range(96, 101))
BLOCK = HIT
PLAIN_FORCE = (-3, 6, [0])
ANY_FORCE = (-3, 6, range(-3, 7))
NO_SHOVE = (0, 38, range(4))
RED_FIRST = (0, 3, [3]), (0, 3, range(4))

OPEN = "THROW"
"""Outside a clinch, a program that neither moves nor covers up, and is slower than any other attacker."""


class Stage(Staged):
    def __init__(self, red, blue, rules="standard", *, seed=1, max_turns=None, gap=None):
        super().__init__("cage", [red, blue], rules, seed, max_turns)
        self._rules = rules
        if gap is not None:
            self.red(x=-(0.68 + gap) / 2, y=0).blue(x=(0.68 + gap) / 2, y=0)

    def red(self, **fields):
        return self.unit(0, **fields)

    def blue(self, **fields):
        return self.unit(1, **fields)

    def rig(self, *rolls):
        """Load the dice so that the next rolls come out as wanted."""
        starts = np.arange(1, 400_000, dtype=np.uint32) * np.uint32(2654435761)
        states = starts
        for low, high, wanted in rolls:
            states = states * np.uint32(1664525) + np.uint32(1013904223)
            bits = states >> 16 if self._rules == "standard" else states
            fits = np.isin(low + (bits % (high - low + 1)).astype(int), wanted)
            starts, states = starts[fits], states[fits]
        return self.world(dice=starts[0])

    def write(self, world, record, fields):
        for name, value in fields.items():
            if name.upper() in INTEGRITY:
                record["integrity"][Part[name.upper()]] = value
            else:
                record[name] = value
        _make_consistent(world)


def _make_consistent(world):
    red, blue = world["units"]
    dx, dy = blue["x"] - red["x"], blue["y"] - red["y"]
    distance = world["distance"] = math.sqrt(dx * dx + dy * dy)
    world["nx"], world["ny"] = (1, 0) if distance < 0.0001 else (dx / distance, dy / distance)
    for robot in (red, blue):
        parts = dict(zip(INTEGRITY, robot["integrity"].tolist(), strict=True))
        robot["limbs"] = sum(1 << part for part in Part if part > Part.TORSO and parts[part.name] > 0)
        robot["cap"] = Robot(0j, parts=parts, down=bool(robot["down"])).cap


def kinds(frame):
    """A frame's events, such as "red hit"."""
    return [f"{CORNERS[event['unit']]} {event['kind']}" for event in frame["events"]]


def event(frame, kind):
    (found,) = (event for event in frame["events"] if event["kind"] == kind)
    return found
