"""Many independent duels, stepped together on numpy arrays."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import NDArray

from simcore.engine.batch import thread_count
from simcore.errors import RingsideError
from simcore.game import LAST_SEED, MOST_TURNS, NOBODY, whole
from simcore.games.skirmish import GAME, duel_entries, state
from simcore.games.skirmish.duel_entries import ACTION, SIDES, TALLY, TERMS
from simcore.games.skirmish.layout import Layout
from simcore.games.skirmish.parts import (
    STOCK_ABILITIES,
    Amount,
    Box,
    Dt,
    Field,
    HalfSize,
    Part,
    Stats,
)
from simcore.games.skirmish.sandbox.rewards import RewardTerms
from simcore.games.skirmish.scenarios import fighter_of, slot_faults
from simcore.jit.compiling import call, unchecked
from simcore.schemas import Fault, converted

if TYPE_CHECKING:
    from simcore.games.skirmish.sandbox.world import World

MOST_DUELS = 100_000
LEAST_SHARE = 4000
"""Ticks or observations. For fewer, starting a thread costs more than it saves."""


class _Settings(Part, frozen=True):
    half_size: HalfSize
    boxes: tuple[Box, ...]
    dt: Dt
    distance: tuple[Amount, Amount]
    hero: Stats
    opponent: Stats
    rewards: RewardTerms


class Observed(NamedTuple):
    """Each array starts with the axes (duel, side)."""

    observations: NDArray[np.float32]
    masks: NDArray[np.int8]
    enemy_ids: NDArray[np.int8]


class Duels:
    """Side 0 is the hero, with id 1; side 1 is the opponent, with id 2. A finished duel stays as it ended."""

    def __init__(
        self,
        count: int = 64,
        seed: int = 0,
        *,
        half_size: float = 12,
        boxes: Sequence[Sequence[float]] = (),
        dt: float = state.USUAL_DT,
        max_ticks: int = 600,
        distance: tuple[float, float] = (4, 10),
        hero: Mapping[str, Any] | None = None,
        opponent: Mapping[str, Any] | None = None,
        rewards: Mapping[str, float] | None = None,
        threads: int | None = None,
    ) -> None:
        """`hero` and `opponent` change the stock fighter's stats, and `rewards` the terms of the reward."""
        count, self._threads = whole("the number of duels", count, 1, MOST_DUELS), thread_count(threads)
        keys = {"half_size": half_size, "boxes": boxes, "dt": dt, "distance": distance}
        tables = {"hero": hero or {}, "opponent": opponent or {}, "rewards": rewards or {}}
        settings, written = converted(keys | tables, _Settings)
        self._rules = np.zeros(2, state.RULES)
        _layout(settings, written).fill(self._rules[0], range(SIDES))
        self._terms = _terms(settings)
        self._max_ticks = whole("the tick limit", max_ticks, 1, MOST_TURNS)
        self._worlds, self._tallies = np.zeros(count, state.WORLD), np.zeros(count, TALLY)
        self._count, self._shape = count, (count, SIDES)
        self._reused = _new_observed(count)
        self.reset(seed)

    def __len__(self) -> int:
        return len(self._worlds)

    def __repr__(self) -> str:
        return f"<Duels {len(self):,}, of which {self.done.sum():,} are done>"

    @property
    def done(self) -> NDArray[np.bool_]:
        return self._tallies["done"].copy()

    @property
    def winner(self) -> NDArray[np.int32]:
        """1 or 2; -1 for a draw, or while unfinished."""
        return self._tallies["winner"].copy()

    @property
    def ticks(self) -> NDArray[np.int32]:
        """Since each was reset or filled."""
        return self._tallies["ticks"].copy()

    @property
    def episodes(self) -> NDArray[np.int32]:
        """How often each was reset by itself since all were seeded."""
        return self._tallies["episodes"].copy()

    @property
    def units(self) -> NDArray[np.void]:
        """The fighters' state itself, by (duel, side), with fields such as `x`, `z`, `hp` and `mana`."""
        view: NDArray[np.void] = self._worlds["units"][:, :SIDES]
        view.flags.writeable = False
        return view

    def reset(self, seed: int) -> None:
        """Start all afresh. Duel i draws from seed + i."""
        seed = whole("a seed", seed, 0, LAST_SEED)
        self._tallies[:] = 0
        self._reset(np.ones(len(self), np.bool_), seed)

    def reset_one(self, duel: int) -> None:
        self._next_episode(np.arange(len(self)) == whole("a duel's number", duel, 0, len(self) - 1))

    def reset_finished(self) -> NDArray[np.bool_]:
        """Returns which those were. Their rewards wait to be drained, as ever."""
        finished = self.done
        self._next_episode(finished)
        return finished

    def fill_from(self, world: "World") -> None:
        """Make every duel a copy of a world of two enemies, with its field and stats, until it is reset."""
        source, rules = getattr(world, "state", None), getattr(world, "rules", None)
        if not isinstance(source, np.ndarray) or not isinstance(rules, np.ndarray):
            raise RingsideError(f"fill_from takes a World, not {world!r}")
        if source["headcount"][0] != SIDES or rules["sides"][0, 0] == rules["sides"][0, 1]:
            raise RingsideError("to fill duels, a world must have just two units, on different teams")
        self._rules[1], self._tallies["rewards"] = rules[0], 0
        call(GAME, duel_entries.fill_duels, self._worlds, self._tallies, self._terms, source.copy())

    def new_actions(self, steps: int | None = None) -> NDArray[np.void]:
        """Idle ones, to fill in: by (duel, side), or by (step, duel, side)."""
        leading = () if steps is None else (whole("the number of steps", steps, 1, MOST_TURNS),)
        actions = np.zeros((*leading, *self._shape), ACTION)
        actions["cast"] = NOBODY
        return actions

    def step(self, actions: NDArray[np.void], ticks: int = 1) -> None:
        """Hold one action for each side for so many ticks; or each of a sequence of steps in turn."""
        if type(actions) is not np.ndarray or actions.dtype is not ACTION or actions.shape != self._shape:
            actions = self._checked(actions)
        if type(ticks) is not int or not 0 < ticks <= MOST_TURNS:
            ticks = whole("the number of ticks", ticks, 1, MOST_TURNS)
        row = actions.ravel()
        worlds, tallies, rules, work = self._worlds, self._tallies, self._rules, len(row) // SIDES * ticks
        if work < 2 * LEAST_SHARE:  # Spelt out, since a small batch takes little longer than a call.
            is_played = _stepping()(worlds, tallies, rules, self._max_ticks, row, ticks, 0, self._count)
        else:
            is_played = self._share(_stepping(), (worlds, tallies, rules, self._max_ticks, row, ticks), work)
        if not is_played:
            _refuse(actions)

    def observe(self, *, reuse: bool = False) -> Observed:
        """With `reuse`, every such call fills and returns the same arrays, which is quicker."""
        found = self._reused if reuse else _new_observed(self._count)
        batch, count = (self._worlds, self._tallies, self._rules, *found), self._count
        if count < 2 * LEAST_SHARE:
            _observing()(*batch, 0, count)
        else:
            self._share(_observing(), batch, count)
        return found

    def drain_rewards(self) -> NDArray[np.float32]:
        """By (duel, side): all that was earned since the last draining."""
        earned = np.empty(self._shape, np.float32)
        call(GAME, duel_entries.drain_duels, self._worlds, self._tallies, self._terms, earned)
        return earned

    def _checked(self, actions: Any) -> NDArray[np.void]:
        if (
            not isinstance(actions, np.ndarray)
            or actions.dtype != ACTION
            or actions.shape[-2:] != self._shape
        ):
            raise RingsideError(
                f"step takes an array like that of new_actions(), ending in the shape {self._shape}"
            )
        return np.asarray(actions)

    def _next_episode(self, chosen: NDArray[np.bool_]) -> None:
        self._reset(chosen, NOBODY)
        self._tallies["episodes"] += chosen

    def _reset(self, chosen: NDArray[np.bool_], seed: int) -> None:
        batch = (self._worlds, self._tallies, self._rules, self._terms)
        if not call(GAME, duel_entries.reset_duels, *batch, chosen, seed):
            raise RingsideError("the boxes leave no room for two fighters at that distance")

    def _share(self, kernel: Callable[..., bool], arguments: tuple[Any, ...], work: int) -> bool:
        """Whether the kernel accepted every part."""
        count = self._count
        threads = min(self._threads, count, work // LEAST_SHARE)
        if threads <= 1:
            return kernel(*arguments, 0, count)
        own, *others = pairwise(count * part // threads for part in range(threads + 1))
        with ThreadPoolExecutor(len(others), thread_name_prefix="ringside") as pool:
            running = [pool.submit(kernel, *arguments, *part) for part in others]
            return all([kernel(*arguments, *own), *(future.result() for future in running)])


def _new_observed(count: int) -> Observed:
    return Observed(
        np.empty((count, SIDES, state.OBSERVATION_SIZE), np.float32),
        np.empty((count, SIDES, state.MASK_SIZE), np.int8),
        np.empty((count, SIDES, state.ENEMY_SLOTS), np.int8),
    )


@cache
def _stepping() -> Callable[..., bool]:
    return unchecked(GAME, duel_entries.step_duels, *_no_duels(), 0, np.zeros(0, ACTION), 0, 0, 0)


@cache
def _observing() -> Callable[..., bool]:
    return unchecked(GAME, duel_entries.observe_duels, *_no_duels(), *_new_observed(0), 0, 0)


def _no_duels() -> list[NDArray[np.void]]:
    return [np.zeros(0, record) for record in (state.WORLD, TALLY, state.RULES)]


def _refuse(actions: NDArray[np.void]) -> NoReturn:
    numbers = (
        np.isfinite(actions["stick"]).all(-1) & np.isfinite(actions["aim"]) & np.isfinite(actions["pitch"])
    )
    bad = ~numbers | (actions["cast"] < NOBODY) | (actions["cast"] >= state.SLOTS)
    place = ", ".join(map(str, np.argwhere(bad)[0]))
    raise RingsideError(f"actions[{place}] needs finite numbers, and a cast from -1 to {state.SLOTS - 1}")


def _layout(settings: _Settings, written: Mapping[str, Any]) -> Layout:
    size = settings.half_size
    # Nobody here follows a path, so one cell will do.
    field, _ = converted(
        {"bounds": (-size, -size, size, size), "boxes": settings.boxes, "cell": 2 * size}, Field
    )
    teams = []
    for side in ("hero", "opponent"):
        fighter = fighter_of({**written[side], "at": (0, 0)})
        for fault in slot_faults(f"{side}.slots", fighter.slots, STOCK_ABILITIES):
            raise fault
        if fighter.radius >= size:
            raise Fault("half_size", f"there is no room for a fighter of radius {fighter.radius:g}")
        teams.append((fighter,))
    return Layout("Duels", "", MOST_TURNS, settings.dt, 0, 0, field, tuple(teams))


def _terms(settings: _Settings) -> NDArray[np.void]:
    if settings.distance[0] > settings.distance[1]:
        raise Fault("distance", "give the least and then the greatest")
    terms = np.zeros(1, TERMS)
    for name in RewardTerms.__struct_fields__:
        terms[name] = getattr(settings.rewards, name)
    terms["nearest"], terms["farthest"] = settings.distance
    return terms
