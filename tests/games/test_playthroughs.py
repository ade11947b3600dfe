import pytest

from tests.games.playthrough import RULE_SETS, path_of, playthrough


@pytest.mark.parametrize(("game", "rules"), RULE_SETS, ids=lambda each: getattr(each, "name", each))
def test_the_committed_playthrough_is_what_the_rules_give(game, rules):
    committed = path_of(game, rules).read_text(encoding="utf-8").splitlines()
    assert list(playthrough(game, rules)) == committed, "if that is meant: python -m tests.games.playthrough"
