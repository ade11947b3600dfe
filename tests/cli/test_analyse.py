"""`analyse`."""

import pytest

import simcore

QUICKLY = "analyse bout.replay --effort 0.1 --seed 3 --unit red"


@pytest.fixture
def expected():
    with simcore.open_replay("bout.replay") as replay:
        return simcore.analyse(replay, "red", seed=3, effort=0.1)


def test_every_format_gives_what_python_does(ringside, expected):
    worst = expected.mistakes[0]
    found = ringside(f"{QUICKLY} --format json").json
    assert [each["chance"] for each in found["curve"]] == [each.chance.value for each in expected.curve]
    assert (found["mistakes"][0]["better"], found["mistakes"][0]["gain"]) == (worst.better, worst.gain.value)
    assert [int(row["line"]) for row in ringside(QUICKLY).rows] == [each.line for each in expected.mistakes]
    assert [int(row["frame"]) for row in ringside(f"{QUICKLY} --curve").rows] == [
        each.frame for each in expected.curve
    ]
    assert f"\n{worst} (gain {worst.gain})\n" in ringside(f"{QUICKLY} --format table").out


def test_an_imported_recording_is_refused(ringside):
    simcore.convert(simcore.play(["brawler", "marksman"], max_turns=8).replay, "match.bgar")
    refused = ringside("analyse match.bgar")
    assert refused.status == 1 and "cannot be analysed: it holds no programs" in refused.err
