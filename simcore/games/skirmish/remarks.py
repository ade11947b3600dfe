"""What became of a unit's orders, in the debugger's words."""

from collections.abc import Iterator

from simcore.declarations import Remark
from simcore.game import Row
from simcore.games.skirmish.state import Result

_CAUSES = {
    Result.NO_ABILITY: "the unit has no such ability",
    Result.NO_MANA: "too little mana",
    Result.NO_TARGET: "its target is no living enemy",
    Result.OUT_OF_RANGE: "out of range",
    Result.BLOCKED: "a box is in the way",
    Result.NO_ROOM: "too many shots are in flight",
}


def remarks(before: Row, after: Row, unit: str) -> Iterator[Remark]:
    if not after[f"{unit}.alive"]:
        return
    attack, cast = (after[f"{unit}.{field}"] for field in ("attack_result", "cast_result"))
    if cause := _cause(attack, f"reloading for {after[f'{unit}.reload']:.2f} s"):
        # Closing in and reloading are what an attack mostly consists of.
        yield Remark(f"no attack yet: {cause}", failed=attack == Result.NO_TARGET.name.lower())
    slot = after[f"{unit}.slot"]
    if cause := _cause(cast, f"cooling down for {after.get(f'{unit}.cooldown_{slot}', 0):.2f} s"):
        yield Remark(f"no cast: {cause}", failed=True)
    if after[f"{unit}.bumped"]:
        yield Remark("is stopped by a wall")
    elif (speed := after[f"{unit}.speed"]) > 0:
        yield Remark(f"moves at {speed:.2g} m/s")


def _cause(label: str | None, cooling: str) -> str | None:
    return {**_CAUSES, Result.COOLING: cooling}.get(Result[label.upper()]) if label else None
