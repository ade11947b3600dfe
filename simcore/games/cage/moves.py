"""The 21 commands and their numbers."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from simcore.game import NOBODY
from simcore.games.cage.state import ARMS, LEFT_ARM, LEGS, RIGHT_ARM, RIGHT_LEG, Part, Stance


class Move(IntEnum):
    GUARD = 0
    ADVANCE = 1
    RETREAT = 2
    STRAFE_L = 3
    STRAFE_R = 4
    CIRCLE_L = 5
    CIRCLE_R = 6
    RESET = 7
    STAND = 8
    L_JAB = 9
    R_CROSS = 10
    L_HOOK = 11
    R_HOOK = 12
    UPPERCUT = 13
    LOW_KICK = 14
    HIGH_KICK = 15
    KNEE = 16
    ELBOW = 17
    CLINCH = 18
    THROW = 19
    STOMP = 20


FIRST_ATTACK = Move.L_JAB.value


class Needs(NamedTuple):
    limbs: int
    all_of_them: bool

    def met_by(self, attached: int) -> bool:
        return attached & self.limbs == self.limbs if self.all_of_them else attached & self.limbs != 0


NEEDS = {
    "-": Needs(0, True),
    "arm": Needs(ARMS, False),
    "arms": Needs(ARMS, True),
    "leg": Needs(LEGS, False),
    "legs": Needs(LEGS, True),
    "L_ARM": Needs(LEFT_ARM, True),
    "R_ARM": Needs(RIGHT_ARM, True),
    "R_LEG": Needs(RIGHT_LEG, True),
}

# fmt: off
_FOOTWORK_FIELDS = ("push", "cost", "heat", "forward", "leftward", "stance")
_FOOTWORK = {
    Move.GUARD:    ("-",    0.00, -3, -4,  0.00,  0, Stance.GUARDING),
    Move.ADVANCE:  ("legs", 0.22,  2,  2,  1.00,  0, Stance.ADVANCING),
    Move.RETREAT:  ("legs", 0.20,  2,  2, -1.00,  0, Stance.RETREATING),
    Move.STRAFE_L: ("legs", 0.18,  3,  2,  0.00,  1, Stance.CIRCLING),
    Move.STRAFE_R: ("legs", 0.18,  3,  2,  0.00, -1, Stance.CIRCLING),
    Move.CIRCLE_L: ("legs", 0.19,  3,  3,  0.25,  1, Stance.CIRCLING),
    Move.CIRCLE_R: ("legs", 0.19,  3,  3,  0.25, -1, Stance.CIRCLING),
    Move.RESET:    ("leg",  0.30,  5,  3, -1.00,  0, Stance.RETREATING),
    Move.STAND:    ("leg",  0.00, 10,  6,  0.00,  0, Stance.OPEN),
}
_ATTACK_FIELDS = ("damage", "aim", "speed", "near", "far", "lunge", "knock", "cost", "heat", "target")
_ATTACKS = {
    Move.L_JAB:     ("L_ARM", 10, 82, 10, 0.15, 0.95, 0.03, 0.04,  3,  3, Part.HEAD),
    Move.R_CROSS:   ("R_ARM", 18, 72,  8, 0.12, 0.88, 0.04, 0.09,  5,  5, Part.HEAD),
    Move.L_HOOK:    ("L_ARM", 21, 66,  7, 0.00, 0.48, 0.03, 0.11,  7,  6, Part.HEAD),
    Move.R_HOOK:    ("R_ARM", 23, 64,  7, 0.00, 0.48, 0.03, 0.12,  7,  7, Part.HEAD),
    Move.UPPERCUT:  ("arm",   24, 61,  6, 0.00, 0.38, 0.02, 0.13,  9,  8, Part.HEAD),
    Move.LOW_KICK:  ("leg",   20, 70,  7, 0.18, 0.78, 0.02, 0.12,  8,  7, Part.L_LEG),
    Move.HIGH_KICK: ("R_LEG", 31, 48,  5, 0.22, 0.88, 0.02, 0.18, 16, 12, Part.HEAD),
    Move.KNEE:      ("leg",   26, 63,  6, 0.00, 0.30, 0.02, 0.15, 10,  8, Part.TORSO),
    Move.ELBOW:     ("arm",   25, 67,  7, 0.00, 0.28, 0.01, 0.14,  7,  6, Part.HEAD),
    Move.CLINCH:    ("arms",   0, 74,  8, 0.00, 0.18, 0.03, 0.00,  6,  5, NOBODY),
    Move.THROW:     ("arms",  34, 52,  4, 0.00, 0.10, 0.00, 0.34, 18, 14, Part.TORSO),
    Move.STOMP:     ("leg",   29, 55,  4, 0.00, 0.28, 0.00, 0.16, 15, 11, Part.R_LEG),
}
# fmt: on

NEEDS_OF = {move: row[0] for move, row in (_FOOTWORK | _ATTACKS).items()}

TABLE = np.zeros(
    len(Move),
    [(name, "f8") for name in ("push", "forward", "leftward", "near", "far", "lunge", "knock")]
    + [(name, "i8") for name in ("cost", "heat", "stance", "damage", "aim", "speed", "target")],
)
"""A row for each command. Kernels compile it in as a constant."""
TABLE["target"] = NOBODY
for _fields, _rows in ((_FOOTWORK_FIELDS, _FOOTWORK), (_ATTACK_FIELDS, _ATTACKS)):
    for _move, (_, *_numbers) in _rows.items():
        TABLE[list(_fields)][_move] = tuple(_numbers)

POSSIBLE = np.array(
    [[NEEDS[NEEDS_OF[move]].met_by(limbs) for limbs in range(1 << len(Part))] for move in Move]
)
"""By command and attached limbs."""
