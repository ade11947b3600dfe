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
    """Where those lines are after an edit. One that was deleted is nowhere."""
    old, new = before.split("\n"), after.split("\n")
    edits = SequenceMatcher(None, old, new).get_opcodes()
    arrived = {
        new[place]: place for tag, _, _, start, end in edits if tag != "equal" for place in range(start, end)
    }
    places = set()
    for tag, first, last, start, end in edits:
        for place in (line - 1 for line in lines if first < line <= last):
            if tag != "equal" and old[place] in arrived:
                places.add(arrived[old[place]])
            elif end > start:
                places.add(min(start + place - first, end - 1))
    return frozenset(place + 1 for place in places)
