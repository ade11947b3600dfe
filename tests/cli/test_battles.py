"""A battle's flags, the built-in player, and validate, report and calibrate."""

import json
from collections import Counter
from pathlib import Path

import pytest

import simcore
from simcore import folders, terrain
from simcore.games.tactics.battle.armoury import FOLDER
from simcore.games.tactics.battle.scenarios import battle_of
from simcore.games.tactics.validation.gates import CACHE_THRESHOLD, COMBAT_HORIZON, limits_for
from simcore.scenario import Scenario

SAMPLE = Path(__file__).parent.parent / "games" / "tactics" / "samples" / "report_1.json"
QUICK = "validate very_small 0 3 7"


def verdicts(ran):
    return [row["verdict"] for row in ran.rows]


def test_run_and_info_say_what_was_played(ringside):
    ran = ringside(
        "run auto AUTO --size very-small --lighting night --mirror --format json --density", "a20 T10"
    )
    told = {"size": "VERY_SMALL", "density": "A20 T10", "lighting": "Night, Clear", "mirror": True}
    assert ran.json.items() >= (told | {"game": "tactics", "bots": ["auto", "auto"]}).items()
    info = ringside("replay info --format json", ran.json["replay"]).json
    assert info.items() >= told.items()
    assert info["result"].startswith(f"auto ({('Alpha', 'Bravo')[info['winner']]}) wins")


def test_a_battlefield_is_found_in_the_users_folder(ringside):
    terrain.save(terrain.generate("VERY_SMALL", 20), folders.battlefields() / "moor.json")
    ran = ringside("run auto berserker --battlefield moor.json --no-record --format table")
    assert "size VERY_SMALL; battlefield moor.json; lighting Day, Clear" in ran.out


@pytest.mark.parametrize("command", ["tournament auto", "score", "compare picket", "worth", "tune"])
def test_each_experiment_takes_the_flags(ringside, command):
    ran = ringside(f"{command} berserker --size small --density 9 --mirror --lighting fog")
    assert ran.status == 1 and "no lighting is called fog" in ran.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("run headhunter headhunter --size small", "the cage game has no size to choose"),
        ("run auto headhunter", "the built-in player auto plays tactics, not cage"),
        ("run auto auto --battlefield SMALL --density 20", "give it or a density, not both"),
        ("run auto auto --battlefield idle.cfos", "cannot read idle.cfos: it is not JSON"),
        ("validate small 101 1 1", "a density must be a whole number from 0 to 100"),
        ("validate small 50 2 4294967295", "would pass the last seed"),
        (f"{QUICK} --threshold atacks=0.1", "no gate is called atacks; did you mean attacks?"),
        (f"{QUICK} --threshold attacks=nan", "must be a number from 0 to 1"),
        ("report", "ringside validate makes one"),
        ("report idle.cfos", "the JSON is malformed"),
        ("calibrate .", "there is no report to calibrate from"),
    ],
)
def test_a_mistake_is_explained(ringside, words, message):
    ran = ringside(words)
    assert (ran.status, ran.out) == (1, "") and message in ran.err


def test_the_users_own_bot_called_auto_comes_first(ringside):
    folders.bots().mkdir(parents=True)
    (folders.bots() / "auto.cfos").write_text("name: Mine\nGUARD HEAD\n")
    assert ringside("run auto headhunter --format json").json["bots"][0] == "Mine"


def test_check_finds_each_files_game(ringside):
    Path("battle.toml").write_text('size = "tiny"\n')
    Path("skirmish.toml").write_text("[[teams]]\nunits = [{ at = [-9, 0] }]\n")
    ran = ringside("check skirmish.toml battle.toml", *map(str, FOLDER.glob("*.toml")))
    assert ran.status == 1 and ran.out.count("no problems") == 5
    assert "battle.toml: error: size: no size is called tiny" in ran.out


def test_check_warns_of_a_model_that_has_no_room(ringside):
    Path("lane.toml").write_text(
        "[battlefield]\nwidth = 100\nheight = 2\n[bravo]\ndraw = 1\n"
        '[alpha]\nmodels = [{ archetype = "Average" }, { archetype = "Average", siz = 9 }]\n'
    )
    assert ringside("check lane.toml").out.splitlines() == [
        "lane.toml: warning: Alpha's model 2 has no room anywhere on the field, and counts as lost"
    ]
    events = simcore.play(["auto"] * 2, scenario="lane.toml", max_turns=1).replay.events
    assert [each.unit for each in events if each.kind.name == "absent"] == [1]


def test_a_report_counts_what_the_replays_hold(ringside):
    found = ringside(f"{QUICK} --format json --threads 2").json
    replays = [simcore.play(["auto"] * 2, seed, size="VERY_SMALL", density=0).replay for seed in (7, 8, 9)]
    steps = (
        pair for each in replays for pair in zip(each.channel("action"), each.channel("refusal"), strict=True)
    )
    actions = Counter(action for action, refusal in steps if action and not refusal)
    attacks = actions["close_combat"] + actions["ranged_combat"] + actions["charge"]
    assert +Counter(found["actions"]) == actions and found["gates"][0]["value"] == attacks / actions.total()
    assert found["wins"]["Alpha"] == sum(each.outcome.winner == 0 for each in replays)
    trace = found["sideStrategies"]["Bravo"]["decisionTrace"]
    assert [each["turn"] for each in trace] == [n + 1 for each in replays for n in range(each.outcome.turns)]
    assert trace[0]["sideId"] == "Bravo" and [gate["value"] for gate in found["gates"][-3:]] == [1, 1, 1]
    alone = ringside(f"{QUICK} --format json --threads 1").json
    assert alone["caches"] == found["caches"] and alone["caches"]["transpositions"]["hits"] > 0


def test_a_failed_gate_gives_status_1_and_the_report_prints_again(ringside):
    ran = ringside(f"{QUICK} --threshold attacks=0.99 --format table --out copy.json")
    assert ran.status == 1 and "Failed: attacks\n" in ran.out
    assert ringside("report --format table").out == ran.out
    assert verdicts(ringside("report copy.json")) == ["fail"] + ["pass"] * 9


def test_a_short_batch_skips_six_gates_unless_the_environment_says(ringside, monkeypatch):
    assert verdicts(ringside(f"{QUICK} --max-turns 5")) == ["skipped"] * 6 + ["pass"] * 4
    monkeypatch.setenv(COMBAT_HORIZON, "0.5")
    monkeypatch.setenv(CACHE_THRESHOLD, "0.999")
    assert (
        verdicts(ringside(f"{QUICK} --max-turns 3"))
        == ["pass"] * 3 + ["skipped"] * 3 + ["fail"] + ["pass"] * 3
    )
    monkeypatch.setenv(CACHE_THRESHOLD, "most")
    assert f"{CACHE_THRESHOLD} must be a number" in ringside(QUICK).err


@pytest.mark.parametrize(
    ("size", "density", "expected"),
    [
        ("SMALL", 25, [0.08, 0.7, 0.3, 0.45, 0.25, 0.2, 0.09]),
        ("VERY_SMALL", 24, [0.1012, 0.8855, 0.21675, 0.3645, 0.2025, 0.162, 0.035]),
        ("LARGE", 99, [0.0448, 0.392, 0.507, 0.648, 0.36, 0.288, 0.0315]),
        ("VERY_LARGE", 100, [0.036, 0.315, 0.588, 0.73125, 0.40625, 0.325, 0.006]),
    ],
)
def test_thresholds_go_by_size_and_density(size, density, expected):
    limits = limits_for(battle_of(Scenario("x.toml", f'size = "{size}"\ndensity = {density}')), 1, {})
    assert [each.threshold for each in limits.values()] == [*expected, 1, 0.95, 0.9]


def test_a_report_of_version_1_opens_and_a_later_one_is_refused(ringside):
    assert verdicts(ringside("report", str(SAMPLE))) == ["pass"] * 4 + ["fail"] + ["pass"] * 5
    Path("later.json").write_text(json.dumps({"format": "ringside validation", "version": 2}))
    assert "of version 2, and this Ringside reads version 1" in ringside("report later.json").err


def test_calibrate_takes_quartiles_by_size_and_leaves_out_short_batches(ringside):
    folders.reports().mkdir(parents=True)
    sample = json.loads(SAMPLE.read_text(encoding="utf-8"))
    batches = [("SMALL", 1, value) for value in (0.1, 0.2, 0.3, 0.4, 0.5)] + [
        ("SMALL", 0.5, 0),
        ("LARGE", 1, 0.9),
    ]
    for number, (size, horizon, value) in enumerate(batches):
        own = {
            "gameSize": size,
            "horizon": horizon,
            "gates": [gate | {"value": value} for gate in sample["gates"]],
        }
        (folders.reports() / f"{number}.json").write_text(json.dumps(sample | own))
    (folders.reports() / "other.json").write_text("{}")
    ran = ringside("calibrate --format json")
    suggested = {(row["size"], row["gate"]): (row["suggested"], row["reports"]) for row in ran.json}
    assert (suggested["SMALL", "attacks"], suggested["SMALL", "wait"]) == ((0.2, 5), (0.4, 5))
    assert suggested["LARGE", "wait"] == (0.9, 1)
    assert "other.json is not a validation report" in ran.err and "1 with a horizon under 0.85" in ran.err
    assert {row["reports"] for row in ringside("calibrate --min-horizon 0.5").rows} == {"1", "6"}
