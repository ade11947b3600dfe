"""The lines of each bot that have a breakpoint. They move with their text."""

from difflib import SequenceMatcher
from weakref import WeakKeyDictionary

from psygnal import Signal

from workbench.gui.state.documents import Document


class Breakpoints:
    changed = Signal()

    def __init__(self) -> None:
        self._set: WeakKeyDictionary[Document, tuple[str, frozenset[int]]] = WeakKeyDictionary()
        """With the text whose lines they number."""

    @property
    def documents(self) -> list[Document]:
        return [document for document, (_, lines) in self._set.items() if lines]

    def lines(self, document: Document) -> frozenset[int]:
        text, lines = self._set.get(document, ("", frozenset()))
        if lines and text != document.text:
            lines = followed(lines, text, document.text)
            self._set[document] = document.text, lines
        return lines

    def toggle(self, document: Document, line: int) -> None:
        self._set[document] = document.text, self.lines(document) ^ {line}
        self.changed.emit()

    def clear(self) -> None:
        self._set.clear()
        self.changed.emit()


def followed(lines: frozenset[int], before: str, after: str) -> frozenset[int]:
    places = moves(before, after)
    return frozenset(places[line] for line in lines if line in places)


def moves(before: str, after: str) -> dict[int, int]:
    """Where each line is after an edit. One that was deleted is nowhere."""
    old, new = before.split("\n"), after.split("\n")
    edits = SequenceMatcher(None, old, new).get_opcodes()
    arrived = {
        new[place]: place for tag, _, _, start, end in edits if tag != "equal" for place in range(start, end)
    }
    places = {}
    for tag, first, last, start, end in edits:
        for place in range(first, last):
            if tag != "equal" and old[place] in arrived:
                places[place + 1] = arrived[old[place]] + 1
            elif end > start:
                places[place + 1] = min(start + place - first, end - 1) + 1
    return places
