"""The scenarios that the window has in hand: choosing one for the matchup, changing it and saving it."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from simcore import folders
from simcore.errors import RingsideError
from simcore.files import safe_stem, unused_path
from simcore.game import Game
from simcore.lang.source import Source
from simcore.scenario import ENDING, Scenario, bundled_scenarios, find_scenario, scenarios_in
from simcore.variations import VARIED, Variation, game_of_scenario, varied
from workbench.gui.state.documents import Document, forget_analyses
from workbench.gui.state.matchup import Matchup
from workbench.gui.state.scenario_file import ScenarioFile, is_bundled_scenario

if TYPE_CHECKING:
    from workbench.gui.state.workspace import Workspace


class Scenarios:
    def __init__(self, workspace: "Workspace") -> None:
        self._workspace = workspace
        self.in_hand: list[ScenarioFile] = []

    @property
    def current(self) -> ScenarioFile | None:
        return self._workspace.matchup.scenario

    @property
    def unsaved(self) -> list[ScenarioFile]:
        return [each for each in self.in_hand if each.dirty]

    @property
    def offered(self) -> list[ScenarioFile | Path]:
        """The bundled ones, the user's, and then those in hand that are neither."""
        game = self._workspace.matchup.game
        own = [each for each in self.in_hand if each.game is game]
        by_path = {each.path: each for each in own}
        saved = (path for path in scenarios_in(folders.scenarios()).values() if _is_for(path, game))
        paths = (*bundled_scenarios(game.name).values(), *saved)
        listed = [by_path.get(_real(path), path) for path in paths]
        others = (each for each in own if each.path or each.dirty or each is self.current)
        return list(dict.fromkeys((*listed, *others)))

    # Finding

    def usual(self, game: Game) -> ScenarioFile | None:
        return self.load(bundled_scenarios(game.name)[game.scenarios.usual], game) if game.scenarios else None

    def load(self, path: Path, game: Game) -> ScenarioFile:
        """One with no unsaved changes is read afresh."""
        path = _real(path)
        known = next((each for each in self.in_hand if each.path == path and each.game is game), None)
        if known and known.dirty:
            return known
        source = ScenarioFile.read(path)
        if known is None:
            return self.keep(ScenarioFile(game, path.name, source, path, borrowed=is_bundled_scenario(path)))
        if source != known.saved:
            known.reload(source)
        return known

    def keep(self, file: ScenarioFile) -> ScenarioFile:
        self.in_hand.append(file)
        return file

    def holding(self, scenario: Scenario, game: Game) -> ScenarioFile:
        """One at hand with the same name and text, or else the replay's own."""
        for path in (*bundled_scenarios(game.name).values(), *scenarios_in(folders.scenarios()).values()):
            if path.name == scenario.file:
                with suppress(RingsideError):
                    self.load(path, game)
        same = [each for each in self.in_hand if each.game is game and each.scenario == scenario]
        if same:
            return next((each for each in same if each.path), same[0])
        return self.keep(ScenarioFile(game, scenario.file, Source(scenario.text), borrowed=True))

    def wished(self, matchup: Matchup, *newcomers: Document) -> Matchup:
        """In the scenario that the first of them with such a header names."""
        for bot in newcomers:
            if matchup.game.scenarios and bot.wish:
                with self._workspace.reporting():
                    file = self.load(find_scenario(bot.wish, matchup.game.name, bot.folder), matchup.game)
                    self.tell_mistakes(file)
                    return replace(matchup, scenario=file)
        return matchup

    def heed(self, bot: Document) -> None:
        """Its header has been rewritten. A half-typed one names nothing, of which the editor warns."""
        game = self._workspace.matchup.game
        if game.scenarios and bot.wish and bot in self._workspace.matchup.bots:
            with suppress(RingsideError):
                file = self.load(find_scenario(bot.wish, game.name, bot.folder), game)
                if file is not self.current:
                    self.choose(file)

    def load_any(self, path: Path) -> ScenarioFile:
        """For the game whose keys it has."""
        known = next((each for each in self.in_hand if each.path == _real(path) and each.dirty), None)
        likeliest = self._workspace.matchup.game
        return known or self.load(path, game_of_scenario(ScenarioFile.read(path).text, likeliest))

    # Choosing

    def open(self, path: Path) -> None:
        self.choose(self.load_any(path))

    def choose(self, file: ScenarioFile) -> None:
        """Even a broken one, which is then played as soon as it is mended."""
        workspace = self._workspace
        if workspace.enter(file.game):
            workspace.show(workspace.matchup.bots[0])
        workspace.watch(replace(workspace.matchup, scenario=file))
        self.tell_mistakes(file)

    def tell_mistakes(self, file: ScenarioFile) -> None:
        for mistake in file.mistakes:
            self._workspace.complain(RingsideError(mistake))

    # Changing

    def edit(self, file: ScenarioFile, text: str, gesture: str = "") -> None:
        if text != file.text:
            file.become(text, gesture)
            if file.borrowed:
                self._make_own(file)
                self._workspace.tell(f"You are now editing a copy, {file.file}. Save keeps it.")
            self._play(file)

    def vary(self, **variation: Unpack[Variation]) -> None:
        """The user's own scenario is edited. Any other gets a variant, which need never be saved."""
        file = self.current
        assert file, "only a game with scenarios offers it"
        self._workspace.trying.emit()
        made = varied(file.game, file.scenario, variation)
        assert isinstance(made, Scenario)
        if not file.borrowed:
            self.edit(file, made.text)
        elif made != file.scenario:
            self.choose(self.holding(made, file.game))

    def travel(self, file: ScenarioFile, *, back: bool) -> None:
        file.travel(back=back)
        self._play(file)

    def revert(self, file: ScenarioFile) -> None:
        """Give up the unsaved changes. Undo brings them back."""
        file.rewrite(file.theirs or file.saved)
        self._play(file)

    def take_up(self, file: ScenarioFile) -> None:
        """Another program has changed its file."""
        self._workspace.trying.emit()
        self._recheck_bots()
        self._play(file)
        if file is self.current:
            self.tell_mistakes(file)

    def save(self, file: ScenarioFile, path: Path | None = None) -> None:
        """To `path`, to its own file, or else among the user's scenarios."""
        workspace = self._workspace
        workspace.trying.emit()
        path = path or (None if file.borrowed else file.path) or self.place_for(file)
        others = [each for each in self.in_hand if each.path == _real(path) and each is not file]
        if is_bundled_scenario(_real(path)):
            raise RingsideError(f"cannot write {path}: it is a bundled scenario")
        if any(each.dirty for each in others):
            raise RingsideError(f"cannot write {path}: it has unsaved changes of its own")
        before = file.scenario
        file.write(path)
        file.borrowed = False
        self.in_hand = [each for each in self.in_hand if each not in others]
        self._recheck_bots()
        if file.scenario != before:
            self._play(file)
        workspace.tell(f"Saved {file.path}")
        for signal in (file.changed, workspace.files_changed, workspace.matchup_changed):
            signal.emit()

    def place_for(self, file: ScenarioFile) -> Path:
        """By the name that it gives itself. A bundled one's would hide it from the command line."""
        plan = None if file.mistakes else file.game.plan(file.scenario)
        title = plan.title if plan and any(map(str.isalnum, plan.title)) else file.scenario.stem
        stem = safe_stem(title)
        return self._unused(f"my_{stem}" if stem in bundled_scenarios(file.game.name) else stem, file)

    def _make_own(self, file: ScenarioFile) -> None:
        """Where it stands, so that the editor carries on."""
        file.file = self._unused(
            f"my_{safe_stem(file.scenario.stem.removesuffix(VARIED)).removeprefix('my_')}", file
        ).name
        file.path, file.borrowed = None, False

    def _unused(self, stem: str, file: ScenarioFile) -> Path:
        taken = {folders.scenarios() / each.file for each in self.unsaved if each is not file}
        return unused_path(folders.scenarios(), stem, ENDING, taken)

    def _play(self, file: ScenarioFile) -> None:
        file.changed.emit()
        if file is self.current:
            self._workspace.watch(self._workspace.matchup)
        else:
            self._workspace.matchup_changed.emit()

    def _recheck_bots(self) -> None:
        """The words that a bot may use come from its scenario's file."""
        forget_analyses()
        for bot in self._workspace.documents.tabs:
            if bot.wish:
                self._workspace.check(bot)


def _is_for(path: Path, game: Game) -> bool:
    """One that cannot be read is offered, so that choosing it says why."""
    try:
        return not game.scenarios or _game_in(path, path.stat().st_mtime_ns, game) is game
    except (OSError, RingsideError):
        return True


@lru_cache(maxsize=1024)
def _game_in(path: Path, modified: int, likeliest: Game) -> Game:
    return game_of_scenario(ScenarioFile.read(path).text, likeliest)


def _real(path: Path) -> Path:
    return path if is_bundled_scenario(path) else Path(os.path.realpath(path))
