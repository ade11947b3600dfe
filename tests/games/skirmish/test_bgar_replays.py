"""A `.bgar` as a replay, and a replay as a `.bgar`."""

import math

import numpy as np
import pytest
from hypothesis import example, given, settings

import simcore
from simcore.game import Outcome, Unit
from simcore.games.skirmish.bgar import BgarFile, cast
from simcore.games.skirmish.bgar.records import MEASURES
from tests.games.skirmish.bgar_samples import DUEL, Sample, Shot, any_sample, entry, event, frame, unit

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
HARMING = ("attack", "spell", "shot", "dot")
SHOOTER = """game: skirmish
IF IN_RANGE AND LOS AND READY(GRENADE) THEN CAST GRENADE
IF IN_RANGE AND LOS AND READY(POISON) THEN CAST POISON
ATTACK NEAREST
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("bgar")


@pytest.fixture
def opened(folder):
    return lambda sample: simcore.open_replay(sample.saved(folder / "sample.bgar"))


def round_trip(sample, folder):
    simcore.convert(sample.saved(folder / "in.bgar"), folder / "kept.replay")
    simcore.convert(folder / "kept.replay", folder / "out.bgar")
    return (folder / "out.bgar").read_bytes()


@settings(max_examples=60)
@given(any_sample)
@example(DUEL)
@example(Sample([], []))
@example(Sample([], [frame(0)]))
def test_any_file_comes_back_the_same_and_can_be_drawn(folder, sample):
    assert round_trip(sample, folder) == sample.packed()
    with simcore.open_replay(folder / "kept.replay") as replay:
        assert replay.finished and replay.frame_seconds > 0 and len(replay) == max(len(sample.frames), 1)
        sides = {each.side for each in replay.roster}
        assert sides == set(range(max(sides) + 1))
        drawn = [f"{each.name}.{field}" for each in replay.roster for field in (*MEASURES, "radius", "dps")]
        assert all(np.isfinite(column).all() for column in replay.table([*drawn, "balance"]).columns)
        assert all(each.text for each in replay.events)


def test_an_import_has_the_columns_of_a_played_match(opened):
    replay = opened(DUEL)
    assert replay.roster == (Unit("blue", 1, 1), Unit("red", 0, 0))
    assert (replay.header.seed, replay.header.setup.scenario) == (2**64 - 1, None)
    assert replay.outcome == Outcome(1, "elimination", 14) and replay.verdict == "Team 9 wins by elimination"
    expected = {
        "turn": [10, 12, 14],
        "winner": [-1, -1, 1],
        "red.z": [4, 3, 2],
        "red.alive": [True, True, False],
        "red.max_hp": [40] * 3,
        "red.taken": [0, 30, 40],
        "blue.taken": [0, 5, 5],
        "blue.dealt": [0, 30, 40],
        "blue.kills": [0, 0, 1],
        "blue.speed": [5] * 3,
        "blue.dps": [0, 15, 16.25],
        "blue.enemy_distance": [5, 3, math.nan],
        "balance": [0, -0.7, -0.95],
    }
    for name, values in expected.items():
        assert replay.channel(name).tolist() == pytest.approx(values, nan_ok=True), name
    shot = {"id": 1, "x": 1, "z": 2, "vx": 3, "vz": 4, "mode": "aoe", "owner": 0, "team": 1}
    assert replay.frame(1)["shots"] == [shot]
    assert [
        (each.frame, each.kind.name, each.unit, each.other, each.fields["damage_kind"], each.fields["z"])
        for each in replay.events
    ] == [
        (1, "attack", 0, 1, "magical", 3),
        (1, "attack", -1, 0, "true", 0),
        (2, "attack", 0, 1, "physical", 2),
        (2, "death", 1, 0, None, 2),
    ]


@pytest.mark.parametrize(
    ("steps", "dt", "seconds"),
    [([5, 8, 11, 14, 15], 0.016, 0.048), ([9], 0.025, 0.025), ([4, 4, 2], 0.5, 0.5), ([0, 1], 0, 0.016)],
)
def test_a_frame_lasts_as_long_as_its_steps(opened, steps, dt, seconds):
    assert opened(Sample([], list(map(frame, steps)), dt=dt)).frame_seconds == pytest.approx(seconds, 1e-12)


def test_an_absent_unit_keeps_its_values_from_batch_to_batch(opened):
    frames = [frame(step, [unit(1)]) for step in range(2500)]
    frames[5] = frame(5, [unit(2, x=8, hp=70), unit(1)], [], [event(2, 1, 4)])
    frames[2400] = frame(2400, [unit(2, x=9, hp=60)])
    replay = opened(Sample([entry(1, 0)], frames))
    assert replay.channel("blue.x").tolist() == [8] * 2400 + [9] * 100
    assert np.flatnonzero(replay.channel("blue.alive")).tolist() == [5, 2400]
    assert [replay.frame(-1)[name] for name in ("blue.max_hp", "blue.dealt", "red.taken")] == [70, 4, 4]
    assert [each.kind.name for each in replay.events] == ["attack"]


def test_without_a_roster_only_projectiles_tell_the_teams(opened):
    shots = [Shot(1, 3, 8), Shot(2, 4, 8), Shot(3, 5, 2), Shot(4, 5, 2, alive=0)]
    replay = opened(Sample([], [frame(0, list(map(unit, (3, 4, 5, 6))), shots)]))
    assert [each.name for each in replay.roster] == ["blue1", "blue2", "red", "side2"]
    assert (replay.title, replay.verdict) == ("Team 2 vs Team 8 vs Unit 6", "Draw: by end of recording")
    assert [shot["team"] for shot in replay.frame(0)["shots"]] == [1, 1, 0]


def test_a_crowd_does_not_make_a_table_of_units_by_frames(opened, folder):
    crowd = range(2000)
    sample = Sample([entry(id, id // 1000) for id in crowd], [frame(id, [unit(id)]) for id in crowd])
    replay = opened(sample)
    assert len(replay.roster) == cast.MOST_SHOWN
    assert replay.title == "Team 0 (64 of 1,000 shown) vs Team 1 (64 of 1,000 shown)"
    simcore.convert(replay, folder / "out.bgar")
    assert (folder / "out.bgar").read_bytes() == sample.packed()


def test_some_frames_of_an_import_or_a_cut_file_make_a_whole_file(opened, folder):
    simcore.convert(opened(DUEL), folder / "out.bgar", range(1, 3))
    assert (folder / "out.bgar").read_bytes() == DUEL._replace(frames=DUEL.frames[1:]).packed()
    (folder / "cut.bgar").write_bytes(DUEL.packed()[: DUEL.edges[2] + 20])
    assert not simcore.open_replay(folder / "cut.bgar").finished
    simcore.convert(folder / "cut.bgar", folder / "out.bgar")
    assert (folder / "out.bgar").read_bytes() == DUEL._replace(frames=DUEL.frames[:2]).packed()


@pytest.fixture(scope="module")
def played():
    shooter = simcore.compile_bot(SHOOTER)
    return simcore.play([shooter, shooter], seed=3, scenario="crossing").replay


def test_a_played_match_is_written_with_ids_from_one_and_only_losses_of_hp(played, folder):
    simcore.convert(played, folder / "played.bgar")
    with BgarFile(folder / "played.bgar") as file:
        assert (len(file), file.seed, file.dt) == (len(played), 3, pytest.approx(0.016))
        assert file.roster[["id", "team"]].tolist() == [(1, 0), (2, 0), (3, 0), (4, 1), (5, 1), (6, 1)]
        assert (file[100].step, file[100].elapsed) == (100, pytest.approx(1.6))
        written = [
            (each.step, *loss) for each in file for loss in each.events[["attacker", "target"]].tolist()
        ]
    losses = [each for each in played.events if each.kind.name in HARMING]
    assert written == [(each.frame, each.unit + 1, each.other + 1) for each in losses]
    assert {"attack", "shot", "dot"} <= {each.kind.name for each in losses}


def test_a_played_match_reads_back_as_it_was_played(played, folder):
    simcore.convert(played, folder / "played.bgar")
    replay = simcore.open_replay(folder / "played.bgar")
    assert [each.name for each in replay.roster] == [each.name for each in played.roster]
    assert (replay.outcome, replay.frame_seconds) == (played.outcome, played.frame_seconds)
    shared = [name for name in replay.numeric_columns if name in played.columns]
    assert {"red1.dps", "blue3.enemy_distance", "balance", "red2.aim", "blue1.range"} <= set(shared)
    ours, theirs = replay.table(shared), played.table(shared)
    for name in shared:
        np.testing.assert_allclose(
            *(np.asarray(t[name], float) for t in (ours, theirs)), 1e-4, 1e-4, err_msg=name
        )
    for column, kinds, fields in (
        ("shots", None, ("id", "mode", "owner", "team")),
        ("events", HARMING, ("unit", "other", "damage_kind", "killed", "amount")),
        ("events", ("death",), ("unit", "other")),
    ):
        ours, theirs = (
            [
                (number, *(element[field] for field in fields))
                for number, elements in enumerate(each.table([column])[column].to_pylist())
                for element in elements
                if kinds is None or element["kind"] in kinds
            ]
            for each in (replay, played)
        )
        assert ours and sorted(ours) == sorted(theirs)


def test_some_frames_of_a_played_match_keep_their_steps(played, folder):
    simcore.convert(played, folder / "played.bgar")
    simcore.convert(played, folder / "part.bgar", range(200, 260))
    with BgarFile(folder / "played.bgar") as whole, BgarFile(folder / "part.bgar") as part:
        assert next(part.blocks()).packed() == next(whole.blocks(range(200, 260))).packed()
