"""How often `compare` is wrong, on real matches between bots whose true gap is known."""

from collections import Counter
from collections.abc import Iterator

import simcore
from benchmarks.measuring import Figure
from simcore.lang.bot import Bot

TRIALS = 1000
MOST_FALSE, LEAST_FOUND, GAP = 0.05, 0.9, 2
TURNS = 10
"""Short matches, since each trial takes up to a hundred thousand or so."""
OPPONENT = "IF DISTANCE > 0.6 THEN ADVANCE\nJAB"
GAMBLER = """VAR mood = 0
WHEN NOT mood DO SET mood = 1 + (RANDOM() {})
IF mood == 1 THEN RETREAT
IF DISTANCE > 0.6 THEN ADVANCE
R_CROSS HEAD"""
"""It fights in some matches and runs in the others, so its score is linear in its chance of fighting."""
MEASURING_MATCHES = 2_000_000


def figures() -> Iterator[Figure]:
    field = [simcore.compile_bot(OPPONENT)]
    fighting, running = (
        simcore.score(
            _gambler(test), field, matches=MEASURING_MATCHES, max_turns=TURNS, store=False
        ).score.value
        for test in ("< 2", "> 2")
    )

    def verdicts(new: Bot) -> Counter[str]:
        old = _gambler("> 0.5")  # It fights in other matches than the new one.
        return Counter(
            simcore.compare(new, old, field, seed=seed, max_turns=TURNS, store=False).verdict
            for seed in range(TRIALS)
        )

    equal = verdicts(_gambler("< 0.5"))
    false = (equal["better"] + equal["worse"]) / TRIALS
    yield Figure(
        f"Equal bots told apart, {TRIALS:,} trials",
        f"{false:.1%}",
        "",
        f"≤ {MOST_FALSE:.0%}",
        false <= MOST_FALSE,
    )
    found = verdicts(_gambler(f"< {0.5 + GAP / (fighting - running)}"))["better"] / TRIALS
    yield Figure(
        f"A gap of {GAP} points found, {TRIALS:,} trials",
        f"{found:.1%}",
        "",
        f"≥ {LEAST_FOUND:.0%}",
        found >= LEAST_FOUND,
    )


def _gambler(test: str) -> Bot:
    return simcore.compile_bot(GAMBLER.format(test))
