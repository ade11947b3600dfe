"""What the JSON holds. A snapshot is the state after a tick, so tick 0 is our frame 1."""

from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta

from simcore.games.tank.state import MOST_TANKS

NO_WINNER = -1

Whole: TypeAlias = Annotated[int, Meta(ge=-(10**9), le=10**9)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=10**9)]
Real: TypeAlias = Annotated[float, Meta(ge=-1e9, le=1e9)]
Length: TypeAlias = Annotated[float, Meta(ge=1, le=100_000)]


class _Object(msgspec.Struct, rename="camel", omit_defaults=True, gc=False):
    pass


class Robot(_Object):
    id: Whole
    x: Real
    y: Real
    energy: Real
    body_angle_deg: Real | None = None
    """Older files lack it."""


class Bullet(_Object):
    id: Whole
    owner_id: Whole
    x: Real
    y: Real


class Fire(_Object, tag="FIRE"):
    robot_id: Whole
    bullet_id: Whole


class Hit(_Object, tag="HIT"):
    bullet_id: Whole
    owner_id: Whole
    target_robot_id: Whole
    damage: Real


class Death(_Object, tag="DEATH"):
    robot_id: Whole


class End(_Object, tag="END"):
    result: Literal["WIN", "DRAW"]
    winner_id: Whole | None = None


AnyEvent: TypeAlias = Fire | Hit | Death | End


class Snapshot(_Object):
    tick: Count
    robots: Annotated[list[Robot], Meta(max_length=MOST_TANKS)]
    bullets: list[Bullet]
    events: list[AnyEvent]


class Match(_Object):
    arena_width: Length
    arena_height: Length
    total_ticks: Count
    winner_id: Whole | None
    replay: list[Snapshot]
