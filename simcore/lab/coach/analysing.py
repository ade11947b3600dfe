"""Analysing a replay, at once or step by step."""

from collections import deque
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from numbers import Real

from simcore.engine.batch import thread_count
from simcore.errors import RingsideError
from simcore.game import DEFAULT_SEED, LAST_SEED, whole
from simcore.lab.coach.choices import deciding_frames
from simcore.lab.coach.curve import curves
from simcore.lab.coach.mistakes import Inquiry
from simcore.lab.coach.report import MOST_EFFORT, Analysis, crew_name, first_loser, why_not_analysed
from simcore.lab.coach.rollouts import Rollouts
from simcore.lang.driven import DrivenBot
from simcore.replay.queries import unit_called
from simcore.replay.table import Replay

LEAST_WORK, MOST_WORK = 10_000_000, 50_000_000
"""Frames times units. It is counted, not timed, so that every machine gives the same answer."""
MATCHES_WORTH = 50_000
"""Between those limits, the work is that of playing the match so many times."""
CURVE_SHARE = 0.25


def analyse(
    replay: Replay,
    unit: str | int | None = None,
    *,
    seed: int = DEFAULT_SEED,
    effort: float = 1.0,
    threads: int | None = None,
) -> Analysis:
    """The win chances of a unit's side, and its costliest decisions. By default, the first that lost."""
    return deque(analyses(replay, unit, seed=seed, effort=effort, threads=threads), maxlen=1)[0]


def analyses(
    replay: Replay,
    unit: str | int | None = None,
    *,
    seed: int = DEFAULT_SEED,
    effort: float = 1.0,
    threads: int | None = None,
    heartbeat: Callable[[], object] = lambda: None,
) -> Generator[Analysis, None, None]:
    """Ever fuller; the last is complete. `heartbeat` is called on any thread, and may raise to cancel."""
    if not isinstance(replay, Replay):
        raise RingsideError(f"give what open_replay returns, not {replay!r}")
    if reason := why_not_analysed(replay):
        raise RingsideError(reason)
    if not isinstance(effort, Real) or not 0 < effort <= MOST_EFFORT:
        raise RingsideError(f"the effort must be above 0 and at most {MOST_EFFORT:,}, not {effort!r}")
    number = first_loser(replay) if unit is None else unit_called(replay.roster, unit)
    seed, budget = whole("a seed", seed, 0, LAST_SEED), budget_for(replay) * effort
    with closing(Rollouts(replay, number, seed, thread_count(threads), heartbeat)) as rollouts:
        rollouts.probe()
        frames, coached = deciding_frames(replay, number), replay.roster[number]
        bot = replay.header.bots[coached.bot].name
        found = Analysis(crew_name(replay, number), bot, rollouts.noise, _stand_ins(rollouts), len(frames))
        for curve, share in curves(rollouts, budget * CURVE_SHARE):
            yield (found := replace(found, curve=curve, progress=share * CURVE_SHARE))
        inquiry = Inquiry(rollouts, frames, found.curve, budget * (1 - CURVE_SHARE))
        for mistakes, share in inquiry.mistakes():
            progress = min(CURVE_SHARE + share * (1 - CURVE_SHARE), 0.99)
            yield (found := replace(found, examined=inquiry.examined, mistakes=mistakes, progress=progress))
    yield replace(found, progress=1.0)


def budget_for(replay: Replay) -> float:
    """In frames."""
    assert replay.game.search
    cost = len(replay.roster) * replay.game.frame_cost
    return min(max(MATCHES_WORTH * len(replay), LEAST_WORK / cost), MOST_WORK / cost)


def _stand_ins(rollouts: Rollouts) -> tuple[str, ...]:
    course = rollouts.course
    lineups = (course.lineup, *(each.lineup for each in course.changes))
    bots = (bot for lineup in lineups for bot in lineup.bots)
    return tuple(dict.fromkeys(bot.name for bot in bots if isinstance(bot, DrivenBot) or bot.program.plans))
