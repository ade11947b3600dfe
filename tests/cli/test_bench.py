import re

import pytest

HEADER = "mode\tepisodes\titerations\twins\tlosses\tdraws\tmean_hp_delta\tmean_search_ms\ttotal_ms"


@pytest.mark.parametrize(("flags", "lead"), [("duel", 0.5), ("team", 0.8), ("team --planner layered", 0.8)])
def test_a_hundred_iterations_beat_the_aggressive_opponent(ringside, flags, lead):
    header, row = ringside(f"bench {flags} --iterations 100 --episodes 5").out.splitlines()
    assert header == HEADER
    assert re.fullmatch(r"\w+\t5\t100\t5\t0\t0\t0\.\d{3}\t\d+\.\d{3}\t\d+", row)
    assert float(row.split("\t")[6]) == pytest.approx(lead, abs=0.1)


def test_the_flags_reach_the_fight(ringside):
    def row(flags):
        return ringside(f"bench {flags} --episodes 2").out.splitlines()[1].split("\t")[3:7]

    assert row("duel --max-ticks 2")[:3] == ["0", "0", "2"]
    assert row("duel --opponent idle --puct 1.5 --pw 0.5") == ["2", "0", "0", "1.000"]
    outnumbered = "team --heroes 1 --enemies 8 --iterations 3 --max-ticks 40"
    assert row(f"{outnumbered} --seed 0x10") == row(f"{outnumbered} --seed 16")
    assert row(outnumbered)[3].startswith("-0.")
    assert row("duel --iterations 0 --budget-ms 0.1 --max-ticks 2")[2] == "2"


@pytest.mark.parametrize(
    "flags",
    [
        "",
        "solo",
        "duel --heroes 3",
        "duel --iterations 0",
        "duel --seed x",
        "duel --seed -1",
        "duel --pw nan",
        "team --enemies 9",
        "duel --rollout idle",
    ],
)
def test_bad_flags_are_wrong_usage(ringside, flags):
    assert ringside(f"bench {flags}").status == 2


def test_a_planner_stands_where_a_bot_can(ringside):
    assert ringside("run rammer mcts:10 --no-record --max-turns 20 --format json").json["bots"] == [
        "Rammer",
        "mcts:10",
    ]
    rows = ringside("tournament mcts:5 mcts-decoupled:5 headhunter --rounds 1 --format json").json
    assert [row["wins"] + row["loss"] + row["draw"] for row in rows] == [4, 4, 4]
