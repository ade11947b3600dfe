"""Choosing the template for a new bot."""

from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QWidget

from workbench.gui.editor.highlighter import Highlighter
from workbench.gui.editor.sheet import Sheet
from workbench.gui.look import Look, code_font
from workbench.gui.state import templates
from workbench.gui.state.workspace import Workspace


class Gallery(Sheet):
    def __init__(self, window: QWidget, workspace: Workspace, look: Look) -> None:
        game, listing, preview = workspace.matchup.game, QListWidget(), QPlainTextEdit(readOnly=True)
        super().__init__(window, f"New {game.name} bot", preview, listing)
        self.list, self.preview = listing, preview
        self._workspace, self._game, self._templates = workspace, game, templates.for_game(game)
        preview.setObjectName("page")
        preview.setFont(code_font())
        self._highlighter = Highlighter(preview.document(), game, look.theme)
        self.note.setText("The new bot joins the match at once.")
        self.add_button("Cancel")
        self.start = self.add_button("Create", self._create, default=True)
        listing.addItems([f"{each.title}\n{each.about}" for each in self._templates])
        listing.currentRowChanged.connect(lambda row: preview.setPlainText(self._templates[row].text))
        listing.doubleClicked.connect(self.start.click)
        listing.setCurrentRow(0)

    def _create(self) -> None:
        template = self._templates[self.list.currentRow()]
        self._workspace.bring_in(self._workspace.documents.new(self._game, template))
