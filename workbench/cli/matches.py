"""`run`."""

import shlex
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from simcore.cells import one_line
from simcore.variations import facts_of
from workbench.cli.bots import load_bots
from workbench.cli.convert import check_format
from workbench.cli.match_options import MatchOptions, with_match_options
from workbench.cli.options import Bots
from workbench.cli.output import Format, FormatOption, chosen, print_json, print_rows
from workbench.cli.sharing import is_for_sharing, share_match
from workbench.cli.waiting import activity, unwinding_on_signals


@with_match_options
def run(
    bots: Bots,
    *,
    setup: MatchOptions,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the replay here too, in any format of convert.")
    ] = None,
    no_record: Annotated[bool, typer.Option("--no-record", help="Keep nothing in the runs folder.")] = False,
    style: FormatOption = None,
) -> None:
    """Play one match, and keep its replay in the runs folder."""
    players = load_bots(bots, setup.game)
    from simcore.engine.lineup import Lineup
    from simcore.engine.simulation import ALL_FRAMES, Simulation
    from simcore.lab.field import scenario_with
    from simcore.replay import runs
    from simcore.replay.course import Course
    from simcore.replay.opening import open_replay
    from simcore.replay.recording import Recording
    from simcore.replay.table import Replay

    scenario, seed = scenario_with(players, setup.scenario, setup.variation), setup.seed
    lineup, path = Lineup.of(players, setup.rules, setup.max_turns, setup.teams, scenario), None
    shared = out if out and is_for_sharing(out) else None
    if out and not shared:
        check_format(out, lineup.game)
    with unwinding_on_signals(), Console(stderr=True).status(activity(lineup.game, "advance")):
        if no_record and out is None:
            simulation = Simulation(lineup, seed)
            simulation.step(ALL_FRAMES)
        else:
            recording = Recording(Course(lineup, seed))
            simulation, pieces = recording.simulation, recording.pieces()
            if no_record and shared:
                data = b"".join(pieces)
            else:
                path = str(
                    runs.keep(recording.header, pieces, in_runs=not no_record, out=None if shared else out)
                )
    if shared:
        with open_replay(path) if path else Replay.from_bytes(data) as replay:
            share_match(replay, shared)
    outcome, names = simulation.outcome, [bot.name for bot in lineup.bots]
    assert outcome is not None
    facts = {"winner": outcome.winner, "method": outcome.method, "turns": outcome.turns, "replay": path}
    played = {"game": lineup.game.name, "rules": lineup.setup.rules, "seed": seed}
    played |= (chosen_terms := facts_of(lineup.setup))
    match chosen(style):
        case Format.JSON:
            print_json(facts | played | {"bots": names})
        case Format.TSV:
            print_rows([*facts, *played], [[*facts.values(), *played.values()]], Format.TSV)
        case Format.TABLE:
            verdict = lineup.game.verdict(outcome, names, lineup.setup, lineup.roster)
            print(one_line(f"{lineup.setup.title(names)}: {lineup.setup.terms}, seed {seed}"))
            if told := [_told(key, value) for key, value in chosen_terms.items() if key != "scenario"]:
                print(one_line("; ".join(filter(None, told))))
            print(one_line(f"{verdict}, at {lineup.game.turn_word} {outcome.turns}"))
            print(end=f"Watch it: ringside {one_line(_quoted(path))}\n" if path else "")


def _told(key: str, value: object) -> str:
    return key * value if isinstance(value, bool) else f"{key} {value}"


def _quoted(word: str) -> str:
    return subprocess.list2cmdline([word]) if sys.platform == "win32" else shlex.quote(word)
