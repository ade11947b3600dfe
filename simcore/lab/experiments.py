"""The lab's public functions. `simcore` offers them at its top level."""

import warnings
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from simcore.engine.lineup import common_game
from simcore.game import DEFAULT_SEED, LAST_SEED, whole
from simcore.lab import limits
from simcore.lab.bench import Bench, Keeping, Progress
from simcore.lab.field import Field, scenario_with, two_sided
from simcore.lab.players import Player, as_bot, as_bots, game_among
from simcore.lab.scoring import Comparison, Score, comparisons, scores
from simcore.lab.series import Series
from simcore.lab.tournament import DEFAULT_ROUNDS, Draw, Tournament, check_size
from simcore.lab.trial import Trial, scaled
from simcore.lab.tuning import Tuner, Tuning
from simcore.lab.worth import Worth, worths
from simcore.lang.bot import Bot
from simcore.scenario import ScenarioChoice
from simcore.teams import Teams
from simcore.variations import Variation

Opponents: TypeAlias = Iterable[Player] | None
"""None for the game's bundled bots."""
Found = TypeVar("Found")


class StoreWarning(UserWarning):
    """The results store is out of use. The results are right all the same."""


@dataclass(frozen=True, kw_only=True)
class Terms:
    """The keywords that every experiment takes."""

    seed: int = DEFAULT_SEED
    rules: str | None = None
    max_turns: int | None = None
    teams: Teams | None = None
    scenario: ScenarioChoice | None = None
    size: str | None = None
    density: Any = None
    lighting: str | None = None
    battlefield: Any = None
    mirror: bool | None = None
    game: str | None = None
    threads: int | None = None
    scheduler: str | None = None
    store: Keeping = True
    progress: Progress | None = None

    def played_by(self, bots: Sequence[Bot]) -> ScenarioChoice | None:
        variation = {keyword: getattr(self, keyword) for keyword in Variation.__annotations__}
        return scenario_with(bots, self.scenario, variation)

    def trials(self, players: Sequence[Player], against: Opponents) -> list[Trial]:
        against = against if against is None or isinstance(against, str | Bot) else list(against)
        game = self.game or game_among([*players, *(against if isinstance(against, list) else [against])])
        bots = [as_bot(player, game) for player in players]
        field = Field.for_bots(bots, against, self.rules, self.max_turns, self.teams, self.played_by(bots))
        return [Trial(bot, field, Series(whole("a seed", self.seed, 0, LAST_SEED))) for bot in bots]

    @contextmanager
    def bench(self) -> Iterator[Bench]:
        with Bench(self.threads, self.scheduler, self.store, self.progress) as bench:
            yield bench
        if bench.trouble:
            warnings.warn(bench.trouble, StoreWarning, stacklevel=4)


def tournament(
    bots: Sequence[Player],
    seed: int = DEFAULT_SEED,
    rules: str | None = None,
    max_turns: int | None = None,
    rounds: int = DEFAULT_ROUNDS,
    *,
    gauntlet: bool = False,
    **keywords: Any,
) -> Tournament:
    """Each pair meets twice a round, once from each side."""
    terms = Terms(seed=seed, rules=rules, max_turns=max_turns, **keywords)
    check_size(field := tuple(as_bots(bots, terms.game)))
    setup = two_sided(common_game(field), terms.rules, terms.max_turns, terms.teams, terms.played_by(field))
    draw = Draw(field, setup, seed, rounds, gauntlet)
    with terms.bench() as bench:
        return draw.play(bench, terms.store)


def score(bot: Player, against: Opponents = None, *, matches: int | None = None, **keywords: Any) -> Score:
    """Its score against a field, and the ladder of its opponents."""
    terms = Terms(**keywords)
    (trial,) = terms.trials([bot], against)
    with terms.bench() as bench:
        bench.expected = _matches(matches, limits.SCORE_MATCHES, trial)
        return _last(scores(bench, trial, None, 0, trial.field.rounds_in(bench.expected)))


def compare(
    new: Player,
    old: Player,
    against: Opponents = None,
    *,
    matches: int | None = None,
    **keywords: Any,
) -> Comparison:
    """Whether `new` scores more than `old`. It stops as soon as it knows, or at `matches`."""
    terms = Terms(**keywords)
    ours, theirs = terms.trials([new, old], against)
    with terms.bench() as bench:
        return _last(
            comparisons(bench, ours, theirs, _matches(matches, limits.COMPARE_MATCHES, ours, theirs))
        )


def worth(bot: Player, against: Opponents = None, *, matches: int | None = None, **keywords: Any) -> Worth:
    """The change in score when each rule is removed. `matches` is for each."""
    terms = Terms(**keywords)
    (trial,) = terms.trials([bot], against)
    with terms.bench() as bench:
        return _last(worths(bench, trial, _matches(matches, limits.WORTH_MATCHES, trial)))


def tune(bot: Player, against: Opponents = None, *, matches: int | None = None, **keywords: Any) -> Tuning:
    """Better numbers for its PARAMs. No bot is written; the result's `text` is the tuned one."""
    terms = Terms(**{"store": False, **keywords})  # Nobody would ask again for a candidate's matches.
    (trial,) = terms.trials([bot], against)
    with terms.bench() as bench:
        matches = _matches(matches, limits.TUNE_MATCHES, trial)
        return _last(Tuner(bench, trial.bot, trial.field, terms.seed, matches).steps())


def _matches(matches: int | None, usual: int, *trials: Trial) -> int:
    if matches is None:
        return scaled(usual, *trials)
    return whole("the number of matches", matches, 1, limits.MOST_MATCHES)


def _last(steps: Iterable[Found]) -> Found:
    return deque(steps, 1)[0]
