"""The tests of a frame, each with its dice and modifiers."""

from typing import NamedTuple

from simcore.game import Row
from simcore.games.tactics.names import ACTIVE, DICE, PASSIVE
from simcore.games.tactics.state import FACE_SUCCESSES, LAST_ENDING_FACE, LEAST_CARRIED
from simcore.replay.wording import counted

_SUCCESSES = dict(zip(DICE, FACE_SUCCESSES, strict=True))
_LEAST_CARRIED = dict(zip(DICE, LEAST_CARRIED, strict=True))
_TRIALS = {
    "initiative": ("Initiative", "INT", "INT"),
    "melee_hit": ("Melee hit", "CCA", "CCA"),
    "ranged_hit": ("Ranged hit", "RCA", "REF"),
    "damage": ("Damage", "Dmg", "FOR"),
    "disengage": ("Disengage", "REF", "CCA"),
    "detect": ("Detect", "REF", "REF"),
    "fear": ("Fear", "POW", ""),
    "rally": ("Rally", "POW", ""),
    "revive": ("Revive", "FOR", ""),
    "bottle": ("Bottle", "POW", ""),
    "end": ("End of the game", "", ""),
}
"""A title, and what each party tests."""


class Die(NamedTuple):
    kind: str | None
    """An end die has none."""
    face: int

    @property
    def successes(self) -> int:
        return _SUCCESSES[self.kind][self.face - 1] if self.kind in _SUCCESSES and 1 <= self.face <= 6 else 0

    @property
    def carries(self) -> bool:
        """Whether it would go on from a hit test to the damage test."""
        return self.kind in _LEAST_CARRIED and self.face >= _LEAST_CARRIED[self.kind]


class Modifier(NamedTuple):
    reason: str
    die: str
    dice: int
    """Below 0 is a penalty, which the other party rolls."""

    @property
    def name(self) -> str:
        return self.reason.replace("_", " ").replace(" bp", " BP").replace("y over", "y-over")

    @property
    def size(self) -> str:
        return f"{self.dice:+d}{self.die}".replace("-", "−")


class Party(NamedTuple):
    unit: int
    """NOBODY for the other party of an unopposed test."""
    label: str
    attribute: int | None
    """An audit may have only the score."""
    dice: tuple[Die, ...]
    modifiers: tuple[Modifier, ...]
    score: int


class Contest(NamedTuple):
    """One test, or the end dice."""

    trial: str
    active: Party
    passive: Party
    armour: int | None
    impact: int | None

    @property
    def title(self) -> str:
        return _TRIALS[self.trial][0]

    @property
    def margin(self) -> int:
        return self.active.score - self.passive.score

    @property
    def passed(self) -> bool:
        """For the end dice, whether they end the game."""
        if self.trial == "end":
            return any(die.face <= LAST_ENDING_FACE for die in self.active.dice)
        return self.margin >= 0

    @property
    def cascades(self) -> int:
        return max(self.margin, 1) if self.passed else 0

    @property
    def stopped(self) -> int:
        """The cascades that armour can take."""
        return max((self.armour or 0) - (self.impact or 0), 0)

    @property
    def wounds(self) -> int:
        return max(self.cascades - self.stopped, 0)

    @property
    def verdict(self) -> str:
        if self.trial == "end":
            return "the game ends" if self.passed else "the game goes on"
        if self.trial == "initiative":
            return f"won by {abs(self.margin)}" if self.margin else "tied: the faces decide"
        if self.passed:
            return f"pass, {counted(self.cascades, 'cascade')}"
        return f"fail, {counted(-self.margin, 'miss', 'misses')}"

    @property
    def armour_text(self) -> str:
        """What armour made of a damage test that passed."""
        if self.trial != "damage" or not self.passed or self.armour is None:
            return ""
        wounds = counted(self.wounds, "wound") if self.wounds else "no wound"
        if not self.armour:
            return f"no armour: {wounds}"
        return f"AR {self.armour} less Impact {self.impact} stops {self.stopped or 'none'}: {wounds}"

    @property
    def cancelled(self) -> dict[str, int]:
        """The pairs of extra dice that neither party rolled, by kind."""

        def extra(own: Party, other: Party, kind: str) -> int:
            return max(_net(own, kind, 1), 0) + max(-_net(other, kind, -1), 0)

        pairs = {
            kind: min(extra(self.active, self.passive, kind), extra(self.passive, self.active, kind))
            for kind in _SUCCESSES
        }
        return {kind: count for kind, count in pairs.items() if count}


def _net(party: Party, kind: str, sign: int) -> int:
    """Its bonuses of a kind, or its penalties. Fight and Shoot take a penalty away, and add no die."""
    return sum(
        each.dice
        for each in party.modifiers
        if each.die == kind and (each.dice < 0 or each.reason in ("fight", "shoot")) == (sign < 0)
    )


def contests_in(frame: Row) -> list[Contest]:
    """In the order in which they were rolled. An audit has none."""

    def party(number: int, role: int, test: Row) -> Party:
        rolls, modifiers = (
            [each for each in frame.get(name) or () if (each["test"], each["party"]) == (number, role)]
            for name in ("rolls", "modifiers")
        )
        prefix = "other_" if role == PASSIVE else ""
        return Party(
            test["other" if role == PASSIVE else "unit"],
            _TRIALS[test["trial"]][1 + role],
            test[f"{prefix}attribute"],
            tuple(Die(roll["die"], roll["face"]) for roll in rolls),
            tuple(Modifier(each["reason"], each["die"], each["count"]) for each in modifiers),
            test[f"{prefix}score"],
        )

    return [
        Contest(
            test["trial"], party(n, ACTIVE, test), party(n, PASSIVE, test), test["armour"], test["impact"]
        )
        for n, test in enumerate(frame.get("tests") or ())
    ]
