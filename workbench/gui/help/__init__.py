"""All that the Help menu opens."""

from typing import TYPE_CHECKING

from workbench.gui.help import pages

if TYPE_CHECKING:
    from workbench.gui.window import Window


class Help:
    def __init__(self, window: "Window") -> None:
        self._window = window

    def show_keys(self) -> None:
        pages.show_keys(self._window, self._window.commands)

    def show_about(self) -> None:
        pages.show_about(self._window)
