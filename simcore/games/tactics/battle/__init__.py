"""What a battle is fought with: the data files, scenarios, forces, and the deal of each seed.

The modules here load the terrain's libraries, so each is imported when a battle first needs it.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from simcore.game import Setup, Unit
from simcore.games.tactics.call_signs import call_sign_of
from simcore.scenario import Scenario, Scenarios

if TYPE_CHECKING:
    from simcore.games.tactics.battle.scenarios import Battle


def _read(scenario: Scenario) -> "Battle":
    from simcore.games.tactics.battle.scenarios import battle_of

    return battle_of(scenario)


def _vary(scenario: Scenario, given: Mapping[str, Any]) -> str:
    from simcore.games.tactics.battle.editing import vary

    return vary(scenario, given)


def _facts(scenario: Scenario) -> Mapping[str, Any]:
    return _read(scenario).facts


def _warnings(scenario: Scenario) -> list[str]:
    return _read(scenario).warnings


def roster(setup: Setup) -> tuple[Unit, ...]:
    assert setup.scenario, "a battle's setup always has one"
    counts = _read(setup.scenario).counts
    return tuple(
        Unit(call_sign_of(side, place), side, side)
        for side, count in enumerate(counts)
        for place in range(count)
    )


_KEYS = (
    *("size", "density", "lighting", "max_turns", "mirror", "terrain_seed", "ai", "alpha", "bravo"),
    *("battlefield", "archetypes", "weapons", "armour", "kits"),
)
SCENARIOS = Scenarios("clash", _read, _KEYS, _vary, _facts, _warnings)
