"""Reading another program's JSON, with messages that name the place and the cause."""

import re
from pathlib import Path
from typing import Any

import msgspec

from simcore.errors import RingsideError, explained

MOST_BYTES = 200_000_000
_MALFORMED = re.compile(r"JSON is malformed: (?P<cause>.*) \(byte (?P<byte>\d+)\)")
_MISSHAPEN = re.compile(r"(?P<cause>.*?)(?: - at `(?P<place>[^`]*)`)?", re.DOTALL)
LONGEST_CAUSE = 200


def decode_file(path: Path, shape: Any, format_name: str) -> Any:
    with explained("read", path), path.open("rb") as file:
        if path.stat().st_size > MOST_BYTES:
            raise RingsideError(f"{path} is too large: Ringside reads JSON of up to {MOST_BYTES // 10**6} MB")
        data = file.read(MOST_BYTES)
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
