"""A skirmish that is made and stepped by hand."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from simcore.errors import RingsideError
from simcore.game import DEFAULT_SEED, LAST_SEED, MOST_TURNS, NOBODY, ONGOING, whole
from simcore.games.skirmish import GAME, sandbox_entries
from simcore.games.skirmish.sandbox import checks, projectiles
from simcore.games.skirmish.sandbox.actions import POLICIES, TACTICS
from simcore.games.skirmish.sandbox.body import place_of
from simcore.games.skirmish.sandbox.checks import Vector
from simcore.games.skirmish.sandbox.core import NO_PILOTS, Core, Snapshot
from simcore.games.skirmish.sandbox.events import Events
from simcore.games.skirmish.sandbox.recording import Recorder
from simcore.games.skirmish.sandbox.stage import Stage
from simcore.games.skirmish.sandbox.terrain import Terrain
from simcore.games.skirmish.sandbox.unit import Target, Unit
from simcore.games.skirmish.scenarios import USUAL_TICKS
from simcore.games.skirmish.state import COLOURS, USUAL_DT, WINDOW
from simcore.jit.compiling import call
from simcore.replay.table import Replay
from simcore.scenario import ScenarioChoice


class World(Terrain):
    """Units have ids from 1, in the order in which they came. Team 0 is red, and team 1 is blue."""

    def __init__(
        self,
        bounds: Vector | None = None,
        boxes: Sequence[Vector] | NDArray[Any] = (),
        *,
        cell: float = 0.5,
        padding: float = 0.4,
        abilities: Sequence[Mapping[str, Any]] = (),
        dt: float = USUAL_DT,
        max_ticks: int = USUAL_TICKS,
        spread: float = 0.0,
        seed: int = DEFAULT_SEED,
    ) -> None:
        """The keywords are a scenario's keys. With no bounds, it is an open floor and has no grid."""
        field = {"bounds": bounds, "boxes": boxes, "cell": cell, "padding": padding}
        settings = {
            "field": field,
            "abilities": abilities,
            "dt": dt,
            "max_ticks": max_ticks,
            "spread": spread,
        }
        self._begin(Stage.of_keywords(settings), seed)

    @classmethod
    def from_scenario(
        cls,
        scenario: ScenarioChoice | None = None,
        seed: int = DEFAULT_SEED,
        *,
        rules: str | None = None,
        max_ticks: int | None = None,
    ) -> Self:
        """Just as a match between bots starts on that seed. The "unvaried" rules have no jitter or spread."""
        world = cls.__new__(cls)
        world._begin(Stage.of_setup(GAME.setup(len(COLOURS), rules, max_ticks, scenario=scenario)), seed)
        return world

    def _begin(self, stage: Stage, seed: int) -> None:
        self._core = Core(stage, _seed(seed))
        self.state["ending"], self.state["winner"] = ONGOING, NOBODY
        self._core.call(sandbox_entries.populate, self.seed, NOBODY)

    def __repr__(self) -> str:
        return f"<World of {len(self.team(0))} against {len(self.team(1))} at tick {self.tick:,}>"

    def __copy__(self) -> Self:
        return self.fork()

    @property
    def state(self) -> NDArray[np.void]:
        """The record that the kernels change, in an array of one. What is written there is not checked."""
        return self._core.state

    @property
    def seed(self) -> int:
        return self._core.seed

    @property
    def dt(self) -> float:
        return self._core.stage.layout.dt

    @property
    def max_ticks(self) -> int:
        return self._core.stage.layout.max_turns

    @property
    def tick(self) -> int:
        """How many have been played."""
        return self._core.tick

    @property
    def time(self) -> float:
        return self.tick * self.dt

    @property
    def over(self) -> bool:
        """Whether a team has nobody left alive, or the ticks have run out."""
        return self._core.outcome is not None

    @property
    def winner(self) -> int | None:
        """The sole surviving team. None for a draw, or until it is over."""
        outcome = self._core.outcome
        return outcome.winner if outcome else None

    @property
    def events(self) -> Events:
        """Those of the latest step. A deed by hand starts the next step's."""
        return self._core.events

    @property
    def units(self) -> list[Unit]:
        """The dead too."""
        return [Unit(self._core, place) for place in range(len(self._core.stage.sides))]

    @property
    def shots(self) -> list[projectiles.Projectile]:
        """The oldest first."""
        return projectiles.in_flight(self._core)

    def team(self, team: int) -> list[Unit]:
        side = _team(team)
        return [unit for unit in self.units if unit.team == side]

    def unit(self, which: Unit | int | str) -> Unit:
        """By id or name. Given a unit of another world, such as the one forked, its twin here."""
        if isinstance(which, str):
            return Unit(
                self._core, checks.choice("unit", which, [each.name for each in self._core.stage.roster])
            )
        place = place_of(self._core, which.id if isinstance(which, Unit) else which)
        if place == NOBODY:
            raise RingsideError(f"{which} is nobody's id")
        return Unit(self._core, place)

    def add(
        self, team: int, at: Vector, *, yaw: float | None = None, bare: bool = False, **stats: Any
    ) -> Unit:
        """A stock fighter, or one with the bare defaults, but for those stats. Red faces +x, and blue -x."""
        self._refuse_while_recording("add a unit")
        core, yaw = self._core, None if yaw is None else checks.number("a yaw", yaw)
        core.stage = core.stage.joined_by(_team(team), checks.point("a position", at), yaw, bare, stats)
        place = len(core.stage.sides) - 1
        core.call(sandbox_entries.populate, self.seed, place)
        return Unit(core, place)

    def launch(
        self,
        at: Vector,
        *,
        owner: Target = None,
        team: int | None = None,
        target: Target = None,
        **fields: Any,
    ) -> int:
        """A shot with a `velocity` or a `yaw`, or homing on a target; of its owner's team. Returns its id."""
        core, source = self._core, place_of(self._core, owner)
        if team is None and source == NOBODY:
            raise RingsideError("a shot needs an owner or a team")
        side = core.stage.sides[source] if team is None else _team(team)
        return projectiles.launch(
            core, checks.point("a position", at), source, side, place_of(core, target), fields
        )

    def step(self, ticks: int = 1) -> Events:
        """Play that many, over or not, with the orders that the units have."""
        return self._core.advance(whole("the number of ticks", ticks, 0, MOST_TURNS), NO_PILOTS)

    def play(self, red: str | None = None, blue: str | None = None, *, windows: int | None = None) -> Events:
        """Play until it is over, or for so many windows of 4 ticks.

        A team with a policy or a tactic decides anew each window. One without keeps its orders.
        """
        known = (*POLICIES, *TACTICS)
        pilots = [
            NOBODY if name is None else checks.choice("policy or tactic", name, known) for name in (red, blue)
        ]
        most = MOST_TURNS // WINDOW
        ticks = WINDOW * (most if windows is None else whole("the number of windows", windows, 0, most))
        return self._core.advance(ticks, np.array(pilots, np.int64))

    def snapshot(self) -> Snapshot:
        return self._core.snapshot()

    def restore(self, snapshot: Snapshot) -> None:
        if not isinstance(snapshot, Snapshot):
            raise RingsideError(f"restore takes what snapshot() returned, not {snapshot!r}")
        self._refuse_while_recording("restore it")
        self._core.restore(snapshot)

    def fork(self, seed: int | None = None) -> Self:
        """A copy that goes its own way, unrecorded. With a seed, it does not foresee this world's dice."""
        twin = type(self).__new__(type(self))
        twin._core = Core(self._core.stage, self.seed)
        twin._core.restore(self.snapshot())
        if seed is not None:
            twin.reseed(seed)
        return twin

    def reseed(self, seed: int) -> None:
        """New dice, for dodges, the spread of damage and the random policy in `play`."""
        self._core.seed = _seed(seed)
        self.state["dice"] = call(GAME, sandbox_entries.dice_of, self.seed)

    def start_recording(self) -> None:
        core = self._core
        self._refuse_while_recording("start again")
        if not core.stage.sides:
            raise RingsideError("add the units first, and then start recording")
        core.recorder = Recorder(core.stage, core.seed, core.state, core.by_hand)

    def stop_recording(self) -> Replay:
        """A frame for the start, and one for each tick since."""
        core, recorder = self._core, self._core.recorder
        if recorder is None:
            raise RingsideError("this world is not being recorded; call start_recording() first")
        core.recorder = None
        return recorder.finish(core.state, core.by_hand, core.outcome)

    def _refuse_while_recording(self, action: str) -> None:
        if self._core.recorder:
            raise RingsideError(f"this world is being recorded; to {action}, stop recording or fork it")


def _seed(seed: int) -> int:
    return whole("a seed", seed, 0, LAST_SEED)


def _team(team: int) -> int:
    return whole("a team", team, 0, len(COLOURS) - 1)
