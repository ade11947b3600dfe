"""Whom the bot in the editor is measured against, and on what terms."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from psygnal import Signal

from simcore import folders, library
from simcore.errors import RingsideError
from simcore.game import Game, Setup
from simcore.lab.field import MOST_OPPONENTS, Field, two_sided
from simcore.lang.bot import Bot, analyse
from workbench.gui.state.built_in import built_in_players, file_name, game_at, source_at
from workbench.gui.state.documents import Document, Program, is_bundled
from workbench.gui.state.playing import NotPlayable, compiled

if TYPE_CHECKING:
    from workbench.gui.state.workspace import Workspace


@dataclass(frozen=True)
class Subject:
    """A bot and its field at one moment, safe to hand to another thread."""

    game: Game
    program: Program
    saved: str
    opponents: tuple[Path, ...]
    setup: Setup

    def bot(self) -> Bot:
        return compiled(*self.program)

    def saved_bot(self) -> Bot | None:
        """None if it is the same, or does not play this game."""
        try:
            bot = _bot_in(self.saved, self.program[1], self.game, self.program[3])
        except NotPlayable:
            return None
        return bot if bot.text != self.bot().text else None

    def field(self) -> Field:
        """As their files have them."""
        self.game.plan(self.setup.scenario)  # A broken one is told now, before any match is set up.
        return Field(tuple(bot_at(path, self.game) for path in self.opponents), self.setup)


class FieldChoice:
    changed = Signal()

    def __init__(self, workspace: "Workspace") -> None:
        self._workspace = workspace

    @property
    def game(self) -> Game:
        current = self._workspace.documents.current
        return current.game if current else self._workspace.matchup.game

    @property
    def offered(self) -> list[Path]:
        """The bundled bots and the planners, and then the user's own for this game."""
        tabs = (each.path for each in self._workspace.documents.tabs if each.path and not each.borrowed)
        own = dict.fromkeys((*library.bots_in(folders.bots()), *tabs, *self.chosen))
        fitting = (path for path in own if not is_bundled(path) and library.game_of(path) is self.game)
        return [*library.bundled_bots(self.game).values(), *built_in_players(self.game), *fitting]

    @property
    def chosen(self) -> tuple[Path, ...]:
        """One whose file has gone is left out."""
        bundled = library.bundled_bots(self.game)
        paths = (
            bundled.get(each) or Path(each)
            for each in self._workspace.settings.fields.get(self.game.name, ())
        )
        return tuple(path for path in paths if game_at(path) is self.game) or tuple(
            library.sparring_partners(self.game).values()
        )

    def toggle(self, path: Path) -> None:
        wanted = set(self.chosen) ^ {path}
        if not 1 <= len(wanted) <= MOST_OPPONENTS:
            raise RingsideError(f"a field has 1 to {MOST_OPPONENTS} opponents")
        bundled = {each: name for name, each in library.bundled_bots(self.game).items()}
        names = [bundled.get(each, str(each)) for each in self.offered if each in wanted]
        self._workspace.settings.fields[self.game.name] = names
        self.changed.emit()

    def reset(self) -> None:
        self._workspace.settings.fields.pop(self.game.name, None)
        self.changed.emit()

    def subject(self, document: Document) -> Subject:
        """Under the matchup's rules and scenario, and its teams if they are two."""
        game, matchup = document.game, self._workspace.matchup
        if game is matchup.game:
            sides, file = matchup.sides if len(set(matchup.sides)) == 2 else None, matchup.scenario
            played = file.scenario if file and not file.mistakes else None
            setup = two_sided(game, matchup.rules, matchup.max_turns, sides, played)
            setup = replace(setup, scenario=file.scenario if file else None)
        else:
            setup = two_sided(game, None, None, None)
        return Subject(game, document.program, document.saved.text, self.chosen, setup)


def bot_at(path: Path, game: Game) -> Bot:
    return _bot_in(source_at(path).text, file_name(path), game, path.parent)


@lru_cache(maxsize=4 * MOST_OPPONENTS)
def _bot_in(text: str, file: str, game: Game, folder: Path | None) -> Bot:
    analysis = analyse(text, file, game.name, folder)
    if (bot := analysis.bot) is None:
        raise NotPlayable(f"{file} has an error on line {analysis.errors[0].line}")
    if bot.game is not game:
        raise NotPlayable(f"{file} plays {bot.game.name}")
    return bot
