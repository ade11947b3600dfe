"""What an action is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from workbench.gui.window import Window

Test: TypeAlias = "Callable[[Window], object]"


@dataclass(frozen=True)
class Action:
    id: str
    title: str
    run: "Callable[[Window], object]"
    keys: tuple[str, ...] = ()
    icon: str = ""
    enabled: "Test | None" = None
    checked: "Test | None" = None
    short: str = ""
    """Its words on a button, if not its title."""


def _has_replay(w: "Window") -> bool:
    return w.workspace.stage.replay is not None and not w.pages.is_on_lab


def _has_tab(w: "Window") -> bool:
    return w.workspace.documents.current is not None


def with_tab(id: str, title: str, run: "Callable[[Window], object]", *keys: str) -> Action:
    return Action(id, title, run, keys, enabled=_has_tab)


def with_replay(
    id: str,
    title: str,
    run: "Callable[[Window], object]",
    *keys: str,
    icon: str = "",
    checked: "Test | None" = None,
) -> Action:
    return Action(id, title, run, keys, icon, _has_replay, checked)


Menu: TypeAlias = tuple[Action | None, ...]
SEPARATOR = None
