"""What the coach finds. Chances are in percent, and a draw counts as half a win. No numba is loaded."""

from dataclasses import dataclass
from typing import NamedTuple

from simcore.lab.estimates import Estimate
from simcore.replay.course import why_not_played
from simcore.replay.table import Replay

MOST_EFFORT = 1000
HOPELESS = 5


class Point(NamedTuple):
    frame: int
    chance: Estimate
    rollouts: int
    """0 at the end of the match, where the result is known."""


@dataclass(frozen=True)
class Mistake:
    """A decision that had a better choice. Its figures come from rollouts that had no part in finding it."""

    frame: int
    """The one that the decision made, so a branch leaves from the one before."""
    turn: int
    turn_word: str
    line: int | None
    """None where no line gave a command."""
    command: str
    chance: float
    better: str
    better_chance: float
    gain: Estimate
    orders: tuple[str, ...]
    """The better choice as `branch` takes it: a text for each decision that it lasts."""
    unit: str = ""
    """Whose it was, where a whole crew is coached."""
    target: str = ""
    """The name of the enemy that `better` gives by its number."""

    @property
    def advice(self) -> str:
        return f"{self.better} ({self.target})" if self.target else self.better

    @property
    def where(self) -> str:
        parts = (f"{self.turn_word} {self.turn:,}", self.unit, f"line {self.line}" if self.line else "")
        return ", ".join(filter(None, parts))

    def __str__(self) -> str:
        return f"{self.where}: {self.command} {self.chance:.0f}%, {self.advice} {self.better_chance:.0f}%"


@dataclass(frozen=True)
class Analysis:
    unit: str
    bot: str
    noise: float
    """The share of all decisions that the rollouts replaced by a random command."""
    stand_ins: tuple[str, ...]
    """The bots that PLAN or have no program. Rollouts use the game's aggressive policy for that."""
    decisions: int
    """That the unit made."""
    curve: tuple[Point, ...] = ()
    """The chance of the unit's side."""
    examined: int = 0
    """The decisions whose other choices were tried."""
    mistakes: tuple[Mistake, ...] = ()
    """The costliest first."""
    progress: float = 0.0
    """1 once it is complete."""

    @property
    def note(self) -> str:
        """How the rollouts differ from the match."""
        notes = []
        if self.noise:
            notes.append(
                f"This setup has too little chance of its own, so {self.noise:.1%} of the commands in "
                "rollouts are random."
            )
        if self.stand_ins:
            notes.append(
                f"Rollouts cannot plan or ask a function, so a simple aggressive player decides that for "
                f"{' and '.join(self.stand_ins)}."
            )
        return " ".join(notes)

    @property
    def summary(self) -> str:
        words = (
            f"Of {self.decisions:,} decisions by {self.unit} ({self.bot}), {self.examined:,} were examined, "
            f"and a clearly better choice was confirmed for {len(self.mistakes) or 'none'}."
        )
        is_hopeless = not self.mistakes and all(each.chance.value < HOPELESS for each in self.curve)
        return words + f" Its chance was under {HOPELESS}% throughout." * is_hopeless

    def __str__(self) -> str:
        return "\n".join(filter(None, (self.summary, self.note, *map(str, self.mistakes))))


def why_not_analysed(replay: Replay) -> str | None:
    if replay.header.origin is not None:
        return f"a {replay.header.origin} cannot be analysed: it holds no programs to play on with"
    if replay.game.search is None:
        return f"the {replay.game.name} game has no planner, so its matches cannot be analysed"
    if len(replay) < 2:
        return "this recording stops before the first decision, so there is nothing to analyse"
    return why_not_played(replay)


def crew_name(replay: Replay, unit: int) -> str:
    first, *others = (replay.roster[each].name for each in replay.crew_of(unit))
    return f"{first} to {others[-1]}" if others else first


def first_loser(replay: Replay) -> int:
    """Or the first unit of all, where no side won."""
    winner = replay.outcome and replay.outcome.winner
    return next((number for number, unit in enumerate(replay.roster) if unit.side != winner), 0)
