"""A posted match, made into a lineup. Nothing in it is ever taken for a path."""

import json
import re
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import ConfigDict, Field, ValidatorFunctionWrapHandler, field_validator

from simcore import library, registry
from simcore.engine.lineup import Lineup
from simcore.errors import RingsideError, did_you_mean
from simcore.game import DEFAULT_SEED, Game
from simcore.lab.field import scenario_with
from simcore.lang.bot import Bot, analyse, compile_bot, declared_game
from simcore.lang.diagnostics import Diagnostic, Severity, Span, quote
from simcore.lang.source import ENDING, LINE_END
from simcore.lang.tokens import HEADER
from simcore.scenario import Scenario, bundled_scenarios, load_scenario
from simcore.terrain import Battlefield, reading
from simcore.variations import Variation
from workbench.server.errors import Refusal
from workbench.server.limits import LONGEST_TEXT, MOST_BOTS, MOST_DIAGNOSTICS, Limits
from workbench.server.shapes import Posted, Seed, Shape, Switch, Whole, Word, example

POSTED = "posted.toml"
_PLANNER = re.compile(r"mcts(-\w*)?(:\w*)?")
_FILE_NAME = re.compile(rf"[\w .:~/\\-]+{re.escape(ENDING)}|[a-z_]+")
_EITHER = {
    "teams": 'text such as "2v2", or a list of sides',
    "density": 'a number, or text such as "B40 T10"',
}


class Entry(Posted):
    model_config = ConfigDict(extra="forbid") | example(
        bots=["game: tank\nname: Mine\nIF SCAN(SELF HEADING) > 0 THEN FIRE\nTURN 5", "spinner"],
        seed=7,
        rules="classic",
        maxTurns=100,
    )

    bots: list[Annotated[str, Field(max_length=LONGEST_TEXT)]] = Field(min_length=2, max_length=MOST_BOTS)
    """Each is a program's text, or the name of a bundled bot or a built-in player."""
    game: Word | None = None
    """By default, that of the first bot that tells."""
    seed: Seed = DEFAULT_SEED
    rules: Word | None = None
    max_turns: Whole | None = None
    teams: Word | Annotated[list[Whole], Field(max_length=MOST_BOTS)] | None = None
    """Their sizes, as in `2v2`; or a side for each bot."""
    scenario: Word | None = None
    """The name of a bundled one."""
    scenario_text: str | None = Field(None, max_length=LONGEST_TEXT)
    """Or one's own, as TOML."""
    size: Word | None = None
    density: Whole | Word | dict[Word, Whole] | None = None
    lighting: Word | None = None
    mirror: Switch | None = None
    battlefield_id: Word | None = None
    """A name from `/api/battlefields`, or `latest`."""
    battlefield: dict[str, Any] | None = None
    """Or a whole `battlefield.json`."""
    replay: Literal["json", "columns", "file", "none"] = "json"
    """`json` is the game's foreign JSON, or else `columns`. `file` is a `.replay`, in base64."""

    @field_validator(*_EITHER, mode="wrap")
    @classmethod
    def _one_message(cls, value: Any, check: ValidatorFunctionWrapHandler, field: Any) -> Any:
        """In place of one for each type that it may have."""
        try:
            return check(value)
        except ValueError:
            raise ValueError(f"should be {_EITHER[field.field_name]}") from None


class Problem(Shape):
    bot: int
    """Its place in `bots`, from 0."""
    line: int
    column: int
    severity: Severity
    message: str


class Entered(NamedTuple):
    lineup: Lineup
    problems: list[Problem]


def enter(
    entry: Entry, limits: Limits, field_of: Callable[[str], Battlefield], heartbeat: Callable[[], None]
) -> Entered:
    game = _game(entry)
    scenario = _scenario(entry, game)
    bots, problems = _bots(entry, game, scenario if entry.scenario_text is not None else None, heartbeat)
    variation = Variation(
        size=entry.size,
        density=entry.density,
        lighting=entry.lighting,
        mirror=entry.mirror,
        battlefield=_battlefield(entry, field_of),
    )
    too_long = RingsideError(f"a match on this server may have 1 to {limits.turns:,} turns; set maxTurns")
    if entry.max_turns is not None and not 1 <= entry.max_turns <= limits.turns:
        raise too_long
    played = scenario_with(bots, scenario, variation)
    lineup = Lineup.of(bots, entry.rules, entry.max_turns, entry.teams, played)
    if lineup.setup.max_turns > limits.turns:  # A scenario has a limit of its own.
        raise too_long
    return Entered(lineup, problems)


def _game(entry: Entry) -> Game:
    if entry.game is not None:
        return registry.game_named(entry.game)
    told = (declared_game(text.lstrip("\ufeff")) or _home_of(_name_in(text)) for text in entry.bots)
    return next(filter(None, told), registry.default_game())


def _name_in(text: str) -> str:
    return text.strip().lower()


def _home_of(name: str) -> Game | None:
    games = registry.games().values()
    return next((game for game in games if name in library.bundled_bots(game)), library.home_of(name))


def _scenario(entry: Entry, game: Game) -> Scenario | None:
    if entry.scenario is None and entry.scenario_text is None:
        return None
    if not game.scenarios:
        raise RingsideError(f"the {game.name} game has no scenarios")
    if entry.scenario_text is not None:
        if entry.scenario is not None:
            raise RingsideError("give scenario or scenarioText, not both")
        posted = Scenario(POSTED, "\n".join(_lines(entry.scenario_text)))
        game.plan(posted)  # Its mistakes would otherwise be blamed on the bots.
        return posted
    if (path := bundled_scenarios(game.name).get(str(entry.scenario).lower())) is None:
        raise RingsideError(_not_bundled(str(entry.scenario), game))
    return load_scenario(path, game.name)


def _not_bundled(name: str, game: Game) -> str:
    known = ", ".join(bundled_scenarios(game.name))
    return f"the scenario {quote(name)} is not bundled ({known}); post its text as scenarioText"


def _battlefield(entry: Entry, field_of: Callable[[str], Battlefield]) -> Battlefield | None:
    if entry.battlefield is None:
        return None if entry.battlefield_id is None else field_of(entry.battlefield_id)
    if entry.battlefield_id is not None:
        raise RingsideError("give battlefield or battlefieldId, not both")
    try:
        return reading.decode(json.dumps(entry.battlefield))
    except RingsideError as error:
        raise RingsideError(f"battlefield: {error}") from None


def _lines(text: str) -> list[str]:
    """Just as the compiler will see them."""
    return LINE_END.split(text.lstrip("\ufeff").encode(errors="replace").decode())


def _bots(
    entry: Entry, game: Game, posted: Scenario | None, heartbeat: Callable[[], None]
) -> tuple[list[Bot], list[Problem]]:
    bots, problems = [], []
    for place, text in enumerate(entry.bots):
        heartbeat()
        if bot := _known(_name_in(text), game):
            bots.append(bot)
            continue
        if (own := declared_game(text.lstrip("\ufeff"))) not in (None, game):
            raise RingsideError(f"bots[{place}] plays {own and own.name}, not {game.name}")
        bot, found = _compiled(text, f"bot{place + 1}{ENDING}", game, posted)
        bots += [bot] if bot else []
        if not bot and _FILE_NAME.fullmatch(name := text.strip()):  # It was meant as a name, then.
            advice = did_you_mean(name, library.bundled_bots(game)) or "; post a program's text"
            message = f"{quote(name)} is neither a program nor a bundled {game.name} bot{advice}"
            found = (Diagnostic(1, Span(0, len(name)), Severity.ERROR, message),)
        errors_first = sorted(found, key=lambda each: each.severity is not Severity.ERROR)
        problems += [
            Problem(
                bot=place, line=each.line, column=each.column, severity=each.severity, message=each.message
            )
            for each in errors_first[:MOST_DIAGNOSTICS]
        ]
    if first := next((each for each in problems if each.severity is Severity.ERROR), None):
        raise Refusal(
            400,
            f"bots[{first.bot}], line {first.line}, column {first.column}: {first.message}",
            diagnostics=[each.model_dump(mode="json") for each in problems],
        )
    return bots, problems


def _known(name: str, game: Game) -> Bot | None:
    """`load_bot` would try the name as a path first."""
    if path := library.bundled_bots(game).get(name):
        return library.load_bot(path, game.name)
    if library.home_of(name) or _PLANNER.fullmatch(name):
        return compile_bot(library.built_in_text(name, game), f"built_in{ENDING}")
    if home := _home_of(name):
        raise RingsideError(f"the bundled bot {name} plays {home.name}, not {game.name}")
    return None


def _compiled(
    text: str, file: str, game: Game, posted: Scenario | None
) -> tuple[Bot | None, tuple[Diagnostic, ...]]:
    """The compiler reads the file that a `scenario:` header names. So that is ours, or else none."""
    lines = _lines(text)
    for number, header in enumerate(map(HEADER.match, lines) if game.scenarios else (), 1):
        if header and header["key"].lower() == "scenario" and (name := header["value"].rstrip()):
            if posted:
                lines[number - 1] = f"scenario: {POSTED}"
            elif name.lower() not in bundled_scenarios(game.name):
                span = Span(*header.span("value"))
                return None, (Diagnostic(number, span, Severity.ERROR, _not_bundled(name, game)),)
    if posted:
        with tempfile.TemporaryDirectory(prefix="ringside-") as folder:
            Path(folder, POSTED).write_text(posted.text, "utf-8")
            analysis = analyse("\n".join(lines), file, game.name, Path(folder))
    else:
        analysis = analyse("\n".join(lines), file, game.name)
    return analysis.bot, analysis.diagnostics
