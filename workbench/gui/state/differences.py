"""How one text differs from another, line by line."""

import difflib
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

CONTEXT = 3
MOST_COMPARED = 1000
"""Lines from the first change to the last. Beyond that, a text is made over line for line."""


class Row(NamedTuple):
    mark: str
    """+ or −; a space for a line in both; … for lines left out."""
    number: int
    text: str


class Change(NamedTuple):
    start: int
    end: int
    text: str


def rows(old: str, new: str) -> list[Row]:
    """None at all where they are the same."""
    before, after = old.split("\n"), new.split("\n")
    found: list[Row] = []
    for group in difflib.SequenceMatcher(None, before, after).get_grouped_opcodes(CONTEXT):
        if found:
            found.append(Row("…", 0, ""))
        for kind, start, end, new_start, new_end in group:
            if kind != "equal":
                found += [Row("−", place + 1, before[place]) for place in range(start, end)]
            mark = " " if kind == "equal" else "+"
            found += [Row(mark, place + 1, after[place]) for place in range(new_start, new_end)]
    return found


def changes(old: str, new: str) -> Iterator[Change]:
    """Small edits that make `old` into `new`, in order. What they leave alone keeps its cursor."""
    before, after = _lines(old), _lines(new)
    starts = [0, *accumulate(map(len, before))]
    for start, end, new_start, new_end in _changed_lines(before, after):
        paired = min(end - start, new_end - new_start)
        for step in range(paired):
            yield _within(starts[start + step], before[start + step], after[new_start + step])
        if end - start != new_end - new_start:
            yield Change(starts[start + paired], starts[end], "".join(after[new_start + paired : new_end]))


def _lines(text: str) -> list[str]:
    *ended, last = text.split("\n")
    return [*(f"{line}\n" for line in ended), last]


def _changed_lines(before: list[str], after: list[str]) -> list[tuple[int, int, int, int]]:
    head, tail = _shared_ends(before, after)
    old, new = before[head : len(before) - tail], after[head : len(after) - tail]
    if max(len(old), len(new)) > MOST_COMPARED:
        return [(head, head + len(old), head, head + len(new))]
    found = difflib.SequenceMatcher(None, old, new).get_opcodes()
    return [(head + a, head + b, head + c, head + d) for kind, a, b, c, d in found if kind != "equal"]


def _within(start: int, old: str, new: str) -> Change:
    head, tail = _shared_ends(old, new)
    return Change(start + head, start + len(old) - tail, new[head : len(new) - tail])


def _shared_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    head = _shared(old, new)
    return head, _shared(old[head:][::-1], new[head:][::-1])


def _shared(old: Sequence[str], new: Sequence[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((place for place, (one, other) in pairs if one != other), min(len(old), len(new)))
