"""The editor's tabs, and the tools above and below the code."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from simcore.lang.dials import with_dial
from workbench.gui.drawing import CENTRE
from workbench.gui.editor.banner import Banner
from workbench.gui.editor.code import CodeEdit
from workbench.gui.editor.finder import Finder
from workbench.gui.editor.problems import ProblemList
from workbench.gui.editor.sliders import Sliders
from workbench.gui.editor.versions import History
from workbench.gui.look import Look
from workbench.gui.state.documents import Document
from workbench.gui.state.settings import LARGEST_ZOOM, SMALLEST_ZOOM
from workbench.gui.state.workspace import Tone, Workspace
from workbench.gui.widgets import TITLE_HEIGHT, Panel, column, label, tip, without_mnemonics


class Editor(Panel):
    def __init__(
        self, workspace: Workspace, look: Look, close: Callable[[Document], None], foot: QWidget
    ) -> None:
        super().__init__()
        self._workspace, self._look = workspace, look
        self._codes: dict[Document, CodeEdit] = {}
        self.tabs = QTabBar(tabsClosable=True, expanding=False, elideMode=Qt.TextElideMode.ElideNone)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.setFixedHeight(TITLE_HEIGHT)
        self.tabs.setIconSize(QSize(14, 14))
        self.tabs.currentChanged.connect(
            lambda place: workspace.documents.show(workspace.documents.tabs[place])
        )
        self.tabs.tabCloseRequested.connect(lambda place: close(workspace.documents.tabs[place]))
        self._empty = label("Press Ctrl+O to open a bot,\nor Ctrl+N for a new one.", "muted")
        self._empty.setAlignment(CENTRE)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._empty)
        self.problems = ProblemList(look)
        self.problems.chosen.connect(lambda problem: self.code.go_to(problem))
        self.problems.fix_asked.connect(lambda problem: self.code.fixer.fix(problem))
        self.banner, self.finder = Banner(workspace, look), Finder(look)
        self.sliders = Sliders(workspace)
        layout = column(self.banner, self.finder, self._pages, self.sliders, self.problems, foot)
        layout.setStretchFactor(self._pages, 1)
        self.setLayout(layout)
        workspace.documents.tabs_changed.connect(self._match_tabs)
        workspace.matchup_changed.connect(self._label_tabs)
        look.changed.connect(self._match_tabs)
        self._match_tabs()

    @property
    def code(self) -> CodeEdit:
        """That of the current tab."""
        current = self._workspace.documents.current
        assert current is not None
        return self._codes[current]

    def zoom(self, notches: int) -> None:
        settings = self._workspace.settings
        settings.editor_zoom = min(max(settings.editor_zoom + notches, SMALLEST_ZOOM), LARGEST_ZOOM)
        for code in self._codes.values():
            code.restyle()

    def show_history(self) -> None:
        History(self.code, self._workspace, self._look).open()

    def make_slider(self) -> None:
        """Turn the number at the cursor into a PARAM."""
        code = self.code
        if text := with_dial(code.text, *code.place_of(code.textCursor()), code.bot.game):
            code.become(text)
        else:
            self._workspace.noticed.emit("Put the cursor on a number in a rule first.", Tone.NEWS)

    def _match_tabs(self) -> None:
        documents = self._workspace.documents
        closed = [self._codes.pop(each) for each in list(self._codes) if each not in documents.tabs]
        for document in [each for each in documents.tabs if each not in self._codes]:
            code = self._codes[document] = CodeEdit(document, self._workspace, self._look)
            code.zoom_asked.connect(self.zoom)
            code.problems_changed.connect(self._list_problems)
            self._pages.addWidget(code)
            document.changed.connect(self._label_tabs, unique=True)
        with QSignalBlocker(self.tabs):
            while self.tabs.count() > len(documents.tabs):
                self.tabs.removeTab(0)
            while self.tabs.count() < len(documents.tabs):
                self.tabs.addTab("")
            self._label_tabs()
            if documents.current:
                self.tabs.setCurrentIndex(documents.tabs.index(documents.current))
        current = self.code if documents.current else None
        self._pages.setCurrentWidget(current or self._empty)
        self.finder.serve(current)
        self.sliders.serve(current)
        for code in closed:
            code.dispose()
        self._list_problems()

    def _label_tabs(self) -> None:
        for place, document in enumerate(self._workspace.documents.tabs):
            sides = self._workspace.matchup.sides_of(document)
            self.tabs.setTabText(place, without_mnemonics(document.file) + " •" * document.dirty)
            self.tabs.setTabIcon(place, self._look.theme.dot(*sides))
            self.tabs.setTabToolTip(place, tip(document.whereabouts))

    def _list_problems(self) -> None:
        current = self._workspace.documents.current
        self.problems.setVisible(current is not None)
        if current in self._codes:
            found = current.analysis.diagnostics if current.analysis else ()
            self.problems.show_problems(found, self.code.unfinished, keep_height=self.code.is_typing)
