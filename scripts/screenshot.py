"""Draw the pictures in the docs from the real window: `python -m scripts.screenshot`."""

import os
import tempfile
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication

from workbench.gui.app import prepare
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
        window.close_now()


def _show_a_knockdown(window: Window) -> None:
    window.look.choose("dark")
    for seed in (7, 42):
        window.workspace.change(seed=seed)
        window.workspace.run()
        _settle(window)
    replay = window.workspace.stage.replay
    assert replay is not None
    window.playhead.stop_at([event.frame for event in replay.events if event.kind.name == "fall"][1])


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
