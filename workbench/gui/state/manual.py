"""The manual's pages, cut into passages that can be found and pointed at."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from simcore import registry
from simcore.errors import RingsideError, explained

WORKBENCH, TUTORIAL, LANGUAGE, TERRAIN = "workbench", "tutorial", "language", "terrain"
MOST_HITS = 100
MARKDOWN = MarkdownIt("commonmark").enable("table")
_OPENERS = {"heading_open": "heading", "tr_open": "row", "paragraph_open": "paragraph", "fence": "code"}


class Place(NamedTuple):
    page: str
    anchor: str = ""
    """Empty for the top of the page."""


@dataclass(frozen=True)
class Passage:
    """A heading, a table's row, a paragraph or a block of code."""

    place: Place
    kind: str
    section: str
    cells: tuple[str, ...]
    terms: tuple[tuple[str, ...], ...]
    """What each cell has in backquotes."""

    @property
    def text(self) -> str:
        return "  ·  ".join(filter(None, self.cells))


class Page:
    def __init__(self, path: Path) -> None:
        self.name = path.stem
        with explained("read", path):
            self._source = path.read_text(encoding="utf-8", errors="replace")
        heading = re.search(r"^# +(.+)", self._source, re.MULTILINE)
        self.title = heading[1].strip() if heading else self.name

    @cached_property
    def tokens(self) -> list[Token]:
        """One that opens a passage has that passage's anchor in its `meta`. A heading's is as on GitHub."""
        tokens = MARKDOWN.parse(self._source)
        slugs: list[str] = []
        for number, token in enumerate(tokens):
            if token.type == "heading_open":
                slug = re.sub(r"[^\w -]", "", plain(tokens[number + 1]).lower()).replace(" ", "-")
                token.meta["anchor"] = f"{slug}-{slugs.count(slug)}" if slug in slugs else slug
                slugs.append(slug)
            elif token.type in _OPENERS:
                token.meta["anchor"] = f"_{number}"
        return tokens

    @cached_property
    def passages(self) -> list[Passage]:
        return [passage for passage in self._passages() if passage.text]

    def _passages(self) -> Iterator[Passage]:
        groups: list[list[Token]] = []
        for token in self.tokens:
            if "anchor" in token.meta:
                groups.append([token])
            elif token.type == "inline":
                groups[-1].append(token)
        section = self.title
        for opener, *inlines in groups:
            kind = _OPENERS[opener.type]
            cells = (" ".join(opener.content.split()),) if kind == "code" else tuple(map(plain, inlines))
            section = cells[0] if kind == "heading" else section
            terms = tuple(
                tuple(part.content for part in inline.children or () if part.type == "code_inline")
                for inline in inlines
            )
            yield Passage(Place(self.name, opener.meta["anchor"]), kind, section, cells, terms)


def plain(inline: Token) -> str:
    parts = inline.children or ()
    return "".join(" " if part.type == "softbreak" else part.content for part in parts if part.tag != "img")


def folder() -> Path:
    """A wheel has the pages among its resources; a checkout has them in docs/."""
    resources = Path(str(files("resources")))
    return resources / "manual" if (resources / "manual").is_dir() else resources.parent / "docs"


@cache
def pages() -> Mapping[str, Page]:
    """By name: those that a newcomer needs first, then the rest."""
    found = {path.stem: Page(path) for path in sorted(folder().glob("*.md"))}
    if not {WORKBENCH, LANGUAGE} <= found.keys():
        raise RingsideError(f"the manual's pages are missing from {folder()}; install Ringside again")
    first = (WORKBENCH, TUTORIAL, LANGUAGE, *registry.games())
    return {name: found[name] for name in first if name in found} | found


def search(query: str) -> list[Passage]:
    """The passages that have every word of it. Those that define it come first."""
    words = query.lower().split()
    hits = [
        passage
        for page in pages().values()
        for passage in page.passages
        if words and all(word in passage.text.lower() for word in words)
    ]
    return sorted(hits, key=lambda passage: _rank(passage, words))[:MOST_HITS]


def _rank(passage: Passage, words: Sequence[str]) -> tuple[bool, ...]:
    whole = re.compile(rf"(?<!\w){re.escape(' '.join(words))}(?!\w)", re.IGNORECASE)
    names_it = passage.kind in ("heading", "row") and bool(whole.search(passage.cells[0]))
    is_its_heading = names_it and passage.kind == "heading"
    return not is_its_heading, not names_it, not whole.search(passage.text), passage.kind == "code"
