"""The decisions that cost most: many choices tried a little, the best tried more, and those confirmed."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from simcore.debug.explaining import Explainer
from simcore.engine.orders import order_text
from simcore.lab.coach.choices import line_and_command, numbered_target, played_choice
from simcore.lab.coach.report import Mistake, Point
from simcore.lab.coach.rollouts import Job, Purpose, Rollouts, Scores
from simcore.lab.estimates import POINTS, RISK, Z, fixed_size

MOST_DECISIONS, FEWEST_DECISIONS = 200, 4
MOST_CHOICES = 32
"""Tried at one decision."""
FEWEST_ROLLOUTS, MOST_ROLLOUTS = 8, 20_000
ROUNDS = ((0.4, 40, 4), (0.2, 16, 2), (0.15, 8, 1))
"""Each one's share of the budget; and how many decisions it leaves, with how many choices each."""
CONFIRMING = 0.25
FEWEST_TO_CONFIRM = 64
LEAST_GAIN = 2.0
"""In points. Less is not worth a reader's time, however sure it is."""


@dataclass(eq=False)
class _Suspect:
    frame: int
    played: int
    others: list[int]
    scores: dict[int, Scores] = field(default_factory=dict)
    """By choice, on the same dice."""

    def gain(self, choice: int) -> float:
        return float(self.scores[choice].mean() - self.scores[self.played].mean())

    def jobs(self, purpose: Purpose, numbers: range) -> list[Job]:
        return [Job(self.frame - 1, purpose, numbers, choice) for choice in (self.played, *self.others)]


class Inquiry:
    def __init__(
        self, rollouts: Rollouts, frames: NDArray[np.int64], curve: Sequence[Point], budget: float
    ) -> None:
        """`frames` are those that the unit's decisions made. `budget` is in frames."""
        self._rollouts, self._budget = rollouts, budget
        self._suspects: list[_Suspect] = []
        self._rolled = 0
        for frame in _most_telling_first(frames, curve, rollouts.held):
            is_spent = self._cost() * FEWEST_ROLLOUTS > budget * ROUNDS[0][0]
            if len(self._suspects) >= (FEWEST_DECISIONS if is_spent else MOST_DECISIONS):
                break
            if suspect := self._suspect(frame):
                self._suspects.append(suspect)
        self.examined = len(self._suspects)

    def mistakes(self) -> Iterator[tuple[tuple[Mistake, ...], float]]:
        """Those confirmed so far, with the share of the work that is done."""
        done = 0.0
        for share, decisions, choices in ROUNDS:
            for fraction in self._narrow(share, decisions, choices):
                yield (), done + share * fraction
            done += share
        found: list[Mistake] = []
        count, explainer = self._affordable(CONFIRMING, FEWEST_TO_CONFIRM), Explainer(self._rollouts.replay)
        played = self._rollouts.play(
            job for each in self._suspects for job in each.jobs(Purpose.CONFIRM, range(count))
        )
        for place, suspect in enumerate(self._suspects, 1):
            before, after = next(played), next(played)
            if is_confirmed(after - before, len(self._suspects)):
                found.append(self._mistake(explainer, suspect, before, after))
                found.sort(key=lambda each: -each.gain.value)
            yield tuple(found), done + CONFIRMING * place / len(self._suspects)

    def _suspect(self, frame: int) -> _Suspect | None:
        rollouts = self._rollouts
        played, unit = played_choice(rollouts, frame), rollouts.decider(frame)
        others = [each for each in rollouts.position(frame - 1).choices(unit) if each != played]
        if len(others) > MOST_CHOICES:
            others = np.random.default_rng([rollouts.seed, frame]).permutation(others)[:MOST_CHOICES].tolist()
        return _Suspect(frame, played, others) if others and played is not None else None

    def _cost(self) -> float:
        """Of one rollout for each choice."""
        return sum((1 + len(each.others)) * self._rollouts.frames_left(each.frame) for each in self._suspects)

    def _affordable(self, share: float, least: int) -> int:
        return int(np.clip(self._budget * share / max(self._cost(), 1), least, MOST_ROLLOUTS))

    def _narrow(self, share: float, decisions: int, choices: int) -> Iterator[float]:
        numbers = range(self._rolled, self._rolled + self._affordable(share, FEWEST_ROLLOUTS))
        suspects, self._rolled = self._suspects, numbers.stop
        played = self._rollouts.play(job for each in suspects for job in each.jobs(Purpose.SEARCH, numbers))
        for place, suspect in enumerate(suspects, 1):
            for choice in (suspect.played, *suspect.others):
                suspect.scores[choice] = np.concatenate([suspect.scores.get(choice, ()), next(played)])
            suspect.others = sorted(suspect.others, key=suspect.gain, reverse=True)[:choices]
            yield place / len(suspects)
        ranked = sorted(suspects, key=lambda each: each.gain(each.others[0]), reverse=True)
        kept = min(decisions, max(len(ranked) // 2, FEWEST_DECISIONS))
        self._suspects = [each for each in ranked[:kept] if each.gain(each.others[0]) > 0]

    def _mistake(self, explainer: Explainer, suspect: _Suspect, before: Scores, after: Scores) -> Mistake:
        rollouts, frame = self._rollouts, suspect.frame
        replay, game, unit = rollouts.replay, rollouts.replay.game, rollouts.decider(frame)
        line, command = line_and_command(explainer, replay, frame, unit)
        commands = rollouts.position(frame - 1).spelled(unit, suspect.others)[0]
        better = order_text(game, commands)
        return Mistake(
            frame=frame,
            turn=replay.glance(frame)["turn"],
            turn_word=game.turn_word,
            line=line,
            command=command,
            chance=float(before.mean()),
            better=better,
            better_chance=float(after.mean()),
            gain=fixed_size(after - before, 2 * POINTS, -POINTS),
            orders=(better, *[""] * (rollouts.held // game.window - 1)),
            unit=replay.roster[unit].name if game.turn_taking else "",
            target=numbered_target(replay, unit, commands),
        )


def is_confirmed(gains: Scores, suspects: int) -> bool:
    """All the suspects share one risk of a false charge."""
    gain = fixed_size(gains, 2 * POINTS, -POINTS)
    deviations = NormalDist().inv_cdf(1 - RISK / 2 / suspects)
    return gain.value >= LEAST_GAIN and gain.value > (gain.value - gain.low) * deviations / Z


def _most_telling_first(frames: NDArray[np.int64], curve: Sequence[Point], held: int) -> list[int]:
    """Where the chance was about to fall, or was open. At most one for each choice's length."""
    frames = frames[np.unique((frames - 1) // held, return_index=True)[1]]
    known, chances = [each.frame for each in curve], [each.chance.value for each in curve]
    soon = max(known[-1] / len(known), held)
    now, later = (np.interp(at, known, chances) for at in (frames - 1, frames - 1 + soon))
    telling = np.maximum(now - later, 0) + np.sqrt(now * (POINTS - now)) / 2
    # Neighbours tell much the same, so each is marked down for those near it that come before it.
    order = np.argsort(-telling, kind="stable")
    stretches, taken = (frames // math.ceil(soon)).tolist(), dict[int, int]()
    for place in order.tolist():
        taken[stretches[place]] = taken.get(stretches[place], 0) + 1
        telling[place] = (telling[place] + 1) / taken[stretches[place]]
    return list(frames[np.argsort(-telling, kind="stable")].tolist())
