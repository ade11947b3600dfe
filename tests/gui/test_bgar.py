"""Imported `.bgar` files in the window, however odd."""

import math

import pytest

from tests.games.skirmish.bgar_samples import DUEL, Sample, Shot, entry, event, frame, unit
from tests.games.skirmish.test_bgar_queries import FOREIGN, needs_foreign

STRANGERS = [unit(id, id, id % 3) for id in range(5)]
ODD = {
    "no frames": Sample([], []),
    "no roster": Sample(
        [], [frame(step, STRANGERS, [Shot(1, 9, 9)], [event(8, 9, 1)]) for step in (5, 2, 2)]
    ),
    "no numbers": Sample(
        [entry(1, 0, max_hp=0)],
        [
            frame(step, [unit(1, math.nan, math.inf, -1)], [], [event(-1, 1, math.nan, 9, 1)])
            for step in (0, 1)
        ],
        dt=math.nan,
    ),
    "crowd": Sample(
        [entry(id, id % 2) for id in range(200)],
        [frame(step, [unit(id, id % 20, id // 20) for id in range(200)]) for step in (0, 1)],
    ),
}


def pictures(user):
    assert user.window.matchup_bar.imported.text().startswith("Showing a brogameagent replay,")
    assert list(user.window.telemetry.plots) == ["hp", "dps", "mana"]
    user.press("Esc", "Home")
    seen = set()
    for number in (0, user.playhead.last // 2, user.playhead.last):
        user.playhead.seek(number)
        user.window.grab()
        seen.add(bytes(user.window.arena.grab().toImage().constBits()))
    return seen


def test_a_duel_scrubs_and_plots(launch, tmp_path):
    user = launch(DUEL.saved(tmp_path / "duel.bgar"))
    assert len(pictures(user)) == 3
    assert user.window.telemetry.plots["hp"].legend.readings() == ["blue 95", "red 0"]


@needs_foreign
@pytest.mark.parametrize("name", ["duel", "trio"])
def test_brogameagents_own_files_scrub(launch, name):
    assert len(pictures(launch(FOREIGN / f"{name}.bgar"))) == 3


@pytest.mark.parametrize("name", ODD)
def test_an_odd_file_is_drawn(launch, tmp_path, name):
    user = launch(ODD[name].saved(tmp_path / "odd.bgar"))
    assert pictures(user) and len(user.replay) == max(len(ODD[name].frames), 1)
