"""The summaries of the games that have no audit."""

import json
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

import simcore
from simcore.declarations import Mark
from simcore.replay.story import MOST_MOMENTS, Story
from tests.games.skirmish.bgar_samples import DUEL
from tests.games.tank.test_jrobots import small
from tests.replay.matches import IDLE

MATCHES = {
    "cage": (["headhunter", "limb_breaker"], {}),
    "namesakes": (["headhunter"] * 2, {"rules": "classic", "seed": 3}),
    "tank": (["rammer", "wall_hugger"], {}),
    "melee": (["rammer", "wall_hugger"] * 2, {"seed": 5}),
    "teams": (["brawler", "marksman"], {"scenario": "lanes"}),
}
FOREIGN = Path(__file__).parents[3] / "shared" / "foreign"


@cache
def played(name):
    bots, settings = MATCHES[name]
    return simcore.play(bots, **settings).replay


@pytest.mark.parametrize("name", MATCHES)
def test_it_agrees_with_the_events(name):
    replay = played(name)
    summary, events = simcore.summarise(replay), list(replay.events)
    deaths = [event.frame for event in events if event.kind.mark is Mark.DEATH]
    frames = [moment.frame for moment in summary.moments]
    assert frames == sorted(frames) and len(frames) <= MOST_MOMENTS and set(deaths) <= set(frames)
    assert summary.statistics.total_eliminations == len(deaths) > 0
    assert summary.statistics.turns_completed == replay.outcome.turns
    assert replay.header.bots[replay.outcome.winner].name in summary.statistics.winner
    hits = [each for each in events if each.kind.name in ("hit", "attack", "spell", "shot")]
    assert summary.mvp.hits == Counter(each.unit for each in hits)[summary.mvp.unit] > 0
    assert json.loads(json.dumps(summary.as_json(), allow_nan=False))["text"] == str(summary)


def test_a_bout_is_told_in_blows_and_knockdowns():
    summary = simcore.summarise(played("cage"))
    assert summary.paragraph == (
        "Headhunter and Limb Breaker met in the cage, under standard rules. "
        "Limb Breaker won by knockout after 49 turns (24 s). "
        "Headhunter landed 8 of 17 attacks, doing most harm with the left jab; "
        "Limb Breaker landed 17 of 25 attacks, doing most harm with the low kick. "
        "Headhunter went down 4 times. The scores were Headhunter 348 and Limb Breaker 829."
    )
    assert summary.turning_point.description == "Headhunter went down to Limb Breaker's knee."
    assert (summary.figures["Times down"], summary.statistics.total_knockouts) == ("4 – 0", 1)


def test_a_comeback_is_the_turning_point():
    replay = played("namesakes")
    point, lead = (
        simcore.summarise(replay).turning_point,
        replay.channel("red.score") - replay.channel("blue.score"),
    )
    assert lead[point.frame - 1] <= 0 < lead[point.frame :].min()
    assert (
        point.impact.startswith("Headhunter (red) went ahead")
        and f"as much as {-lead.min()}." in point.impact
    )


def test_tanks_are_credited_with_their_kills():
    summary = simcore.summarise(played("melee"))
    assert [each.description for each in summary.moments if "destroyed" in each.description] == [
        "Wall Hugger (yellow) destroyed Rammer (green) in a collision.",
        "Wall Hugger (yellow) destroyed Rammer (red) with a shot.",
        "Wall Hugger (blue) destroyed Wall Hugger (yellow) with a shot.",
    ]
    assert (summary.mvp.name, summary.mvp.put_out) == ("Wall Hugger (yellow)", 2)


def test_a_tank_that_spends_itself_is_nobodys_kill():
    bots = [
        simcore.compile_bot(f"game: tank\nname: {name}\n{rule}")
        for name, rule in (("A", "FIRE"), ("B", "WAIT"))
    ]
    summary = simcore.summarise(simcore.play(bots, seed=1).replay)
    assert summary.moments[-1].description.endswith("ran out of energy.") and "Kills" not in summary.figures


def test_a_skirmishs_mvp_has_the_games_own_figures():
    summary, last = simcore.summarise(played("teams")), played("teams").frame(-1)
    assert summary.mvp.put_out == last[f"{summary.mvp.name}.kills"]
    assert summary.mvp.reason.startswith(f"Dealt {last[f'{summary.mvp.name}.dealt']:.0f} damage")


@pytest.mark.parametrize("text", [IDLE, "game: tank\nWAIT", "game: skirmish\nHOLD"])
def test_a_match_in_which_nothing_happens(text):
    summary = simcore.summarise(simcore.play([simcore.compile_bot(text)] * 2, max_turns=3).replay)
    assert (summary.mvp, summary.turning_point, summary.moments) == (None, None, ())
    assert summary.statistics == ("Draw", 3, 0, 0, 0, 0, None, None)


def test_a_game_with_no_story_of_its_own_gets_one_from_its_declarations():
    summary = Story(played("tank")).summary()
    assert "Rammer won by elimination" in summary.paragraph and summary.mvp.name == "Rammer"
    assert summary.moments[-1].description == "Wall Hugger is destroyed."


def test_imported_and_unfinished_recordings(tmp_path):
    (tmp_path / "tank.json").write_text(json.dumps(small()))
    assert simcore.summarise(tmp_path / "tank.json").statistics.winner == "Robot 7"
    assert (
        "in a recorded skirmish, one on one"
        in simcore.summarise(DUEL.saved(tmp_path / "duel.bgar")).paragraph
    )
    simcore.convert(played("tank"), tmp_path / "part.json", range(1, 100))
    summary = simcore.summarise(tmp_path / "part.json")
    assert (summary.statistics.winner, summary.turning_point) == ("Unfinished", None)


@pytest.mark.skipif(not FOREIGN.is_dir(), reason="the other programs' own files are not here")
@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("cage/eel-vs-cinder-42.log", "Eel was stopped by knockout after Cinder's elbow."),
        ("tank/charger-sentry.json", "Robot 1 destroyed Robot 2 with a shot."),
        ("skirmish/trio.bgar", "red3 killed blue1."),
    ],
)
def test_the_other_programs_own_files(file, words):
    assert simcore.summarise(FOREIGN / file).moments[-1].description == words
