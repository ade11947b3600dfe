"""The walkthrough in the window: it words the card, and does a step when asked to."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDockWidget

from workbench.gui.editor.code import CodeEdit
from workbench.gui.help.card import Card, Ring
from workbench.gui.state.documents import analysed
from workbench.gui.state.lesson import Step
from workbench.gui.state.walkthrough import Detour, Walkthrough, last_rule

if TYPE_CHECKING:
    from workbench.gui.window import Window


class Guide(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self.walkthrough = walkthrough = Walkthrough(window.workspace)
        self.card = Card(window, window.look, walkthrough.end)
        window.addToolBarBreak()
        window.addToolBar(self.card)
        self.card.button.clicked.connect(self._do)
        self.card.next.clicked.connect(self._go_on)
        walkthrough.changed.connect(self.refresh)

    def begin(self, step: Step) -> None:
        if not self._window.toolBarBreak(self.card):  # A layout that was saved without it gives it no row.
            self._window.insertToolBarBreak(self.card)
        self.walkthrough.begin(step)

    def refresh(self) -> None:
        walkthrough, lesson = self.walkthrough, self.walkthrough.lesson
        step, detour, bot, problem = (
            walkthrough.step,
            walkthrough.detour,
            walkthrough.bot,
            walkthrough.problem,
        )
        if step is None or self._window.pages.is_on_terrain:
            self.card.hide()
            return
        words = lesson.detours[detour.value] if detour else lesson.words(step)
        native = QKeySequence.SequenceFormat.NativeText
        text = words.text.format(
            bot=bot and bot.label,
            opponent=walkthrough.opponent_label,
            seed=lesson.seed,
            problem=problem and f"Line {problem.line}: {problem.message}",
            keys={name: action.shortcut().toString(native) for name, action in self._window.commands.items()},
        )
        line = lesson.line if step is Step.FIX and not detour else ""
        has_next = step is Step.READ and not detour
        self.card.say(step, lesson.words(step).title, text, words.button, line=line, has_next=has_next)
        self.card.show()

    def _do(self) -> None:
        walkthrough, window = self.walkthrough, self._window
        deeds: dict[Step | Detour | None, Callable[[], object]] = {
            Step.NEW: walkthrough.make_bot,
            Step.OPPOSE: walkthrough.set_up,
            Step.FIND: self._point,
            Step.READ: self._point,
            Step.FIX: self._add_line,
            Step.SAVE: lambda: window.files.save(walkthrough.bot),
            Step.DONE: lambda: window.help.show_page(walkthrough.lesson.further_reading),
            Detour.OTHER_GAME: lambda: window.workspace.switch_game(walkthrough.game),
            Detour.NO_BOT: walkthrough.make_bot,
            Detour.ELSEWHERE: walkthrough.set_up,
            Detour.OTHER_BOUT: walkthrough.set_up,
            Detour.ERROR: lambda: self._code().go_to_next_problem(),
            Detour.CHANGED: lambda: self._write(walkthrough.with_line(walkthrough.template)),
        }
        with window.workspace.reporting():
            deeds[walkthrough.detour or walkthrough.step]()

    def _go_on(self) -> None:
        self.walkthrough.go_to(Step.FIX)
        code = self._code()
        code.start_at(last_rule(code.text) + 1)

    def _point(self) -> None:
        walkthrough = self.walkthrough
        assert walkthrough.step is not None
        if dock := self._window.findChild(QDockWidget, walkthrough.lesson.words(walkthrough.step).panel):
            _bring_up(dock)
            Ring(dock, self._window.look)
        walkthrough.show_symptom()

    def _add_line(self) -> None:
        """Lines with errors, such as a half-typed try at it, are kept as comments."""
        bot = self.walkthrough.bot
        assert bot is not None
        broken = {error.line for error in analysed(bot.text, bot.file, bot.game.name).errors}
        lines = (f"# {line}" if at in broken else line for at, line in enumerate(bot.text.split("\n"), 1))
        self._write(self.walkthrough.with_line("\n".join(lines)))

    def _write(self, text: str) -> None:
        code = self._code()
        code.become(text)
        code.setFocus()

    def _code(self) -> CodeEdit:
        """The user's bot, brought into view."""
        window, bot = self._window, self.walkthrough.bot
        assert bot is not None
        window.workspace.show(bot)
        for dock in window.findChildren(QDockWidget):
            if dock.isAncestorOf(window.editor):
                _bring_up(dock)
        return window.editor.code


def _bring_up(dock: QDockWidget) -> None:
    dock.show()
    dock.raise_()
