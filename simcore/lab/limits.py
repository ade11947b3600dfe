"""How many matches each experiment plays, unless it is told otherwise. This module does not load numba."""

SCORE_MATCHES = 40_000
COMPARE_MATCHES = 1_000_000
"""At most. That is enough for a verdict on any gap."""
WORTH_MATCHES = 15_000
"""For each line."""
TUNE_MATCHES = 500_000
PLANNER_DIVISOR = 100
"""Where a planner plays, or each seed is dealt its own field, each of those is divided by this."""
MOST_MATCHES = MOST_ROUNDS = 100_000_000
