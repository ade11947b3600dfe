"""A handle on one unit: what it does at once, the orders that it keeps, and what a learner sees of it."""

import math
from random import Random
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from simcore.errors import RingsideError
from simcore.game import NOBODY, whole
from simcore.games.skirmish import GAME, sandbox_entries, state
from simcore.games.skirmish.orders import NO_SUCH_SLOT
from simcore.games.skirmish.sandbox import checks
from simcore.games.skirmish.sandbox.actions import ACTION_SHAPE, POLICIES, TACTICS, Action, Attempt
from simcore.games.skirmish.sandbox.body import Body, is_none, place_of
from simcore.games.skirmish.sandbox.checks import Point, Vector
from simcore.games.skirmish.sandbox.events import KINDS, id_of
from simcore.games.skirmish.sandbox.rewards import RewardTracker
from simcore.games.skirmish.sandbox_entries import Deed
from simcore.games.skirmish.state import Drive, Move
from simcore.jit.compiling import call
from simcore.search.records import Policy

Target: TypeAlias = Body | int | None
"""A handle or an id. None and -1 are nobody."""
Slot: TypeAlias = int | str | None
"""A slot's number, or the name of the ability in it. None and -1 are none."""

_MOVES = tuple(Move)
_MOVE_NAMES = tuple(move.name for move in Move)


class Percept(NamedTuple):
    observation: NDArray[np.float32]
    mask: NDArray[np.int8]
    enemy_ids: NDArray[np.int8]
    """Of the units in the five enemy slots; -1 where there is none."""


class Unit(Body):
    """`attack`, `cast`, `hurt` and `heal` act at once. Orders act on every tick, until they are replaced."""

    __slots__ = ()

    def attack(self, target: Target) -> Attempt:
        return Attempt.of(self.core.do(Deed.ATTACK, self.place, place_of(self.core, target)))

    def cast(self, slot: int | str, target: Target = None) -> Attempt:
        """A shot leads its target, or without one leaves along the unit's aim."""
        other, number, record = place_of(self.core, target), self._slot(slot), self.record
        aim_was_set, record["aim_is_set"] = bool(record["aim_is_set"]), False
        result = self.core.do(Deed.CAST, self.place, other, number)
        record["aim_is_set"] = aim_was_set
        return Attempt.of(result)

    def hurt(self, amount: float, kind: str = "physical", *, by: Target = None) -> float:
        """Returns the HP that it lost."""
        amount, number = checks.number("damage", amount), checks.choice("kind of damage", kind, KINDS)
        return self.core.do(Deed.HURT, self.place, place_of(self.core, by), number, amount)

    def heal(self, amount: float) -> float:
        """Returns the HP that it gained."""
        before = self.hp
        self.core.do(Deed.HEAL, self.place, amount=checks.number("healing", amount, 0))
        return self.hp - before

    def drive(
        self,
        stick: Vector = (0.0, 0.0),
        *,
        aim: float | None = None,
        pitch: float | None = None,
        attack: Target = None,
        cast: Slot = None,
    ) -> None:
        """The policy drive, in place of all orders. On the stick, +x is right and -z is forward."""
        x, z = checks.point("the stick", stick)
        yaw = self.aim if aim is None else checks.number("an aim", aim)
        pitch = self.pitch if pitch is None else checks.number("a pitch", pitch)
        orders = place_of(self.core, attack), self._slot(cast)
        call(GAME, sandbox_entries.drive, self.core.state, self.place, x, z, yaw, pitch, *orders)
        self.record["aim_is_set"], self.record["has_goal"] = aim is not None, False

    def go_to(self, goal: Vector) -> None:
        """The scripted drive. The path is searched on the next tick."""
        at, record = checks.point("a goal", goal), self.record
        record["drive_x"], record["drive_z"] = record["goal_x"], record["goal_z"] = at
        record["drive"], record["mark"], record["has_goal"] = Drive.GOAL, NOBODY, True

    def chase(self, other: Body | int) -> None:
        """The scripted drive, with that unit for a goal while it lives."""
        if (mark := place_of(self.core, other)) == NOBODY:
            raise RingsideError("chase needs a unit")
        self.go_to(Body(self.core, mark).position)
        self.record["drive"], self.record["mark"] = Drive.CHASE, mark

    def engage(self, attack: Target = None, *, cast: Slot = None, at: Target = None) -> None:
        """Try that attack and cast on every tick, however it moves. `at` gives the cast its own target."""
        target, slot, record = place_of(self.core, attack), self._slot(cast), self.record
        record["slot_target"] = target if at is None else place_of(self.core, at)
        record["target"], record["slot"] = target, slot
        record["attack_result"] = record["cast_result"] = NOBODY

    def halt(self) -> None:
        """Drop all orders."""
        self.drive()

    @property
    def goal(self) -> Point | None:
        record = self.record
        is_scripted = record["drive"] in (Drive.GOAL, Drive.CHASE)
        return (float(record["goal_x"]), float(record["goal_z"])) if is_scripted else None

    @property
    def at_goal(self) -> bool:
        goal = self.goal
        return goal is not None and math.dist(self.position, goal) < state.AT_GOAL

    @property
    def path(self) -> list[Point]:
        """The waypoints still ahead, as of the latest tick. Of a long path it holds 16 at a time."""
        record = self.record
        ahead = slice(record["waypoint"], record["waypoints"])
        return list(zip(record["path_x"][ahead].tolist(), record["path_z"][ahead].tolist(), strict=True))

    @property
    def attack_result(self) -> Attempt | None:
        """Of the attack in its orders: done if it ever was, or else why the latest try failed."""
        return self._result("attack_result")

    @property
    def cast_result(self) -> Attempt | None:
        return self._result("cast_result")

    def observe(self) -> Percept:
        observation = np.empty(state.OBSERVATION_SIZE, np.float32)
        mask, enemies = np.empty(state.MASK_SIZE, np.int8), np.empty(state.ENEMY_SLOTS, np.int8)
        self.core.call(sandbox_entries.perceive, self.place, observation, mask, enemies)
        enemies += enemies != NOBODY
        return Percept(observation, mask, enemies)

    @property
    def tracker(self) -> RewardTracker:
        return RewardTracker(self)

    def legal_actions(self) -> list[Action]:
        """The no-op is the first."""
        return self._actions(NOBODY, 0.0)

    def policy_action(self, policy: str, rng: Random | np.random.Generator | None = None) -> Action:
        """What that policy would do now. The random one draws from `rng`, never from the world's dice."""
        number = checks.choice("policy", policy, POLICIES)
        if number != Policy.RANDOM:
            return self._actions(number, 0.0)[0]
        if not isinstance(rng, Random | np.random.Generator):
            raise RingsideError("the random policy needs an rng: a random.Random, or a numpy Generator")
        return self._actions(number, checks.number("a draw", rng.random(), 0, math.nextafter(1, 0)))[0]

    def take(self, action: Action | tuple[int | str, Target, Slot]) -> None:
        """Make a planner's action its orders. An attack or cast that is not legal fails at no cost."""
        if not isinstance(action, tuple) or len(action) != len(Action._fields):
            raise RingsideError(f"an action is (move, attack, cast), not {action!r}")
        move, attack, cast = action
        if isinstance(move, str):
            move = checks.choice("move", move, _MOVE_NAMES)
        orders = whole("a move", move, 0, len(Move) - 1), place_of(self.core, attack), self._slot(cast)
        self.core.call(sandbox_entries.take, self.place, NOBODY, *orders)

    def take_tactic(self, tactic: str) -> None:
        """Make its orders what that tactic asks of it now."""
        number = checks.choice("tactic", tactic, TACTICS)
        self.core.call(sandbox_entries.take, self.place, number, 0, NOBODY, NOBODY)

    def legal_tactics(self) -> list[str]:
        """For its team."""
        legal = self.core.call(sandbox_entries.appraise, self.place)[2]
        return [name for bit, name in enumerate(TACTICS) if legal >> bit & 1]

    @property
    def solo_value(self) -> float:
        return float(self.core.call(sandbox_entries.appraise, self.place)[0])

    @property
    def team_value(self) -> float:
        return float(self.core.call(sandbox_entries.appraise, self.place)[1])

    def _actions(self, policy: int, chance: float) -> list[Action]:
        rows = np.empty((math.prod(ACTION_SHAPE), len(Action._fields)), np.int64)
        count = self.core.call(sandbox_entries.list_actions, self.place, policy, chance, rows)
        return [
            Action(
                _MOVES[move], None if target == NOBODY else id_of(target), None if slot == NOBODY else slot
            )
            for move, target, slot in rows[:count].tolist()
        ]

    def _slot(self, slot: Slot) -> int:
        if is_none(slot):
            return NOBODY
        if not isinstance(slot, str):
            return whole("a slot", slot, 0, state.SLOTS - 1)
        known, held = self.core.stage.ability_names, self.stats.slots
        name = known[checks.choice("ability", slot, known)]
        return held.index(name) if name in held else NO_SUCH_SLOT

    def _result(self, field: str) -> Attempt | None:
        result = self.record[field]
        return None if result == NOBODY else Attempt.of(result)
