"""Who plays on whose side, as a user writes it."""

import re
from collections.abc import Iterable
from typing import TypeAlias

from simcore.errors import RingsideError

Teams: TypeAlias = str | Iterable[int | str]
"""Sizes, as in `2v2`; or a side for each bot, as in `0,1,0,1` or `[0, 1, 0, 1]`."""

MOST_NAMED = 64
_SIZES = re.compile(r"[1-9]\d?(vs?[1-9]\d?)+", re.ASCII)
_HOW = "write their sizes, as in 2v2, or a side for each bot, as in 0,1,0,1"


def sides_of(teams: Teams) -> tuple[int, ...]:
    """The side of each bot. Numbers keep their order and other labels their first places; none is skipped."""
    if not isinstance(teams, Iterable):
        raise RingsideError(f"cannot read the teams {teams!r}; {_HOW}")
    labels = _labels(teams.lower()) if isinstance(teams, str) else [str(label) for label in teams]
    if not all(labels) or not 2 <= len(labels) <= MOST_NAMED:
        raise RingsideError(f"cannot read the teams {teams!r}; {_HOW}")
    distinct = list(dict.fromkeys(labels))
    if len(distinct) < 2:
        raise RingsideError("a match needs at least two sides")
    if all(map(str.isdecimal, distinct)):
        distinct.sort(key=lambda label: (len(label), label))
    return tuple(map(distinct.index, labels))


def _labels(text: str) -> list[str]:
    if _SIZES.fullmatch(text.replace(" ", "")):
        return [str(side) for side, size in enumerate(re.findall(r"\d+", text)) for _ in range(int(size))]
    return [label.strip() for label in text.split(",")]
