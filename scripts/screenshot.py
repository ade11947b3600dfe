"""Draw the pictures in the docs from the real window: `python -m scripts.screenshot`."""

import os
import re
import tempfile
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication

from simcore import library
from simcore.lang.source import Source
from workbench.gui.app import prepare
from workbench.gui.state.documents import Document
from workbench.gui.window import Window

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SIZE = (1500, 880)
SCALE = "1.5"


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"RINGSIDE_HOME": home, "QT_QPA_PLATFORM": "offscreen", "QT_SCALE_FACTOR": SCALE}
        application = QApplication([])
        prepare(application)
        window = Window([])
        window.showNormal()
        window.resize(*SIZE)
        window.reset_layout()
        _show_a_knockdown(window)
        _save(window, "workbench.png")
        _show_a_melee(window)
        _save(window, "tank.png")
        _show_the_tutorials_tank(window)
        _save(window, "tutorial.png")
        window.close_now()


def _show_a_knockdown(window: Window) -> None:
    window.look.choose("dark")
    for seed in (7, 42):
        window.workspace.change(seed=seed)
        window.workspace.run()
        _settle(window)
    _stop_after(window, "fall", 1)


def _show_a_melee(window: Window) -> None:
    workspace = window.workspace
    workspace.documents.close(workspace.documents.tabs[0])
    workspace.open(library.find_bot("dodger"))
    while workspace.matchup.can_grow:
        workspace.add_bot()
    _stop_after(window, "death", 0, frames=4)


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


def _save(window: Window, name: str) -> None:
    _settle(window)
    IMAGES.mkdir(exist_ok=True)
    window.grab().save(str(IMAGES / name))


def _settle(window: Window) -> None:
    QApplication.processEvents()
    while window.jobs.keys:
        time.sleep(0.02)
        QApplication.processEvents()


if __name__ == "__main__":
    main()
