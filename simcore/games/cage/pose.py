"""A robot's body as capsules, worked out from one frame of a replay. It is only for display."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from simcore.games.cage.moves import FIRST_ATTACK, NEEDS, NEEDS_OF, TABLE, Move
from simcore.games.cage.state import CORNERS, Part

Point: TypeAlias = tuple[float, float, float]


class Capsule(NamedTuple):
    part: Part
    a: Point
    b: Point
    radius: float


# Points are (forward, left, up) from the robot's centre on the floor. A limb is root, joint and end.
_HEAD = Capsule(Part.HEAD, (0.03, 0, 2.20), (0.03, 0, 2.30), 0.15)
_TORSO = Capsule(Part.TORSO, (0, 0, 1.25), (0, 0, 1.90), 0.21)
_LEFT_ARM = (0, 0.24, 1.92), (0.18, 0.26, 1.60), (0.32, 0.16, 1.95)
_LEFT_LEG = (0, 0.14, 1.20), (0.08, 0.15, 0.65), (0, 0.16, 0.07)
_GUARDING_HAND = (0.24, 0.09, 2.20)
_ARM_RADIUS, _LEG_RADIUS = 0.06, 0.07
_REACH = 0.47
_HEAD_HEIGHT, _BODY_HEIGHT, _LEG_HEIGHT, _FLOOR_HEIGHT = 2.25, 1.60, 0.65, 0.25


def pose(frame: Mapping[str, Any], unit: int, *, striking: bool = True) -> list[Capsule]:
    """The capsules in the robot's own frame: head, torso, and two for each attached limb, root first."""
    me = CORNERS[unit]
    reaching, aim = _attack(frame, unit) if striking else (0, (0.0, 0.0, 0.0))
    guarding = frame[f"{me}.stance"] == "guarding" or frame[f"{me}.blocking"]
    capsules = [_HEAD, _TORSO]
    for limb in (Part.L_ARM, Part.R_ARM, Part.L_LEG, Part.R_LEG):
        if frame[f"{me}.limbs"] & (1 << limb):
            capsules += _limb(limb, guarding, aim if reaching & (1 << limb) else None)
    if frame[f"{me}.down"]:
        return [capsule._replace(a=_lying(capsule.a), b=_lying(capsule.b)) for capsule in capsules]
    return capsules


def in_cage(capsules: list[Capsule], x: float, y: float, facing: float) -> list[Capsule]:
    """Capsules of a robot's own frame, for a robot that stands there."""
    cos, sin = math.cos(facing), math.sin(facing)

    def place(point: Point) -> Point:
        forward, left, up = point
        return x + forward * cos - left * sin, y + forward * sin + left * cos, up

    return [capsule._replace(a=place(capsule.a), b=place(capsule.b)) for capsule in capsules]


def _attack(frame: Mapping[str, Any], unit: int) -> tuple[int, Point]:
    """The limbs that reach out, and to where."""
    me, other = CORNERS[unit], CORNERS[1 - unit]
    move = Move.__members__.get(frame[f"{me}.command"], Move.GUARD)
    if move < FIRST_ATTACK or frame.get(f"{me}.dropped"):
        return 0, (0.0, 0.0, 0.0)
    needs = NEEDS[NEEDS_OF[move]]
    limbs = needs.limbs & frame[f"{me}.limbs"]
    if limbs and not needs.all_of_them:
        limbs = 1 << (limbs.bit_length() - 1)  # A right limb has the higher bit.
    heights = {"HEAD": _HEAD_HEIGHT, "L_LEG": _LEG_HEIGHT, "R_LEG": _LEG_HEIGHT}
    height = _FLOOR_HEIGHT if frame[f"{other}.down"] else heights.get(frame[f"{me}.target"], _BODY_HEIGHT)
    return limbs, (_REACH + min(frame["gap"], float(TABLE[move]["far"])), 0.0, height)


def _limb(limb: Part, guarding: bool, aim: Point | None) -> Iterator[Capsule]:
    is_arm = limb in (Part.L_ARM, Part.R_ARM)
    points: tuple[Point, ...] = _LEFT_ARM if is_arm else _LEFT_LEG
    if is_arm and guarding:
        points = (*points[:2], _GUARDING_HAND)
    side = 1 if limb in (Part.L_ARM, Part.L_LEG) else -1
    root, joint, end = ((forward, left * side, up) for forward, left, up in points)
    if aim is not None:
        joint, end = ((root[0] + aim[0]) / 2, (root[1] + aim[1]) / 2, (root[2] + aim[2]) / 2), aim
    radius = _ARM_RADIUS if is_arm else _LEG_RADIUS
    yield Capsule(limb, root, joint, radius)
    yield Capsule(limb, joint, end, radius)


def _lying(point: Point) -> Point:
    forward, left, up = point
    return 0.5 * (1.2 - up), left, 0.22 + 0.5 * forward
