"""All that the Help menu opens. Each part is made when it is first wanted."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject

from workbench.gui.help import pages
from workbench.gui.help.guide import Guide
from workbench.gui.help.palette import Palette
from workbench.gui.state.lesson import Step
from workbench.gui.state.walkthrough import step_to_offer

if TYPE_CHECKING:
    from workbench.gui.help.reader import Reader
    from workbench.gui.window import Window


class Help(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self.reader: Reader | None = None
        self.palette: Palette | None = None
        self._recent_commands: list[str] = []
        settings = window.workspace.settings
        self._step_due = settings.walkthrough = step_to_offer(settings)
        # Qt may apply a restored layout again after the window is shown, and drop any bar added since.
        self.guide = Guide(window) if self._step_due else None
        window.installEventFilter(self)
        window.commands["reset_layout"].triggered.connect(self.close_manual)

    def explain(self) -> None:
        """The word under the cursor, or else the workbench."""
        from workbench.gui.state import manual, topics  # Markdown is not worth its time at start-up.

        window = self._window
        if not (window.workspace.documents.current and window.editor.code.hasFocus()):
            self.show_page(manual.TERRAIN if window.pages.is_on_terrain else manual.WORKBENCH)
            return
        code = window.editor.code
        cursor = code.textCursor()
        cursor.setPosition(cursor.selectionStart())
        line, column = cursor.block().text(), code.place_of(cursor)[1]
        self._reader().visit(topics.places_for(line, column, code.bot.game, code.bot.text))

    def show_page(self, page: str, anchor: str = "") -> None:
        from workbench.gui.state.manual import Place

        self._reader().visit([Place(page, anchor)])

    def search_manual(self) -> None:
        self._reader().start_search()

    def can_turn(self, step: int) -> bool:
        return self.reader is not None and self.reader.can_go(step)

    def turn(self, step: int) -> None:
        """Back or forward in the manual."""
        self._reader().go(step)

    def show_palette(self) -> None:
        window = self._window
        self.palette = self.palette or Palette(
            window, window.look, window.commands["palette"], self._recent_commands
        )
        window.commands.refresh()
        self.palette.open()

    def start_walkthrough(self, step: Step = Step.NEW) -> None:
        self.guide = self.guide or Guide(self._window)
        self.guide.begin(step)

    def show_keys(self) -> None:
        pages.show_keys(self._window, self._window.commands)

    def show_about(self) -> None:
        pages.show_about(self._window)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and self._step_due:  # By now the layout and the bots are back.
            step, self._step_due = self._step_due, None
            self.start_walkthrough(step)
        elif event.type() == QEvent.Type.Close:  # The layout to remember is the one without the manual.
            self.close_manual()
        return False

    def _reader(self) -> "Reader":
        from workbench.gui.help.reader import Reader

        self.reader = self.reader or Reader(self._window)
        return self.reader

    def close_manual(self) -> None:
        if self.reader:
            self.reader.close()
