"""The codes of the cage's sensors."""

from enum import IntEnum


class Scene(IntEnum):
    """Sensors that belong to neither robot."""

    GAP = 0
    CENTER_DISTANCE = 1
    TURN = 2
    CLINCHED = 3
    WALL = 4


class Metric(IntEnum):
    """Sensors of one robot. The six parts come before these, under their own numbers."""

    CPU = 6
    STABILITY = 7
    SHOCK = 8
    HEAT = 9
    DOWN = 10
    PROCESSOR = 11
    GUARD = 12
    GETUP = 13
    GETUP_PRESSURE = 14
    BALANCE_OFFSET = 15
    WALL_PRESSURE = 16
    CLINCH_PRESSURE = 17
    RECENT_DAMAGE = 18
    LAST = 19


LAST_EAGER = Metric.DOWN
SELF = len(Scene)
OPP = SELF + max(Metric) + 1
"""A robot's sensor has the code `SELF` or `OPP`, plus its metric."""
