"""`check_install` runs this in each install: the real window plays every game, and shows the manual."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QApplication, QTextBrowser

import simcore
from simcore import folders, registry
from simcore.files import replacing
from workbench.gui.app import prepare, share_with_workers
from workbench.gui.look import ICONS
from workbench.gui.state import manual
from workbench.gui.window import Window

PATIENCE_SECONDS = 900


def wait_until(is_done: Callable[[], object]) -> None:
    end = time.monotonic() + PATIENCE_SECONDS
    while not is_done():
        assert time.monotonic() < end, "the window is stuck"
        QApplication.processEvents()
        time.sleep(0.02)


def use(window: Window) -> None:
    workspace, stage = window.workspace, window.workspace.stage
    for game in registry.games().values():
        workspace.switch_game(game)
        wait_until(lambda: workspace.stale or (stage.replay and stage.replay.game is workspace.matchup.game))
        assert stage.replay and not workspace.stale, workspace.stale
        wait_until(lambda: stage.playhead.frame > 0)
        stage.playhead.stop_at(stage.playhead.last)
        assert not window.grab().isNull() and not window.errors.isVisible(), window.errors.messages
        print(f"  window: {game.name}, {stage.replay.verdict}")
    for name, page in manual.pages().items():
        window.help.show_page(name)
        assert any(page.title in view.toPlainText() for view in window.findChildren(QTextBrowser)), name
    pictures = [*(manual.folder() / "images").iterdir(), *ICONS.iterdir()]
    assert not [path for path in pictures if QPixmap(str(path)).isNull()]
    print(f"  manual: {len(manual.pages())} pages; {len(pictures)} pictures and icons load")


def main() -> None:
    installed = Path(simcore.__file__).parent
    assert installed.is_relative_to(sys.prefix), f"{installed} is not the install"
    assert sys.platform == "win32" or not os.access(installed, os.W_OK), "the install can be written"
    with replacing(folders.home() / "settings.json") as file:
        file.write(b'{"live_verdict": false}')  # It would compile each game a second time.
    application = QApplication(["ringside"])
    prepare(application)
    share_with_workers(application)
    window = Window([])
    window.show()
    try:
        use(window)
    finally:
        window.close_now()


if __name__ == "__main__":
    main()
