"""All about a world that play never changes. Forks and snapshots share it, so a change makes a new one."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any

import msgspec
import numpy as np
import tomlkit
from numpy.typing import NDArray

from simcore.errors import RingsideError
from simcore.game import MOST_TURNS, Setup, Unit
from simcore.games.skirmish import GAME
from simcore.games.skirmish.layout import Layout, obstacle_at
from simcore.games.skirmish.parts import (
    BARE,
    STOCK_ABILITIES,
    Ability,
    Dt,
    Field,
    Fighter,
    Part,
    Share,
    Stats,
)
from simcore.games.skirmish.sandbox import checks
from simcore.games.skirmish.scenarios import (
    ability_faults,
    field_faults,
    fighter_of,
    layout_of,
    slot_faults,
    with_stock,
)
from simcore.games.skirmish.state import COLOURS, MOST_ABILITIES, MOST_IN_A_TEAM, RULES
from simcore.scenario import Scenario

_TITLE, _FILE = "Sandbox", "sandbox.toml"


class _Settings(Part, frozen=True):
    field: Field
    dt: Dt
    max_ticks: Annotated[int, msgspec.Meta(ge=1, le=MOST_TURNS)]
    spread: Share
    abilities: Annotated[tuple[Ability, ...], msgspec.Meta(max_length=MOST_ABILITIES - len(STOCK_ABILITIES))]


@dataclass(frozen=True, eq=False)
class Stage:
    layout: Layout
    sides: tuple[int, ...] = ()
    """Of each unit, in the order in which they came."""
    source: Setup | None = None
    """While it is just as a scenario has it."""

    @classmethod
    def of_keywords(cls, given: Mapping[str, Any]) -> "Stage":
        settings, _ = checks.keywords(given, _Settings)
        own = [msgspec.structs.replace(each, name=each.name.upper()) for each in settings.abilities]
        checks.refuse([*field_faults(settings.field), *ability_faults(own)])
        layout = Layout(
            title=_TITLE,
            about="",
            max_turns=settings.max_ticks,
            dt=settings.dt,
            jitter=0.0,
            spread=settings.spread,
            field=settings.field,
            teams=((),) * len(COLOURS),
            abilities=with_stock(own),
        )
        return cls(layout)

    @classmethod
    def of_setup(cls, setup: Setup) -> "Stage":
        assert setup.scenario, "a skirmish's setup always has one"
        layout = replace(layout_of(setup.scenario), max_turns=setup.max_turns)
        if not dict(setup.numbers)["varied"]:
            layout = replace(layout, jitter=0.0, spread=0.0)
        return cls(layout, tuple(unit.side for unit in GAME.roster(setup)), setup)

    @cached_property
    def rules(self) -> NDArray[np.void]:
        record, layout = np.zeros(1, RULES), self.layout
        record["max_turns"], record["varied"] = layout.max_turns, bool(layout.jitter or layout.spread)
        record["jitter"], record["spread"] = layout.jitter, layout.spread
        layout.fill(record[0], self.sides)
        return record

    @cached_property
    def fighters(self) -> list[Fighter]:
        return self.layout.fighters(self.sides)

    @cached_property
    def ability_names(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.layout.abilities)

    @cached_property
    def roster(self) -> tuple[Unit, ...]:
        """Named as in a match between bots."""
        sides = self.sides
        return tuple(
            Unit(
                f"{COLOURS[side]}{sides[: place + 1].count(side) if sides.count(side) > 1 else ''}",
                side,
                side,
            )
            for place, side in enumerate(sides)
        )

    @property
    def setup(self) -> Setup:
        """For a replay's header."""
        return self.source or GAME.setup(len(COLOURS), scenario=Scenario(_FILE, self._text()))

    def joined_by(
        self, side: int, at: checks.Point, yaw: float | None, bare: bool, stats: Mapping[str, Any]
    ) -> "Stage":
        if self.sides.count(side) == MOST_IN_A_TEAM:
            raise RingsideError(f"team {side} is full: a team has at most {MOST_IN_A_TEAM} units")
        _, written = checks.keywords(stats, Stats)
        facing = None if yaw is None else math.degrees(math.remainder(yaw, math.tau))
        fighter = fighter_of(
            (msgspec.to_builtins(BARE) if bare else {}) | written | {"at": at, "facing": facing}
        )
        checks.refuse(slot_faults("slots", fighter.slots, self.layout.abilities))
        self.check_place(at, fighter.radius)
        teams = tuple((*team, fighter) if own == side else team for own, team in enumerate(self.layout.teams))
        return Stage(replace(self.layout, teams=teams), (*self.sides, side))

    def check_place(self, at: checks.Point, radius: float) -> None:
        if obstacle := obstacle_at(self.layout.field, at, radius):
            raise RingsideError(obstacle)

    def _text(self) -> str:
        layout = self.layout
        red, blue = layout.teams
        document = {
            "name": layout.title,
            "max_ticks": layout.max_turns,
            "dt": layout.dt,
            "jitter": layout.jitter,
            "spread": layout.spread,
            "field": layout.field,
            "abilities": [each for each in layout.abilities if each not in STOCK_ABILITIES],
            # A team listed alone would be mirrored, perhaps into a box, so it stands in for the other too.
            "teams": [{"units": red or blue}, {"units": blue or red}],
        }
        return tomlkit.dumps(_without_none(msgspec.to_builtins(document)))


def _without_none(value: Any) -> Any:
    """TOML has no word for it."""
    if isinstance(value, dict):
        return {key: _without_none(each) for key, each in value.items() if each is not None}
    return [_without_none(each) for each in value] if isinstance(value, list | tuple) else value
