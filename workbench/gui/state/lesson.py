"""What the walkthrough teaches, and in what words."""

from enum import IntEnum
from functools import cache
from importlib.resources import files

import msgspec


class Step(IntEnum):
    """As numbered in the settings, where 0 is for someone who was never offered the walkthrough."""

    NEW = 1
    OPPOSE = 2
    FIND = 3
    READ = 4
    FIX = 5
    SAVE = 6
    DONE = 7


class Words(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    button: str
    title: str = ""
    panel: str = ""
    """The one that the button points out."""


class Lesson(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    game: str
    opponent: str
    seed: int
    symptom: str
    line: str
    further_reading: str
    """A page of the manual."""
    steps: dict[str, Words]
    detours: dict[str, Words]

    def words(self, step: Step) -> Words:
        return self.steps[step.name.lower()]


@cache
def lesson() -> Lesson:
    return msgspec.toml.decode((files("resources") / "walkthrough.toml").read_bytes(), type=Lesson)
