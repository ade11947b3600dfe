"""Users' names stay text in every panel of a battle, the game with most places for them."""

import json

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent, QTextDocument
from PySide6.QtWidgets import (
    QApplication,
    QLabel,
    QListWidget,
    QTextEdit,
    QToolTip,
    QTreeWidget,
    QTreeWidgetItemIterator,
    QWidget,
)

from simcore import folders
from workbench.gui.games.tactics_panels.roster import Roster

NAME = '=<i>"A"\t& B</i>'
BATTLE = f"""name = {json.dumps(NAME)}
about = {json.dumps(NAME)}
size = "VERY_SMALL"
density = 0
max_turns = 1
[[weapons]]
name = {json.dumps(NAME)}
bp = 5
damage = "STR"
[alpha]
models = [{{ archetype = "Average", items = [{json.dumps(NAME)}] }}]
"""


def as_shown(text):
    """Qt takes a tooltip or a label for HTML if it looks like it."""
    document = QTextDocument()
    (document.setHtml if Qt.mightBeRichText(text) else document.setPlainText)(text)
    return document.toPlainText()


def texts_in(window):
    for widget in window.findChildren(QWidget):
        yield as_shown(widget.toolTip())
        if isinstance(widget, QLabel):
            is_plain = widget.textFormat() == Qt.TextFormat.PlainText
            yield widget.text() if is_plain else as_shown(widget.text())
        elif isinstance(widget, QTextEdit):
            yield widget.toPlainText()
        elif isinstance(widget, QListWidget):
            yield from (as_shown(widget.item(row).toolTip()) for row in range(widget.count()))
        elif isinstance(widget, QTreeWidget):
            for place in QTreeWidgetItemIterator(widget):
                yield from (as_shown(place.value().toolTip(n)) for n in range(widget.columnCount()))


def test_a_bot_a_scenario_and_a_weapon_with_markup_in_their_names(launch, tmp_path):
    folders.home().mkdir()
    (folders.home() / "settings.json").write_text('{"live_verdict": false}')
    (tmp_path / "mine.toml").write_text(BATTLE)
    (tmp_path / "mine.cfos").write_text(f"game: tactics\nname: {NAME}\nAUTO")
    user = launch(tmp_path / "mine.cfos", tmp_path / "mine.toml")
    user.menu("summary")
    user.menu("edit_scenario")
    assert '=<i>"A" & B</i>' in user.window.summary.paragraph.toPlainText()
    found = [text for text in texts_in(user.window) if '"A"' in text]
    assert {f"Average\n{NAME}", f"Melee weapon: {NAME}"} <= set(found)  # Among the battle's settings.
    roster = user.window.findChild(Roster)
    user.window.game_dock.raise_()
    spot = next(box for _, box in roster.boxes()).center().toPoint()
    QApplication.sendEvent(roster, QHelpEvent(QEvent.Type.ToolTip, spot, roster.mapToGlobal(spot)))
    assert '<i>"A"' in as_shown(QToolTip.text())
    QToolTip.hideText()
    assert [text for text in found if text.count('"A"') != text.count('<i>"A"')] == []
