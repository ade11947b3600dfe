import pytest

from simcore.registry import registered
from tests import toy_game
from tests.lang import probe


@pytest.fixture(autouse=True, scope="module")
def other_games():
    with registered(toy_game.GAME), registered(probe.GAME):
        yield
