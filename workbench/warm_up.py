"""Load a game's kernels or the terrain's, compiling them if need be. As a program, it fills their cache."""

import gc
import subprocess
import sys
from collections.abc import Callable, Sequence
from enum import Enum

from simcore import library, registry
from simcore.game import Game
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
        return all(is_cached(game, entry) for entry in self.value)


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
            simulation, units = Simulation(lineup, 0), range(len(lineup.roster))
            while not any(map((position := simulation.position()).choices, units)):
                simulation.step(1)  # A match may begin with frames in which nobody decides.
            unit = next(filter(position.choices, units))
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


def in_another_process(what: Sequence[str], wait: Callable[[float], None]) -> None:
    """Run this module on those arguments. `wait` passes so many seconds, and may raise to stop it."""
    command = [sys.executable, "-P", "-m", __name__, *what]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                wait(POLL_SECONDS)
        finally:
            process.terminate()


if __name__ == "__main__":
    gc.disable()  # The compiler makes millions of objects, and this process ends with it.
    if sys.argv[1] == TERRAIN:
        warm_up_terrain()
    for name in sys.argv[2:]:
        warm_up(registry.game_named(sys.argv[1]), Part[name])
