"""What became of a command, in the debugger's words."""

from collections.abc import Iterator

from simcore.declarations import Remark
from simcore.game import Row
from simcore.games.cage.moves import TABLE, Move


def out_of_reach(event: Row) -> str:
    gap, move = event["amount"], TABLE[Move[event["command"]]]
    fault, sign, limit = (
        ("out of range", ">", move["far"]) if gap > move["far"] else ("too close", "<", move["near"])
    )
    digits = next((digits for digits in range(2, 9) if round(gap, digits) != limit), 9)
    return f"{event['command']} {fault}: {gap:.{digits}f} {sign} {limit:g} m"


def remarks(before: Row, after: Row, unit: str) -> Iterator[Remark]:
    command, was_down = after.get(f"{unit}.command"), before.get(f"{unit}.down")
    if after.get(f"{unit}.dropped"):
        cause = "it was felled first" if after.get(f"{unit}.down") else "the bout was stopped first"
        yield Remark(f"{command} never came: {cause}", failed=True)
    elif command == Move.STAND.name and not was_down:
        yield Remark("already up, so it braces")
    elif command == Move.STAND.name and before.get(f"{unit}.floor_timer", 0) > 1:
        yield Remark("still too dazed to get up", failed=True)
    elif command == Move.GUARD.name and was_down:
        yield Remark("GUARD covers nothing on the floor; STAND gets up", failed=True)
