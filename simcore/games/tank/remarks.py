"""What became of a tank's orders, in the debugger's words."""

from collections.abc import Iterator

from simcore.declarations import Remark
from simcore.game import Row
from simcore.games.tank.state import DEEDS, FIRED


def remarks(before: Row, after: Row, unit: str) -> Iterator[Remark]:
    def now(field: str) -> float:
        return float(after.get(f"{unit}.{field}") or 0)

    if now("fire_asked") and after[f"{unit}.deed"] != DEEDS[FIRED]:
        wait = before[f"{unit}.reload"]
        cause = f"reloading for {wait} more tick{'s' * (wait > 1)}" if wait else "too little energy"
        yield Remark(f"no shot: {cause}", failed=True)
    if speed := now("speed"):
        yield Remark(f"drives {speed:.3g} px" + _left(now("travel_left"), " px"))
    if turn := now("heading") - before[f"{unit}.heading"]:
        yield Remark(f"turns {turn:.3g}°" + _left(now("turn_left"), "°"))


def _left(amount: float, unit: str) -> str:
    return f", with {amount:.4g}{unit} still to go" if amount else ""
