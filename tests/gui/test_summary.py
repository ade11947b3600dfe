"""The Summary panel, and audits in the window."""

import gzip
import json

from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication

import simcore
from tests.games.tactics.audits import small
from tests.games.tactics.test_audit_reading import TREE
from workbench.gui import summary_dock


def click_link(user, name):
    view = user.window.summary.honours
    spots = (QPoint(x, y) for y in range(4, view.height(), 6) for x in range(4, view.width(), 12))
    user.click(view.viewport(), next(spot for spot in spots if view.anchorAt(spot) == name))


def test_an_audits_moments_seek_and_its_mvp_is_selected(launch, tmp_path):
    sides = [{"name": "Alpha", "tacticalDoctrine": "<i>bold</i> & co"}]
    (tmp_path / "audit.json").write_text(json.dumps(small(entities={"sides": sides})))
    user = launch(tmp_path / "audit.json")
    assert "Battlefield not found, so an open field is shown" in user.notice
    user.press("Esc", "Home", "U", "S")
    user.settle()
    panel, stage = user.window.summary, user.workspace.stage
    assert panel.paragraph.toPlainText().startswith("Alpha (<i>bold</i> & co, 2 models) met Bravo")
    user.click_row(panel.moments, panel.moments.topLevelItem(1))
    assert user.playhead.frame == 8
    click_link(user, summary_dock.TURNING_POINT)
    assert (user.playhead.frame, panel.moments.currentIndex().row(), stage.selected) == (7, 2, 1)
    click_link(user, summary_dock.MVP)
    assert stage.selected == 0
    user.click(panel.copy)
    assert QGuiApplication.clipboard().text() == simcore.summarise(user.replay).text


def test_it_follows_the_match_on_show_but_only_while_it_is_open(user, tmp_path):
    panel = user.window.summary
    assert panel.recap.summary is None
    user.click(user.window.timeline.readout.summary)
    user.settle()
    assert "met in the cage" in panel.paragraph.toPlainText()
    # Its terrain comes first, and has dimensions like a battlefield's.
    (tmp_path / "audit.json.gz").write_bytes(
        gzip.compress(json.dumps({"terrain": [TREE]} | small()).encode())
    )
    with user.answering(tmp_path / "audit.json.gz"):
        user.press("Ctrl+O")
    user.settle()
    user.press("S")  # The game's own panel has come in front.
    user.settle()
    assert "with 1 tree" in panel.paragraph.toPlainText()
    with user.answering(tmp_path / "copy.json.gz"):
        user.menu("save_replay")
    user.settle()
    assert simcore.summarise(tmp_path / "copy.json.gz").text == panel.recap.summary.text
    user.press("S", "Ctrl+Return")
    user.settle()
    assert panel.isHidden() and panel.recap.summary is None
