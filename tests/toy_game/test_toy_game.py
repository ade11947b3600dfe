import numpy as np
import pytest

from simcore.engine.batch import as_seeds, play_seeds
from simcore.engine.lineup import Lineup
from simcore.engine.simulation import Simulation
from simcore.engine.tape import blank_tape, worlds_on
from simcore.game import NOBODY
from simcore.lang.bot import analyse, compile_bot
from simcore.registry import registered
from tests.toy_game import GAME, SAMPLE_BOTS


@pytest.fixture
def bots():
    with registered(GAME):
        yield [compile_bot(text) for text in SAMPLE_BOTS]


def test_the_samples_have_no_diagnostics(bots):
    assert [analyse(bot.text).diagnostics for bot in bots] == [()] * len(bots)


@pytest.mark.parametrize("sides", [2, 3])
def test_each_round_gives_every_living_unit_a_frame_and_then_one_to_nobody(bots, sides):
    lineup = Lineup.of(bots[:sides])
    simulation, tape = Simulation(lineup, 1, blank_tape(lineup, 1)), blank_tape(lineup, 500)
    frames = simulation.record(tape, 0, 500)
    worlds = worlds_on(tape, lineup, frames)
    assert simulation.outcome.turns == worlds["turn"][-1] < frames
    assert worlds["actor"][: 3 * sides + 1].tolist() == [*range(3 * sides), NOBODY]
    acted = worlds[worlds["actor"] != NOBODY]
    assert (acted["units"]["hp"][np.arange(len(acted)), acted["actor"]] > 0).all()


@pytest.mark.parametrize("sides", [2, 3])
def test_a_batch_agrees_with_single_matches(bots, sides):
    lineup = Lineup.of(bots[:sides])
    results = play_seeds(lineup, as_seeds(range(40)), threads=1)
    for seed, result in enumerate(results):
        simulation = Simulation(lineup, seed)
        simulation.step(10_000)
        winner = simulation.outcome.winner
        assert (result["turns"], result["winner"]) == (
            simulation.outcome.turns,
            NOBODY if winner is None else winner,
        )
    assert set(results["winner"]) >= set(range(sides))
