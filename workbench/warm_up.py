"""Load a game's kernels or the terrain's, compiling them if need be. As a program, it fills their cache."""

import gc
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from enum import Enum
from functools import cache, partial

from simcore import library, registry
from simcore.game import NOBODY, Game
from simcore.jit.cache import is_cached

TERRAIN = "terrain"
POLL_SECONDS = 0.05


class Part(Enum):
    """With the entries that it needs. A newcomer waits only for the first."""

    MATCH = ("advance", "settle")
    BATCH = ("play_seeds",)
    SEARCH = ("iterate", "list_choices", "spell")
    DRIVING = ("read_sensor",)

    def is_compiled(self, game: Game) -> bool:
        return all(is_ready(game, entry) for entry in self.value)


def is_ready(game: Game, entry: str) -> bool:
    """Where Python deals each seed, a batch is played match by match."""
    return is_cached(game, "advance" if entry == "play_seeds" and game.dealer else entry)


@cache  # Kernels stay loaded.
def warm_up(game: Game, part: Part = Part.MATCH) -> None:
    from simcore.engine.batch import final_world
    from simcore.engine.driving import Senses
    from simcore.engine.lineup import Lineup
    from simcore.engine.planning import Request, search_for
    from simcore.engine.simulation import Simulation
    from simcore.replay.course import Course
    from simcore.replay.recording import record

    lineup = Lineup.of([library.load_bot(name, game.name) for name in game.opening], max_turns=1)
    if part is Part.BATCH:
        final_world(lineup, 0)
    elif part is Part.DRIVING:
        senses = Senses(lineup, Simulation(lineup, 0).snapshot().world, 0, 0)
        senses(next(sensor.name for sensor in game.vocabulary.sensors if sensor.plain))
    elif part is Part.SEARCH:
        if game.search:
            simulation = Simulation(lineup, 0)
            while (unit := (position := simulation.position()).decider()) == NOBODY:
                simulation.step(1)  # A match may begin with frames in which nobody decides.
            found = search_for(lineup, position, 1, unit, Request("solo", 1))
            position.spelled(unit, [found.best[unit]])
    else:
        Simulation(lineup, 0).settle()
        record(Course(lineup, 0))


def warm_up_terrain() -> None:
    from simcore import terrain

    field, start, end = terrain.Battlefield(4, 4), (1, 1), (3, 3)
    terrain.path(field, start, end)
    terrain.reach(field, start)
    terrain.sight(field, start, end)
    terrain.view(field, start)


def in_another_process(
    what: Sequence[str], wait: Callable[[float], None], advance: Callable[[float], None] = lambda share: None
) -> None:
    """Run this module on those arguments. `wait` passes so many seconds, and may raise to stop it.

    `advance` hears, on another thread, what share of the work is done.
    """
    command = [sys.executable, "-P", "-m", __name__, *what]
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        reader = threading.Thread(target=_read_shares, args=(process.stdout, advance))
        reader.start()
        try:
            while process.poll() is None:
                wait(POLL_SECONDS)
        finally:
            process.terminate()
            reader.join()


def _read_shares(lines: Iterable[bytes], advance: Callable[[float], None]) -> None:
    for line in lines:
        with suppress(ValueError):  # numba has settings that make it print.
            advance(float(line))


def _main(subject: str, *parts: str) -> None:
    from workbench import compile_progress

    gc.disable()  # The compiler makes millions of objects, and this process ends with it.
    unused = () if Part.SEARCH.name in parts else ("simcore.search",)
    compile_progress.follow(partial(print, flush=True), unused)
    if subject == TERRAIN:
        warm_up_terrain()
    for name in parts:
        warm_up(registry.game_named(subject), Part[name])


if __name__ == "__main__":
    _main(*sys.argv[1:])
