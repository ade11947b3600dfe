"""One model in words, and as the inspector shows it."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from simcore.games.tactics.lineages import LINEAGES
from simcore.games.tactics.state import DISORDERED, PANICKED
from simcore.replay.wording import counted
from workbench.gui.drawing import write
from workbench.gui.games.tactics.battle import Battle, Model, Tokens
from workbench.gui.games.tactics.tokens import paint_token
from workbench.gui.look import SMALL_SIZE, UNIT, Theme, text_font
from workbench.gui.state.stage import Frame

LINE_HEIGHT, LARGEST_PORTRAIT = 16, 112


def states_of(tokens: Tokens, frame: Frame, name: str) -> list[str]:
    """In the rulebook's words."""
    if not tokens.in_play:
        return ["KO'd" if tokens.status == "ko" else "Eliminated"]
    held = {
        "Panicked": tokens.fear >= PANICKED,
        "Disordered": tokens.fear == DISORDERED,
        "Engaged": frame.get(f"{name}.engaged"),
        "Distracted": tokens.delay,
        "Hidden": tokens.hidden,
        "Waiting": tokens.waiting,
        "Unloaded": frame.get(f"{name}.reload"),
        "Done": tokens.done,
    }
    return [word for word, holds in held.items() if holds]


def kit_of(model: Model) -> str:
    soldier = model.soldier
    return " · ".join(filter(None, (soldier.melee, soldier.ranged, *soldier.armour)))


def rank_of(model: Model) -> str:
    soldier = model.soldier
    known = " · ".join(filter(None, (soldier.archetype, "" if soldier.bp is None else f"{soldier.bp} BP")))
    return known or f"SIZ {soldier.siz}"


def record_of(frame: Frame, name: str) -> str:
    hits, dealt, kills = (frame[f"{name}.{field}"] for field in ("hits", "dealt", "kills"))
    return f"{counted(hits, 'hit')} · {counted(dealt, 'wound')} dealt · {kills} put out"


def paint(painter: QPainter, box: QRectF, battle: Battle, frame: Frame, unit: int, theme: Theme) -> None:
    model, tokens = battle.models[unit], battle.tokens(frame, unit)
    size = min(box.height(), LARGEST_PORTRAIT, box.width() / 2.5)
    paint_token(painter, QPointF(box.left() + size / 2, box.center().y()), size / 2 - 2, model, tokens, theme)
    lineage = next((each for each in LINEAGES if each.name == model.soldier.lineage), LINEAGES[0])
    states = ", ".join(states_of(tokens, frame, model.name))
    lines = (
        (rank_of(model), "text", text_font(SMALL_SIZE + 1, bold=True)),
        (f"{lineage.name}, {lineage.ancestry}", "muted", text_font(SMALL_SIZE)),
        (states or "Ready", "warning" if states else "good", text_font(SMALL_SIZE)),
    )
    top = box.center().y() - len(lines) * LINE_HEIGHT / 2
    for place, (text, ink, font) in enumerate(lines):
        line = QRectF(
            box.left() + size + UNIT, top + place * LINE_HEIGHT, box.width() - size - UNIT, LINE_HEIGHT
        )
        write(painter, line, text, theme[ink], font)
