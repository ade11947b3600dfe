"""Bots and a setup, made ready to play on any seed."""

import pkgutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcore.engine.dealing import DEAL, Deal, SameForAll
from simcore.errors import RingsideError
from simcore.game import NOBODY, Game, Setup, Unit
from simcore.lang.bot import Bot
from simcore.lang.bytecode import MIND, REQUEST_SIZE, Machine
from simcore.lang.linker import Image, link
from simcore.scenario import ScenarioChoice, load_scenario
from simcore.teams import Teams, sides_of

CACHE_LINE_PAIR = 128


@dataclass(frozen=True, eq=False)
class Lineup:
    bots: tuple[Bot, ...]
    setup: Setup

    @classmethod
    def of(
        cls,
        bots: Sequence[Bot],
        rules: str | None = None,
        max_turns: int | None = None,
        teams: Teams | None = None,
        scenario: ScenarioChoice | None = None,
    ) -> "Lineup":
        """With one bot for each of the teams, it plays every place on its side."""
        game = common_game(bots)
        if teams is not None:
            teams = sides_of(teams)
            if game.has_teams and len(teams) > len(bots) == max(teams) + 1:
                bots = [bots[side] for side in teams]
        return cls(tuple(bots), game.setup(len(bots), rules, max_turns, teams, scenario_for(bots, scenario)))

    @cached_property
    def game(self) -> Game:
        return self.bots[0].game

    @cached_property
    def roster(self) -> tuple[Unit, ...]:
        return self.game.roster(self.setup)

    @cached_property
    def rules(self) -> NDArray[np.void]:
        record = np.zeros(1, self.game.rules)
        for name, value in (*self.setup.numbers, ("max_turns", self.setup.max_turns)):
            record[name] = value
        if self.game.has_teams:
            record["sides"] = NOBODY
            record["sides"][0, : len(self.roster)] = [unit.side for unit in self.roster]
        if plan := self.game.plan(self.setup.scenario):
            plan.fill(record[0], [unit.side for unit in self.roster])
        return record

    def deal(self, seed: int) -> Deal:
        if self.game.dealer is None:
            return SameForAll(self.rules)
        dealt: Deal = pkgutil.resolve_name(self.game.dealer)(self.setup, self.rules, seed)
        return dealt

    def deal_of(self, world: NDArray[np.void]) -> Deal:
        """The one that its match began with."""
        return self.deal(int(world[DEAL][0]) if self.game.dealer else 0)

    @cached_property
    def planning_units(self) -> list[int]:
        """Those whose programs can PLAN."""
        plans = {bot: bot.program.plans for bot in set(self.bots)}
        return [number for number, unit in enumerate(self.roster) if plans[self.bots[unit.bot]]]

    @cached_property
    def labels(self) -> Mapping[str, tuple[str, ...]]:
        plan = self.game.plan(self.setup.scenario)
        return {**self.game.labels, **(plan.labels if plan else {})}

    @cached_property
    def quiet_image(self) -> Image:
        return link(self.bots, self.roster, traced=False)

    @cached_property
    def traced_image(self) -> Image:
        return link(self.bots, self.roster, traced=True)

    def new_world(self) -> NDArray[np.void]:
        return _apart(1, self.game.world)

    def new_view(self) -> NDArray[np.void]:
        return _apart(1, self.game.view)

    def new_machine(self, *, traced: bool) -> Machine:
        image = self.traced_image if traced else self.quiet_image
        numbers = _apart(REQUEST_SIZE + len(image.registers), image.registers.dtype)
        request, registers = numbers[:REQUEST_SIZE], numbers[REQUEST_SIZE:]
        registers[:] = image.registers
        minds = _apart(len(self.roster), MIND)
        memory, start = registers[image.variables], image.registers[image.variables]
        return Machine(image.code, image.seats, registers, minds, memory, start, request)


def common_game(bots: Sequence[Bot]) -> Game:
    if not bots:
        raise RingsideError("a match needs bots")
    first = bots[0]
    for bot in bots:
        if bot.game is not first.game:
            games = f"{first.file} plays {first.game.name}, but {bot.file} plays {bot.game.name}"
            raise RingsideError(f"these bots cannot meet: {games}")
    return first.game


def scenario_for(bots: Sequence[Bot], chosen: ScenarioChoice | None) -> ScenarioChoice | None:
    """Where none is chosen, the one that the bots' headers name."""
    if chosen is not None or not bots[0].game.scenarios:
        return chosen
    named = {
        load_scenario(bot.program.headers["scenario"], bot.game.name, bot.folder): bot
        for bot in bots
        if "scenario" in bot.program.headers
    }
    if len(named) > 1:
        wishes = " and ".join(f"{bot.file} is for {scenario.file}" for scenario, bot in named.items())
        raise RingsideError(f"{wishes}; choose the scenario to play")
    return next(iter(named), None)


def _apart(length: int, dtype: np.dtype[Any]) -> NDArray[Any]:
    """Zeros that share no cache line with another array, which another thread might be writing."""
    return np.ndarray(
        length, dtype, bytearray(length * dtype.itemsize + 2 * CACHE_LINE_PAIR), CACHE_LINE_PAIR
    )
