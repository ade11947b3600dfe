"""A bot's file as text, and back."""

import codecs
import re
from dataclasses import dataclass
from pathlib import Path

from simcore.errors import RingsideError, explained
from simcore.lang.limits import MAX_BYTES, TOO_LARGE

ENDING = ".cfos"
LINE_END = re.compile(r"\r\n|\r|\n")
_WIDE = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")


@dataclass(frozen=True)
class Source:
    """Text with plain line feeds, and how its file wrote them."""

    text: str
    line_end: str = "\n"
    byte_order_mark: bool = False

    def encode(self) -> bytes:
        return self.text.replace("\n", self.line_end).encode("utf-8-sig" if self.byte_order_mark else "utf-8")


def read_source(path: Path) -> Source:
    with explained("read", path), path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise RingsideError(f"{path}:1:1: error: {TOO_LARGE}")
    text = data.decode("utf-8-sig", errors="surrogateescape")
    if bad := _NOT_TEXT.search(text):
        before = LINE_END.split(text[: bad.start()])
        place = f"{path}:{len(before)}:{len(before[-1]) + 1}"
        problem = f"line {len(before)} is not UTF-8 text"
        if data.startswith(_WIDE):
            problem += " (the file is UTF-16, which some editors call Unicode)"
        elif bad[0] == "\0":
            problem += " (it holds a zero byte)"
        raise RingsideError(f"{place}: error: {problem}; a bot must be saved as UTF-8")
    first_end = LINE_END.search(text)
    return Source(
        LINE_END.sub("\n", text), first_end[0] if first_end else "\n", data.startswith(codecs.BOM_UTF8)
    )
