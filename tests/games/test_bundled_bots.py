"""What every bundled bot and template must be, whatever its game."""

from importlib.resources import files
from pathlib import Path

import pytest

from simcore import registry
from simcore.library import analyse_file, bundled_bots

EDITOR_COLUMNS = 64
GAMES = registry.games().values()
BUNDLED = [(game, path) for game in GAMES for path in bundled_bots(game).values()]
TEMPLATES = [(game, Path(str(files("resources"))) / "templates" / f"{game.name}.cfos") for game in GAMES]


@pytest.mark.parametrize(("game", "path"), BUNDLED + TEMPLATES, ids=lambda each: each.name)
def test_a_bot_is_clean_commented_and_fits_the_editor(game, path):
    analysis = analyse_file(path)
    assert (analysis.game, analysis.diagnostics) == (game, ())
    lines = analysis.text.splitlines()
    assert max(map(len, lines)) <= EDITOR_COLUMNS
    comments = [line for line in lines if "#" in line]
    assert comments or len(lines) <= 3
    assert all(line.startswith("#") for line in comments)


def test_no_two_games_share_a_bots_name():
    assert len({path.stem for _, path in BUNDLED}) == len(BUNDLED)
