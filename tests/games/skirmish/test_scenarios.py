"""Scenario files: choosing them, what they can say, and their mistakes."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import simcore
from simcore import RingsideError, folders
from simcore.games.skirmish import GAME
from simcore.library import analyse_file
from simcore.scenario import MOST_BYTES, Scenario, bundled_scenarios
from tests.games.skirmish.staging import IDLE, events, played, scenario

FROST = """\
name = "Frost"
max_ticks = 900
dt = 0.02

[field]
bounds = [-8, -8, 8, 8]
boxes = [[0, 4, 1, 1]]

[stats]
max_hp = 60
armor = 5

[[abilities]]
name = "Chill"
cooldown = 3
range = 20
damage = 4
kind = "true"
speed_factor = 0.5
duration = 2

[[teams]]
stats = { armor = 10, slots = ["chill", "", "HEAL"] }
units = [{ at = [-5, 0] }, { at = [-5, 2], armor = 20, facing = 0 }]
"""
CHILLER = "game: skirmish\nscenario: frost.toml\nWHEN READY(CHILL) DO CAST CHILL\nATTACK\n"
PAIR = ["brawler", "survivor"]


@pytest.fixture
def frost(tmp_path):
    path = tmp_path / "frost.toml"
    path.write_text(FROST, encoding="utf-8")
    (tmp_path / "chiller.cfos").write_text(CHILLER, encoding="utf-8")
    return path


def test_stats_are_layered_and_a_lone_team_is_mirrored(frost):
    red, blue = GAME.plan(GAME.scenario(frost)).teams
    assert [(each.max_hp, each.armor, each.slots) for each in red] == [
        (60, armor, ("CHILL", "", "HEAL")) for armor in (10, 20)
    ]
    assert [(each.at, each.facing) for each in blue] == [((5, 0), None), ((5, -2), 180)]


def test_a_header_brings_its_scenario_and_the_replay_needs_neither_file(frost, tmp_path):
    chiller = tmp_path / "chiller.cfos"
    assert analyse_file(chiller).diagnostics == ()
    result = simcore.play([chiller, "brawler"])
    result.replay.save(tmp_path / "kept.replay")
    frost.unlink()
    with simcore.open_replay(tmp_path / "kept.replay") as replay:
        assert (replay.header.setup.scenario.text, replay.frame_seconds) == (FROST, 0.02)
        assert events(replay, "spell")[0].text.startswith("CHILL hits blue")
        assert simcore.Match.from_replay(replay, 50).finish() == result
    assert analyse_file(chiller).diagnostics[0].message.startswith("cannot read frost.toml")
    elsewhere = simcore.play([chiller, "brawler"], scenario="pillars").replay
    assert not [each for each in events(elsewhere, "cast") if each.unit == 0]


def test_an_ability_that_the_scenario_lacks_draws_a_warning(frost, tmp_path):
    (tmp_path / "chiller.cfos").write_text(CHILLER.replace("CAST CHILL", "CAST CHIL"), encoding="utf-8")
    (found,) = analyse_file(tmp_path / "chiller.cfos").diagnostics
    assert (found.severity, found.message) == (
        "warning",
        "frost.toml has no ability CHIL; did you mean CHILL?",
    )
    with pytest.raises(simcore.BotError, match="unknown ability CHILL"):
        simcore.compile_bot(CHILLER.replace("frost.toml", "lanes"))


def test_bots_that_name_different_scenarios_need_a_choice():
    bots = [
        simcore.compile_bot(f"game: skirmish\nscenario: {name}\nATTACK") for name in ("lanes", "Crossing")
    ]
    with pytest.raises(RingsideError, match="choose the scenario"):
        simcore.play(bots)
    assert len(simcore.play([bots[1], "brawler"]).replay.roster) == 6


def test_own_rows_slow_an_enemy_or_retune_a_stock_ability():
    rows = [
        {
            "name": "SLOW",
            "cooldown": 9,
            "range": 9,
            "speed_factor": 0.5,
            "attack_rate_factor": 0.5,
            "duration": 1,
        },
        {"name": "FIREBALL", "cooldown": 9, "range": 9, "damage": 1},
    ]
    stats = {"max_accel": 0, "slots": ["SLOW", "FIREBALL"]}
    replay = played(
        "CAST 0\nCAST FIREBALL", "FLEE", scenario([(0, 0)], [(2, 0)], abilities=rows, stats=stats), 80
    )
    assert replay.channel("blue.speed")[[1, 2, 60, 70]].tolist() == [6, 3, 3, 6]
    assert replay.frame(-1)["blue.hp"] == 99


def test_seeds_move_the_starts_and_vary_the_hits_within_their_limits():
    where = scenario([{"at": (0, 0), "range": 99}], [(9, 0)], jitter=2, spread=0.1)
    replays = [played("ATTACK", IDLE, where, 1, seed) for seed in range(60)]
    shifts = np.array([[each.frame(0)[name] for name in ("red.x", "red.z")] for each in replays])
    hits = [events(each, "attack")[0].amount for each in replays]
    assert 1.8 < np.abs(shifts).max() <= 2 and 4.5 <= min(hits) < 4.6 and 5.4 < max(hits) <= 5.5


def test_a_sides_bots_share_its_units_and_more_bots_bring_more():
    roster = GAME.roster(GAME.setup(3, teams="2v1", scenario="crossing"))
    assert [(unit.name, unit.bot) for unit in roster[:4]] == [
        ("red1", 0),
        ("red2", 1),
        ("red3", 0),
        ("blue1", 2),
    ]
    assert GAME.setup(5).teams == (0, 0, 0, 1, 1)
    replay = simcore.play(PAIR, teams="8v8", rules="unvaried", max_turns=1).replay
    assert replay.title == "8 × Brawler vs 8 × Survivor"
    start = replay.frame(0)
    assert len({(start[f"{unit.name}.x"], start[f"{unit.name}.z"]) for unit in replay.roster}) == 16


def test_the_lab_keeps_each_scenarios_results_apart():
    scores = [
        simcore.score("survivor", ["pack_hunter"], matches=100, scenario=name).score
        for name in ("pillars", "lanes")
    ]
    assert scores[0].value > 65 > 20 > scores[1].value
    assert (
        simcore.tournament(PAIR, scenario="crossing", rounds=2)[0].avg_t
        != simcore.tournament(PAIR, rounds=2)[0].avg_t
    )


@pytest.mark.parametrize(
    "saved",
    [
        FROST.replace("\n", "\r\n"),
        FROST.replace("\n", "\r"),
        f"\ufeff{FROST}",
        FROST.replace(" = ", "\t=\t"),
        FROST.upper().replace("FROST", "Frost"),
    ],
)
def test_a_file_as_people_save_it(frost, saved):
    clean = GAME.plan(GAME.scenario(frost))
    frost.write_bytes(saved.encode())
    assert GAME.plan(GAME.scenario(frost)) == clean


def test_the_manuals_example_plays():
    page = (Path(__file__).parents[3] / "docs" / "scenarios.md").read_text(encoding="utf-8")
    example = Scenario("ambush.toml", page.split("```toml")[1].split("```")[0])
    assert simcore.play(PAIR, scenario=example).method == "elimination"


def test_the_users_own_are_known_by_name():
    folders.scenarios().mkdir(parents=True)
    (folders.scenarios() / "Frost.TOML").write_text(FROST, encoding="utf-8")
    assert GAME.setup(2, scenario="frost").max_turns == 900


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("max_hp = 60", "max_hpp = 60", "stats.max_hpp: unknown key; did you mean max_hp?"),
        ("max_hp = 60", "max_hp = 0", "stats.max_hp: expected a number of at least 0.001"),
        ("max_hp = 60", "max_hp = nan", "stats.max_hp: expected a number"),
        ("max_hp = 60", 'max_hp = "60"', "stats.max_hp: expected a number, not text in quotes"),
        ("max_hp = 60", "max_hp = 60\nMax_HP = 1", "stats.Max_HP: it is given twice"),
        ("max_hp = 60", "max_hp = ", "this is not TOML: Invalid value (at line 10"),
        ("dt = 0.02", "dt = 2", "dt: expected a number of at most 1"),
        ("[[0, 4, 1, 1]]", "[[0, 4, 1]]", "field.boxes[0]: expected a list of length 4"),
        ("[[0, 4, 1, 1]]", "[[0, 4, -1, 1]]", "field.boxes[0][2]: expected a number above 0"),
        (
            "[[0, 4, 1, 1]]",
            "[[-5, 0, 1, 1]]",
            "teams[0].units[0].at: a unit of radius 0.4 at (-5, 0) is in the box",
        ),
        ("[[0, 4, 1, 1]]", "[[5, 0, 1, 1]]", "teams[0].units[0].at: the other team is its mirror image"),
        ("[-8, -8, 8, 8]", "[8, 8, -8, -8]", "field.bounds: write the least"),
        (
            "[-8, -8, 8, 8]",
            "[-9000, -9000, 9000, 9000]",
            "field.cell: the grid would have 1,296,000,000 cells",
        ),
        (
            "at = [-5, 0]",
            "at = [-8, 0]",
            "teams[0].units[0].at: a unit of radius 0.4 at (-8, 0) is not within",
        ),
        ("at = [-5, 0]", "", "teams[0].units[0]: at is missing"),
        ("{ at = [-5, 0] }, ", "{ at = [-5, 0] }, " * 8, "teams[0].units: it may list at most 8"),
        ('"chill"', '"chil"', "teams[0].stats.slots: unknown ability chil; did you mean CHILL?"),
        ('"true"', '"fire"', "abilities[0].kind: use one of magical, physical, true, not fire"),
        ('"Chill"', '"Two words"', "abilities[0].name: a name is"),
        ('"Chill"', '"weakest"', "abilities[0].name: WEAKEST already means something else"),
        ("duration = 2", "", "abilities[0].duration: speed_factor needs a duration"),
        ("range = 20", "", "abilities[0].damage: to hurt an enemy it needs a range or a shot"),
        ("range = 20", "shot = {}", "abilities[0].speed_factor: a shot only does damage"),
        ("damage = 4", "heal = 4", "abilities[0].heal: one with a range acts on an enemy"),
    ],
)
def test_a_mistake_is_named_by_file_and_key(old, new, message):
    with pytest.raises(RingsideError) as refusal:
        GAME.setup(2, scenario=Scenario("frost.toml", FROST.replace(old, new)))
    assert f"frost.toml: error: {message}" in str(refusal.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b" " * (MOST_BYTES + 1), "at most 3,000,000 bytes"),
        (FROST.encode("utf-16"), "line 1 is not UTF-8"),
        (b"", "teams is missing"),
        (b"a=" + b"[" * 50_000, "not TOML"),
        (b"dt=" + b"9" * 9000, "not TOML"),
    ],
    ids=["large", "utf-16", "empty", "nested", "digits"],
)
def test_a_file_that_is_no_scenario(frost, content, message):
    frost.write_bytes(content)
    with pytest.raises(RingsideError, match=message):
        simcore.play(PAIR, scenario=frost)


@pytest.mark.parametrize(
    ("bots", "keywords", "message"),
    [
        (PAIR, {"scenario": "lane"}, "no scenario is called lane; did you mean lanes"),
        (PAIR, {"scenario": "a/b.txt"}, "must end in .toml"),
        (PAIR, {"scenario": 3}, "a path or a name"),
        (PAIR, {"teams": "9v1"}, "at most 8 places"),
        (PAIR * 2, {"teams": "0,1,2,0"}, "has 2 sides, not 3"),
        (["rammer", "sniper"], {"scenario": "lanes"}, "the tank game has no scenarios"),
    ],
)
def test_a_choice_that_cannot_be(bots, keywords, message):
    with pytest.raises(RingsideError, match=message):
        simcore.play(bots, **keywords)


VALUES = st.sampled_from([0, -1, 1e-9, 0.001, 1, 9999, 1e6, 1e99, "x", True, [], [0, 0], [[1]], {}])


@settings(max_examples=150)
@given(
    st.sampled_from([FROST, bundled_scenarios("skirmish")["crossing"].read_text(encoding="utf-8")]), st.data()
)
def test_a_changed_scenario_is_refused_or_plays_with_finite_numbers(text, data):
    words = text.replace("[", "[ ").replace("]", " ]").replace(",", " ,").replace("\n", " \n").split(" ")
    numbers = [place for place, word in enumerate(words) if word.lstrip("-")[:1].isdigit()]
    for place in data.draw(st.lists(st.sampled_from(numbers), min_size=1, max_size=2)):
        words[place] = json.dumps(data.draw(VALUES))
    changed = Scenario(
        "changed.toml",
        " ".join(words).replace("[ [ t", "[[t").replace("[ [ a", "[[a").replace("s ] ]", "s]]"),
    )
    try:
        match = simcore.Match(PAIR, scenario=changed, max_turns=60)
    except RingsideError as error:
        assert str(error).startswith("changed.toml: error: ") and "not TOML" not in str(error)
    else:
        match.finish()
        units = match.snapshot().world["units"]
        assert all(np.isfinite(units[name]).all() for name in ("x", "z", "vx", "hp", "ahead_x"))
