"""Reading another program's JSON, with messages that name the place and the cause."""

import gzip
import re
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import msgspec

from simcore.errors import RingsideError, explained
from simcore.schemas import brackets_in

MOST_BYTES = 200_000_000
BYTES_PER_BRACKET = 12
"""No real file is denser. Empty objects would take twenty times their size in memory."""
_MALFORMED = re.compile(r"JSON is malformed: (?P<cause>.*) \(byte (?P<byte>\d+)\)")
_MISSHAPEN = re.compile(r"(?P<cause>.*?)(?: - at `(?P<place>[^`]*)`)?", re.DOTALL)
LONGEST_CAUSE = 200
GZIP = b"\x1f\x8b"
CHUNK, OVERLAP = 1 << 16, 256


class Misfit(Exception):
    """Its arguments are a place in the file, and what is wrong there."""


@contextmanager
def unzipping(path: Path) -> Iterator[IO[bytes] | gzip.GzipFile]:
    """The file's content, whether it is gzipped or not."""
    with explained("read", path), path.open("rb") as file:
        try:
            yield gzip.GzipFile(fileobj=file) if file.peek(2).startswith(GZIP) else file
        except EOFError:
            raise RingsideError(f"cannot read {path}: the gzip file is cut short") from None
        except (gzip.BadGzipFile, zlib.error):
            raise RingsideError(f"cannot read {path}: it is a damaged gzip file") from None


def first_key(path: Path, keys: Collection[str]) -> str | None:
    """The first of them in the file, at any depth. The JSON need not be whole."""
    pattern, tail = re.compile(rf'"({"|".join(map(re.escape, keys))})"\s*:'.encode()), b""
    with unzipping(path) as file:
        while file.tell() < MOST_BYTES and (chunk := file.read(CHUNK)):
            if found := pattern.search(tail + chunk):
                return found[1].decode()
            tail = chunk[-OVERLAP:]
    return None


def decode_file(path: Path, shape: Any, format_name: str, most_bytes: int | None = None) -> Any:
    limit = most_bytes or MOST_BYTES
    with unzipping(path) as file:
        if path.stat().st_size > limit or len(data := file.read(limit + 1)) > limit:
            most = f"Ringside reads a {format_name} of up to {limit // 10**6} MB, once unzipped"
            raise RingsideError(f"{path} is too large: {most}")
    if brackets_in(data) > (most_brackets := limit // BYTES_PER_BRACKET):
        raise RingsideError(f"{path} is too large: it has more than {most_brackets:,} objects and lists")
    try:
        text = data.decode("utf-8-sig")
        return msgspec.json.decode(text, type=shape, strict=False)  # Other tools turn 128 into 128.0.
    except UnicodeDecodeError as error:
        raise RingsideError(f"{_place(path, data, error.start)}: error: this is not UTF-8 text") from None
    except msgspec.ValidationError as error:
        parts = _MISSHAPEN.fullmatch(str(error))
        assert parts
        cause = parts["cause"][:1].lower() + parts["cause"][1:LONGEST_CAUSE]
        raise RingsideError(
            f"{path} is not a {format_name}: at {parts['place'] or 'the top'}, {cause}"
        ) from None
    except msgspec.DecodeError as error:
        data, malformed = text.encode(), _MALFORMED.fullmatch(str(error))
        byte, cause = len(data.rstrip()), "is cut short"
        # A cut within a number is reported as a malformed one.
        if malformed and not (malformed["cause"] == "invalid number" and int(malformed["byte"]) >= byte - 1):
            byte, cause = int(malformed["byte"]), f"is malformed: {malformed['cause']}"
        raise RingsideError(f"{_place(path, data, byte)}: error: the JSON {cause}") from None
    except RecursionError:
        raise RingsideError(f"{path} is not a {format_name}: its brackets are nested too deeply") from None


def _place(path: Path, data: bytes, byte: int) -> str:
    line, line_start = data.count(b"\n", 0, byte) + 1, data.rfind(b"\n", 0, byte) + 1
    return f"{path}:{line}:{len(data[line_start:byte].decode(errors='replace')) + 1}"
