"""The one object that every panel observes: the bots, the matchup, and the replay that they make."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum
from functools import partial
from pathlib import Path
from typing import Any

from psygnal import Signal

from simcore import library, registry
from simcore.errors import RingsideError
from simcore.game import Game
from simcore.lang.bot import Analysis, declared_game
from simcore.replay import runs
from simcore.replay.table import Replay
from workbench.gui.state import playing
from workbench.gui.state.branches import Branches
from workbench.gui.state.debugger import Debugger
from workbench.gui.state.documents import Document, Documents, analysed, is_battlefield, is_recording, wish_in
from workbench.gui.state.kernels import Kernels
from workbench.gui.state.lab import Lab
from workbench.gui.state.lineups import Lineups
from workbench.gui.state.matchup import Matchup, matchup_of
from workbench.gui.state.scenario_file import is_scenario
from workbench.gui.state.scenarios import Scenarios
from workbench.gui.state.settings import Settings, SettingsFile
from workbench.gui.state.showing import Showing
from workbench.gui.state.stage import Ghost, Stage
from workbench.gui.state.tasks import Cancelled, Runner, Task
from workbench.gui.state.thoughts import Thoughts
from workbench.warm_up import Part

TYPING_PAUSE = 0.02


class Tone(Enum):
    NEWS = "news"
    ERROR = "error"


class Workspace:
    matchup_changed = Signal()
    status_changed = Signal()
    files_changed = Signal()
    """Among the user's bots or runs."""
    edited = Signal()
    plots_changed = Signal()
    noticed = Signal(str, Tone)
    battlefield_asked = Signal(Path)
    trying = Signal()
    """The user has asked for something new, so earlier errors are out of date."""

    def __init__(self, runner: Runner, settings_file: SettingsFile, settings: Settings) -> None:
        self.runner = runner
        self.settings_file, self.settings = settings_file, settings
        self.documents = Documents()
        self.stage = Stage(runner)
        self.stage.unreadable.connect(self.complain)
        self.scenarios = Scenarios(self)
        self.lineups = Lineups(self.documents, self.scenarios)
        self.matchup = self.lineups.take(registry.default_game())
        self.kernels, self.search_kernels = Kernels(runner), Kernels(runner, Part.SEARCH)
        for kernels in (self.kernels, self.search_kernels):
            kernels.changed.connect(self.status_changed)
        self._latest_opened: Path | None = None
        self.showing = Showing(self)
        self.branches, self.debugger = Branches(self), Debugger(self)
        self.thoughts, self.lab = Thoughts(self), Lab(self)

    @property
    def stale(self) -> str | None:
        """Why the replay on show is not the matchup's."""
        return self.showing.stale

    @property
    def waiting(self) -> str | None:
        """What must finish before the matchup can be played."""
        activity = self.search_kernels.activity | self.kernels.activity
        return activity.get(self.matchup.game) if self.showing.is_awaited else None

    # Messages

    def tell(self, news: str) -> None:
        self.noticed.emit(news, Tone.NEWS)

    def complain(self, error: RingsideError) -> None:
        if not isinstance(error, Cancelled):
            self.noticed.emit(str(error), Tone.ERROR)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except RingsideError as error:
            self.complain(error)

    # Bots

    def open(self, *paths: Path) -> None:
        """Any of Ringside's files. A scenario comes last, so that it overrules a bot's header."""
        self.trying.emit()
        for path in sorted(paths, key=is_scenario):
            with self.reporting():
                if is_battlefield(path):
                    self.battlefield_asked.emit(path)
                elif is_recording(path):
                    self.open_replay(path)
                elif is_scenario(path):
                    self.scenarios.open(path)
                else:
                    self.bring_in(self.documents.load(path))

    def new_bot(self) -> None:
        self.bring_in(self.documents.new(self.matchup.game))

    def bring_in(self, document: Document) -> None:
        """Show a bot and let it fight. A bundled one opposes the user's own rather than replacing it."""
        self.show(document)
        entered = self.enter(document.game)
        bots = self.matchup.bots
        if document not in bots:
            place = self.matchup.rival_place if document.borrowed and not bots[0].borrowed else 0
            self.choose(range(place, place + 1), document)
        elif entered:
            self.watch(self.matchup)

    def show(self, document: Document) -> None:
        self.documents.show(document)
        self.check(document)

    def edit(self, document: Document, text: str, pause: float = TYPING_PAUSE) -> None:
        if text == document.text:
            return
        if document.borrowed:
            self._copy(document)
            self.tell(f"You are now editing a copy, {document.file}. Save keeps it.")
        document.text = text
        document.changed.emit()
        if document not in self.matchup.bots:
            self._field(document)
        self.take_up(document, pause)

    def take_up(self, document: Document, pause: float = 0.0) -> None:
        """Its text has changed: check it, and if it is fighting, play the match again."""
        self.check(document)
        if document in self.matchup.bots and not self.branches.take_edit(pause):
            self.showing.play(delay=pause, compare=True, edited=True)
        self.edited.emit()

    def save(self, document: Document, path: Path | None = None) -> bool:
        self.trying.emit()
        with self.reporting():
            if path and any(other.path == path and other is not document for other in self.documents.tabs):
                raise RingsideError(f"cannot write {path}: it is open in another tab")
            if document.borrowed:
                self._copy(document)
            self.documents.save(document, path)
            self.showing.end_edits()
            self.tell(f"Saved {document.path}")
            for signal in (self.files_changed, self.matchup_changed, self.edited):
                signal.emit()
            return True
        return False

    def close(self, document: Document) -> None:
        """Close its tab, and give up any unsaved changes."""
        self.documents.close(document)
        needs_rerun = document in self.matchup.bots and (document.dirty or document.is_draft)
        if document.dirty:
            document.rewrite(document.saved)
        if needs_rerun:
            stand_in = document.original if document.is_draft and document.original else document
            bots = tuple(stand_in if bot is document else bot for bot in self.matchup.bots)
            self._set(self.lineups.playable(replace(self.matchup, bots=bots)))
            self.showing.play()
        self.edited.emit()

    def _field(self, document: Document) -> None:
        self.enter(document.game)
        if document not in self.matchup.bots:
            self._set(self.scenarios.wished(self.matchup.with_bot(0, document), document))

    def _copy(self, document: Document) -> None:
        """Where a bot fights itself, the copy takes on the original."""
        self.documents.make_own(document)
        bots = list(self.matchup.bots)
        for place in [place for place, bot in enumerate(bots) if bot is document][1:]:
            bots[place] = document.original or document
        self._set(replace(self.matchup, bots=tuple(bots)))

    def check(self, document: Document) -> None:
        def done(analysis: Analysis) -> None:
            before, document.analysis = document.analysis, analysis
            document.checked.emit()
            # Half-typed text may have lost its header, so only a header or a whole bot changes the game.
            is_sure = analysis.bot or declared_game(analysis.text)
            if is_sure and analysis.game is not self.matchup.game and document in self.matchup.bots:
                self._field(document)
                self.showing.play()
            if before and wish_in(before.text) != wish_in(analysis.text):
                self.scenarios.heed(document)

        work = partial(analysed, *document.program)
        self.runner.submit(Task(f"check {id(document)}", lambda _: work(), done, self.complain))

    # The matchup

    def enter(self, game: Game) -> bool:
        """Go over to that game's matchup, without playing it yet. Returns whether that was a change."""
        if game is self.matchup.game:
            return False
        self.lineups.park(self.matchup)
        self.showing.rewind_next()
        self._set(self.lineups.take(game))
        return True

    def switch_game(self, game: Game) -> None:
        if self.enter(game):
            self.show(self.matchup.bots[0])
            self.watch(self.matchup)

    def choose(self, places: range, document: Document) -> None:
        bots = tuple(document if place in places else bot for place, bot in enumerate(self.matchup.bots))
        self.watch(self.scenarios.wished(replace(self.matchup, bots=bots), document))

    def add_bot(self) -> None:
        """The bundled one that is least in the match."""
        bundled = map(self.documents.load, library.sparring_partners(self.matchup.game).values())
        self.watch(self.matchup.plus(min(bundled, key=self.matchup.bots.count)))

    def swap_sides(self) -> None:
        self.watch(self.matchup.swapped())

    def draw_seed(self) -> None:
        self.change(seed=playing.drawn_seed())

    def change(self, **changes: Any) -> None:
        self.watch(replace(self.matchup, **changes), compare="bots" not in changes)

    def watch(self, matchup: Matchup, *, compare: bool = False) -> None:
        """Make it the matchup, and show its match from the start."""
        self.showing.rewind_next()
        self._set(matchup)
        self.showing.play(compare=compare)

    def run(self) -> None:
        """Play the matchup, keep it in the runs folder, and watch it from its start."""
        self.trying.emit()
        for bot in self.matchup.bots:
            if bot.path and bot.changed_on_disk() and not bot.dirty:
                with self.reporting():
                    self.check(self.documents.load(bot.path))
        if (file := self.matchup.scenario) and file.path and file.changed_on_disk() and not file.dirty:
            with self.reporting():
                self.scenarios.take_up(self.scenarios.load(file.path, file.game))
        self.showing.rewind_next()
        self.showing.play(keep=True, compare=True)

    def return_to_match(self) -> None:
        """From a branch."""
        self.showing.show_main()

    def _set(self, matchup: Matchup) -> None:
        self.matchup = matchup
        self.matchup_changed.emit()

    # Recordings

    def open_replay(self, path: Path) -> None:
        self._latest_opened = path

        def done(replay: Replay) -> None:
            if path != self._latest_opened:
                return
            self.enter(replay.game)
            if replay.header.origin is None:
                self._adopt(replay)
            self.showing.show_recording(replay)
            if replay.notes:
                self.noticed.emit(f"{path.name}: {' '.join(replay.notes)}", Tone.ERROR)
            if not replay.finished:
                cause = runs.crash_cause(path) or ""
                self.noticed.emit(f"{path.name} is unfinished: it was cut off. {cause}".strip(), Tone.ERROR)

        def failed(error: RingsideError) -> None:
            cause = runs.crash_cause(path)
            self.complain(RingsideError(f"{error}. {cause}") if cause else error)
            # It was all that the window had been started with.
            if self.stage.replay is None and path == self._latest_opened:
                self.show(self.documents.current or self.matchup.bots[0])
                self.showing.play()

        self.runner.submit(Task(f"open {path}", lambda _: playing.read(path), done, failed, "Opening"))

    def overlay(self, path: Path) -> None:
        """Show that recording as the ghost."""

        def done(replay: Replay) -> None:
            with self.reporting():
                if self.stage.replay:
                    self.stage.overlay(Ghost(replay, replay.title))

        self.trying.emit()
        self.runner.submit(Task("overlay", lambda _: playing.read(path), done, self.complain, "Opening"))

    def _adopt(self, replay: Replay) -> None:
        """Make the replay's match the matchup, so that an edit plays it again."""
        header = replay.header
        self._set(matchup_of(header.bots, header.setup, header.seed, self))
        bots, current = self.matchup.bots, self.documents.current
        self.show(current if current in bots else bots[0])
