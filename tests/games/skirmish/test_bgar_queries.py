"""`ringside replay` on a `.bgar`, and on a replay that was made of one."""

import io
import math
import os
import subprocess
import sys
from pathlib import Path

import pytest

import simcore
from tests.cli.conftest import COMMAND, ringside  # noqa: F401
from tests.games.skirmish.bgar_samples import DUEL, Sample, event, frame, unit
from workbench.cli.main import main

CHECKOUT = Path(__file__).parents[3]
FOREIGN = CHECKOUT.parent / "shared" / "foreign" / "skirmish"
needs_foreign = pytest.mark.skipif(
    not FOREIGN.is_dir(), reason="brogameagent's own files are not part of the project"
)
QUERIES = ("info", "roster", "frame 1", "step 12", "agent -3", "events", "events -1", "dps", "dump")


@pytest.fixture
def ask(ringside, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    DUEL.saved(Path("duel.bgar"))

    def run(query, file="duel.bgar"):
        name, *rest = query.split()
        file = file.saved(Path("other.bgar")) if isinstance(file, Sample) else file
        return ringside("replay", name, str(file), *rest)

    return run


@needs_foreign
@pytest.mark.parametrize("name", ["duel", "trio"])
def test_brogameagents_files_give_its_answers_and_come_back_the_same(ask, name):
    original = FOREIGN / f"{name}.bgar"
    simcore.convert(original, "kept.replay")
    simcore.convert("kept.replay", "back.bgar")
    assert Path("back.bgar").read_bytes() == original.read_bytes()
    answers = {
        path.stem.partition(".")[2].replace("-", " ", 1): path for path in FOREIGN.glob(f"{name}.*.tsv")
    }
    assert len({query.split()[0] for query in answers}) == 8
    for query, path in answers.items():
        for file in (original, "kept.replay"):
            assert ask(query, file) == (0, path.read_bytes().decode(), ""), query


def test_the_text_of_info_and_of_a_frame(ask):
    assert ask("info").out.splitlines() == [
        "magic=0x52414742 version=1 episodeId=9223372036854775809 seed=18446744073709551615 dt=0.250000",
        "frames=3  rosterSize=2",
        "stepRange=[10..14]  elapsedRange=[2.500..3.500]",
    ]
    assert ask("frame 1") == ask("step 12")
    assert ask("frame 1").out.splitlines() == [
        "frame step=12  elapsed=3.000  live=2  proj=1  events=2",
        "  agent id=-3  x=0.000  z=3.000  vx=3.000  vz=4.000  yaw=0.500  hp=10.00  cd=0.125  alive=1",
        "  agent id=7  x=-0.000  z=0.000  vx=3.000  vz=4.000  yaw=0.500  hp=95.00  cd=0.125  alive=1",
        "  proj  id=1  owner=7  team=9  x=1.000  z=2.000  vx=3.000  vz=4.000  mode=2  alive=1",
        "  event attacker=7  target=-3  amount=30.00  kind=1  killed=0",
        "  event attacker=-1  target=7  amount=5.00  kind=2  killed=0",
    ]


def test_ids_may_be_negative_or_absent(ask):
    assert ask("events -1").out == "step\tattacker\ttarget\tamount\tkind\tkilled\n12\t-1\t7\t5.00\t2\t0\n"
    assert [(row["z"], row["alive"]) for row in ask("agent -3").rows] == [
        ("4.000", "1"),
        ("3.000", "1"),
        ("2.000", "0"),
    ]
    assert ask(f"agent {2**70}") == (0, "step\telapsed\tx\tz\thp\talive\n", "")


def test_tsv_makes_tables_of_three_and_leaves_five(ask):
    (info,) = ask("info --format tsv").rows
    assert (info["seed"], info["dt"], info["lastStep"]) == (str(2**64 - 1), "0.250000", "14")
    rows = ask("step 12 --format tsv").rows
    assert [row["record"] for row in rows] == ["frame", "agent", "agent", "proj", "event", "event"]
    assert (rows[0]["live"], rows[2]["hp"], rows[3]["owner"], rows[5]["amount"]) == (
        "2",
        "95.00",
        "7",
        "5.00",
    )
    for query in ("roster", "agent 7", "events", "dps", "dump"):
        assert ask(f"{query} --format tsv") == ask(query)


def test_json_and_tables(ask):
    assert ask("info --format json").json["episodeId"] == 2**63 + 1
    assert [each["hp"] for each in ask("frame 1 --format json").json["agents"]] == [10, 95]
    greatest = {"attacker": 7, "target": -3, "totalDmg": 40, "hits": 2, "kills": 1}
    assert ask("dps --format json").json[0] == greatest
    assert ask("dps --format table").out.split()[:10] == [*greatest, "7", "-3", "40", "2", "1"]


@pytest.mark.parametrize("sample", [DUEL, Sample([], [])])
def test_a_converted_replay_answers_the_same_in_every_format(ask, sample):
    simcore.convert(sample.saved(Path("in.bgar")), "kept.replay")
    for query in QUERIES:
        for style in ("", "--format tsv", "--format json", "--format table"):
            direct, kept = (ask(f"{query} {style}", file) for file in ("in.bgar", "kept.replay"))
            assert direct[:2] == kept[:2] and bool(direct.out) == (direct.status == 0)


def test_totals_are_summed_in_float32_in_order_and_ties_go_by_id(ask):
    frames = [frame(0, events=[event(1, 2, 2**24), event(5, 1, 3), event(-1, 9, 3), event(-1, 4, 3)])]
    frames += [frame(step, events=[event(1, 2, 1)]) for step in range(1, 1500)]
    assert [list(row.values()) for row in ask("dps", Sample([], frames)).rows] == [
        ["1", "2", "16777216.00", "1500", "0"],
        ["-1", "4", "3.00", "1", "0"],
        ["-1", "9", "3.00", "1", "0"],
        ["5", "1", "3.00", "1", "0"],
    ]


def test_odd_numbers_are_spelt_as_in_c_and_the_first_of_equal_steps_is_found(ask):
    odd = Sample([], [frame(9), frame(4, [unit(1, math.nan, -math.nan, math.inf)]), frame(4)])
    assert ask("dump", odd).out.splitlines()[1:] == ["4\t1.000\t1\tnan\t-nan\tinf\t1"]
    assert "live=1" in ask("step 4", odd).out
    assert ask("dump --format json", odd).json[0]["x"] is None


def test_a_file_with_no_frames_has_two_lines_of_info(ask):
    assert ask("info", Sample([], [])).out.splitlines()[1:] == ["frames=0  rosterSize=0"]


@pytest.mark.parametrize(
    ("query", "status", "message"),
    [
        ("frame 3", 1, "has frames 0 to 2, not 3"),
        ("frame -1", 1, "has frames 0 to 2, not -1"),
        ("step 11", 1, "has no frame with step 11"),
        (f"step {2**70}", 1, "has no frame with step"),
        ("frame", 2, "Missing argument"),
        ("agent red", 2, "go by the ids in its roster, not red"),
        ("events --fromat", 2, "there is no option --fromat"),
    ],
)
def test_mistakes(ask, query, status, message):
    ran = ask(query)
    assert (ran.status, ran.out) == (status, "") and message in ran.err


def test_a_cut_file_warns_and_a_damaged_one_prints_nothing(ask):
    Path("cut.bgar").write_bytes(DUEL.packed()[: DUEL.edges[2] + 30])
    damaged = bytearray(DUEL.packed())
    damaged[DUEL.edges[1] + 8] += 1
    Path("damaged.bgar").write_bytes(damaged)
    for query in QUERIES:
        ran = ask(query, "cut.bgar")
        assert ran[:2] == ask(query, DUEL._replace(frames=DUEL.frames[:2]))[:2]
        assert ran.err.startswith("warning: cut.bgar is unfinished") and "after frame 1" in ran.err
        ran = ask(query, "damaged.bgar")
        assert ran[:2] == (1, "") and "is damaged" in ran.err


def test_lines_end_in_lf_where_the_system_would_write_cr_lf(tmp_path, monkeypatch):
    written = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(written, newline="\r\n"))
    with pytest.raises(SystemExit):
        main(["replay", "info", str(DUEL.saved(tmp_path / "duel.bgar"))])
    assert (written.getvalue().count(b"\n"), written.getvalue().count(b"\r")) == (3, 0)


@pytest.mark.parametrize("words", ["replay dps duel.bgar", "convert duel.bgar again.bgar"])
def test_no_numba_is_loaded(tmp_path, words):
    DUEL.saved(tmp_path / "duel.bgar")
    variables = os.environ | {"PYTHONPATH": str(CHECKOUT), "PYTHONPROFILEIMPORTTIME": "1"}
    ran = subprocess.run(
        [*COMMAND, *words.split()], cwd=tmp_path, env=variables, capture_output=True, text=True, check=True
    )
    assert "bgar.records" in ran.stderr and "numba" not in ran.stderr


def test_run_writes_a_bgar_and_a_played_replay_keeps_the_usual_answers(ask, ringside):  # noqa: F811
    for out in ("run.bgar", "run.replay"):
        assert ringside(f"run brawler skirmisher --max-turns 40 --no-record --out {out}").status == 0
    assert "stepRange=[0..40]" in ask("info", "run.bgar").out
    assert [row["unit"] for row in ask("roster", "run.replay").rows] == ["red", "blue"]
    assert ringside("convert run.replay part.bgar --frames 10..20").status == 0
    assert ask("frame 0", "part.bgar") == ask("step 10", "run.bgar")
