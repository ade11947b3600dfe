"""Playing on from any frame of a replay, with nothing but the replay."""

from dataclasses import replace

from simcore.engine.lineup import Lineup
from simcore.engine.simulation import Simulation
from simcore.errors import RingsideError
from simcore.lang.bot import compile_bot
from simcore.replay.columns import fill_from
from simcore.replay.table import Replay


def lineup_of(replay: Replay) -> Lineup:
    header, game = replay.header, replay.game
    if header.origin is not None:
        raise RingsideError(f"a {header.origin} can be watched, but not played on: it holds no programs")
    if header.revision != game.revision:
        change = f"revision {header.revision} then, {game.revision} now"
        raise RingsideError(f"the {game.name} rules have changed since this was recorded ({change})")
    bots = (compile_bot(entrant.text or "", entrant.file, game.name) for entrant in header.bots)
    return Lineup(tuple(bots), header.setup)


def resume(replay: Replay, frame: int) -> Simulation:
    lineup, values = lineup_of(replay), replay.frame(frame)
    try:
        simulation = Simulation(lineup, replay.header.seed)
        snapshot = simulation.snapshot()
        fill_from(values, lineup, snapshot.world, snapshot.minds, snapshot.variables)
    except (KeyError, ValueError) as error:  # Fields and labels can be renamed with no new revision.
        change = f"the {replay.game.name} game has changed how it keeps its state since this was recorded"
        raise RingsideError(f"{change}, so it can be watched, but not played on") from error
    simulation.restore(replace(snapshot, frame=int(frame) % len(replay)))
    return simulation
