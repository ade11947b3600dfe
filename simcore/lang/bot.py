"""A bot: its text, what is wrong with it, and its code."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from simcore import registry
from simcore.errors import RingsideError
from simcore.game import Game
from simcore.lang.checker import check
from simcore.lang.compiler import Bytecode, compile_program
from simcore.lang.diagnostics import Diagnostic, Report, Severity, Span
from simcore.lang.limits import MAX_BYTES, MAX_LINES, TOO_LARGE
from simcore.lang.program import Program
from simcore.lang.source import ENDING, LINE_END
from simcore.lang.tokens import HEADER
from simcore.lang.warnings import warn

UNTITLED = f"untitled{ENDING}"


@dataclass(frozen=True, eq=False)
class Bot:
    """A program that compiles."""

    name: str
    file: str
    """The name of its file, without the folder."""
    text: str = field(repr=False)
    program: Program = field(repr=False)
    folder: Path | None = field(default=None, repr=False, kw_only=True)
    """Where it was read from, which is the first place to look for its scenario."""

    @property
    def game(self) -> Game:
        return self.program.game

    @cached_property
    def quiet_code(self) -> Bytecode:
        return compile_program(self.program, traced=False)

    @cached_property
    def traced_code(self) -> Bytecode:
        return compile_program(self.program, traced=True)


@dataclass(frozen=True, eq=False)
class Analysis:
    """What could be made of any text, however half-typed."""

    text: str
    game: Game
    name: str
    diagnostics: tuple[Diagnostic, ...]
    bot: Bot | None
    """None where there is an error."""
    scenario_words: tuple[str, ...] = ()

    @property
    def errors(self) -> list[Diagnostic]:
        return [found for found in self.diagnostics if found.severity is Severity.ERROR]


class BotError(RingsideError):
    """A program has errors. The message lists them all."""

    def __init__(self, place: str, analysis: Analysis) -> None:
        super().__init__("\n".join(error.format(place) for error in analysis.errors))
        self.place = place
        self.analysis = analysis


def analyse(text: str, file: str = UNTITLED, game: str | None = None, folder: Path | None = None) -> Analysis:
    """Check a program. `game` is for a text with no `game:` header."""
    report = Report()
    program = Program(registry.game_named(game) if game else registry.default_game(), {})
    encoded = text.removeprefix("\ufeff").encode(errors="replace")  # Half a surrogate pair cannot be stored.
    if len(encoded) > MAX_BYTES:
        report.error(1, Span(0, 1), TOO_LARGE)
    else:
        text = LINE_END.sub("\n", encoded.decode())
        lines = text.removesuffix("\n").split("\n")
        if len(lines) > MAX_LINES:
            report.error(MAX_LINES + 1, Span(0, 1), f"a bot may have at most {MAX_LINES:,} lines")
        else:
            program = check(lines, program.game, report, folder)
            warn(program, lines, report)
    file = file.encode(errors="replace").decode()
    name = program.headers.get("name", file)
    bot = None if report.has_errors else Bot(name, file, text, program, folder=folder)
    return Analysis(text, program.game, name, report.in_order(), bot, program.scenario_words)


def declared_game(text: str) -> Game | None:
    """The game that a text's header names, found without checking the rest."""
    return registry.games().get(_named_game(text))


@lru_cache(maxsize=16)  # The window asks many times for each keystroke.
def _named_game(text: str) -> str:
    headers = filter(None, map(HEADER.match, LINE_END.split(text, MAX_LINES)))
    named = [
        value for header in headers if header["key"].lower() == "game" and (value := header["value"].strip())
    ]
    return named[-1].lower() if named else ""


def compile_bot(text: str, file: str = UNTITLED, game: str | None = None) -> Bot:
    """The bot in `text`, or a `BotError`."""
    analysis = analyse(text, file, game)
    if analysis.bot is None:
        raise BotError(file, analysis)
    return analysis.bot
