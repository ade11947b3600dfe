"""A scenario that the window has in hand, with its steps of undo."""

from pathlib import Path

from simcore import registry
from simcore.errors import RingsideError
from simcore.game import Game
from simcore.lang.source import LINE_END, Source
from simcore.scenario import BYTE_ORDER_MARK, ENDING, MOST_BYTES, Scenario, bundled_scenarios, text_in
from simcore.variations import VARIED
from workbench.gui.state.text_file import TextFile

MOST_UNDONE = 500


def is_scenario(path: Path) -> bool:
    return path.suffix.lower() == ENDING


def is_bundled_scenario(path: Path) -> bool:
    return any(path in bundled_scenarios(name).values() for name in registry.games())


def scenario_label(path: Path) -> str:
    return path.stem.replace("_", " ").title() if is_bundled_scenario(path) else path.name


class ScenarioFile(TextFile):
    def __init__(
        self, game: Game, file: str, source: Source, path: Path | None = None, *, borrowed: bool = False
    ) -> None:
        super().__init__(file, source, path, borrowed=borrowed)
        self.game = game
        self.past: list[str] = []
        self.future: list[str] = []
        self._gesture = ""

    @staticmethod
    def read(path: Path) -> Source:
        written = text_in(path)
        text, first_end = written.removeprefix(BYTE_ORDER_MARK), LINE_END.search(written)
        return Source(LINE_END.sub("\n", text), first_end[0] if first_end else "\n", text != written)

    @property
    def scenario(self) -> Scenario:
        """As it stands, saved or not, and right or wrong."""
        return Scenario(self.file.encode(errors="replace").decode(), self.text)

    @property
    def label(self) -> str:
        if self.is_variant:
            return self.scenario.stem[:1].upper() + self.scenario.stem[1:].replace("_", " ")
        return scenario_label(self.path) if self.path else self.file

    @property
    def is_variant(self) -> bool:
        """Another scenario, with a different size or the like."""
        return self.borrowed and not self.path and self.scenario.stem.endswith(VARIED)

    @property
    def whereabouts(self) -> str:
        return "It has no file. Editing it makes a copy." if self.is_variant else super().whereabouts

    @property
    def mistakes(self) -> list[str]:
        """Each names the file and the key."""
        try:
            self.game.plan(self.scenario)
        except RingsideError as error:
            return str(error).splitlines()
        return []

    def become(self, text: str, gesture: str = "") -> None:
        """Changes in a row by the same `gesture`, such as typing, are one step of undo."""
        if len(Source(text, self.saved.line_end, self.saved.byte_order_mark).encode()) > MOST_BYTES:
            raise RingsideError(f"a scenario may have at most {MOST_BYTES:,} bytes")
        if not gesture or gesture != self._gesture:
            self.past = [*self.past[1 - MOST_UNDONE :], self.text]
        self.text, self.future, self._gesture = text, [], gesture

    def travel(self, *, back: bool) -> None:
        """Undo, or redo."""
        source, target = (self.past, self.future) if back else (self.future, self.past)
        if source:
            target.append(self.text)
            self.text, self._gesture = source.pop(), ""

    def rewrite(self, source: Source) -> None:
        if source.text != self.text:  # So a reload can be undone as well.
            self.past, self.future = [*self.past, self.text], []
        super().rewrite(source)

    def rest_on(self, source: Source) -> None:
        self._gesture = ""
        super().rest_on(source)
