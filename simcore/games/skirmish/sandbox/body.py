"""The half of a unit's handle that reads and sets its state."""

import math
from typing import Any, NamedTuple

import numpy as np

from simcore.errors import RingsideError
from simcore.game import NOBODY, whole
from simcore.games.skirmish.layout import ahead_at
from simcore.games.skirmish.parts import EFFECT_KEYS, LARGEST, Fighter
from simcore.games.skirmish.sandbox import checks
from simcore.games.skirmish.sandbox.checks import Point, Vector
from simcore.games.skirmish.sandbox.core import Core
from simcore.games.skirmish.sandbox.events import KINDS, id_of
from simcore.games.skirmish.state import NEUTRAL, SLOTS, Effect

_LEAST_STRENGTH = {Effect.ARMOR: -LARGEST, Effect.RESIST: -LARGEST}
_SHORTEST_EFFECT = 1e-6


class Lasting(NamedTuple):
    strength: float
    seconds: float
    """That are left."""


class Body:
    """It holds nothing itself, so it stays true when its world is stepped or restored."""

    __slots__ = ("_place", "core")

    def __init__(self, core: Core, place: int) -> None:
        self.core, self._place = core, place

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Body) and (other.core, other._place) == (self.core, self._place)

    def __hash__(self) -> int:
        return hash((self.core, self._place))

    def __repr__(self) -> str:
        return f"<Unit {self.id} {self.name} at ({self.x:.2f}, {self.z:.2f}) with {self.hp:.4g} HP>"

    @property
    def place(self) -> int:
        """In the world's arrays."""
        if self._place >= len(self.core.stage.sides):
            raise RingsideError(f"unit {self.id} is gone: its world was restored to before it came")
        return self._place

    @property
    def record(self) -> Any:
        """Its part of the state itself. What is written there is not checked."""
        return self.core.state["units"][0, self.place]

    @property
    def id(self) -> int:
        return id_of(self._place)

    @property
    def name(self) -> str:
        """As in a replay: red, or red1, red2 and so on in a team of several."""
        return self.core.stage.roster[self.place].name

    @property
    def team(self) -> int:
        return self.core.stage.sides[self.place]

    @property
    def stats(self) -> Fighter:
        return self.core.stage.fighters[self.place]

    @property
    def alive(self) -> bool:
        return self.hp > 0

    @property
    def x(self) -> float:
        return float(self.record["x"])

    @property
    def z(self) -> float:
        return float(self.record["z"])

    @property
    def position(self) -> Point:
        return self.x, self.z

    @position.setter
    def position(self, value: Vector) -> None:
        at, record = checks.point("a position", value), self.record
        self.core.stage.check_place(at, self.stats.radius)
        (record["x"], record["z"]), record["waypoints"] = at, 0

    @property
    def velocity(self) -> Point:
        return float(self.record["vx"]), float(self.record["vz"])

    @velocity.setter
    def velocity(self, value: Vector) -> None:
        self.record["vx"], self.record["vz"] = checks.point("a velocity", value)

    @property
    def yaw(self) -> float:
        return _wrapped(math.atan2(self.record["ahead_x"], 0.0 - self.record["ahead_z"]))

    @yaw.setter
    def yaw(self, value: float) -> None:
        self.record["ahead_x"], self.record["ahead_z"] = ahead_at(checks.number("a yaw", value))

    @property
    def aim(self) -> float:
        return float(self.record["aim"])

    @aim.setter
    def aim(self, value: float) -> None:
        self.record["aim"] = self.record["aim_asked"] = _wrapped(checks.number("an aim", value))

    @property
    def pitch(self) -> float:
        return float(self.record["pitch"])

    @pitch.setter
    def pitch(self, value: float) -> None:
        self.record["pitch"] = checks.number("a pitch", value)

    @property
    def hp(self) -> float:
        """Setting it logs nothing, and can kill or bring back."""
        return float(self.record["hp"])

    @hp.setter
    def hp(self, value: float) -> None:
        self._fill("hp", value, self.stats.max_hp)
        living = self.core.state["living"]
        living[0] = living[0] & ~(1 << self.place) | self.alive << self.place

    @property
    def mana(self) -> float:
        return float(self.record["mana"])

    @mana.setter
    def mana(self, value: float) -> None:
        self._fill("mana", value, self.stats.max_mana)

    @property
    def reload(self) -> float:
        """The attack's cooldown."""
        return float(self.record["reload"])

    @reload.setter
    def reload(self, value: float) -> None:
        self.record["reload"] = checks.number("reload", value, 0)

    @property
    def cooldowns(self) -> tuple[float, ...]:
        return tuple(self.record["cooldowns"].tolist())

    @cooldowns.setter
    def cooldowns(self, values: Vector) -> None:
        self.record["cooldowns"] = checks.numbers("the cooldowns", values, SLOTS, low=0)

    @property
    def effects(self) -> dict[str, Lasting]:
        """Those that it has now, by the names that abilities give them."""
        held = map(Lasting, self.record["strengths"].tolist(), self.record["timers"].tolist())
        return {name: each for name, each in zip(EFFECT_KEYS, held, strict=True) if each.seconds > 0}

    def affect(
        self,
        effect: str,
        strength: float,
        seconds: float,
        *,
        by: "Body | int | None" = None,
        kind: str = "magical",
    ) -> None:
        """In place of any such effect that it has; 0 seconds ends it. `by` and `kind` are a DoT's."""
        which, record = Effect(checks.choice("effect", effect, EFFECT_KEYS)), self.record
        most = 1 if which == Effect.STEALTH else LARGEST
        strength = checks.number(EFFECT_KEYS[which], strength, _LEAST_STRENGTH.get(which, 0), most)
        source = place_of(self.core, by), checks.choice("kind of damage", kind, KINDS)
        if checks.number("the seconds", seconds, 0) < _SHORTEST_EFFECT:
            strength, seconds = NEUTRAL[which], 0
        record["strengths"][which], record["timers"][which] = strength, seconds
        record["sources"][which], record["affected"] = NOBODY, True
        if which == Effect.DOT:
            record["dot_caster"], record["dot_kind"] = source

    def _fill(self, field: str, value: float, most: float) -> None:
        # The record's own maximum is rounded, perhaps upward, and what was read must be fit to write back.
        rounded = float(self.core.stage.rules["fighters"][f"max_{field}"][0, self.place])
        self.record[field] = checks.number(field, value, 0, max(most, rounded))


def place_of(core: Core, unit: Body | int | None) -> int:
    """Of a handle or an id. None and -1 are NOBODY."""
    if isinstance(unit, Body):
        if unit.core is not core:
            raise RingsideError(
                f"unit {unit.id} is another world's; world.unit({unit.id}) is its twin in this one"
            )
        return unit.place
    if is_none(unit):
        return NOBODY
    if not core.stage.sides:
        raise RingsideError(f"this world has no units, so none is {unit!r}")
    return whole("a unit's id", unit, 1, len(core.stage.sides)) - 1


def is_none(value: Any) -> bool:
    return value is None or (isinstance(value, int | np.integer) and int(value) == NOBODY)


def _wrapped(yaw: float) -> float:
    rest = math.remainder(yaw, math.tau)
    return rest if rest < math.pi else -math.pi
