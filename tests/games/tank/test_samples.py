from pathlib import Path

import simcore


def test_a_replay_of_format_1_opens_whole(tmp_path):
    with simcore.open_replay(Path(__file__).parent / "samples" / "version-1.replay") as replay:
        replay.verify()
        assert (replay.title, replay.verdict) == ("Dodger vs Sniper & Rammer", "Draw: time ran out")
        assert (len(replay), len(replay.columns), len(replay.events)) == (41, 157, 10)
        frame = replay.frame(30)
        assert (len(frame["bullets"]), len(frame["scans"])) == (4, 3)
        assert (frame["red.energy"], frame["red.mind.state"]) == (98, "reload")
        simcore.convert(replay, tmp_path / "sample.json")
    assert len(simcore.open_replay(tmp_path / "sample.json")) == 41
