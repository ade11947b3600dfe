"""A scenario once it has been read, and the rules record that it becomes."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from msgspec.structs import replace

from simcore.errors import RingsideError
from simcore.game import DT, NOBODY
from simcore.games.skirmish.grid import grid_of
from simcore.games.skirmish.parts import STOCK_ABILITIES, Ability, Field, Fighter, Shot
from simcore.games.skirmish.state import SLOTS, DamageKind, Mode, Reach
from simcore.games.skirmish.vocabulary import ABILITY_WORDS
from simcore.vocabulary import scenario_word

EXTRAS_APART = 2.0
_RINGS = 8
_NO_TURN_LIMIT = -2.0
"""A cosine below any other."""


@dataclass(frozen=True)
class Layout:
    title: str
    about: str
    max_turns: int
    dt: float
    jitter: float
    spread: float
    field: Field
    teams: tuple[tuple[Fighter, ...], ...]
    abilities: tuple[Ability, ...] = STOCK_ABILITIES

    @property
    def numbers(self) -> Mapping[str, float]:
        return {DT: self.dt, "jitter": self.jitter, "spread": self.spread}

    @property
    def words(self) -> Sequence[str]:
        return [each.name for each in self.abilities[len(STOCK_ABILITIES) :]]

    @cached_property
    def labels(self) -> Mapping[str, tuple[str, ...]]:
        return dict.fromkeys(("ability", "sources", "slots"), tuple(each.name for each in self.abilities))

    def fighters(self, sides: Sequence[int]) -> list[Fighter]:
        """For a roster on those sides. Where a side has more units than its team, the last one is copied."""
        waiting = {side: self._team(side, sides.count(side)) for side in set(sides)}
        return [waiting[side].pop(0) for side in sides]

    def fill(self, rules: Any, sides: Sequence[int]) -> None:
        rules[DT] = rules["seconds"] = self.dt
        rules["sides"] = [*sides, *[NOBODY] * (len(rules["sides"]) - len(sides))]
        _fill_field(rules, self.field)
        for record, ability in zip(rules["abilities"], self.abilities, strict=False):
            _fill_ability(record, ability)
        for record, side, fighter in zip(rules["fighters"], sides, self.fighters(sides), strict=False):
            self._fill_fighter(record, fighter, side)
            record["team"] = sum(1 << unit for unit, other in enumerate(sides) if other == side)

    def _team(self, side: int, size: int) -> list[Fighter]:
        team = list(self.teams[side][:size])
        spots = self._spots_around(team[-1], -1 if side % 2 else 1)
        while len(team) < size:
            free = (at for at in spots if all(math.dist(at, each.at) > EXTRAS_APART / 2 for each in team))
            if (at := next(free, None)) is None:
                raise RingsideError(f"{self.title} has no room for {size} units beside its starts")
            team.append(replace(team[-1], at=at))
        return team

    def _spots_around(self, fighter: Fighter, forward: int) -> Iterator[tuple[float, float]]:
        """The nearest first, and abreast before behind. The teams' are each other's mirror images."""
        steps = sorted(
            product(range(-_RINGS, _RINGS + 1), repeat=2), key=lambda step: math.hypot(2.2 * step[0], step[1])
        )
        x, z = fighter.at
        spots = ((x + forward * dx * EXTRAS_APART, z + forward * dz * EXTRAS_APART) for dx, dz in steps)
        return (at for at in spots if obstacle_at(self.field, at, fighter.radius) is None)

    def _fill_fighter(self, record: Any, fighter: Fighter, side: int) -> None:
        for key in ("speed", "radius", "range", "damage", "attack_rate", "armor", "resist"):
            record[key] = getattr(fighter, key)
        for key in ("max_hp", "max_mana", "mana_regen"):
            record[key] = getattr(fighter, key)
        record["damage_kind"] = DamageKind[fighter.kind.upper()]
        numbers = {"": NOBODY} | {each.name: number for number, each in enumerate(self.abilities)}
        record["slots"] = [numbers[name] for name in (*fighter.slots, *[""] * SLOTS)[:SLOTS]]
        record["costs"] = [
            math.inf if each == NOBODY else self.abilities[each].mana for each in record["slots"]
        ]
        dt = float(np.float32(self.dt))
        record["boost"] = fighter.max_accel * dt if fighter.max_accel > 0 else math.inf
        turn = fighter.max_turn * dt
        record["turn_cos"] = math.cos(turn) if 0 < turn < math.pi else _NO_TURN_LIMIT
        record["turn_sin"] = math.sin(turn)
        record["start_x"], record["start_z"] = fighter.at
        yaw = math.radians((facing_of(fighter, side) + 180) % 360 - 180)
        record["start_yaw"] = yaw
        record["start_ahead_x"], record["start_ahead_z"] = ahead_at(yaw)


def facing_of(fighter: Fighter, side: int) -> float:
    return (-90.0 if side % 2 else 90.0) if fighter.facing is None else fighter.facing


def ahead_at(yaw: float) -> tuple[float, float]:
    """Rounding makes a quarter turn exact, and so the teams' starts exact mirror images."""
    return round(math.sin(yaw), 15), round(-math.cos(yaw), 15)


def obstacle_at(field: Field, at: tuple[float, float], radius: float) -> str | None:
    """Why a unit of that radius cannot stand there."""
    x, z = at
    if field.bounds:
        low_x, low_z, high_x, high_z = field.bounds
        if not (low_x + radius <= x <= high_x - radius and low_z + radius <= z <= high_z - radius):
            return f"a unit of radius {radius:g} at ({x:g}, {z:g}) is not within the bounds"
    for cx, cz, hw, hd in field.boxes:
        if cx - hw - radius < x < cx + hw + radius and cz - hd - radius < z < cz + hd + radius:
            return f"a unit of radius {radius:g} at ({x:g}, {z:g}) is in the box at ({cx:g}, {cz:g})"
    return None


def _fill_field(rules: Any, field: Field) -> None:
    rules["bounds"] = field.bounds or (-math.inf, -math.inf, math.inf, math.inf)
    rules["box_count"] = len(field.boxes)
    rules["boxes"][: len(field.boxes)] = [(x - hw, z - hd, x + hw, z + hd) for x, z, hw, hd in field.boxes]
    if field.bounds:
        regions, exits, rules["symmetric"] = grid_of(field)
        (rules["rows"], rules["columns"]), rules["cell"] = regions.shape, field.cell
        rules["regions"][: regions.size], rules["exits"][: exits.size] = regions.ravel(), exits.ravel()


def _fill_ability(record: Any, ability: Ability) -> None:
    record["word"] = ABILITY_WORDS.get(ability.name) or scenario_word(ability.name)
    for key in ("range", "cooldown", "mana", "heal", "duration", "damage", "strengths"):
        record[key] = getattr(ability, key)
    record["damage_kind"] = DamageKind[ability.kind.upper()]
    record["reach"] = Reach.SHOT if ability.shot else Reach.ENEMY if ability.range else Reach.SELF
    shot = ability.shot or Shot()
    for key in ("speed", "radius", "life", "splash", "max_hits", "homing"):
        record[key] = getattr(shot, key)
    record["mode"] = Mode[shot.mode.upper()]
