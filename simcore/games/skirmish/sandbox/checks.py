"""Checking arguments. Kernels check nothing, so all that reaches one comes through here."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from simcore.errors import RingsideError, did_you_mean
from simcore.games.skirmish.parts import LARGEST
from simcore.schemas import Fault, Struct, converted

Point: TypeAlias = tuple[float, float]
Vector: TypeAlias = Sequence[float] | NDArray[Any]


def number(what: str, value: Any, low: float = -LARGEST, high: float = LARGEST) -> float:
    """NaN is in no range."""
    if not isinstance(value, float | int | np.floating | np.integer) or not low <= value <= high:
        raise RingsideError(f"{what} must be a number from {low:,.7g} to {high:,.7g}, not {value!r}")
    return float(value)


def numbers(what: str, values: Any, count: int, low: float = -LARGEST) -> tuple[float, ...]:
    listed = values.tolist() if isinstance(values, np.ndarray) else values
    if not isinstance(listed, tuple | list) or len(listed) != count:
        raise RingsideError(f"{what} must be {count} numbers, not {values!r}")
    return tuple([number(f"each part of {what}", value, low) for value in listed])


def point(what: str, value: Any) -> Point:
    x, z = numbers(what, value, 2)
    return x, z


def choice(what: str, name: Any, known: Sequence[str]) -> int:
    """Its place among the known names, whatever its case."""
    for place, each in enumerate(known):
        if isinstance(name, str) and name.lower() == each.lower():
            return place
    advice = did_you_mean(str(name), known) or f"; use one of {', '.join(known)}"
    raise RingsideError(f"unknown {what} {name!r}{advice}")


def keywords(given: Mapping[str, Any], kind: type[Struct]) -> tuple[Struct, dict[str, Any]]:
    """As `converted`, but numpy's numbers and arrays will do too."""
    return converted(_plain(given), kind)


def refuse(faults: Iterable[Fault]) -> None:
    for fault in faults:
        raise fault


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    return [_plain(each) for each in value] if isinstance(value, tuple | list) else value
