"""A newcomer's way to a first win. It watches the workspace, and moves on when a step has been done."""

from enum import Enum
from functools import cached_property

from psygnal import Signal

from simcore import library, registry
from simcore.lang.diagnostics import Diagnostic
from simcore.lang.tokens import tokenize
from simcore.replay.table import Replay
from workbench.gui.state import session
from workbench.gui.state.documents import NEW_STEM, Document, label_of
from workbench.gui.state.lesson import Step, lesson
from workbench.gui.state.matchup import Matchup
from workbench.gui.state.settings import Settings
from workbench.gui.state.workspace import Workspace


class Detour(Enum):
    """What stands between the user and the step."""

    OTHER_GAME = "other_game"
    NO_BOT = "no_bot"
    ELSEWHERE = "elsewhere"
    ERROR = "error"
    OTHER_BOUT = "other_bout"
    CHANGED = "changed"


def step_to_offer(settings: Settings) -> Step | None:
    """At a launch. Someone who used Ringside before it had a walkthrough is left in peace."""
    if settings.walkthrough == 0:
        return None if settings.session or settings.docks else Step.NEW
    return next((step for step in Step if step == settings.walkthrough), None)


class Walkthrough:
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self.lesson = workspace, lesson()
        self.game = registry.game_named(self.lesson.game)
        self._opponent = library.bundled_bots(self.game)[self.lesson.opponent]
        self.opponent_label = label_of(self._opponent)
        self.step: Step | None = None
        self.detour: Detour | None = None
        self.bot: Document | None = None
        self._told: object = None
        self._was_playing = False
        self._links = (
            (workspace.matchup_changed, self._review),
            (workspace.status_changed, self._review),
            (workspace.edited, self._review),
            (workspace.documents.tabs_changed, self._review),
            (workspace.stage.playhead.changed, self._note_playing),
            (workspace.stage.playhead.moved, self._look_for_symptom),
        )

    @cached_property
    def template(self) -> str:
        return self._workspace.documents.new(self.game).text

    @property
    def problem(self) -> Diagnostic | None:
        analysis = self.bot.analysis if self.bot else None
        return analysis.errors[0] if analysis and analysis.errors else None

    def begin(self, step: Step) -> None:
        workspace = self._workspace
        made = filter(self._is_from_template, (*workspace.matchup.bots, *workspace.documents.tabs))
        self.bot = None if step is Step.NEW else next(made, None)
        for signal, slot in self._links:
            signal.connect(slot, unique=True)
        self._note_playing()
        self.go_to(Step.FIX if step is Step.SAVE else step)  # It may be another bot, so see it win first.

    def end(self) -> None:
        for signal, slot in self._links:
            signal.disconnect(slot)
        self.go_to(None)

    def go_to(self, step: Step | None) -> None:
        self.step = step
        self._workspace.settings.walkthrough = None if step in (None, Step.DONE) else step
        session.autosave(self._workspace)
        self._review()

    # Doing a step for the user

    def make_bot(self) -> None:
        self._workspace.bring_in(self._workspace.documents.new(self.game))
        if self.detour:
            self.set_up()

    def set_up(self) -> None:
        """The very match that the lesson is about."""
        workspace = self._workspace
        if self.bot:
            workspace.show(self.bot)
            workspace.enter(self.game)
            workspace.watch(self._matchup(self.bot))

    def show_symptom(self) -> None:
        """Go to the first frame that shows it, unless the user has found another."""
        stage, replay = self._workspace.stage, self._bout()
        if self.bot and replay:
            frames, here = self._symptoms(replay), stage.playhead.frame
            self._workspace.show(self.bot)
            stage.select(self._units(replay)[0])
            is_found = self.step is not Step.FIND and here in frames  # The bout also ends on one.
            stage.playhead.stop_at(here if is_found or not frames else frames[0])

    def with_line(self, text: str) -> str:
        """That program with the lesson's line after its last IF."""
        lines = text.split("\n")
        if _keys(self.lesson.line) not in map(_keys, lines):
            lines.insert(last_rule(text), self.lesson.line)
        return "\n".join(lines)

    # Watching

    def _review(self) -> None:
        self._find_bot()
        if self.bot:
            self.bot.checked.connect(self._review, unique=True)
        if self.step and (reached := self._reached(self.step)) > self.step:
            shows_win = self.step is Step.FIX
            self.go_to(reached)
            if shows_win:  # The playhead is still where the old match went wrong.
                self._workspace.stage.playhead.seek(0)
                self._workspace.stage.playhead.play()
            return
        self.detour = self._detour(self.step) if self.step else None
        told = (self.step, self.detour, self.bot and self.bot.label, self.problem)
        if told != self._told:
            self._told = told
            self.changed.emit()

    def _note_playing(self) -> None:
        self._was_playing = self._workspace.stage.playhead.playing

    def _look_for_symptom(self) -> None:
        """Only a seek by the user counts. Playing passes such frames, and may stop on one by itself."""
        replay = self._bout() if self.step is Step.FIND and not self._was_playing else None
        if replay and self._workspace.stage.playhead.frame in self._symptoms(replay):
            self.go_to(Step.READ)

    def _find_bot(self) -> None:
        """The latest one made from the template, for as long as it exists."""
        documents = self._workspace.documents
        current = documents.current
        if current and current.is_draft and current.text == self.template:
            self.bot = current
        elif self.bot and (
            self.bot.game is not self.game or (self.bot.is_draft and self.bot not in documents.tabs)
        ):
            self.bot = None

    def _is_from_template(self, bot: Document) -> bool:
        """After a restart, so that the lesson does not take over some other bot of the user's."""
        looks_it = bot.file.startswith(NEW_STEM) or bot.text.startswith(self.template.partition("\n")[0])
        return looks_it and not bot.borrowed and bot.game is self.game

    def _reached(self, step: Step) -> Step:
        bot, replay = self.bot, self._bout()
        if bot is None or step is Step.DONE:
            return step
        if step is Step.NEW:
            return Step.OPPOSE
        if step is Step.SAVE:
            return Step.DONE if bot.path and not bot.dirty else step
        if replay is None:
            return Step.FIX if step is Step.READ and self.problem else step  # They have begun to type.
        if step is Step.OPPOSE:
            return Step.FIND
        if self._wins(replay):
            return Step.SAVE if _keys_of(bot.text) != _keys_of(self.template) else step
        if not self._symptoms(replay) and self._is_set_up():
            return Step.FIX  # It has been edited, and now loses for some other reason.
        return step

    def _detour(self, step: Step) -> Detour | None:
        if step is Step.DONE:
            return None
        if self.bot is None and self._workspace.matchup.game is not self.game:
            return Detour.OTHER_GAME
        if self.bot is None:
            return None if step is Step.NEW else Detour.NO_BOT
        if step in (Step.OPPOSE, Step.SAVE):
            is_away = step is Step.OPPOSE and self.bot not in self._workspace.matchup.bots
            has_error = step is Step.OPPOSE and self.problem
            return Detour.ELSEWHERE if is_away else Detour.ERROR if has_error else None
        if not self._is_paired():
            return Detour.ELSEWHERE
        if self.problem:  # Half of the line to be typed is an error, and the line must stay on show.
            return None if step is Step.FIX else Detour.ERROR
        if (replay := self._bout()) is None:
            return Detour.ELSEWHERE if self._shows_another_match() else None
        if step is not Step.FIX:
            return Detour.OTHER_BOUT if self._wins(replay) or not self._symptoms(replay) else None
        if self.with_line(self.bot.text) == self.bot.text:
            return Detour.CHANGED if self._is_set_up() else Detour.OTHER_BOUT
        return None

    def _matchup(self, bot: Document) -> Matchup:
        opponent = self._workspace.documents.load(self._opponent)
        return Matchup(self.game, (bot, opponent), next(iter(self.game.rule_sets)), self.lesson.seed)

    def _is_paired(self) -> bool:
        bots = self._workspace.matchup.bots
        return self.bot in bots and [bot.path for bot in bots if bot is not self.bot] == [self._opponent]

    def _is_set_up(self) -> bool:
        matchup = self._workspace.matchup
        setup = (matchup.bots[0], matchup.rules, matchup.seed, matchup.max_turns)
        return setup == (self.bot, next(iter(self.game.rule_sets)), self.lesson.seed, None)

    def _shows_another_match(self) -> bool:
        """Another program's recording leaves the matchup as it was."""
        replay = self._workspace.stage.replay
        return replay is not None and replay.header.origin is not None

    def _bout(self) -> Replay | None:
        """The replay on show, once it is of the user's bot, as it now reads, against the opponent."""
        replay, matchup = self._workspace.stage.replay, self._workspace.matchup
        if replay is None or not self._is_paired():
            return None
        header = replay.header
        played = (header.seed, header.setup.rules, [entrant.text for entrant in header.bots])
        return replay if played == (matchup.seed, matchup.rules, [bot.text for bot in matchup.bots]) else None

    def _units(self, replay: Replay) -> list[int]:
        bots = self._workspace.matchup.bots
        return [number for number, unit in enumerate(replay.roster) if bots[unit.bot] is self.bot]

    def _wins(self, replay: Replay) -> bool:
        side = replay.roster[self._units(replay)[0]].side
        return replay.outcome is not None and replay.outcome.winner == side

    def _symptoms(self, replay: Replay) -> list[int]:
        """The frames in which the bot makes the lesson's mistake."""
        events = replay.events
        made = events.of_kinds([kind for kind in self.game.events if kind.name == self.lesson.symptom])
        return list(map(int, events.frames[made & (events.units == self._units(replay)[0])]))


def last_rule(text: str) -> int:
    """The line of the last IF, or else the last line."""
    lines = text.split("\n")
    return max((at for at, line in enumerate(lines, 1) if _keys(line)[:1] == ["IF"]), default=len(lines))


def _keys(line: str) -> list[str]:
    """What a line says, whatever its spacing, case and comment."""
    return [token.key for token in tokenize(line) if token.kind != "COMMENT"]


def _keys_of(program: str) -> list[str]:
    return [key for line in program.split("\n") for key in _keys(line)]
