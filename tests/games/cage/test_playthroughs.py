import pytest

from simcore.games.cage import GAME
from tests.games.cage.playthrough import path_of, playthrough


@pytest.mark.parametrize("rules", GAME.rule_sets)
def test_the_committed_playthrough_is_what_the_rules_give(rules):
    committed = path_of(rules).read_text(encoding="utf-8").splitlines()
    assert list(playthrough(rules)) == committed, "if that is meant: python -m tests.games.cage.playthrough"
