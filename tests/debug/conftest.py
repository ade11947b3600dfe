import pytest

import simcore
from simcore import library, registry
from tests import toy_game
from tests.games.staging import small_scenario

GAMES = [*registry.games().values(), toy_game.GAME]


@pytest.fixture(scope="package", autouse=True)
def toy():
    with registry.registered(toy_game.GAME):
        yield


@pytest.fixture(scope="package", params=GAMES, ids=lambda game: game.name)
def bots(request, toy):
    """All the bundled bots of each game in turn."""
    if request.param is toy_game.GAME:
        return [simcore.compile_bot(text) for text in toy_game.SAMPLE_BOTS]
    return [simcore.load_bot(path) for path in library.sparring_partners(request.param).values()]


@pytest.fixture(scope="package")
def replays(bots):
    """Each bot against the next."""
    pairs = zip(bots, bots[1:] + bots[:1], strict=True)
    scenario = small_scenario(bots[0].game)
    return [
        simcore.play(pair, seed, max_turns=60, scenario=scenario).replay for seed, pair in enumerate(pairs)
    ]


@pytest.fixture(scope="package")
def bout():
    return simcore.play(["headhunter", "limb_breaker"]).replay
