import gzip
import json
from functools import cache

import pytest

import simcore
from simcore import terrain
from simcore.games.tactics.audit.traces import trace_entries
from simcore.games.tactics.muster import muster_of
from tests.games.tactics.audits import FOREIGN, SAMPLES, needs_foreign, opened, small

STATE = ("x", "y", "status", "wounds", "fear", "delay", "hidden", "waiting")
STEP = ("turn", "actor", "action", "target", "refusal", "ap_before", "ap", "waypoints", "sights")
ACTIVATION_FIELDS = """activationSequence turn sideIndex sideName modelId modelName initiative apStart apEnd
delayTokensAtStart delayTokensAfterUpkeep waitAtStart waitMaintained waitUpkeepPaid steps"""
STEP_FIELDS = """sequence actionType success resultCode decisionReason apBefore apAfter apSpent
actorPositionBefore actorPositionAfter actorStateBefore actorStateAfter vectors targets affectedModels
interactions opposedTest rangeCheck details"""
FIDGET = """game: tactics
VAR n = 0
IF n < 2 THEN SET n = n + 1
IF TURN == 1 AND CAN(SWAP) THEN SWAP
IF TURN == 1 AND CAN(HIDE) THEN HIDE
IF TURN == 2 THEN SHOOT
IF TURN == 3 AND CAN(WAIT) THEN WAIT
AUTO
"""
BATTLES = [
    (("operative", "berserker"), 1),
    (("picket", "wolf_pack"), 2),
    (("berserker", "picket"), 3),
    ((FIDGET, "berserker"), 4),
]


@cache
def battle(bots, seed):
    players = [simcore.compile_bot(each) if each is FIDGET else each for each in bots]
    return simcore.play(players, seed=seed).replay


def written(replay, folder, frames=None):
    simcore.convert(replay, folder / "out.json", frames)
    return json.loads((folder / "out.json").read_text())


def steps_of(content):
    return [step for turn in content["turns"] for each in turn["activations"] for step in each["steps"]]


def by_step(replay, columns=STEP, frames=slice(None)):
    own = [f"{unit.name}.{field}" for unit in replay.roster for field in STATE]
    return [row for row in replay.table([*columns, *own]).to_pylist()[frames] if row["action"]]


@pytest.mark.parametrize("which", BATTLES, ids=range(len(BATTLES)))
def test_a_battle_comes_back_with_its_steps_dice_field_and_summary(tmp_path, which):
    played = battle(*which)
    read = opened(tmp_path, written(played, tmp_path))
    columns = (*STEP, "chooser", "tests", "rolls", "modifiers")
    assert by_step(read, columns) == by_step(played, columns) and len(read) == len(by_step(played)) + 1
    assert simcore.summarise(read).as_json() == simcore.summarise(played).as_json()
    assert (read.outcome, read.verdict, read.notes) == (played.outcome, played.verdict, ())
    assert muster_of(read).field.pieces == muster_of(played).field.pieces
    assert written(read, tmp_path)["turns"] == written(played, tmp_path)["turns"]


@pytest.mark.parametrize("which", BATTLES, ids=range(len(BATTLES)))
def test_the_simulators_fields_alone_tell_the_same_battle(tmp_path, which):
    content = written(battle(*which), tmp_path)
    for step in steps_of(content):
        del step["details"]["ringside"]
    ours, theirs = simcore.summarise(battle(*which)), simcore.summarise(opened(tmp_path, content))
    assert (theirs.statistics, theirs.mvp) == (ours.statistics, ours.mvp)
    assert theirs.turning_point.turn == ours.turning_point.turn


def test_those_battles_have_reactions_and_failures():
    kinds = {event.kind.name for which in BATTLES for event in battle(*which).events}
    assert {"react", "refused", "ko", "eliminated", "hide", "wait", "fear"} <= kinds


def test_it_has_the_whole_shape(tmp_path):
    played = battle(*BATTLES[1])
    content = written(played, tmp_path)
    turn, last = content["turns"][1], played.frame(-1)
    activations = [each for turn in content["turns"] for each in turn["activations"]]
    shot = next(
        step for step in steps_of(content) if step["actionType"] == "ranged_combat" and step["success"]
    )
    assert content["session"]["seed"] == 2 and content["session"]["missionId"] == "QAI_11"
    assert "/" not in content["battlefield"]["exportPath"]
    assert [each["id"] for each in content["entities"]["characters"]] == [unit.name for unit in played.roster]
    assert [each["activationSequence"] for each in activations] == list(range(1, last["activation"] + 1))
    assert (list(activations[0]), list(shot)) == (ACTIVATION_FIELDS.split(), STEP_FIELDS.split())
    assert [(each["kind"], each.get("blocked")) for each in shot["vectors"][-2:]] == [
        ("los", False),
        ("lof", None),
    ]
    assert shot["opposedTest"]["pass"] == shot["details"]["normalized"]["hit"]
    assert shot["rangeCheck"]["weaponOrMu"] in (5, 6, 7, 9, 10, 11, 12)
    assert [each["activeModelsEnd"] for each in content["turns"][-1]["sideSummaries"]] == [
        sum(last[f"{unit.name}.status"] == "in_play" for unit in played.roster if unit.side == side)
        for side in (0, 1)
    ]
    assert content["result"] == {
        "winner": ("Alpha", "Bravo")[played.outcome.winner],
        "reason": played.outcome.method,
        "gameSize": "SMALL",
        "vpBySide": {"Alpha": last["alpha_vp"], "Bravo": last["bravo_vp"]},
        "rpBySide": {"Alpha": last["alpha_rp"], "Bravo": last["bravo_rp"]},
    }
    alpha, bravo = (each["trace"]["observations"] for each in turn["coordinatorDecisions"])
    assert alpha["vpMargin"] == -bravo["vpMargin"] and alpha["winningKeys"] == bravo["losingKeys"]


def test_a_trace_lists_the_top_three_enemies_and_the_keys():
    played = battle(*BATTLES[0])
    frame = played.frame(1) | {"BA-00.attackers": 0b101}
    for name, score in {"BA-00": 2, "BA-10": 0.5, "BA-20": 3, "BA-30": 1, "AA-00": 8}.items():
        frame[f"{name}.commitment"] = score
    frame["traces"][0]["predicted"][:2], frame["traces"][1]["predicted"][:2] = (0.5, 0), (0.25, 1)
    entry = trace_entries(frame, played.roster, ["Ours", "Theirs"])[0]
    seen = entry["observations"]
    assert (entry["turn"], entry["sideId"], entry["doctrine"]) == (1, "Alpha", "Ours")
    assert entry["response"]["focusTargets"] == ["BA-20", "BA-00", "BA-30"]
    assert seen["topTargetCommitments"][1] == {"targetId": "BA-00", "score": 2, "attackerCount": 2}
    assert (seen["winningKeys"], seen["losingKeys"], seen["topLanePressure"]) == (
        ["elimination"],
        ["bottled"],
        [],
    )
    assert [each["key"] for each in seen["topOpponentKeyPressure"]] == ["bottled", "elimination"]


def test_delay_is_paid_before_an_activations_first_step(tmp_path):
    activations = [
        each for turn in written(battle(*BATTLES[0]), tmp_path)["turns"] for each in turn["activations"]
    ]
    delayed = [each for each in activations if each["delayTokensAtStart"]]
    assert delayed
    for each in delayed:
        assert each["apStart"] == each["steps"][0]["apBefore"] == 2 - each["delayTokensAtStart"]
        assert each["delayTokensAfterUpkeep"] == each["steps"][0]["actorStateBefore"]["delayTokens"] == 0


@pytest.mark.parametrize("imported", [False, True])
def test_some_frames_keep_their_start_and_have_no_result(tmp_path, imported):
    whole = battle(*BATTLES[0])
    whole = opened(tmp_path, written(whole, tmp_path), "whole.json") if imported else whole
    stop = len(whole) - 2
    for first in (0, 1, stop - 11, stop - 10):
        part = opened(tmp_path, written(whole, tmp_path, range(first, stop)))
        assert by_step(part) == by_step(whole, frames=slice(first, stop))
        assert part.verdict == "Winner not recorded"
    assert len(opened(tmp_path, written(whole, tmp_path, range(1)))) == 1


def test_a_bot_that_only_thinks_has_activations_without_steps(tmp_path):
    thinker = simcore.compile_bot("game: tactics\nVAR n = 0\nSET n = n + 1")
    played = simcore.play([thinker, thinker], max_turns=1).replay
    content = written(played, tmp_path)
    assert [each["skippedReason"] for each in content["turns"][0]["activations"]] == [
        "no_executed_steps"
    ] * 12
    assert simcore.summarise(opened(tmp_path, content)).as_json() == simcore.summarise(played).as_json()


def test_a_piece_of_an_unknown_kind_keeps_its_rules(tmp_path):
    pit = {"typeRef": "Pit", "position": {"x": 9, "y": 9}}
    field = {"dimensions": {"width": 18, "height": 24}, "terrainInstances": [pit]}
    (tmp_path / "field.json").write_text(
        json.dumps(field | {"terrainTypes": {"Pit": {"movement": "impassable"}}})
    )
    content = written(opened(tmp_path, small()), tmp_path)
    (tmp_path / "field.json").unlink()
    assert muster_of(opened(tmp_path, content)).field.pieces[0].kind.movement is terrain.Movement.IMPASSABLE


def test_a_battlefield_that_was_not_found_is_not_written_as_open(tmp_path):
    simcore.convert(opened(tmp_path, small()), tmp_path / "out.JSON.gz")
    content = json.loads(gzip.decompress((tmp_path / "out.JSON.gz").read_bytes()))
    assert not {"terrain", "result"} & set(content) and content["battlefield"]["exportPath"] == "field.json"


@needs_foreign
@pytest.mark.parametrize("name", ["audit-open-field.json", "audit-scrub.json"])
def test_the_simulators_audits_come_back(tmp_path, name):
    imported = simcore.open_replay(FOREIGN / name)
    content, original = written(imported, tmp_path), json.loads((FOREIGN / name).read_text())
    again = opened(tmp_path, content)
    assert by_step(again) == by_step(imported) and again.table(["traces"]) == imported.table(["traces"])
    assert simcore.summarise(again).as_json() == simcore.summarise(imported).as_json()
    kept = STEP_FIELDS.split()[:11]  # Up to the state before.
    for ours, theirs in zip(steps_of(content), steps_of(original), strict=True):
        assert [ours[key] for key in kept] == [theirs[key] for key in kept]
    assert [turn["sideSummaries"] for turn in content["turns"]] == [
        turn["sideSummaries"] for turn in original["turns"]
    ]


def test_the_samples_of_each_format_open_for_good():
    played, read = (simcore.open_replay(SAMPLES / name) for name in ("version-2.replay", "audit-1.0.json.gz"))
    assert by_step(read) == by_step(played)
    for replay in (played, read):
        assert f"{simcore.summarise(replay)}\n" == (SAMPLES / "summary.txt").read_text(encoding="utf-8")
