"""Matches that start from a chosen state."""

from simcore import compile_bot
from simcore.engine.lineup import Lineup
from simcore.engine.simulation import Simulation
from simcore.engine.tape import blank_tape
from simcore.replay.columns import batch_of
from simcore.scenario import Scenario


class Staged:
    """A match between programs, which a test may rearrange between frames."""

    def __init__(self, game, texts, rules, seed, max_turns=None, teams=None):
        self._lineup = Lineup.of([compile_bot(text, game=game) for text in texts], rules, max_turns, teams)
        self._simulation = Simulation(self._lineup, seed, blank_tape(self._lineup, 1))

    @property
    def outcome(self):
        return self._simulation.outcome

    def world(self, **fields):
        return self.unit(None, **fields)

    def unit(self, number, **fields):
        snapshot = self._simulation.snapshot()
        world = snapshot.world[0]
        self.write(world, world if number is None else world["units"][number], fields)
        self._simulation.restore(snapshot)
        return self

    def write(self, world, record, fields):
        """A game adds what follows from those fields."""
        for name, value in fields.items():
            record[name] = value

    def turns(self, count):
        """The next frames, with a replay's columns."""
        tape = blank_tape(self._lineup, count)
        played = self._simulation.record(tape, 0, count)
        assert played == count or self.outcome
        return batch_of(self._lineup, tape, played).to_pylist()

    def turn(self):
        (frame,) = self.turns(1)
        return frame


def values(frame, unit, *fields):
    return tuple(frame[f"{unit}.{field}"] for field in fields)


def small_scenario(game):
    """For tests that play a game over and over. None is its usual one."""
    return Scenario("small.toml", 'size = "VERY_SMALL"') if game.name == "tactics" else None
