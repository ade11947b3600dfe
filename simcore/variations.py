"""Choosing a scenario: finding whose it is, and changing it without writing a file."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypedDict

from simcore import registry
from simcore.errors import RingsideError
from simcore.game import Game, Setup
from simcore.scenario import ENDING, Scenario, ScenarioChoice

if TYPE_CHECKING:
    from simcore.terrain import Battlefield
    from simcore.terrain.densities import AnyDensities

VARIED = " (varied)"
"""It ends the stem of a scenario that is no longer its file's."""


class Variation(TypedDict, total=False):
    """The keywords that go with `scenario`. None leaves a thing as the scenario has it."""

    size: str | None
    density: "AnyDensities | None"
    lighting: str | None
    battlefield: "Battlefield | str | os.PathLike[str] | None"
    mirror: bool | None


def varied(game: Game, choice: ScenarioChoice | None, variation: Mapping[str, Any]) -> ScenarioChoice | None:
    for keyword in variation.keys() - Variation.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {keyword!r}")
    if not (given := {key: value for key, value in variation.items() if value is not None}):
        return choice
    if not (game.scenarios and game.scenarios.vary):
        owner = varying_game().name
        raise RingsideError(
            f"the {game.name} game has no {' or '.join(given)} to choose; that is for {owner}"
        )
    scenario = game.scenario(choice)
    assert scenario
    text = game.scenarios.vary(scenario, given)
    if text == scenario.text:
        return scenario
    return Scenario(f"{scenario.stem.removesuffix(VARIED)}{VARIED}{ENDING}", text)


def varying_game() -> Game:
    return next(game for game in registry.games().values() if game.scenarios and game.scenarios.vary)


def facts_of(setup: Setup) -> dict[str, Any]:
    """What was played, for a report of a match. An old replay's scenario may no longer be understood."""
    if setup.scenario is None:
        return {}
    facts, scenarios = {"scenario": setup.scenario.file}, registry.game_named(setup.game).scenarios
    with suppress(RingsideError):
        facts |= scenarios.facts(setup.scenario) if scenarios and scenarios.facts else {}
    return facts


def game_of_scenario(text: str, likeliest: Game | None = None) -> Game:
    """The one with most of its keys in the text, which need not be valid."""
    found = telling_keys(text)
    return max(found, key=lambda game: (found[game], game is likeliest))


def telling_keys(text: str) -> dict[Game, int]:
    """For each game with scenarios, how many of its own keys the text has."""
    written = set(re.findall(r"(?m)^[ \t]*\[*[ \t]*[\"']?(\w+)", text.lower()))
    games = registry.games().values()
    return {game: len(written.intersection(game.scenarios.keys)) for game in games if game.scenarios}
