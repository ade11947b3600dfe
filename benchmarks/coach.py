"""The coach: whether its chances come true, whether it finds a planted rule, and how long it takes."""

import itertools
import statistics
import time
from collections.abc import Iterator
from contextlib import closing

import numpy as np

import simcore
from benchmarks.measuring import Figure
from simcore import library, registry
from simcore.game import LAST_SEED
from simcore.lab.coach.analysing import CURVE_SHARE, budget_for
from simcore.lab.coach.curve import points_and_rollouts
from simcore.lab.coach.rollouts import Job, Purpose, Rollouts
from simcore.lab.estimates import POINTS, Z

MATCHES, BASE_MATCHES, LOSSES = 1000, 2000, 6
TOLERANCE, LATEST_FRAME = 5.0, 60
BAD_RULES = ("IF DISTANCE < 0.6 THEN HIGH_KICK", "IF DISTANCE < 0.4 THEN ADVANCE")
"""Each is planted in every bundled bot, below its first rule, which stands it up."""
MILD_RULE = "IF OPP DOWN THEN RETREAT"
"""It is seldom why a bout was lost, so it has no target."""
LONG_MATCHES = (
    (["sniper", "wall_hugger"], None),
    (["rammer", "scanner", "spinner", "dodger"], None),
    (["brawler", "skirmisher"], None),
    (["pack_hunter", "survivor"], "5v5"),
)


def figures() -> Iterator[Figure]:
    yield from times()
    yield from map(planted, BAD_RULES)
    yield planted(MILD_RULE)._replace(target="", met=True)


def times() -> Iterator[Figure]:
    bouts = [simcore.play(pair).replay for pair in itertools.combinations(_cage_bots(), 2)]
    seconds, alone = ([_seconds(bout, threads) for bout in bouts] for threads in (None, 1))
    median = statistics.median(seconds)
    measured, ratio = f"{median:.2f} s; the longest {max(seconds):.2f} s", statistics.median(alone) / median
    work = f"analysing a cage bout, median of {len(seconds)}"
    yield Figure(work, measured, f"{ratio:.2f}× one thread", "< 2 s", median < 2)
    for bots, teams in LONG_MATCHES:
        replay = simcore.play(bots, teams=teams).replay
        work = f"analysing a {replay.game.name} match of {len(replay.roster)} units, {len(replay):,} frames"
        yield Figure(work, f"{_seconds(replay):.1f} s", "", "", True)


def planted(rule: str) -> Figure:
    named, costs = [], []
    for name in _cage_bots():
        lines, rivals = (
            simcore.load_bot(name).text.splitlines(),
            [each for each in _cage_bots() if each != name],
        )
        above = 1 + next(number for number, text in enumerate(lines) if text.startswith("IF"))
        bot = simcore.compile_bot("\n".join([*lines[:above], rule, *lines[above:]]))
        costs.append(-simcore.compare(bot, name, rivals, matches=20_000, store=False).difference)
        results = (simcore.play([bot, rival], seed) for seed, rival in enumerate(itertools.cycle(rivals)))
        for loss in itertools.islice((each for each in results if each.winner == 1), LOSSES):
            named.append([each.line for each in simcore.analyse(loss.replay).mistakes[:1]] == [above + 1])
    work = f"{rule}, which costs {statistics.mean(costs):.0f} points"
    measured = f"named first in {sum(named)} of {len(named)} losses"
    return Figure(work, measured, "", "most", sum(named) > len(named) / 2)


def calibration() -> Iterator[Figure]:
    pairs, dice = list(itertools.permutations(_cage_bots(), 2)), np.random.default_rng(0)
    others = range(LAST_SEED - BASE_MATCHES, LAST_SEED)
    rates = {pair: _scores(simcore.play_many(pair, others).winner).mean() for pair in pairs}
    rows: list[tuple[float, float, np.ndarray]] = []
    for seed, pair in enumerate(itertools.cycle(pairs)):
        # A frame drawn from the match's own length would tell of its end, and so favour the likely winner.
        result, frame = simcore.play(pair, seed), int(dice.integers(LATEST_FRAME))
        if len(rows) == MATCHES:
            break
        if frame >= len(result.replay) - 1:
            continue
        with closing(Rollouts(result.replay, 0, seed, 1, lambda: None)) as rollouts:
            rollouts.probe()
            _, count = points_and_rollouts(rollouts, budget_for(result.replay) * CURVE_SHARE)
            said = next(rollouts.play([Job(frame, Purpose.CURVE, range(count))])).mean()
        rows.append((said, rates[pair], _scores(np.array(-1 if result.winner is None else result.winner))))
    said, base, happened = np.array(rows).T
    for tenth in range(10):
        inside = np.minimum(said // 10, 9) == tenth
        if count := int(inside.sum()):
            mean, real = said[inside].mean(), happened[inside].mean()
            allowed = max(Z * np.sqrt(mean * (POINTS - mean) / count), TOLERANCE)
            work = f"win chances of {10 * tenth} to {10 * tenth + 10}%, {count} matches"
            measured = f"said {mean:.1f}, happened {real:.1f}"
            yield Figure(work, measured, "", f"within {allowed:.1f}", abs(mean - real) <= allowed)
    ours, theirs = (np.square((each - happened) / POINTS).mean() for each in (said, base))
    yield Figure("Brier score", f"{ours:.3f}", "", f"< {theirs:.3f}, by base rates", ours < theirs)


def _scores(winners: np.ndarray) -> np.ndarray:
    return np.select([winners == 0, winners == -1], [POINTS, POINTS / 2])


def _cage_bots() -> list[str]:
    return [path.stem for path in library.bundled_bots(registry.game_named("cage")).values()]


def _seconds(replay: simcore.Replay, threads: int | None = None) -> float:
    simcore.analyse(replay, effort=0.001)
    start = time.perf_counter()
    simcore.analyse(replay, threads=threads)
    return time.perf_counter() - start
