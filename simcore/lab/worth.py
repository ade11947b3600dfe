"""What each line of a bot is worth: how the score changes without it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from simcore.errors import RingsideError
from simcore.lab.bench import Bench
from simcore.lab.estimates import Estimate
from simcore.lab.scoring import repeats_note
from simcore.lab.trial import Trial, extend, growing
from simcore.lang.bot import analyse

MOST_RULES = 500
FIRST_LOOK, LOOK_FACTOR = 64, 4


class Removal(NamedTuple):
    line: int
    text: str
    change: Estimate | None
    """Below 0 where the line helps. None where the bot would not compile without it."""


@dataclass(frozen=True)
class Worth:
    score: Estimate
    lines: tuple[Removal, ...]
    matches: int
    note: str


def worths(bench: Bench, whole: Trial, matches_each: int) -> Iterator[Worth]:
    """Ever sharper. Only rules are taken out: the other lines declare what rules need."""
    bot, texts = whole.bot, whole.bot.text.split("\n")
    if len(lines := sorted(bot.program.rule_lines)) > MOST_RULES:
        raise RingsideError(f"{bot.file} has {len(lines):,} rules; at most {MOST_RULES} can be weighed")
    most_rounds, without = whole.field.rounds_in(matches_each), {}
    bench.expected = (len(lines) + 1) * most_rounds * whole.field.round
    for line in lines:
        if rest := analyse("\n".join([*texts[: line - 1], "", *texts[line:]]), bot.file, bot.game.name).bot:
            without[line] = Trial(rest, whole.field, whole.series)
        bench.report()
    trials = (whole, *without.values())
    for rounds in growing(min(FIRST_LOOK, most_rounds), most_rounds, LOOK_FACTOR):
        extend(bench, trials, rounds)
        changes = {line: trial.gain_on(whole).estimate for line, trial in without.items()}
        removals = tuple(Removal(line, texts[line - 1].strip(), changes.get(line)) for line in lines)
        yield Worth(whole.sample().estimate, removals, sum(map(Trial.matches, trials)), repeats_note(*trials))
