"""Searching a bot's PARAM ranges with CMA-ES.

Each step has rounds of its own, so the gain is measured on seeds that no choice was made on.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from simcore.errors import RingsideError
from simcore.lab.bench import Bench
from simcore.lab.estimates import Estimate
from simcore.lab.field import Field
from simcore.lab.scoring import repeats_note
from simcore.lab.series import Series
from simcore.lab.trial import Trial, extend
from simcore.lang.bot import Bot, compile_bot
from simcore.lang.dials import Dial, dials_of, turned

MOST_PARAMS = 32
GENERATIONS, POPULATION, SCOUTS, FINALISTS, SWEEP_POINTS = 24, 12, 36, 3, 11
FIRST_SIGMA = 0.2
"""Of each range."""
SEARCH_SHARE, PLAY_OFF_SHARE, UNDO_SHARE, PROOF_SHARE, SWEEP_SHARE = 0.55, 0.1, 0.1, 0.1, 0.15
"""Of the matches."""

Numbers: TypeAlias = tuple[str, ...]
"""One for each tunable PARAM, as it is written."""


class Generation(NamedTuple):
    matches: int
    """By its end."""
    mean: float
    best: float
    """Flattered by luck."""


class Sweep(NamedTuple):
    """The score across one PARAM's range, with the others as tuned."""

    values: tuple[float, ...]
    scores: tuple[Estimate, ...]


@dataclass(frozen=True)
class Tuning:
    text: str
    """The bot with its new numbers; with its old ones, unless a gain was shown."""
    before: dict[str, float]
    after: dict[str, float]
    history: tuple[Generation, ...] = ()
    gain: Estimate | None = None
    """That of the best numbers found, on fresh seeds. None while the search goes on, as are the scores."""
    old_score: Estimate | None = None
    new_score: Estimate | None = None
    sweeps: dict[str, Sweep] = field(default_factory=dict)
    matches: int = 0
    note: str = ""

    @property
    def improved(self) -> bool:
        return self.gain is not None and self.gain.sign > 0

    def __str__(self) -> str:
        if not (self.gain and self.old_score and self.new_score):
            return f"Searching: generation {len(self.history)} of {GENERATIONS + 1}"
        scores = f"from {self.old_score.value:.1f} to {self.new_score.value:.1f}"
        words = f"Tuning gains {self.gain} points on fresh seeds, {scores}."
        if not self.improved:
            tried = f" The best numbers found scored {self.gain:+} points on fresh seeds." * bool(
                self.gain.margin
            )
            words = f"No gain: the numbers stay as they are.{tried}"
        return f"{words} {self.note}".strip()


def in_full(value: float) -> str:
    """As a bot would have it: neither rounded nor with an exponent."""
    return np.format_float_positional(value, trim="-")


def tunable(bot: Bot) -> list[Dial]:
    dials = [dial for dial in dials_of(bot.text) if dial.has_range and dial.scale]
    if not dials:
        how = "give it a line such as PARAM reach = 0.8 IN 0.2..1.5, and use that name in a rule"
        raise RingsideError(f"{bot.file} has no PARAM with a range to tune; {how}")
    if len(dials) > MOST_PARAMS:
        raise RingsideError(
            f"{bot.file} has {len(dials)} PARAMs with ranges; at most {MOST_PARAMS} can be tuned"
        )
    return dials


class Tuner:
    def __init__(self, bench: Bench, bot: Bot, field: Field, seed: int, matches: int) -> None:
        self._bench, self._bot, self._field, self._seed, self._budget = bench, bot, field, seed, matches
        self._dials = tunable(bot)
        self._scales = [dial.scale for dial in self._dials if dial.scale]
        self._original = tuple(repr(dial.value) for dial in self._dials)
        self._next_round = self._matches = 0
        bench.expected = matches

    def steps(self) -> Iterator[Tuning]:
        """After each generation, the proof, and each sweep."""
        before = self._named(self._original)
        tuning, finalists = Tuning(self._bot.text, before, before), []
        for generation, hopefuls in self._search():
            finalists += hopefuls
            yield (tuning := replace(tuning, history=(*tuning.history, generation), matches=self._matches))
        trials = self._try([self._original, *finalists[-2 * FINALISTS :], finalists[0]], PLAY_OFF_SHARE)
        best = self._without_needless_changes(max(trials, key=lambda numbers: _score(trials[numbers])))
        trials = self._try([self._original, best], PROOF_SHARE)
        old, new = trials[self._original], trials[best]
        tuning = replace(tuning, old_score=old.sample().estimate, new_score=new.sample().estimate)
        tuning = replace(tuning, gain=new.gain_on(old).estimate, note=repeats_note(new, old))
        kept = best if tuning.improved else self._original
        tuning = replace(tuning, text=self._text(kept), after=self._named(kept))
        for place, dial in enumerate(self._dials):
            yield replace(tuning, matches=self._matches)
            tuning = replace(tuning, sweeps={**tuning.sweeps, dial.name: self._sweep(kept, place)})
        yield replace(tuning, matches=self._matches)

    def _search(self) -> Iterator[tuple[Generation, list[Numbers]]]:
        """With each generation, its best member and where the search now centres."""
        from cmaes import CMA

        random, count = np.random.default_rng(self._seed), len(self._dials)
        share = SEARCH_SHARE / (SCOUTS + GENERATIONS * POPULATION)
        # A bot that is far out of tune lies on a plain, so scouts first spread over every range.
        scouts = random.permuted(np.tile(np.linspace(0, 1, SCOUTS), (count, 1)), axis=1).T
        own = [
            scale.notch_of(dial.value) / scale.notches
            for dial, scale in zip(self._dials, self._scales, strict=True)
        ]
        points = [np.array(own), *scouts]
        scores = self._scores(points, share)
        start = points[int(np.argmax(scores))]
        yield self._generation(scores), [self._numbers(start)]
        search = CMA(start.copy(), FIRST_SIGMA, seed=int(random.integers(2**31)), population_size=POPULATION)
        for _ in range(GENERATIONS):
            points = [search.ask() for _ in range(POPULATION)]
            scores = self._scores(points, share)
            search.tell([(point, -score) for point, score in zip(points, scores, strict=True)])
            yield (
                self._generation(scores),
                [self._numbers(each) for each in (points[np.argmax(scores)], search.mean)],
            )

    def _without_needless_changes(self, best: Numbers) -> Numbers:
        """A number goes back if that changes no result, or clearly helps.

        To go by the scores alone would be a toss of a coin for each, and many small losses add up.
        """
        for place, written in enumerate(self._original):
            if (undone := _with(best, place, written)) != best:
                trials = self._try([best, undone], UNDO_SHARE / len(self._dials))
                is_idle = np.array_equal(trials[undone].halves, trials[best].halves)
                best = undone if is_idle or trials[undone].gain_on(trials[best]).estimate.sign > 0 else best
        return best

    def _sweep(self, kept: Numbers, place: int) -> Sweep:
        scale = self._scales[place]
        notches = np.linspace(0, scale.notches, SWEEP_POINTS).round().astype(int).tolist()
        written = {float(text): text for text in (*map(scale.text_at, notches), kept[place])}
        settings = [_with(kept, place, written[value]) for value in sorted(written)]
        trials = self._try(settings, SWEEP_SHARE / len(self._dials))
        return Sweep(tuple(sorted(written)), tuple(trials[each].sample().estimate for each in settings))

    def _scores(self, points: Sequence[NDArray[np.float64]], share_each: float) -> list[float]:
        settings = list(map(self._numbers, points))
        trials = self._try(settings, share_each * len(set(settings)))
        return [_score(trials[each]) for each in settings]

    def _try(self, settings: Iterable[Numbers], share: float) -> dict[Numbers, Trial]:
        """All on the same new seeds."""
        trials, series = {}, Series(self._seed)
        for numbers in dict.fromkeys(settings):
            bot = compile_bot(self._text(numbers), self._bot.file, self._bot.game.name)
            trials[numbers] = Trial(bot, self._field, series, self._next_round)
            self._bench.report()
        rounds = self._field.rounds_in(int(self._budget * share / len(trials)))
        extend(self._bench, trials.values(), rounds)
        self._next_round += rounds
        self._matches += sum(map(Trial.matches, trials.values()))
        return trials

    def _numbers(self, point: NDArray[np.float64]) -> Numbers:
        """On the sliders' notches. The search is unbounded, and each range is mirrored at its ends."""
        shares = np.abs((point + 1) % 2 - 1).tolist()
        return tuple(
            each.text_at(round(share * each.notches))
            for each, share in zip(self._scales, shares, strict=True)
        )

    def _text(self, numbers: Numbers) -> str:
        text = self._bot.text
        for dial, number in zip(self._dials, numbers, strict=True):
            text = text if float(number) == dial.value else turned(text, dial, number)
        return text

    def _named(self, numbers: Numbers) -> dict[str, float]:
        return {dial.name: float(number) for dial, number in zip(self._dials, numbers, strict=True)}

    def _generation(self, scores: Sequence[float]) -> Generation:
        return Generation(self._matches, float(np.mean(scores)), max(scores))


def _score(trial: Trial) -> float:
    return float(trial.sample().values.mean())


def _with(numbers: Numbers, place: int, number: str) -> Numbers:
    return (*numbers[:place], number, *numbers[place + 1 :])
