"""The Coach menu."""

from typing import TYPE_CHECKING

from workbench.gui.actions.action import SEPARATOR, Action, Menu

if TYPE_CHECKING:
    from workbench.gui.window import Window


def _analyse(w: "Window") -> None:
    w.show_coach()
    w.coach.analyse()


def _select_next(w: "Window") -> None:
    w.show_coach()
    w.coach.select_next()


def _has_mistakes(w: "Window") -> object:
    return w.coach.study and w.coach.study.mistakes


COACH: Menu = (
    Action(
        "analyse",
        "Analyse the match",
        _analyse,
        ("Ctrl+Shift+A",),
        enabled=lambda w: w.workspace.stage.replay is not None,
    ),
    SEPARATOR,
    Action("next_mistake", "Next costly decision", _select_next, ("Ctrl+J",), enabled=_has_mistakes),
    Action(
        "play_better",
        "Play the better move",
        lambda w: w.coach.play_better(),
        ("Ctrl+Shift+J",),
        enabled=_has_mistakes,
    ),
)
