"""The skirmish as a library: a world to make and step by hand, and what game AI needs around it.

from simcore.games.skirmish import sandbox

world = sandbox.World.from_scenario("crossing", seed=7)
world.play("focus", "aggressive")
"""

from importlib import util
from typing import TYPE_CHECKING, Any

from simcore.errors import RingsideError
from simcore.games.skirmish.sandbox.actions import POLICIES, TACTICS, Action, Attempt
from simcore.games.skirmish.sandbox.core import Snapshot
from simcore.games.skirmish.sandbox.duels import Duels
from simcore.games.skirmish.sandbox.events import Event, Events, Note
from simcore.games.skirmish.sandbox.projectiles import Projectile
from simcore.games.skirmish.sandbox.rewards import RewardTracker, Tally
from simcore.games.skirmish.sandbox.steering import (
    Aim,
    aim,
    arrive,
    evade,
    flee,
    follow_path,
    lead_aim,
    pursue,
    seek,
)
from simcore.games.skirmish.sandbox.unit import Percept, Unit
from simcore.games.skirmish.sandbox.world import World
from simcore.games.skirmish.state import Move
from simcore.scenario import ScenarioChoice

if TYPE_CHECKING:
    from simcore.games.skirmish.sandbox.environment import Environment

__all__ = [
    "POLICIES",
    "TACTICS",
    "Action",
    "Aim",
    "Attempt",
    "Duels",
    "Event",
    "Events",
    "Move",
    "Note",
    "Percept",
    "Projectile",
    "RewardTracker",
    "Snapshot",
    "Tally",
    "Unit",
    "World",
    "aim",
    "arrive",
    "evade",
    "flee",
    "follow_path",
    "lead_aim",
    "parallel_env",
    "pursue",
    "seek",
]


def parallel_env(scenario: ScenarioChoice | World | None = None, **settings: Any) -> "Environment":
    """A PettingZoo parallel environment. The settings are those of `Environment`."""
    if not util.find_spec("pettingzoo"):
        raise RingsideError("parallel_env needs PettingZoo; install it with: pip install 'ringside[rl]'")
    from simcore.games.skirmish.sandbox.environment import Environment

    return Environment(scenario, **settings)
