"""Tables that people write, checked against msgspec structs and refused in their own words."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from simcore.errors import RingsideError, did_you_mean

Struct = TypeVar("Struct", bound=msgspec.Struct)

_PLACED = re.compile(r"(?P<problem>.*?)(?: - at `\$\.?(?P<key>.*)`)?", re.DOTALL)
MOST_DOTS = 16
_KEY_PART = r"""[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*\."""
_LONG_KEY = re.compile(rf"(?:^|[\[{{,])(?:{_KEY_PART}){{{MOST_DOTS + 1}}}", re.MULTILINE)
_WORDS = {
    r"Object missing required field `(\w+)`": r"\1 is missing",
    r"Expected `array` of length <= (\d+)": r"it may list at most \1",
    r"Expected `array` of length >= \d+": "it may not be empty",
    r"`(\w+) \| null`": r"`\1`",
    "Expected `array` of length": "expected a list of length",
    "Expected": "expected",
    ", got": ", not",
    "`float`": "a number",
    "`int`": "a whole number",
    "`str`": "text in quotes",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    r"\.0\b": "",
    ">=": "of at least",
    "<=": "of at most",
    " > ": " above ",
    "`": "",
}


class Fault(RingsideError):
    """A mistake at a key such as `teams[0].stats.speed`."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}" if key else problem)


def toml_table(text: str) -> dict[str, Any]:
    if found := _LONG_KEY.search(text):  # tomllib's time and memory grow with the square of a key's parts.
        line = text.count("\n", 0, found.start()) + 1
        raise Fault("", f"a key may have at most {MOST_DOTS} dots, unlike that on line {line}")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Fault("", f"this is not TOML: {error}") from None


def brackets_in(json: bytes | str) -> int:
    """About how many objects and lists parsing it would make."""
    return (
        json.count(b"{") + json.count(b"[")
        if isinstance(json, bytes)
        else brackets_in(json.encode("ascii", "ignore"))
    )


def converted(table: Mapping[str, Any], kind: type[Struct]) -> tuple[Struct, dict[str, Any]]:
    """The struct, and the table with its keys and choices in small letters."""
    tidy = _tidied(table, inspect.type_info(kind), "")
    return checked(tidy, kind), tidy


def checked(table: Any, kind: type[Struct]) -> Struct:
    """The struct, from keys that are spelt exactly. Unknown ones are passed over."""
    try:
        return msgspec.convert(table, kind)
    except UnicodeEncodeError:
        raise Fault("", "it holds half of a character, such as a lone \\ud800") from None
    except msgspec.ValidationError as error:
        found = _PLACED.fullmatch(str(error))
        assert found, "the pattern fits any text"
        problem = found["problem"]
        for theirs, ours in _WORDS.items():
            problem = re.sub(theirs, ours, problem)
        raise Fault(found["key"] or "", problem) from None


def _tidied(value: Any, kind: inspect.Type, place: str) -> Any:
    match kind, value:
        case inspect.UnionType(), _:
            return _tidied(value, kind.types[0], place)
        case inspect.StructType(), Mapping():
            return _tidied_table(value, {field.encode_name: field.type for field in kind.fields}, place)
        case inspect.VarTupleType(), list() | tuple():
            return [_tidied(each, kind.item_type, f"{place}[{number}]") for number, each in enumerate(value)]
        case inspect.LiteralType(), _:
            if str(value).lower() not in kind.values:
                raise Fault(place, f"use one of {', '.join(map(str, kind.values))}, not {value}")
            return str(value).lower()
    return value


def _tidied_table(table: Mapping[str, Any], fields: Mapping[str, inspect.Type], place: str) -> dict[str, Any]:
    tidy = {}
    for written, value in table.items():
        name, key = str(written).lower(), f"{place}.{written}".removeprefix(".")
        if name not in fields:
            advice = did_you_mean(name, fields) or f"; the keys here are {', '.join(fields)}"
            raise Fault(key, f"unknown key{advice}")
        if name in tidy:
            raise Fault(key, "it is given twice, in different letter case")
        tidy[name] = _tidied(value, fields[name], key)
    return tidy
