"""What the picture needs of a battle: who the models are, their tokens, and where they are between frames."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPolygonF

from simcore.game import NOBODY
from simcore.games.tactics import GAME
from simcore.games.tactics.call_signs import PER_SIDE
from simcore.games.tactics.muster import Soldier, muster_of
from simcore.replay.table import Replay
from simcore.terrain.kinds import BASE_DIAMETERS
from workbench.gui.arena.scene import Moment
from workbench.gui.state.stage import Frame, Stage

ATTACKS = ("hit", "miss")
MOST_IN_A_TURN, MOST_IN_AN_ACTIVATION = 200, 16
"""The steps that are drawn. An audit may have any number."""
MOVE_ENDS_BEFORE_AN_ATTACK = 0.4
"""Of a frame's time."""


class Model(NamedTuple):
    name: str
    side: int
    sign: int
    """The number of its call sign."""
    soldier: Soldier

    @property
    def radius(self) -> float:
        return BASE_DIAMETERS[min(max(self.soldier.siz, 0), len(BASE_DIAMETERS) - 1)] / 2


class Tokens(NamedTuple):
    status: str = "in_play"
    wounds: int = 0
    fear: int = 0
    delay: int = 0
    hidden: bool = False
    waiting: bool = False
    done: bool = False

    @property
    def in_play(self) -> bool:
        return self.status == "in_play"


class Battle:
    def __init__(self, replay: Replay) -> None:
        self.muster = muster_of(replay)
        sides = [unit.side for unit in replay.roster]
        self.models = [
            Model(unit.name, unit.side, unit.side * PER_SIDE + sides[:number].count(unit.side), soldier)
            for number, (unit, soldier) in enumerate(zip(replay.roster, self.muster.soldiers, strict=True))
        ]
        self._turns, self._activations = replay.channel("turn"), replay.channel("activation")
        self._columns = [[f"{model.name}.{field}" for field in Tokens._fields] for model in self.models]
        self._replay = replay

    @cached_property
    def trails(self) -> dict[int, QPolygonF]:
        """The paths that were walked, by frame."""
        steps = enumerate(self._replay.rows(["waypoints", "refusal"], range(len(self._replay))))
        return {
            number: QPolygonF(path_in(step))
            for number, step in steps
            if step["waypoints"] and not step["refusal"]
        }

    def tokens(self, frame: Frame, unit: int) -> Tokens:
        """The actor does not look done while its step is on show."""
        tokens = Tokens._make(map(frame.__getitem__, self._columns[unit]))
        return tokens._replace(done=False) if tokens.done and actor_in(frame) == unit else tokens

    def spot(self, frame: Frame, unit: int) -> QPointF:
        name = self.models[unit].name
        return QPointF(frame[f"{name}.x"], frame[f"{name}.y"])

    def place(self, moment: Moment, unit: int) -> QPointF:
        """The actor goes along its path, and any other model that has moved goes straight."""
        end = self.spot(moment.after, unit)
        if moment.blend == 1:
            return end
        start, frame = self.spot(moment.before, unit), moment.after
        path = path_in(frame) if frame["actor"] == unit and not frame["refusal"] else []
        return along([start, *path, end], travelled(moment))[-1] if path or start != end else end

    def turn_so_far(self, number: int) -> range:
        return _so_far(self._turns, number, MOST_IN_A_TURN)

    def activation_so_far(self, number: int) -> range:
        return _so_far(self._activations, number, MOST_IN_AN_ACTIVATION)


def _so_far(counts: NDArray[np.int64], number: int, most: int) -> range:
    return range(max(int(np.searchsorted(counts, counts[number])), number + 1 - most), number + 1)


@lru_cache(maxsize=4)
def battle_of(replay: Replay) -> Battle:
    return Battle(replay)


def battle_on(stage: Stage) -> Battle | None:
    """None while another game is on show."""
    return battle_of(stage.replay) if stage.replay and stage.replay.game is GAME else None


def actor_in(frame: Frame) -> int:
    return frame["actor"] if frame["phase"] == "action" else NOBODY


def path_in(frame: Frame) -> list[QPointF]:
    return [QPointF(each["x"], each["y"]) for each in frame["waypoints"] or ()]


def phase(blend: float, start: float, end: float) -> float:
    """How far a part of a frame's animation has come, from 0 to 1."""
    return min(max((blend - start) / (end - start), 0.0), 1.0)


def travelled(moment: Moment) -> float:
    has_attack = any(event["kind"] in ATTACKS for event in moment.after["events"] or ())
    share = phase(moment.blend, 0, MOVE_ENDS_BEFORE_AN_ATTACK if has_attack else 1)
    return share * share * (3 - 2 * share)


def along(path: list[QPointF], share: float) -> list[QPointF]:
    """That share of a path, by length."""
    legs = list(map(QLineF, path, path[1:]))
    left = share * sum(leg.length() for leg in legs)
    for number, leg in enumerate(legs):
        if left < leg.length():
            return [*path[: number + 1], leg.pointAt(left / leg.length())]
        left -= leg.length()
    return path
