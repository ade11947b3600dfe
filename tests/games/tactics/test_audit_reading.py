import gzip
import json
import shutil

import pytest

import simcore
from simcore import folders, terrain
from simcore.games.tactics.audit import shape
from simcore.games.tactics.muster import muster_of
from simcore.replay import queries
from tests.games.tactics.audits import (
    A1,
    A2,
    B1,
    B2,
    FOREIGN,
    KO,
    activation,
    attack,
    audit,
    holding,
    mention,
    needs_foreign,
    opened,
    point,
    small,
    step,
    told,
    vector,
)
from tests.games.tank.test_jrobots import small as tank_match

SQUARE = [point(*each) for each in ((2, 2), (4, 2), (4, 4), (2, 4))]
TREE = {"type": "Difficult", "vertices": SQUARE, "meta": {"name": "Tree", "dimensions": {"width": 2}}}


def place(replay, frame, name):
    return replay.frame(frame)[f"{name}.x"], replay.frame(frame)[f"{name}.y"]


def kinds_on(replay):
    return [piece.kind.name for piece in muster_of(replay).field.pieces]


def test_each_step_is_a_frame_with_native_columns_and_events(tmp_path):
    replay = opened(tmp_path, small())
    assert replay.channel("turn").tolist() == [0, 1, 1, 1, 1, 1, 2, 2, 2]
    assert replay.channel("activation").tolist() == [0, 1, 1, 2, 3, 4, 5, 5, 6]
    assert replay.channel("BA-00.x").tolist()[:2] == [16, 10]
    assert replay.channel("BA-00.status").tolist()[-3:] == ["in_play", "ko", "ko"]
    assert told(replay) == [
        "BA-00 moves 6.0 MU",
        "BA-00 move failed: no reason is given",
        "AA-00 hits BA-00",
        "AA-00 wounds BA-00 for 2",
        "AA-00 misses BA-00",
        "AA-00 hits BA-00",
        "AA-00 wounds BA-00 for 1",
        "BA-00 is knocked out",
        "BA-10 hits AA-10",
        "BA-10 wounds AA-10 for 6",
        "AA-10 is eliminated",
    ]
    assert [replay.frame(-1)[f"AA-00.{field}"] for field in ("hits", "dealt", "kills")] == [2, 3, 1]


def test_call_signs_follow_the_ids_and_not_who_acts_first(tmp_path):
    rows = queries.roster(opened(tmp_path, small())).rows
    assert [(row[1], row[-1]) for row in rows] == [("AA-00", A1), ("AA-10", A2), ("BA-00", B1), ("BA-10", B2)]


def test_the_winner_is_not_recorded_even_after_saving(tmp_path):
    opened(tmp_path, small()).save(tmp_path / "kept.replay")
    replay = simcore.open_replay(tmp_path / "kept.replay")
    assert (replay.finished, replay.outcome.winner, replay.verdict) == (True, None, "Winner not recorded")
    assert "open field" in replay.notes[0]


@pytest.mark.parametrize(("first", "second"), [("Side B", "Side A"), ("BRAVO", "alpha")])
def test_other_names_for_the_sides(tmp_path, first, second):
    turn = [
        activation(B1, step("hold", (16, 0)), sideName=first),
        activation(A1, step("hold", (0, 0)), sideName=second),
    ]
    assert opened(tmp_path, audit(turn)).channel("actor").tolist() == [-1, 1, 0]


def test_the_roster_is_the_characters_even_one_that_never_acts(tmp_path):
    characters = [
        {"id": B2, "sideName": "Bravo", "profileId": "p", "totalBp": 61.0},
        {"id": B1, "sideIndex": 1},
        {"id": A1, "sideName": "Alpha"},
    ]
    profiles = [{"id": "p", "archetype": "Veteran", "loadoutId": "l"}]
    loadouts = [{"id": "l", "weapons": ["Flail", "Bow, Long"], "armors": ["Tin Hat"]}]
    entities = {"characters": characters, "profiles": profiles, "loadouts": loadouts}
    replay = opened(tmp_path, audit(holding(A1, B1), entities=entities, terrain=[]))
    idler = muster_of(replay).soldiers[1]
    assert (idler.archetype, idler.bp, idler.melee, idler.ranged) == ("Veteran", 61, "Flail", "Bow, Long")
    assert place(replay, 0, "BA-00") == (17, 6)
    assert replay.notes == ("It gives no position for BA-00, so the deployment zone stands in.",)


def test_positions_are_trusted_over_the_kind_of_action(tmp_path):
    shot = attack((3, 0), B1, action="ranged_combat", vectors=[vector("los", (3, 0), (9, 9))])
    steps = step("hold", (0, 0), (1, 0)), step("charge", (2, 0), (3, 0), targets=[mention(B1)]), shot
    replay = opened(tmp_path, audit([activation(A1, *steps), *holding(B1)]))
    assert told(replay) == ["AA-00 moves 1.0 MU", "AA-00 charges 1.0 MU at BA-00", "AA-00 hits BA-00"]
    assert replay.frame(2)["waypoints"] == [point(2, 0), point(3, 0)]
    assert [place(replay, frame, "BA-00") for frame in (0, 3, 4)] == [(16, 0), (9, 9), (16, 0)]


def test_a_reaction_belongs_to_the_reactor(tmp_path):
    move = step(
        "move",
        (0, 0),
        (4, 0),
        vectors=[vector("los", (16, 0), (4, 0))],
        interactions=[{"kind": "react", "sourceModelId": B1, "targetModelId": A1, "success": True}],
        opposedTest={"pass": True, "score": 2},
        affectedModels=[mention(A1, after=KO)],
    )
    replay = opened(tmp_path, audit([activation(A1, move), *holding(B1)]))
    assert told(replay)[1:4] == ["BA-00 reacts to AA-00", "BA-00 hits AA-00", "BA-00 wounds AA-00 for 3"]
    assert (replay.frame(1)["sights"][0]["unit"], replay.frame(1)["BA-00.kills"]) == (1, 1)


def test_a_passed_test_is_no_hit_if_the_audit_says_so_and_an_unrolled_one_has_no_scores(tmp_path):
    blow = attack((0, 0), B1, False, opposedTest={"pass": True, "score": 0})
    unrolled = attack((0, 0), B1, False, opposedTest={"pass": False, "score": -99})
    blow["details"]["attackResult"] = {"result": {"hitTestResult": {"p1FinalScore": 6, "p2FinalScore": 6.0}}}
    unrolled["details"]["attackResult"] = {"hitTestResult": {"score": -99, "participant2Score": 99}}
    replay = opened(tmp_path, audit([activation(A1, blow, unrolled)]))
    assert told(replay) == ["AA-00 misses BA-00"] * 2
    assert [[test["score"] for test in replay.frame(number)["tests"]] for number in (1, 2)] == [[6], []]


def test_unknown_actions_and_failures_are_shown_by_name(tmp_path):
    failed = step("move", (0, 0), success=False, resultCode="move=false:validation:Too tired.")
    replay = opened(tmp_path, audit([activation(A1, step("fiddle", (0, 0)), step("ko", (0, 0)), failed)]))
    assert told(replay) == ["AA-00 fiddle", "AA-00 ko", "AA-00 move failed: Too tired"]
    assert [event.kind.failed for event in replay.events][1:] == [False, False, True]
    assert simcore.summarise(replay).statistics.total_knockouts == 0


def test_an_activation_without_steps_stays_in_its_turn(tmp_path):
    idle = activation(B1, skippedReason="no_ap")
    replay = opened(tmp_path, audit([*holding(A1), idle], [idle], [idle, *holding(A1)]))
    assert replay.channel("turn").tolist() == [0, 1, 2, 3]
    assert [(event.frame, event.unit) for event in replay.events] == [(1, 0), (1, 1), (2, 1), (3, 1), (3, 0)]


def test_terrain_wins_over_the_file_and_is_known_by_its_meta_name(tmp_path):
    terrain.save(terrain.generate("VERY_SMALL", "W60", seed=1), tmp_path / "field.json")
    replay = opened(tmp_path, small(terrain=[TREE]))
    assert (kinds_on(replay), replay.notes) == (["Tree"], ())


@pytest.mark.parametrize(
    ("export_path", "saved"),
    [
        ("/home/someone/field.json", "../../field.json"),
        ("C:\\sim\\data\\field.json", "../../field.json.gz"),
        ("data/field.json", "field.json"),
        ("data/field.json", "VERY_SMALL-field.json"),
        ("data/VERY_SMALL-field.json", "field.json"),
    ],
)
def test_the_battlefield_is_found_beside_the_audit_or_among_the_known(tmp_path, export_path, saved):
    folders.battlefields().mkdir(parents=True)
    field = terrain.Battlefield(18, 24, [terrain.Piece.of("Short Wall", (9, 9))])
    terrain.save(field, folders.battlefields() / saved)
    content = small()
    content["battlefield"]["exportPath"] = export_path
    replay = opened(tmp_path, content)
    assert (kinds_on(replay), replay.notes) == (["Short Wall"], ())


@pytest.mark.parametrize(
    ("beside", "cause"),
    [
        (None, "field.json is not beside the audit"),
        ("{", "it is not JSON"),
        ('{"dimensions": {"width": 24, "height": 24}, "terrainInstances": []}', "is 24 × 24 MU, not 18 × 24"),
    ],
)
def test_without_its_battlefield_it_shows_an_open_field_and_says_why(tmp_path, beside, cause):
    if beside:
        (tmp_path / "field.json").write_text(beside)
    replay = opened(tmp_path, small())
    assert kinds_on(replay) == [] and "an open field is shown" in replay.notes[0] and cause in replay.notes[0]


def backwards(content):
    return json.dumps({"comment": "x" * 100_000} | dict(reversed(content.items()))).encode()


@pytest.mark.parametrize(
    "spell",
    [
        lambda content: gzip.compress(json.dumps(content).encode()),
        lambda content: (
            json.dumps(content, indent="\t", sort_keys=True).replace("\n", "\r\n").encode("utf-8-sig")
        ),
        lambda content: json.dumps(json.loads(json.dumps(content), parse_int=float)).encode(),
        backwards,
    ],
    ids=["gzipped", "indented", "floats", "backwards"],
)
@pytest.mark.parametrize("content", [small(terrain=[TREE]), tank_match()], ids=["audit", "tank"])
def test_each_json_format_is_known_by_its_content_however_it_is_saved(tmp_path, content, spell):
    plain, spelt = opened(tmp_path, content), opened(tmp_path, spell(content), "download")
    assert spelt.header == plain.header and repr(spelt.table().to_pylist()) == repr(plain.table().to_pylist())


def without(*path):
    content = holder = small()
    for key in path[:-1]:
        holder = holder[key]
    del holder[path[-1]]
    return content


STEP = ("turns", 1, "activations", 0, "steps", 1)
TEXT = json.dumps(small(), indent=1).encode()
BROKEN = {
    r"audit.json:\d+:\d+: error: the JSON is cut short": TEXT[:900],
    "the gzip file is cut short": gzip.compress(TEXT)[:-30],
    "it is a damaged gzip file": gzip.compress(TEXT)[:-8] + bytes(8),
    "is a battlefield, not a tactics audit": {
        "dimensions": {"width": 9, "height": 9},
        "terrainInstances": [],
    },
    "the field `turns` is missing": without("turns"),
    r"at \$.battlefield, object missing required field `widthMu`": without("battlefield", "widthMu"),
    r"at \$.turns\[1\].activations\[0\].steps\[1\], .* `success`": without(*STEP, "success"),
    r"at \$.turns\[1\].activations\[0\].steps\[1\], .* `actorPositionAfter`": without(
        *STEP, "actorPositionAfter"
    ),
    "there are no activations": audit([]),
    "its format is version 2.0": small(version="2.0"),
    "there are 3 sides": audit([*holding(A1, B1), activation("Charlie 1")]),
    "is on both sides": audit([*holding(A1), activation(A1, sideName="Bravo")]),
    "turn 1 follows turn 1": small() | {"turns": small()["turns"][:1] * 2},
    "sides must be 2 to": small(battlefield={"widthMu": 0, "heightMu": 9}),
    r"at \$.terrain, piece 0 \(Tree\): it must have 3": small(terrain=[TREE | {"vertices": SQUARE[:2]}]),
    "Charlie is neither of the sides": small(result={"winner": "Charlie"}),
    "there are 65 models": audit([activation(f"Alpha {number}") for number in range(65)]),
}


@pytest.mark.parametrize("message", BROKEN, ids=range(len(BROKEN)))
def test_a_broken_file_gets_a_message_that_names_the_cause(tmp_path, message):
    with pytest.raises(simcore.RingsideError, match=message):
        opened(tmp_path, BROKEN[message])


def test_the_limits_on_steps_and_on_size_once_unzipped(tmp_path, monkeypatch):
    monkeypatch.setattr(shape, "MOST_STEPS", 7)
    with pytest.raises(simcore.RingsideError, match="there are 8 steps, and Ringside reads up to 7"):
        opened(tmp_path, small())
    monkeypatch.setattr(shape, "MOST_BYTES", 10**6)
    with pytest.raises(simcore.RingsideError, match="up to 1 MB, once unzipped"):
        opened(tmp_path, gzip.compress(TEXT + b" " * 10**6))


@needs_foreign
@pytest.mark.parametrize(
    ("name", "pieces", "statistics", "mvp", "turn"),
    [
        ("audit-open-field.json", 0, ("Not recorded", 6, 57, 0, 3, 9.5, "BA-20", 1), ("BA-10", 5, 2), 1),
        ("audit-scrub.json", 44, ("Not recorded", 5, 62, 1, 0, 12.4, "AA-10", 1), ("BA-20", 3, 1), 4),
    ],
)
def test_the_simulators_own_audits(name, pieces, statistics, mvp, turn):
    replay, content = simcore.open_replay(FOREIGN / name), json.loads((FOREIGN / name).read_text())
    ids = [soldier.foreign_id for soldier in muster_of(replay).soldiers]
    steps = [
        (each, one) for turn in content["turns"] for each in turn["activations"] for one in each["steps"]
    ]
    assert (len(replay), len(kinds_on(replay)), replay.notes) == (len(steps) + 1, pieces, ())
    for frame, (activated, given) in enumerate(steps, 1):
        actor = replay.roster[ids.index(activated["modelId"])].name
        assert point(*place(replay, frame, actor)) == given["actorPositionAfter"]
        assert replay.frame(frame)[f"{actor}.wounds"] == given["actorStateAfter"]["wounds"]
    summary = simcore.summarise(replay)
    assert summary.statistics == statistics and summary.turning_point.turn == turn
    assert (summary.mvp.name, summary.mvp.hits, summary.mvp.put_out) == mvp


@needs_foreign
def test_the_simulators_battlefield_is_found_for_an_audit_without_terrain(tmp_path):
    content = json.loads((FOREIGN / "audit-scrub.json").read_text())
    del content["terrain"]
    shutil.copy(FOREIGN / content["battlefield"]["exportPath"].split("/")[-1], tmp_path)
    assert len(kinds_on(opened(tmp_path, content))) == 44
