"""The win chance over a match: rough everywhere first, then sharper."""

from collections.abc import Iterator

import numpy as np

from simcore.lab.coach.report import Point
from simcore.lab.coach.rollouts import Job, Purpose, Rollouts, Scores
from simcore.lab.estimates import POINTS, Estimate, fixed_size

FEWEST_POINTS, MOST_POINTS = 12, 160
FEWEST_ROLLOUTS, WISHED_ROLLOUTS = 16, 100
"""At each point. There are fewer points before there are fewer rollouts than wished."""
MOST_ROLLOUTS = 4000
PASSES = (1 / 8, 3 / 8, 1)
POINTS_AT_ONCE = 12


def curves(rollouts: Rollouts, budget: float) -> Iterator[tuple[tuple[Point, ...], float]]:
    """Each with the share of the work that is done. `budget` is in frames."""
    frames, count = points_and_rollouts(rollouts, budget)
    scores: dict[int, Scores] = {frame: np.zeros(0) for frame in frames}
    points: dict[int, Point] = {}
    done = 0
    for share in PASSES:
        numbers = range(len(scores[frames[0]]), round(count * share))
        played = rollouts.play(Job(frame, Purpose.CURVE, numbers) for frame in frames)
        for place, (frame, more) in enumerate(zip(frames, played, strict=True), 1):
            scores[frame], done = np.concatenate([scores[frame], more]), done + len(more)
            points[frame] = Point(frame, fixed_size(scores[frame], POINTS), len(scores[frame]))
            if place % POINTS_AT_ONCE == 0 or place == len(frames):
                end = _result(rollouts) if len(points) == len(frames) else ()
                yield (*points.values(), *end), done / (count * len(frames))


def points_and_rollouts(rollouts: Rollouts, budget: float) -> tuple[list[int], int]:
    """The frames that the budget allows, and how many rollouts at each."""
    last = len(rollouts.replay) - 1
    affordable = budget / np.mean([rollouts.frames_left(frame) for frame in (0, last // 2, last)])
    wanted = int(np.clip(affordable / WISHED_ROLLOUTS, FEWEST_POINTS, MOST_POINTS))
    spread = np.linspace(0, last - 1, wanted).round().astype(int)
    frames = np.unique(spread - spread % rollouts.replay.game.window).tolist()
    return frames, int(np.clip(affordable / len(frames), FEWEST_ROLLOUTS, MOST_ROLLOUTS))


def _result(rollouts: Rollouts) -> tuple[Point, ...]:
    replay = rollouts.replay
    if replay.outcome is None:
        return ()
    winner = replay.outcome.winner
    score = POINTS / 2 if winner is None else POINTS * (winner == replay.roster[rollouts.unit].side)
    return (Point(len(replay) - 1, Estimate(score, score, score), 0),)
