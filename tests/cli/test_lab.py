"""`score`, `compare`, `worth`, `tune`, and a tournament's reports."""

from pathlib import Path

import pytest

import simcore
from simcore import folders

TRIO = "headhunter limb_breaker cross_guard"
MISTUNED = """name: <b>Mine
PARAM reach = 0.0 IN 0..3\t# métres
IF DISTANCE > reach THEN ADVANCE
IF DISTANCE < 0.15 THEN ELBOW
R_HOOK HEAD
"""
QUICKLY = "--against headhunter counter_guard --max-turns 200 --matches 60000"


@pytest.mark.parametrize(
    "against", ["--against cross_guard shock_clinch", "--against=cross_guard --against shock_clinch"]
)
def test_compare_gives_what_python_does(ringside, against):
    words = f"compare joint_reaper headhunter {against} --seed 3"
    expected = simcore.compare("joint_reaper", "headhunter", ["cross_guard", "shock_clinch"], seed=3)
    found = ringside(f"{words} --format json").json
    assert {key: found[key] for key in ("verdict", "difference", "low", "high", "matches")}.items() <= vars(
        expected
    ).items()
    assert [each["opponent"] for each in found["opponents"]] == ["Cross Guard", "Shock Clinch"]
    assert ringside(words).rows[0]["verdict"] == "better"
    assert ringside(f"{words} --format table").out.startswith(f"{expected}\n\nopponent")


def test_compare_says_when_repeats_count_once(ringside):
    words = "compare rammer spinner --against spinner --rules classic"
    assert "repeats count once" in ringside(words).err and ringside(words).rows[0]["matches"] == "4"
    assert "repeats count once" in ringside(f"{words} --format table").out
    assert "repeats count once" in ringside(f"{words} --format json").json["note"]


def test_score_and_worth(ringside):
    ran = ringside("score headhunter --matches 7000 --format table")
    assert "Next to work on: Counter Guard." in ran.out and ran.out.splitlines()[3].startswith("Limb Breaker")
    rows = {row["text"]: row for row in ringside("worth headhunter --matches 1400").rows}
    assert (
        float(rows["R_CROSS HEAD"]["high"]) < 0 and rows["R_CROSS HEAD"]["line"] == "25" and len(rows) == 10
    )


def test_tune_writes_a_copy_with_only_the_numbers_changed(ringside):
    content = b"\xef\xbb\xbf" + MISTUNED.replace("\n", "\r\n").encode()
    Path("mine.cfos").write_bytes(content)
    Path("mine_tuned.cfos").write_text("# taken")
    found = ringside(f"tune mine.cfos {QUICKLY} --format json").json
    (param,) = found["params"]
    assert (found["out"], found["improved"], len(param["sweep"]) > 10) == ("mine_tuned_2.cfos", True, True)
    assert Path(found["out"]).read_bytes() == content.replace(b"0.0 IN", b"%.2f IN" % param["after"])
    assert Path("mine.cfos").read_bytes() == content and found["low"] > 15


def test_tune_with_no_gain_writes_only_where_it_is_told_to(ringside):
    Path("mine.cfos").write_text("PARAM unused = 1 IN 0..9\nADVANCE\nR_HOOK")
    assert ringside("tune mine.cfos --matches 1 --format table").out.startswith("No gain")
    assert not Path("mine_tuned.cfos").exists()
    assert ringside("tune mine.cfos --matches 1 --out same.cfos").rows[0]["gain"] == "0.0"
    assert Path("same.cfos").read_text() == Path("mine.cfos").read_text()


def test_tuned_numbers_are_shown_even_if_they_cannot_be_written(ringside):
    Path("mine.cfos").write_text(MISTUNED, encoding="utf-8")
    ran = ringside(f"tune mine.cfos {QUICKLY} --out idle.cfos/a.cfos --format table")
    assert (
        ran.status == 1
        and "a file is in the way" in ran.err
        and "reach" in ran.out
        and "Wrote" not in ran.out
    )


def test_a_tournaments_reports_agree(ringside):
    def report(name):
        return ringside(f"tournament {TRIO} --rounds 50 --report {name}").rows

    def total(rows, column):
        return sum(int(row[column]) for row in rows if row["program"] == "Headhunter")

    first = report("standings")[0]
    assert list(first)[:6] == ["program", "wins", "loss", "draw", "stop", "avg_t"]
    assert float(first["low"]) < float(first["rating"]) < float(first["high"])
    assert total(report("pairs"), "wins") == int(first["wins"])
    assert total(report("endings"), "matches") == total(report("lengths"), "matches") == 200
    (quickest,) = report("matches --versus cross_guard --result loss --limit 1")
    bots = ["headhunter", "cross_guard"][:: 1 - 2 * int(quickest["side"])]
    again = ringside(f"run {' '.join(bots)} --seed {quickest['seed']} --no-record").rows[0]
    assert (again["turns"], int(again["winner"])) == (quickest["turns"], 1 - int(quickest["side"]))
    assert len(ringside(f"tournament {TRIO} --gauntlet --report pairs").rows) == 4
    assert "against each column" in ringside(f"tournament {TRIO} --format table").out


def test_the_store_can_be_left_alone_and_a_bad_one_is_a_warning(ringside, home):
    expected = ringside(f"tournament {TRIO} --no-store").out
    assert not folders.results().exists()
    folders.results().mkdir(parents=True)
    ran = ringside(f"tournament {TRIO}")
    assert (ran.status, ran.out) == (0, expected) and ran.err.startswith(
        "warning: results are not being kept"
    )


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("compare headhunter rammer", 1, "cannot meet"),
        ("compare headhunter idle.cfos --against rammer", 1, "plays tank, not cage"),
        ("compare headhunter idle.cfos --against nobody", 1, "no file or bundled bot is called nobody"),
        ("compare headhunter", 2, "OLD"),
        ("score headhunter --matches 0", 2, "--matches"),
        ("tune headhunter", 1, "no PARAM with a range"),
        ("tune limb_breaker --out .", 1, "it is a folder"),
        (f"tournament {TRIO} --result loss", 2, "--report matches"),
        (f"tournament {TRIO} --report matches --result lost", 2, "win, draw or loss"),
        (f"tournament {TRIO} --report matches --versus rammer", 2, "one of the other bots"),
    ],
)
def test_mistakes_are_explained(ringside, words, status, message):
    ran = ringside(words)
    assert ran.status == status and message in ran.err


def test_bots_that_share_a_name_are_told_apart(ringside):
    Path("old").mkdir()
    for path in (files := ["a.cfos", "b.cfos", "old/b.cfos"]):
        Path(path).write_text(MISTUNED)
    bots, labels = " ".join(files), ["a.cfos", "b.cfos (2)", "b.cfos (3)"]
    for words, column, expected in [
        (f"tournament {bots}", "program", ["<b>Mine"]),
        (f"tournament {bots} --report pairs", "opponent", labels),
        (f"tournament {bots} --report matches", "opponent", labels[1:]),
    ]:
        assert sorted({row[column] for row in ringside(words).rows}) == expected
    assert "<b>Mine" not in ringside(f"tournament {bots} --format table").out
    ladder = ringside(f"score headhunter --against {bots} --matches 60 --format json").json["opponents"]
    assert [rung["opponent"] for rung in ladder] == labels


def test_tune_shows_small_numbers_in_full(ringside):
    Path("mine.cfos").write_text(f"PARAM tiny = 0.00001 IN 0.00001..0.00002\n{MISTUNED}")
    lines = ringside(f"tune mine.cfos {QUICKLY} --format table").out.splitlines()
    assert ["tiny", "0.00001", "0.00001"] in [line.split() for line in lines]


def test_worth_explains_a_blank_and_gives_its_note_a_line(ringside):
    words, note, *_ = ringside(
        "worth spinner --against spinner --rules classic --format table"
    ).out.splitlines()
    assert words.endswith("would not compile without the line.") and note.startswith(
        "The seed changes nothing"
    )
