"""`run` and `tournament`."""

import shlex
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from simcore import registry
from simcore.cells import one_line
from simcore.game import DEFAULT_SEED, LAST_SEED, MOST_TURNS, Game
from simcore.jit.cache import is_cached
from workbench.cli.bots import GameOption, load_bots
from workbench.cli.output import Format, FormatOption, chosen, print_json, print_rows

_RULE_SETS = "; ".join(f"{game.name}: {', '.join(game.rule_sets)}" for game in registry.games().values())

Bots = Annotated[list[str], typer.Argument(metavar="BOT", help="Paths, or the names of bundled bots.")]
Seed = Annotated[int, typer.Option(min=0, max=LAST_SEED, help="The same seed gives the same result.")]
Rules = Annotated[str | None, typer.Option(help=f"By default, the game's first ({_RULE_SETS}).")]
MaxTurns = Annotated[
    int | None, typer.Option(min=1, max=MOST_TURNS, help="In place of the rules' own limit.")
]
TeamsOption = Annotated[
    str | None, typer.Option(help="Their sizes, as in 2v2; or a side for each bot, as in 0,1,0,1.")
]


def run(
    bots: Bots,
    seed: Seed = DEFAULT_SEED,
    rules: Rules = None,
    max_turns: MaxTurns = None,
    teams: TeamsOption = None,
    game: GameOption = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the replay here too, in any format of convert.")
    ] = None,
    no_record: Annotated[bool, typer.Option("--no-record", help="Keep nothing in the runs folder.")] = False,
    style: FormatOption = None,
) -> None:
    """Play one match, and keep its replay in the runs folder."""
    players = load_bots(bots, game)
    from simcore.api import ALL_FRAMES
    from simcore.engine.lineup import Lineup
    from simcore.engine.simulation import Simulation
    from simcore.replay import runs
    from simcore.replay.course import Course
    from simcore.replay.recording import Recording

    lineup, path = Lineup.of(players, rules, max_turns, teams), None
    with _unwinding_on_signals(), Console(stderr=True).status(_activity(lineup.game, "advance")):
        if no_record and out is None:
            simulation = Simulation(lineup, seed)
            simulation.step(ALL_FRAMES)
        else:
            recording = Recording(Course(lineup, seed))
            simulation = recording.simulation
            path = str(runs.keep(recording.header, recording.pieces(), in_runs=not no_record, out=out))
    outcome, names = simulation.outcome, [bot.name for bot in players]
    assert outcome is not None
    facts = {"winner": outcome.winner, "method": outcome.method, "turns": outcome.turns, "replay": path}
    setup = {"game": lineup.game.name, "rules": lineup.setup.rules, "seed": seed}
    match chosen(style):
        case Format.JSON:
            print_json(facts | setup | {"bots": names})
        case Format.TSV:
            print_rows([*facts, *setup], [[*facts.values(), *setup.values()]], Format.TSV)
        case Format.TABLE:
            verdict = lineup.game.verdict(outcome, names, lineup.setup, lineup.roster)
            print(one_line(f"{lineup.setup.title(names)}: {lineup.setup.rules} rules, seed {seed}"))
            print(one_line(f"{verdict}, at {lineup.game.turn_word} {outcome.turns}"))
            print(end=f"Watch it: ringside {one_line(_quoted(path))}\n" if path else "")


def tournament(
    bots: Bots,
    seed: Seed = DEFAULT_SEED,
    rules: Rules = None,
    max_turns: MaxTurns = None,
    teams: TeamsOption = None,
    game: GameOption = None,
    rounds: Annotated[int, typer.Option(min=1, help="In each, a pair meets once from each side.")] = 3,
    threads: Annotated[int | None, typer.Option(min=1, help="By default, one for each processor.")] = None,
    style: FormatOption = None,
) -> None:
    """Play a round robin. The rows keep the bots' order."""
    players = load_bots(bots, game)
    from simcore.lab.tournament import tournament as play

    with _unwinding_on_signals(), _progress(_activity(players[0].game, "play_seeds")) as report:
        standings = play(players, seed, rules, max_turns, rounds, threads, report, teams=teams)
    columns = ("program", "wins", "loss", "draw", "stop", "avg_t")
    print_rows(columns, ([getattr(standing, name) for name in columns] for standing in standings), style)


def _activity(game: Game, entry: str) -> str:
    return "Playing" if is_cached(game, entry) else f"Compiling the {game.name} game (only the first time)"


def _quoted(word: str) -> str:
    return subprocess.list2cmdline([word]) if sys.platform == "win32" else shlex.quote(word)


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """Stop as Ctrl+C does, so that a run's crash note names the cause and the cursor comes back."""

    def stop(number: int, frame: object) -> NoReturn:
        raise KeyboardInterrupt(f"ended by the signal {signal.Signals(number).name}")

    ending = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]
    caught = [number for number in ending if signal.getsignal(number) is signal.SIG_DFL]  # nohup is obeyed.
    for number in caught:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def _progress(activity: str) -> Iterator[Callable[[int, int], None]]:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(activity, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total, description="Playing")
