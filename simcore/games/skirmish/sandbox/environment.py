"""The skirmish as a PettingZoo parallel environment. Only this module needs the `rl` extra."""

import math
from collections.abc import Mapping
from typing import Any, ClassVar, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from simcore.errors import RingsideError
from simcore.game import DEFAULT_SEED, LAST_SEED, whole
from simcore.games.skirmish import GAME
from simcore.games.skirmish.sandbox import checks
from simcore.games.skirmish.sandbox.actions import ACTION_SHAPE, POLICIES, TACTICS
from simcore.games.skirmish.sandbox.rewards import RewardTerms
from simcore.games.skirmish.sandbox.unit import Unit
from simcore.games.skirmish.sandbox.world import World
from simcore.games.skirmish.state import ENEMY_SLOTS, OBSERVATION_SIZE
from simcore.scenario import ScenarioChoice

ACTIONS = math.prod(ACTION_SHAPE)
Observations: TypeAlias = dict[str, dict[str, NDArray[Any]]]
Infos: TypeAlias = dict[str, dict[str, Any]]


class Environment(ParallelEnv):  # type: ignore[misc]
    """Each unit is an agent, and a step is one window. An action is move + 9 × attack + 54 × cast.

    Attack is 0 for none, or 1 + an enemy slot; cast is 0, or 1 + a slot. A part that is masked counts as 0.
    """

    metadata: ClassVar[dict[str, Any]] = {"name": f"skirmish_v{GAME.revision}", "render_modes": []}
    render_mode = None

    def __init__(
        self,
        scenario: ScenarioChoice | World | None = None,
        *,
        opponent: str | None = None,
        rules: str | None = None,
        max_ticks: int | None = None,
        rewards: Mapping[str, float] | None = None,
        seed: int = DEFAULT_SEED,
    ) -> None:
        """With an opponent, that policy or tactic plays blue, and only red's units are agents."""
        if opponent is not None:
            checks.choice("policy or tactic", opponent, (*POLICIES, *TACTICS))
        if isinstance(scenario, World) and (rules, max_ticks) != (None, None):
            raise RingsideError("a World has its own rules and tick limit; give them when you make it")
        self._start = scenario.fork() if isinstance(scenario, World) else GAME.scenario(scenario)
        self._opponent, self._rules, self._max_ticks = opponent, rules, max_ticks
        self._terms = checks.keywords({} if rewards is None else rewards, RewardTerms)[0]
        self.world = self._new_world(seed)
        """The episode's own. Each reset makes another."""
        if self.world.over or not (self.world.team(0) and self.world.team(1)):
            raise RingsideError("an environment needs a world with two teams, whose match is not over")
        self._seeds = np.random.default_rng(seed)
        players = self.world.team(0) if opponent else self.world.units
        self.possible_agents = [unit.name for unit in players if unit.alive]
        self.agents: list[str] = []
        self.action_spaces = {name: spaces.Discrete(ACTIONS) for name in self.possible_agents}
        self.observation_spaces = {name: _observation_space() for name in self.possible_agents}
        self._units: dict[str, Unit] = {}

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        """Without a seed, the next of those that follow from the last one given."""
        self.world = self._new_world(int(self._seeds.integers(LAST_SEED + 1)) if seed is None else seed)
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        self.agents = list(self.possible_agents)
        self._units = {name: self.world.unit(name) for name in self.agents}
        for unit in self._units.values():
            unit.tracker.reset()
        return self._observe()

    def step(
        self, actions: Mapping[str, int]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """An agent without an action takes the no-op. That of one who is done is ignored."""
        numbers, world = self._checked(actions), self.world
        for name in self.agents:
            _take(self._units[name], numbers.get(name, 0))
        before = world.tick
        world.play(blue=self._opponent, windows=1)
        is_over, units = world.over, {name: self._units[name] for name in self.agents}
        is_draw = is_over and world.winner is None
        rewards = {
            name: self._terms.earned(unit.tracker.read(), world.tick - before, is_draw)
            for name, unit in units.items()
        }
        # In a draw, only the clock leaves anybody alive.
        truncations = {name: is_draw and unit.alive for name, unit in units.items()}
        terminations = {name: not unit.alive or (is_over and not is_draw) for name, unit in units.items()}
        observations, infos = self._observe()
        self.agents = [name for name in self.agents if not (terminations[name] or truncations[name])]
        return observations, rewards, terminations, truncations, infos

    def render(self) -> None:
        raise RingsideError("to watch an episode, record env.world, and open the replay in the window")

    def _new_world(self, seed: int) -> World:
        if isinstance(self._start, World):
            return self._start.fork(seed)
        return World.from_scenario(self._start, seed, rules=self._rules, max_ticks=self._max_ticks)

    def _checked(self, actions: Mapping[str, Any]) -> dict[str, int]:
        if not self.agents:
            raise RingsideError("no episode is under way; call reset()")
        if not isinstance(actions, Mapping):
            raise RingsideError(f"step takes a dict of actions by agent, not {actions!r}")
        numbers = {}
        for name, action in actions.items():
            if name not in self._units:
                raise RingsideError(f"unknown agent {name!r}; the agents are {', '.join(self._units)}")
            number = action.item() if isinstance(action, np.ndarray) and action.size == 1 else action
            numbers[name] = whole(f"the action of {name}", number, 0, ACTIONS - 1)
        return numbers

    def _observe(self) -> tuple[Observations, Infos]:
        observations: Observations = {}
        infos: Infos = {}
        for name in self.agents:
            unit = self._units[name]
            observation, mask, enemy_ids = unit.observe()
            legal = np.zeros(ACTION_SHAPE, np.int8)
            legal[0, 0, 0] = 1
            if unit.alive:
                casts, attacks = [1, *mask[ENEMY_SLOTS:].tolist()], [1, *mask[:ENEMY_SLOTS].tolist()]
                legal[:] = np.outer(casts, attacks)[..., None]
            observations[name] = {"observation": observation, "action_mask": legal.ravel()}
            infos[name] = {"enemy_ids": enemy_ids}
        return observations, infos


def _take(unit: Unit, number: int) -> None:
    _, mask, enemy_ids = unit.observe()
    cast, attack, move = map(int, np.unravel_index(number, ACTION_SHAPE))
    target = int(enemy_ids[attack - 1]) if attack and mask[attack - 1] else None
    unit.take((move, target, cast - 1 if cast and mask[ENEMY_SLOTS + cast - 1] else None))


def _observation_space() -> spaces.Dict:
    observation = spaces.Box(-1, 1, (OBSERVATION_SIZE,), np.float32)
    return spaces.Dict({"observation": observation, "action_mask": spaces.Box(0, 1, (ACTIONS,), np.int8)})
