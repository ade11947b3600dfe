"""Users' text in places where it could be taken for something else."""

import json
import math
import re
from typing import Any

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"\s*(?:[=+@\"]|-.)")


def one_line(text: str) -> str:
    """With a space for each tab, line end or terminal control, so that columns stay in place."""
    return _CONTROL.sub(" ", text)


def printable(text: str) -> str:
    """With a replacement mark for each character that HTML or XML cannot hold."""
    return _UNPRINTABLE.sub("\ufffd", text)


def inert(text: str) -> str:
    """A cell that a spreadsheet shows, rather than runs as a formula or reads on to a closing quote."""
    return ("'" if _FORMULA.match(text) else "") + one_line(text)


def cell(value: Any) -> str:
    """For TSV and CSV. NaN is left empty, like any absent value."""
    if isinstance(value, float):
        return "" if math.isnan(value) else str(value)
    return inert(value) if isinstance(value, str) else as_text(value)


def as_text(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(int(value))
        case list() | dict():
            return one_line(json.dumps(finite(value), ensure_ascii=False, separators=(",", ":")))
    return one_line(str(value))


def finite(value: Any) -> Any:
    """JSON has no NaN, so it becomes null."""
    match value:
        case float() if not math.isfinite(value):
            return None
        case list():
            return [finite(element) for element in value]
        case dict():
            return {key: finite(element) for key, element in value.items()}
    return value
