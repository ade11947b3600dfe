import gc
import threading

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QTimer
from PySide6.QtWidgets import QApplication

from simcore import registry
from simcore.lab import limits
from tests.gui.user import User
from workbench.gui.app import prepare
from workbench.gui.state import verdict
from workbench.warm_up import Part, warm_up, warm_up_terrain


@pytest.fixture(scope="session", autouse=True)
def application(qapp):
    prepare(qapp)
    for game in registry.games().values():
        for part in Part:
            warm_up(game, part)
    warm_up_terrain()
    gc.freeze()  # The collection after each test then looks only at what the test made.
    yield qapp
    gc.unfreeze()


@pytest.fixture
def launch(qtbot, monkeypatch):
    """Starts windows, and fails the test if one leaves a thread, a timer or a widget behind."""
    users = []
    monkeypatch.setattr(limits, "SCORE_MATCHES", 1)  # Each edit would otherwise wait for a sharp verdict.
    monkeypatch.setattr(verdict, "PAUSE", 0)

    def start(*paths, settled=True, reset_layout=True):
        users.append(User(qtbot, list(paths)))
        if reset_layout:
            users[-1].window.reset_layout()
        if settled:
            users[-1].settle()
        return users[-1]

    gc.disable()  # As in the application: no worker thread may collect Qt objects.
    yield start
    for user in users:
        user.window.close_now()
        assert not [t for t in user.window.findChildren(QTimer) if t.isActive() and not t.isSingleShot()]
        user.window.deleteLater()
    users.clear()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    gc.freeze()
    gc.enable()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("ringside")]
    assert not [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]


@pytest.fixture
def user(launch):
    """Someone who has just started Ringside for the first time, and paused it at the start."""
    started = launch()
    started.press("Home")
    return started
