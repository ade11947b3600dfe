"""Draw the pictures in the docs from the real window: `python -m scripts.screenshot`."""

import os
import re
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QPainter, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

import simcore
from simcore import library, registry
from simcore.lang.source import Source
from simcore.terrain import Model, Point
from simcore.terrain.densities import Densities
from workbench.gui.app import prepare
from workbench.gui.editor.versions import History
from workbench.gui.state.built_in import built_in_path
from workbench.gui.state.documents import Document
from workbench.gui.state.templates import for_game
from workbench.gui.window import Window

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SIZE = (1500, 880)
SCALE = "1.5"
LAB_HEIGHT, LAYOUT_PASSES = 660, 5
SKIRMISH_EDITOR, BATTLE_EDITOR = 440, 340
HISTORY_SIZE, PALETTE_TOP = (820, 320), 30
BATTLE_MAGE = """game: skirmish
name: Battle Mage

IF SELF HP < 60 AND READY(HEAL) THEN CAST HEAL

# Shoot on the way in.
IF ENEMY DISTANCE > 11 OR NOT LOS THEN CHASE NEAREST
IF READY(LANCE) THEN CAST LANCE
IF READY(GRENADE) THEN CAST GRENADE
IF READY(SEEKER) THEN CAST SEEKER
IF READY(BOLT) THEN CAST BOLT

# Then fight at close quarters.
IF READY(STONESKIN) THEN CAST STONESKIN
IF ENEMY DISTANCE < 5 AND READY(POISON) THEN CAST POISON
IF IN_RANGE AND READY(FURY) THEN CAST FURY
ATTACK NEAREST
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"RINGSIDE_HOME": home, "QT_QPA_PLATFORM": "offscreen", "QT_SCALE_FACTOR": SCALE}
        application = QApplication([])
        prepare(application)
        window = Window([])
        window.showNormal()
        window.resize(*SIZE)
        window.reset_layout()
        window.look.choose("dark")
        _save_help(window)
        _show_a_knockdown(window)
        _save(window, "workbench.png")
        _save_why(window)
        _save_a_branch(window)
        _save_the_coach(window)
        _save_the_planner(window)
        _save_the_lab(window)
        _show_a_melee(window)
        _save(window, "tank.png")
        _show_the_tutorials_tank(window)
        _save(window, "tutorial.png")
        _save_the_editor(window)
        _show_a_skirmish(window, Path(home))
        _save(window, "skirmish.png")
        _save_a_battle(window, Path(home))
        _save_the_terrain(window)
        window.close_now()


def _show_a_knockdown(window: Window) -> None:
    for seed in (7, 42):
        window.workspace.change(seed=seed)
        window.workspace.run()
        _settle(window)
    _stop_after(window, "fall", 1)


def _save_help(window: Window) -> None:
    _stop_after(window, "hit", 3)
    window.editor.code.setFocus()
    window.editor.code.find("STOMP")
    window.help.explain()
    window.help.show_palette()
    palette = window.help.palette
    assert palette and window.help.guide and window.help.reader
    QTest.keyClicks(palette.field, "break")
    _settle(window)
    picture = window.grab()
    with QPainter(picture) as painter:  # It is a window of its own.
        painter.drawPixmap(QPoint((window.width() - palette.width()) // 2, PALETTE_TOP), palette.grab())
    picture.save(str(IMAGES / "help.png"))
    palette.close()
    window.help.guide.walkthrough.end()
    window.help.reader.close()
    window.editor.code.moveCursor(QTextCursor.MoveOperation.Start)
    window.reset_layout()


def _save_why(window: Window) -> None:
    debugger = window.workspace.debugger
    debugger.watches.add("SELF STABILITY - OPP STABILITY")
    debugger.toggle_breakpoint(window.editor.code.bot, 15)
    window.docks["Inspector"].hide()
    _stop_after(window, "too_near", 0)
    window.workspace.stage.select(0)
    _save(window, "why.png", window.docks["Editor"], window.docks["Why"], window.telemetry.lines)
    debugger.clear_breakpoints()
    debugger.watches.remove(debugger.watches.listed[0])
    window.reset_layout()


def _save_a_branch(window: Window) -> None:
    window.playhead.stop_at(10)
    window.workspace.branches.with_fields(0, x=-1.2, y=2.3, down=1)
    _settle(window)
    window.playhead.stop_at(11)
    window.hand.toggle()
    _save(window, "what-if.png")
    window.hand.let_go()
    window.workspace.branches.forget(window.workspace.branches.listed[0])
    window.reset_layout()


def _save_the_coach(window: Window) -> None:
    QTest.mouseClick(window.timeline.readout, Qt.MouseButton.LeftButton)
    _settle(window)
    window.coach.select(window.coach_dock.list.mistakes[0])
    _save(window, "coach.png", window.coach_dock, window.timeline)
    window.reset_layout()


def _save_the_planner(window: Window) -> None:
    workspace = window.workspace
    before = workspace.matchup.bots
    planner = workspace.documents.load(built_in_path("mcts", registry.default_game()))
    workspace.change(bots=(before[0], planner))
    window.docks["Inspector"].hide()
    _stop_after(window, "hit", 1)
    workspace.stage.select(1)
    _save(window, "planner.png", window.arena, window.docks["Why"])
    workspace.change(bots=before)
    workspace.stage.select(0)
    window.reset_layout()


def _save_the_lab(window: Window) -> None:
    workspace, code = window.workspace, window.editor.code
    code.become(code.text.replace("0.15 THEN RETREAT", "0.15 THEN ELBOW"))
    page = window.pages.show_lab()
    window.resize(SIZE[0], LAB_HEIGHT)
    window.verdict.strip.setChecked(True)
    workspace.lab.weigh()
    _save(window, "verdict.png", window.docks["Editor"])
    page.bring_up("tournament").begin()
    _save(window, "tournament.png", page)
    page.bring_up("compare").begin()
    _save(window, "compare.png", page)
    workspace.close(code.bot)
    workspace.open(library.find_bot("joint_reaper"))
    page.bring_up("tune").begin()
    _save(window, "tune.png", page)
    window.verdict.strip.setChecked(False)
    window.resize(*SIZE)
    window.pages.show_fight()
    window.news.hide()


def _save_the_editor(window: Window) -> None:
    workspace = window.workspace
    game = registry.default_game()
    workspace.documents.close(workspace.documents.tabs[0])
    workspace.bring_in(workspace.documents.new(game, for_game(game)[-1]))
    code = window.editor.code
    workspace.save(code.bot)
    code.become(code.text.replace("GUARD", "RETREAT", 1) + "UPERCUT\n")
    window.editor.show_history()
    _settle(window)
    history = window.findChild(History)
    assert history
    history.resize(*HISTORY_SIZE)
    history.grab().save(str(IMAGES / "history.png"))
    history.reject()
    window.activateWindow()
    _settle(window)
    code.setFocus()
    code.moveCursor(QTextCursor.MoveOperation.Start)
    code.find("STAND")
    QTest.keyClick(code, Qt.Key.Key_End)
    QTest.keyClick(code, Qt.Key.Key_Return)
    QTest.keyClicks(code, "IF OPP S")
    _save(window, "editor.png", window.editor, window.editor.tabs)


def _show_a_melee(window: Window) -> None:
    workspace = window.workspace
    workspace.documents.close(workspace.documents.tabs[0])
    workspace.open(library.find_bot("dodger"))
    while workspace.matchup.can_grow:
        workspace.add_bot()
    _stop_after(window, "death", 0, frames=4)


def _show_a_skirmish(window: Window, home: Path) -> None:
    workspace, path = window.workspace, home / "lanes.replay"
    simcore.play(
        [simcore.compile_bot(BATTLE_MAGE, "battle_mage.cfos"), "pack_hunter"], scenario="lanes"
    ).replay.save(path)
    window.look.choose("dark")
    window.arena.setFocus()
    for tab in list(workspace.documents.tabs):
        workspace.documents.close(tab)
    workspace.open(path)
    window.reset_layout()
    _stop_after(window, "death", 2, frames=10)
    stage = workspace.stage
    assert stage.replay is not None
    stage.select(next(n for n, unit in enumerate(stage.replay.roster) if stage.frame[f"{unit.name}.alive"]))
    window.resizeDocks([window.docks["Editor"]], [SKIRMISH_EDITOR], Qt.Orientation.Horizontal)
    _settle(window)
    window.events_dock.toggle_table()


def _save_a_battle(window: Window, home: Path) -> None:
    workspace, path = window.workspace, home / "battle.replay"
    simcore.play(["operative", "berserker"]).replay.save(path)
    for tab in list(workspace.documents.tabs):
        workspace.documents.close(tab)
    workspace.open(path)
    _settle(window)
    window.reset_layout()
    window.resizeDocks([window.docks["Editor"]], [BATTLE_EDITOR], Qt.Orientation.Horizontal)
    stage = workspace.stage
    assert stage.replay is not None
    charges = {event.frame for event in stage.replay.events if event.kind.name == "charge"}
    wounds = (event for event in stage.replay.events if event.kind.name == "wound" and event.frame in charges)
    wound = next(each for each in wounds if stage.frame_at(each.frame)["options"])
    window.playhead.stop_at(wound.frame)
    stage.select(wound.unit)
    window.commands["follow_action"].trigger()
    window.commands["tall_why"].trigger()
    _save(window, "visual-audit.png")
    window.commands["tall_why"].trigger()
    window.arena.fit()
    window.commands["portrait gallery"].trigger()
    _settle(window)
    gallery = next(each for each in window.findChildren(QDialog) if each.isVisible())
    gallery.grab().save(str(IMAGES / "gallery.png"))
    gallery.close()


def _save_the_terrain(window: Window) -> None:
    page = window.pages.show_terrain()
    page.table.generate(densities=Densities(60, 20, 20, 40, 30, 30))
    _settle(window)
    page.use("Path")
    page.survey.ask(start=Point(9, 19.5), end=Point(31, 9), allowance=12)
    _save(window, "terrain.png")
    window.look.choose("light")
    page.use("Sight")
    page.survey.ask(start=Point(20, 28), end=Point(31.2, 20.5), others=(Model(26, 27), Model(13, 29.3, 6)))
    _save(window, "sight.png", page.canvas, page.tabs)


def _show_the_tutorials_tank(window: Window) -> None:
    workspace, page = window.workspace, (IMAGES.parent / "tutorial.md").read_text(encoding="utf-8")
    window.look.choose("light")
    rookie = Document("my_bot.cfos", Source(re.findall("```cfos\n(.*?)```", page, re.DOTALL)[-1]))
    workspace.documents.close(workspace.documents.tabs[0])
    workspace.show(rookie)
    workspace.change(bots=(rookie, workspace.documents.load(library.find_bot("spinner"))))
    _stop_after(window, "hit", 4, frames=1)


def _stop_after(window: Window, kind: str, number: int, frames: int = 0) -> None:
    _settle(window)
    replay = window.workspace.stage.replay
    assert replay is not None
    window.playhead.stop_at(
        [event.frame for event in replay.events if event.kind.name == kind][number] + frames
    )


def _save(window: Window, name: str, *parts: QWidget) -> None:
    """Cut down to those parts, if any are given."""
    _settle(window)
    IMAGES.mkdir(exist_ok=True)
    box = QRect() if parts else window.rect()
    for part in parts:
        box |= QRect(part.mapTo(window, QPoint()), part.size())
    window.grab(box).save(str(IMAGES / name))


def _settle(window: Window) -> None:
    QApplication.processEvents()
    while window.jobs.keys:
        time.sleep(0.02)
        QApplication.processEvents()
    for _ in range(LAYOUT_PASSES):
        QApplication.processEvents()


if __name__ == "__main__":
    main()
