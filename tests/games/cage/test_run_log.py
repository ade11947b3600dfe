"""Reading CageFightingAI's run logs."""

import subprocess
import sys
from itertools import accumulate
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import simcore
from simcore import RingsideError
from simcore.game import Outcome
from simcore.games.cage.run_log import read_run_log
from simcore.games.cage.run_log_text import LARGEST_LOG_MB
from simcore.replay.encoding import FRAMES_PER_BATCH
from tests.games.cage.sample_logs import BOUT, FRAMES, HEADER, finish, frame
from tests.games.staging import values

CHECKOUT = Path(__file__).parents[3]
REAL_LOG = CHECKOUT.parent / "shared" / "foreign" / "cage" / "eel-vs-cinder-42.log"
CRASH = "\nCRASH_SIGNAL signal=11 name=SIGSEGV log=runs/bout.log\n"


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "bout.log"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_run_log(path)

    return read


def story(replay):
    return [(event.frame, event.kind.name, event.unit, event.text) for event in replay.events]


def contents(replay):
    return replay.header, replay.outcome, replay.table().to_pylist()


def test_the_header_and_the_result(read):
    replay = read(BOUT)
    assert [(bot.name, bot.file) for bot in replay.header.bots] == [
        ("Léa turn=1", "lea.cfos"),
        ("Old Iron", "iron.cfos"),
    ]
    assert (replay.header.seed, replay.header.setup.max_turns) == (4_000_000_000, 7500)
    assert replay.outcome == Outcome(0, "knockout", 3)
    assert replay.channel("turn").tolist() == [0, 1, 2, 3]


def test_a_frame_holds_what_was_recorded(read):
    row = read(BOUT).frame(1)
    scene = {"turn": 1, "ending": None, "winner": -1, "distance": 1.22, "gap": 0.5, "clinch": True}
    scene |= {"cage_radius": 3, "robot_radius": 0.36, "chant_side": 1, "crowd_energy": 0.16}
    scene |= {"crowd_cheer": 0.2, "crowd_clap": 0.3, "crowd_gasp": 0.4, "crowd_chant": 0.5}
    assert {name: value for name, value in row.items() if "." not in name and name != "events"} == scene
    assert values(row, "blue", "x", "y", "vx", "vy", "facing", "wall") == (
        0.61,
        -0.2,
        0.01,
        0.02,
        3.142,
        1.473,
    )
    assert values(row, "blue", "head", "torso", "l_arm", "r_arm", "l_leg", "r_leg") == (
        70,
        160,
        -1,
        89,
        110,
        109,
    )
    assert values(row, "blue", "processor", "shock", "stability", "heat", "score") == (99, 3, 97, 4, -12)
    posture = ("limbs", "down", "floor_timer", "stance", "blocking", "stopped_by")
    assert values(row, "blue", *posture) == (0b111000, True, 1, "guarding", True, None)
    assert values(row, "red", *posture) == (0b111100, False, 0, "open", False, None)
    assert row["red.capsules"] == [
        {"part": "TORSO", "a": [-0.61, -0.2, 1.12], "b": [0.1, 0.2, 2.1], "radius": 0.211}
    ]
    assert values(read(BOUT).frame(3), "blue", "stopped_by", "headless") == ("knockout", True)


def test_each_target_belongs_to_its_command_and_defaults_are_filled_in(read):
    replay = read(BOUT + frame(4, left="CLINCH", right="L_JAB", right_target="TORSO"))
    orders = replay.table(["red.command", "red.target", "blue.command", "blue.target"]).to_pylist()
    assert [tuple(order.values()) for order in orders] == [
        (None, None, None, None),
        ("R_HOOK", "HEAD", "GUARD", None),
        ("KNEE", "R_LEG", "STAND", None),
        ("ELBOW", "HEAD", None, None),
        ("CLINCH", None, "L_JAB", "TORSO"),
    ]


def test_columns_are_named_as_in_a_native_replay(read):
    native = simcore.play(["headhunter", "limb_breaker"]).replay
    extra = {name.rpartition(".")[2] for name in set(read(BOUT).columns) - set(native.columns)}
    assert extra == {"cage_radius", "robot_radius", "capsules", "headless"}
    assert {name.rpartition(".")[2] for name in read(BOUT).columns} >= set(native.game.channels)


def test_events_are_told_once_from_what_changed(read):
    assert story(read(BOUT)) == [
        (0, "remark", -1, "Seconds out."),
        (1, "hit", 0, "R_HOOK hits HEAD for 30"),
        (1, "shield", 0, "R_HOOK wears the guard: L_ARM loses 91"),
        (1, "detach", 1, "loses its L_ARM"),
        (1, "fall", 1, "is knocked down"),
        (1, "remark", -1, "R1 lands a hook; turn=1 goes to R1."),
        (2, "rise", 1, "gets up"),
        (3, "hit", 0, "ELBOW hits HEAD for 65"),
        (3, "detach", 1, "loses its HEAD"),
        (3, "stoppage", 1, "is stopped"),
    ]


def test_damage_is_a_hit_only_if_the_opponent_attacked(read):
    assert story(read(HEADER + frame(0) + frame(1, red={"head": 90}, left="L_JAB", right="ADVANCE"))) == []


@pytest.mark.parametrize(
    ("result", "winner", "outcome"),
    [
        ("processor kill by overload", 1, (1, "processor_kill")),
        ("technical knockout by frame failure", 0, (0, "technical_knockout")),
        ("knockout", 1, (1, "knockout")),
        ("mobility kill: no legs", 0, (0, "mobility_kill")),
        ("double stoppage", -1, (None, "double_stoppage")),
        ("time limit expired without knockout", -1, (None, "time_limit")),
        ("time limit", 0, (None, "time_limit")),
        ("Thrown towel", 1, (1, "thrown towel")),
    ],
)
def test_results(read, result, winner, outcome):
    assert read(finish(result, winner)).outcome == Outcome(*outcome, 1)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace(" ", " \xa0"),
        lambda text: text.replace("\n", " \n"),
        lambda text: "\n" + text.replace("\n", "\n\n \t\n"),
        lambda text: text.replace("\n  ", "\n"),
        lambda text: text.removesuffix("\n"),
        lambda text: text.replace("\n", "\nweather wind=3 gap=9\n"),
        lambda text: text.replace(" gap=", " wind=(1,2) gap=").replace(" scores=", " gap=9.000 scores="),
    ],
    ids=["bom", "crlf", "cr", "tabs", "spaces", "trail", "blank", "flush", "unended", "lines", "keys"],
)
def test_the_same_log_written_differently(read, change):
    expected = contents(read(BOUT))
    assert contents(simcore.open_replay(read(change(BOUT)).path)) == expected


@pytest.mark.parametrize("change", [str.upper, str.lower])
def test_letter_case_matters_only_to_names_and_commentary(read, change):
    text = BOUT.replace("Seconds out.", "").replace("R1 lands  a hook; turn=1 goes to R1.", "")
    expected = contents(read(text))
    changed = simcore.open_replay(read(change(text)).path)
    assert contents(changed)[1:] == expected[1:]
    assert changed.header.bots[1].name == change("Old Iron")


def test_half_a_character_in_a_name_is_no_obstacle(read):
    assert read(BOUT.encode().replace(b"Iron", b"Iron\xc3")).title.endswith("Old Iron\ufffd")


@pytest.mark.parametrize("marker", ["", CRASH], ids=["killed", "crashed"])
def test_a_log_cut_anywhere_keeps_its_whole_frames(read, marker):
    ends = list(accumulate(map(len, (HEADER, *FRAMES))))[1:]
    if marker:  # Its newline closes an event line of any length.
        ends = [BOUT.rindex("\nevent", 0, end) + len("\nevent") for end in ends]
    near_ends = [end + step for end in ends for step in (-1, 0, 1)]
    for cut in (*range(ends[0], len(BOUT), 67), *near_ends[1:]):
        whole = sum(end <= cut for end in ends)
        replay = read(BOUT[:cut] + marker)
        assert (len(replay), replay.finished) == (min(whole, 4), whole >= 4), cut


@pytest.mark.parametrize("marker", ["", CRASH], ids=["killed", "crashed"])
def test_a_log_cut_before_its_first_frame(read, marker):
    for cut in range(len("CFA run log\n"), BOUT.index("\nevent")):
        with pytest.raises(RingsideError, match="cut off before its first frame was complete"):
            read(BOUT[:cut] + marker)


def test_nothing_after_a_crash_is_read(read):
    assert len(read(HEADER + FRAMES[0] + CRASH + FRAMES[1])) == 1


def test_values_that_first_appear_late_in_a_long_log(read):
    quiet = "".join(frame(turn, red={"part": "NONE"}) for turn in range(FRAMES_PER_BATCH))
    replay = read(HEADER + quiet + frame(FRAMES_PER_BATCH, blue={"head": 1}, left="L_JAB"))
    assert [replay.frame(number)["red.capsules"][0]["part"] for number in (0, -1)] == [None, "TORSO"]
    assert story(replay) == [(FRAMES_PER_BATCH, "hit", 0, "L_JAB hits HEAD for 99")]


@pytest.mark.parametrize(
    ("sound", "faulty", "message"),
    [
        ("CFA run log", "CFA diary", '1: a run log starts with the line "CFA run log"'),
        ("log_version=2", "log_version=3", "2: log_version must be 2, the only version that Ringside reads"),
        ("seed=4000000000", "seed=5000000000", "4: seed must be from 0 to 4,294,967,295"),
        ("seed=4000000000", "", '1: the header that starts here has no "seed" line'),
        ("turn=0", "turn=zero", '13: turn must be a whole number, not "zero"'),
        ("finished=0", "finished=1", '13: winner must be from -1 to 1, not "-2"'),
        ("gap=0.500", "gap=0,500", '14: gap must be a number such as 0.250, not "0,500"'),
        ("gap=0.500", "gap=nan", '14: gap must be a number such as 0.250, not "nan"'),
        ("gap=0.500", "gap=1e999", '14: gap must be a number such as 0.250, not "1e999"'),
        ("gap=0.500", "", "14: this line has no gap="),
        ("950/-12", "950", '14: scores must be 2 whole numbers split by /, not "950"'),
        ("target=NONE ids", "ids", "15: this line has no second target="),
        (
            "target=NONE ids",
            "target=TAIL ids",
            "15: target must be HEAD, TORSO, L_ARM, R_ARM, L_LEG, R_LEG or",
        ),
        ("crowd ", "mob ", '13: the frame that starts here has no "crowd" line'),
        ("crowd ", "arena ", '16: this frame already has its "arena" line, on line 14'),
        ("head=100", "head=" + "9" * 5000, f'18: head must be a whole number, not "{"9" * 40}"'),
        ("pos=(-0.610,-0.200)", "pos=(1)", '19: pos must be a point such as (0.250,0.250), not "(1)"'),
        ("  body ", "  trunk ", '17: the robot that starts here has no "body" line'),
        ("count=1", "count=2", "27: count must be 1, the number of capsule lines that follow"),
        ("    capsule[0]", "capsule[0]\n" * 65, "92: a robot may have at most 64 capsules"),
        ("right name=Old Iron", "", '30: this robot already has its "integrity" line, on line 18'),
        ("left name=", "port name=", '13: the frame that starts here has no "left" line'),
        ("event Seconds out.", "", '13: the frame that starts here has no "event" line'),
        ("initial turn=0", "", '41: this "event" line has no frame'),
        ("Seconds out.", "x" * 70_000, "41: a line may have at most 65,536 characters"),
        ("turn=0", "turn=2", "43: turn 1 comes after turn 2"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_refused_with_its_line_and_cause(read, tmp_path, sound, faulty, message):
    with pytest.raises(RingsideError) as refusal:
        read(BOUT.replace(sound, faulty, 1))
    assert str(refusal.value).startswith(f"{tmp_path / 'bout.log'}:{message}")


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.integers(0, len(BOUT)),
    st.integers(0, 200),
    st.binary(max_size=4) | st.text("=(),/-9e\n ").map(str.encode),
)
def test_any_damage_gives_a_replay_or_a_message(read, start, lost, junk):
    try:
        replay = read(BOUT[:start].encode() + junk + BOUT[start + lost :].encode())
    except RingsideError as refusal:
        assert "bout.log" in str(refusal)
    else:
        assert len(story(replay)) == sum(len(row["events"]) for row in replay.table().to_pylist())


def test_a_log_past_the_size_limit_is_refused(tmp_path):
    path = tmp_path / "huge.log"
    with path.open("wb") as file:
        file.write(BOUT.encode())
        file.truncate(LARGEST_LOG_MB * 1_000_000 + 1)
    with pytest.raises(RingsideError, match="a run log may be at most 100 MB"):
        simcore.open_replay(path)


def test_a_missing_file(tmp_path):
    with pytest.raises(RingsideError, match=r"cannot read .*gone\.log"):
        read_run_log(tmp_path / "gone.log")


def test_a_log_can_be_saved_as_a_replay_but_not_played_on(read, tmp_path):
    replay = read(BOUT)
    replay.save(tmp_path / "bout.replay")
    with simcore.open_replay(tmp_path / "bout.replay") as saved:
        assert contents(saved) == contents(replay)
    with pytest.raises(RingsideError, match="can be watched, but not played on"):
        simcore.Match.from_replay(replay, 1)


def test_reading_a_log_loads_no_numba(read):
    script = "import sys, simcore; print(len(simcore.open_replay(sys.argv[1])), 'numba' in sys.modules)"
    command = [sys.executable, "-c", script, read(BOUT).path]
    assert subprocess.check_output(command, cwd=CHECKOUT, text=True).split() == ["4", "False"]


@pytest.mark.skipif(
    not REAL_LOG.exists(), reason="CageFightingAI's own sample log is not beside this checkout"
)
def test_a_log_written_by_cagefightingai():
    replay = simcore.open_replay(REAL_LOG)
    assert (replay.title, replay.header.seed, len(replay)) == ("Eel vs Cinder", 42, 26)
    assert replay.outcome == Outcome(1, "knockout", 25)
    last = replay.frame(-1)
    assert values(last, "red", "x", "y", "head", "shock", "stopped_by") == (1.35, 1.37, 62, 108, "knockout")
    assert (len(last["red.capsules"]), len(last["blue.capsules"])) == (6, 14)
    assert [told for told in story(replay) if told[1] != "remark"] == [
        (25, "hit", 1, "ELBOW hits HEAD for 38"),
        (25, "fall", 0, "is knocked down"),
        (25, "stoppage", 0, "is stopped"),
    ]
