"""Above the code: what has happened to a bot's file or its unsaved text. It never interrupts typing."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton

from workbench.gui.editor.diff import Diff
from workbench.gui.editor.sheet import Sheet
from workbench.gui.look import UNIT, Look
from workbench.gui.state import outside
from workbench.gui.state.documents import Document
from workbench.gui.state.workspace import Workspace
from workbench.gui.widgets import STRETCH, column, label, row

MOST_NAMED = 3


class Banner(QFrame):
    def __init__(self, workspace: Workspace, look: Look) -> None:
        super().__init__()
        self._workspace, self._look = workspace, look
        self.setObjectName("banner")
        self.message = label()
        self.message.setWordWrap(True)
        self.compare = self._button("Compare…", self._compare)
        self.keep = self._button("Keep mine", lambda: outside.keep_mine(workspace, self._document))
        self.take = self._button("Take theirs", lambda: outside.take_theirs(workspace, self._document))
        self.save = self._button("Save it again", lambda: workspace.save(self._document))
        self.dismiss = self._button("OK", self._take_note)
        buttons = row(self.compare, self.keep, self.take, self.save, self.dismiss, STRETCH)
        self.setLayout(
            column(self.message, buttons, margins=(UNIT + UNIT // 2, UNIT, UNIT, UNIT), spacing=UNIT)
        )
        workspace.documents.tabs_changed.connect(self._refresh)
        workspace.edited.connect(self._refresh)
        self.hide()

    @property
    def _document(self) -> Document:
        assert self._workspace.documents.current is not None
        return self._workspace.documents.current

    def _button(self, text: str, act: Callable[[], object]) -> QPushButton:
        made = QPushButton(text)
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        made.clicked.connect(lambda: act())
        return made

    def _refresh(self) -> None:
        documents = self._workspace.documents
        current, recovered = documents.current, [each.file for each in documents.tabs if each.is_recovered]
        if current and current.theirs:
            text = f"Another program has changed {current.file}, and so have you."
            self._say(text, self.compare, self.keep, self.take)
        elif current and current.is_missing:
            self._say(f"{current.file} has been deleted or moved. Its text is still here.", self.save)
        elif current and recovered:
            more = f" and {len(recovered) - MOST_NAMED} more" if len(recovered) > MOST_NAMED else ""
            text = f"Recovered unsaved text in {', '.join(recovered[:MOST_NAMED])}{more}."
            self._say(text, *[self.compare] * bool(current.is_recovered and current.path), self.dismiss)
        else:
            self.hide()

    def _say(self, text: str, *buttons: QPushButton) -> None:
        self.message.setText(text)
        for button in (self.compare, self.keep, self.take, self.save, self.dismiss):
            button.setVisible(button in buttons)
        self.show()

    def _take_note(self) -> None:
        for document in self._workspace.documents.tabs:
            document.is_recovered = False
        self._refresh()

    def _compare(self) -> None:
        document, diff = self._document, Diff(self._workspace, self._look)
        sheet = Sheet(self, f"Changes to {document.file}", diff)
        sheet.note.setText("Red lines are only in the file, and green lines only in your text.")
        sheet.add_button("Close", default=True)
        if document.theirs:
            sheet.add_button(self.keep.text(), self.keep.click)
            sheet.add_button(self.take.text(), self.take.click)
        diff.compare((document.theirs or document.saved).text, document.text, "They are the same.")
        sheet.open()
