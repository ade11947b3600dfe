"""The built-in AI's candidates, and its coordinator's directives."""

from typing import TYPE_CHECKING

import numpy as np

from simcore.game import NOBODY, Row
from simcore.games.tactics.names import Factor
from simcore.reasons import Option, Reasons

if TYPE_CHECKING:
    from simcore.replay.table import Replay

MOVES = ("ADVANCE", "RETREAT", "TAKE_COVER", "MOVE_TO")
FOCUS_TARGETS = 3
LEAST_SHOWN = 0.005


def _camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(map(str.title, rest))


_FACTORS = tuple(map(_camel_case, Factor.labels()))


def reasons(replay: "Replay", number: int, unit: int) -> Reasons:
    frame = replay.glance(number)
    if frame["actor"] != unit or frame["phase"] != "action":
        return Reasons()
    options = tuple(_option(replay, each) for each in frame["options"] or ())
    start = replay.glance(int(np.searchsorted(replay.channel("turn")[1:], frame["turn"])) + 1)
    return Reasons(options, _directives(replay, start, replay.roster[unit].side))


def _option(replay: "Replay", option: Row) -> Option:
    order, target = option["deed"], option["target"]
    if order == "MOVE_TO":
        order += f" {option['x']:.1f}, {option['y']:.1f}"
    elif target != NOBODY:
        order += f" {replay.roster[target].name}"
    factors = zip(_FACTORS, option["factors"], strict=True)
    return Option(
        order, option["final"], {name: value for name, value in factors if abs(value) >= LEAST_SHOWN}
    )


def _directives(replay: "Replay", start: Row, side: int) -> dict[str, str]:
    """From the first frame of a turn."""
    if not start["traces"]:
        return {}
    trace = start["traces"][side]
    found = {
        _camel_case(name): trace[name] for name in ("priority", "potential_directive", "pressure_directive")
    }
    found |= {"vpMargin": f"{trace['margin']:+.2f}", "urgency": f"{trace['urgency']:.2f}"}
    enemies = {each.name: start[f"{each.name}.commitment"] for each in replay.roster if each.side != side}
    focus = sorted((name for name in enemies if enemies[name]), key=lambda name: -enemies[name])
    return found | ({"focusTargets": ", ".join(focus[:FOCUS_TARGETS])} if focus else {})
