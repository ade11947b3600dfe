"""How good a bot is against a field, and whether it is better than another."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from simcore.lab.bench import Bench
from simcore.lab.estimates import POINTS, SAME_WITHIN, Estimate, any_time
from simcore.lab.players import labels_of
from simcore.lab.trial import FIRST_ROUNDS, Trial, against, extend, growing, scaled

FIRST_LOOK, LOOK_FACTOR = 1024, 1.3
"""In rounds. Any fewer, and a wide gap would be reported with a uselessly wide interval."""


class Verdict(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    SAME = "same"
    UNDECIDED = "undecided"


class Rung(NamedTuple):
    """The results against one opponent."""

    opponent: str
    place: int
    """In the field."""
    score: Estimate
    old: Estimate | None
    change: Estimate | None


@dataclass(frozen=True)
class Score:
    score: Estimate
    change: Estimate | None
    """From the old bot's, if there is one."""
    ladder: tuple[Rung, ...]
    """From the easiest opponent to the hardest."""
    matches: int
    note: str
    """Empty unless the seed changes nothing in some pairings."""
    next_rung: Rung | None
    """The easiest opponent, apart from itself, that the bot does not clearly beat."""


@dataclass(frozen=True)
class Comparison:
    verdict: Verdict
    difference: float
    """In points of score, as are `low` and `high`."""
    low: float
    high: float
    matches: int
    """Those of both bots."""
    new: Estimate
    old: Estimate
    opponents: tuple[Rung, ...]
    note: str

    @property
    def headline(self) -> str:
        return {
            Verdict.BETTER: f"The new bot is better, by {self.difference:.1f} points",
            Verdict.WORSE: f"The new bot is worse, by {-self.difference:.1f} points",
            Verdict.SAME: f"The two are the same, to within {SAME_WITHIN:g} point",
            Verdict.UNDECIDED: f"Undecided: the difference so far is {self.difference:+.1f} points",
        }[self.verdict]

    @property
    def evidence(self) -> str:
        interval = f"95% interval {self.low:+.1f} to {self.high:+.1f}; " * (self.low < self.high)
        return f"{interval}{self.matches:,} matches"

    def __str__(self) -> str:
        return f"{self.headline} ({self.evidence}). {self.note}".strip()


def scores(bench: Bench, new: Trial, old: Trial | None, margin: float, most_rounds: int) -> Iterator[Score]:
    """Ever sharper, until the score is within that margin."""
    for rounds in growing(min(scaled(FIRST_ROUNDS, new, old), most_rounds), most_rounds):
        extend(bench, filter(None, (new, old)), rounds)
        if rounds < new.rounds and rounds < most_rounds and (not old or rounds < old.rounds):
            continue  # They were played before.
        rungs = sorted(_rungs(new, old), key=lambda rung: -rung.score.value)
        change = new.gain_on(old).estimate if old else None
        others = (rung for rung in rungs if new.field.opponents[rung.place].text != new.bot.text)
        hurdle = next((rung for rung in others if rung.score.low <= POINTS / 2), None)
        score = Score(new.sample().estimate, change, tuple(rungs), new.matches(), repeats_note(new), hurdle)
        yield score
        if max(score.score.margin, change.margin if change else 0) <= margin:
            return


def comparisons(bench: Bench, new: Trial, old: Trial, most_matches: int) -> Iterator[Comparison]:
    """One at each look, until there is a verdict. The looks do not depend on who plays the matches."""
    most_rounds = new.field.rounds_in(most_matches // 2)
    bench.expected = most_rounds * 2 * new.field.round
    for rounds in growing(min(scaled(FIRST_LOOK, new, old), most_rounds), most_rounds, LOOK_FACTOR):
        extend(bench, (new, old), rounds)
        gap = any_time(*new.gain_on(old))
        each = (new.sample().estimate, old.sample().estimate, tuple(_rungs(new, old)))
        yield Comparison(verdict_on(gap), *gap, new.matches() + old.matches(), *each, repeats_note(new, old))
        if verdict_on(gap) is not Verdict.UNDECIDED:
            return


def verdict_on(gap: Estimate) -> Verdict:
    if gap.low >= -SAME_WITHIN and gap.high <= SAME_WITHIN:
        return Verdict.SAME
    return {1: Verdict.BETTER, -1: Verdict.WORSE, 0: Verdict.UNDECIDED}[gap.sign]


def repeats_note(*trials: Trial) -> str:
    fixed, pairings = sum(int(each.fixed.sum()) for each in trials), sum(len(each.fixed) for each in trials)
    if fixed == pairings:
        return "The seed changes nothing here, so repeats count once, and the result is exact for this field."
    return f"The seed changes nothing in {fixed} of {pairings} pairings, so their repeats count once." * bool(
        fixed
    )


def _rungs(new: Trial, old: Trial | None) -> Iterator[Rung]:
    for place, opponent in enumerate(labels_of(new.field.opponents)):
        own = against(place)
        before = (old.sample(own).estimate, new.gain_on(old, own).estimate) if old else (None, None)
        yield Rung(opponent, place, new.sample(own).estimate, *before)
