"""What is claimed of the bundled bots and scenarios: balance, fairness, and solid boxes."""

import math
from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest

import simcore
from simcore.games.skirmish import GAME
from simcore.library import sparring_partners
from simcore.scenario import bundled_scenarios

BOTS, SCENARIOS = list(sparring_partners(GAME)), list(bundled_scenarios(GAME.name))


def score(results):
    return ((results.winner == 0).sum() + (results.winner < 0).sum() / 2) / len(results)


def test_the_scenarios_are_the_rulebooks():
    found = {name: GAME.setup(2, scenario=name) for name in SCENARIOS}
    sizes = {name: (len(GAME.roster(setup)), setup.max_turns) for name, setup in found.items()}
    assert sizes == {"pillars": (2, 3750), "crossing": (6, 5000), "lanes": (10, 7500)}


def test_each_bot_clearly_beats_and_loses_to_some_other_and_few_matches_time_out():
    for bot in BOTS:
        matches = [
            simcore.play_many([bot, other], range(100), scenario=scenario)
            for scenario in SCENARIOS
            for other in BOTS
            if other != bot
        ]
        scores = list(map(score, matches))
        assert min(scores) < 0.35 and max(scores) > 0.65 and 0.35 < np.mean(scores) < 0.65, bot
        assert np.mean([each.method == "time_limit" for each in matches]) < 0.02


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize("teams", [None, "8v8"])
def test_an_exact_mirror_match_is_a_draw(scenario, teams):
    for bot in BOTS:
        assert simcore.play([bot, bot], rules="unvaried", scenario=scenario, teams=teams).winner is None, bot


def test_exact_duellists_meet_rather_than_circle_the_pillar():
    assert simcore.play(["brawler", "brawler"], rules="unvaried").method == "no_survivor"


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_no_side_is_favoured(scenario):
    scores = [score(simcore.play_many([bot, bot], range(400), scenario=scenario)) for bot in BOTS]
    assert np.mean(scores) == pytest.approx(0.5, abs=0.035)  # Three standard errors.


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_no_unit_or_shot_is_ever_in_a_box(scenario):
    replay = simcore.play(["marksman", "skirmisher"], scenario=scenario, teams="8v8").replay
    x, z = (
        np.concatenate([replay.channel(f"{unit.name}.{axis}") for unit in replay.roster]) for axis in "xz"
    )
    shots = [shot for frame in replay.table(["shots"])["shots"].to_pylist() for shot in frame]
    assert shots or scenario == "pillars"
    for cx, cz, hw, hd in GAME.plan(replay.header.setup.scenario).field.boxes:
        assert np.maximum(np.abs(x - cx) - hw, np.abs(z - cz) - hd).min() >= 0.4 - 1e-9
        assert not any(abs(shot["x"] - cx) < hw and abs(shot["z"] - cz) < hd for shot in shots)


def test_a_fight_goes_on_alike_from_any_frame_of_its_replay():
    result = simcore.play(["marksman", "survivor"], scenario="crossing")
    replay = result.replay
    assert {"shot", "splash", "dot"} <= {event.kind.name for event in replay.events}
    for frame in range(0, len(replay), 37):
        match = simcore.Match.from_replay(replay, frame)
        assert match.finish() == result
        assert match.snapshot().world["units"]["hp"][0, :6].tolist() == [
            replay.frame(-1)[f"{unit.name}.hp"] for unit in replay.roster
        ]


def test_the_squad_of_the_template_gathers_before_it_charges():
    template = Path(str(files("resources") / "templates" / "skirmish-states_and_memory.cfos"))
    frame = simcore.play([template, "brawler"], scenario="crossing", max_turns=150).replay.frame(150)
    first, *others = ((frame[f"red{number}.x"], frame[f"red{number}.z"]) for number in (1, 2, 3))
    assert all(math.dist(first, each) < 1 for each in others)
