"""What is happening and what came of it, in two lines over the table."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QPainter

from simcore.game import NOBODY
from simcore.games.tactics.explaining.dice import contests_in
from simcore.games.tactics.explaining.remarks import why_refused
from simcore.games.tactics.names import SIDES
from simcore.games.tactics.state import ACTIVATION_AP
from simcore.replay.events import Event
from simcore.replay.table import Replay
from simcore.replay.wording import counted
from workbench.gui.arena.scene import Moment, Scene
from workbench.gui.drawing import RIGHT, disc, ring, slab, stroke, width_of, write
from workbench.gui.games.tactics.battle import Battle, actor_in
from workbench.gui.look import SMALL_SIZE, UNIT, text_font
from workbench.gui.state.stage import Frame

HEIGHT, LINE_HEIGHT = 38, 16
MOST_PIPS = 4
_NAME = re.compile(rf"([A-Z]{{2}}-\d\d|{'|'.join(SIDES)})")
_DEEDS = {
    "ADVANCE": ("advance", "advances", "on"),
    "RETREAT": ("retreat", "retreats", "from"),
    "TAKE_COVER": ("take cover", "takes cover", "from"),
    "MOVE_TO": ("move", "moves", "towards"),
    "STRIKE": ("strike", "strikes", "at"),
    "SMASH": ("strike", "strikes hard", "at"),
    "CHARGE": ("charge", "charges", ""),
    "SHOOT": ("shoot", "shoots", "at"),
    "SNIPE": ("shoot", "takes aim and shoots", "at"),
    "DISENGAGE": ("disengage", "tries to get away", "from"),
    "RELOAD": ("reload", "reloads", None),
    "HIDE": ("hide", "hides", None),
    "DETECT": ("detect", "searches", "for"),
    "WAIT": ("wait", "waits to react", None),
    "PUSH": ("push", "pushes on", None),
    "RALLY": ("rally", "rallies", ""),
    "REVIVE": ("revive", "tends", ""),
    "SWAP": ("swap", "swaps places", "with"),
    "HOLD": ("hold", "is done", None),
    "THINK": ("think", "thinks", None),
}
"""What it cannot do, what it does, and the word before its target if it has one."""
_RESULTS = {
    "move": "{amount:.1f} MU",
    "charge": "{amount:.1f} MU",
    "react": "{unit} reacts",
    "hit": "hit, but no wound",
    "miss": "miss",
    "wound": "{other} takes {wounds}",
    "vp": "{side} +{amount:g} VP ({key})",
    "ko": "{unit} is KO'd",
    "fear": "{unit} has Fear {amount:g}",
    "refresh": "1 IP to refresh",
    "maintain": "1 IP to go again",
    "bottled": "{side} bottles",
    "initiative": "{side} goes first, with {amount:g} IP",
    "push": "1 AP more, for a Delay",
    **dict.fromkeys(("activate", "refused", "hide", "wait", "swap", "step", "rp"), ""),
}
"""Where the log's words would be too long, or say the first line again."""
_WITH_A_REACTION = _RESULTS | {"hit": "{unit} hits for no wound", "miss": "{unit} misses"}


class Caption(NamedTuple):
    headline: str
    results: str
    failed: bool = False


def caption_of(replay: Replay, battle: Battle, frame: Frame) -> Caption:
    results, actor = " · ".join(filter(None, _results(replay, frame))), actor_in(frame)
    if frame["phase"] == "deployment":
        field = battle.muster.field
        return Caption(
            "The forces deploy",
            f"{field.width:g} × {field.height:g} MU, {counted(len(field.pieces), 'piece')} of terrain",
        )
    if actor == NOBODY:
        verb = "begins" if frame["phase"] == "initiative" else "ends"
        return Caption(f"Turn {frame['turn']} {verb}", results)
    name, target = replay.roster[actor].name, frame["target"]
    deed = frame[f"{name}.deed"] or "HOLD"
    plain = (frame["action"] or deed).lower().replace("_", " ")
    wish, verb, link = _DEEDS.get(deed, (plain, f"acts: {plain}", None))
    if frame["refusal"]:
        return Caption(f"{name} cannot {wish}", why_refused(frame), failed=True)
    whom = (
        ""
        if link is None or target == NOBODY
        else f"{link} {'itself' if target == actor else replay.roster[target].name}"
    )
    cause = "In fear, " if frame["chooser"] == "fear" else ""
    return Caption(f"{cause}{name} {verb} {whom.strip()}".strip(), results)


def _results(replay: Replay, frame: Frame) -> Iterator[str]:
    """What befalls one model in a row is one clause."""
    events = [Event.of(replay.game, replay.roster, 0, fields) for fields in frame["events"] or ()]
    clauses, has_reaction = list[str](), any(each.kind.name == "react" for each in events)
    for event in events:
        if event.kind.name == "hit" and any(_harms(each, event.other) for each in events):
            continue
        clause = _clause(replay, event, _WITH_A_REACTION if has_reaction else _RESULTS)
        name, _, rest = clause.partition(" ")
        if clauses and _NAME.fullmatch(name) and clauses[-1].startswith(name):
            clauses[-1] += f", {rest}"
        elif clause:
            clauses.append(clause)
    yield from clauses
    for test in contests_in(frame):
        if test.trial == "end":
            yield f"end dice: {test.verdict}"
        elif test.trial == "bottle" and test.passed and test.active.unit != NOBODY:
            yield f"{SIDES[replay.roster[test.active.unit].side]} holds its nerve"


def _harms(event: Event, unit: int) -> bool:
    return (event.kind.name, event.other) == ("wound", unit) or (event.kind.name, event.unit) == (
        "eliminated",
        unit,
    )


def _clause(replay: Replay, event: Event, wording: dict[str, str]) -> str:
    unit = None if event.unit == NOBODY else replay.roster[event.unit]
    words = {
        "unit": unit.name if unit else "",
        "side": SIDES[unit.side] if unit else "a side",
        "other": event.other_name,
        "amount": event.amount,
        "wounds": counted(event.amount, "wound"),
        "key": (event.fields.get("key") or "a key").replace("_", " ").replace(" rp", " RP"),
    }
    own = wording.get(event.kind.name)
    return f"{words['unit']} {event.text}" if own is None else own.format_map(words)


def _on_show(moment: Moment) -> int:
    """Playback hurries through a step in which nothing happens, so the one before keeps its caption."""
    number = math.ceil(moment.position)
    is_idle = moment.after["phase"] == "action" and not moment.after["events"]
    return number - 1 if is_idle and moment.blend < 1 else number


def paint(painter: QPainter, scene: Scene, battle: Battle, box: QRectF) -> None:
    moment, theme, number = scene.moment, scene.theme, _on_show(scene.moment)
    frame, has_arrived = moment.frame_at(number), moment.number >= number
    caption, actor = caption_of(moment.replay, battle, frame), actor_in(frame)
    card = box.adjusted(UNIT / 2, 0, -UNIT / 2, -3)
    slab(painter, card, theme["panel"], 5, theme["error"] if caption.failed else None)
    line = QRectF(card.left() + UNIT, card.top() + 2, card.width() - 2 * UNIT, LINE_HEIGHT)
    room = _paint_ap(painter, scene, line, frame, has_arrived=has_arrived) if actor != NOBODY else 0
    sides = {model.name: model.side for model in battle.models} | {
        name: side for side, name in enumerate(SIDES)
    }
    colours = {} if caption.failed else {name: theme.side(side) for name, side in sides.items()}
    ink, font = theme["error" if caption.failed else "text"], text_font(SMALL_SIZE + 2, bold=True)
    _write_names(painter, line.adjusted(0, 0, -room, 0), caption.headline, ink, font, colours)
    if has_arrived:
        results = caption.results[:1].upper() + caption.results[1:]
        font = text_font(SMALL_SIZE + (width_of(results, text_font(SMALL_SIZE + 1)) < line.width()))
        _write_names(painter, line.translated(0, LINE_HEIGHT - 1), results, ink, font, colours)


def _paint_ap(painter: QPainter, scene: Scene, line: QRectF, frame: Frame, *, has_arrived: bool) -> float:
    """A pip for each action point, hollow once it is spent. Returns the width that they take."""
    before, after, theme = frame["ap_before"], frame["ap"], scene.theme
    if before is None or after is None:
        return 0
    pips, left = min(max(before, after, ACTIVATION_AP), MOST_PIPS), after if has_arrived else before
    write(painter, line, "AP", theme["muted"], text_font(SMALL_SIZE - 1), RIGHT)
    for pip in range(pips):
        at = QPointF(line.right() - 22 - 10 * (pips - 1 - pip), line.center().y())
        ring(painter, at, 3.2, stroke(theme["muted"], 1))
        if pip < left:
            disc(painter, at, 3.7, theme["text"])
    return 22 + 10 * pips


def _write_names(
    painter: QPainter, line: QRectF, text: str, ink: QColor, font: QFont, colours: dict[str, QColor]
) -> None:
    """Each name in its side's colour."""
    for part in filter(None, _NAME.split(text)):
        if line.width() < 2 * UNIT:
            return
        write(painter, line, part, colours.get(part, ink), font)
        line = line.adjusted(width_of(part, font), 0, 0, 0)
