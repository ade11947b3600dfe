import math
from pathlib import Path
from random import Random

import numpy as np
import pytest

import simcore
from simcore import RingsideError
from simcore.debug import differences
from simcore.game import Outcome
from simcore.replay import recording
from simcore.replay.course import course_of
from simcore.replay.situations import settables
from tests.debug.matches import duel, frames, reopened

SAMPLE = Path(__file__).parents[1] / "replay" / "samples" / "version-2.replay"


def test_an_unchanged_branch_reproduces_its_match(replays):
    for replay in replays:
        for frame in (0, len(replay) // 2, len(replay) - 1):
            same = {"bots": {0: course_of(replay).lineup.bots[0]}, "seed": replay.header.seed}
            again = simcore.branch(replay, frame, **same).replay
            assert (again.header, frames(again)) == (replay.header, frames(replay))
            assert simcore.first_difference(replay, again) is None


def test_changes_that_change_nothing_reproduce_it_too(replays):
    """These do go through the carrying over of memory, and the game's own settling."""
    for replay in replays:
        lineup = course_of(replay).lineup
        reworded = simcore.compile_bot(lineup.bots[0].text + "\n# Another comment.")
        for frame in range(0, len(replay) - 1, 7):
            now = replay.frame(frame)
            edits = {name: now[name] for name, each in settables(lineup).items() if each.label == "x"}
            again = simcore.branch(replay, frame, bots={0: reworded}, edits=edits).replay
            assert again.header.changes[0].frame == frame
            assert simcore.first_difference(replay, again) is None


def random_changes(random, replay, bots):
    lineup = course_of(replay).lineup
    fields = settables(lineup).values()
    wide = [each for each in fields if each.high - each.low > 5 and each.low > 0]
    gauge = random.choice(wide or [each for each in fields if each.whole and each.high <= 5])
    order = random.choice(list(replay.game.controls.values()) or ["HEAL"])
    offered = {
        "bots": {random.randrange(len(replay.roster)): random.choice(bots)},
        "seed": random.randrange(1000, 2000),
        "edits": {gauge.column: random.randint(int(gauge.high) // 2, int(gauge.high))},
        "orders": {0: [order] * random.randint(1, 4)},
    }
    return {key: offered[key] for key in random.sample(sorted(offered), random.randint(1, 3))}


def test_branches_of_branches_save_and_fork_like_any_replay(replays, bots, tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "FRAMES_PER_BATCH", 8)
    random = Random(4)
    for replay in replays[:3]:
        for frame in (0, 3, 3, 7):
            result = simcore.branch(replay, frame, **random_changes(random, replay, bots))
            shared = [column for column in replay.columns if column in result.replay.columns]
            assert frames(result.replay, shared, frame) == frames(replay, shared, frame)
            replay = result.replay
            assert replay.outcome == Outcome(result.winner, result.method, result.turns)
        with reopened(replay, tmp_path) as saved:
            assert (saved.header, frames(saved)) == (replay.header, frames(replay))
            for frame in (each for each in (0, 2, 3, 4, 7, 8) if each < len(saved)):  # Round each change.
                assert simcore.Match.from_replay(saved, frame).finish() == result
                assert simcore.why(saved, frame).frame == saved.game.deciding_frame(frame)
            assert frames(simcore.branch(saved, 1).replay) == frames(saved)


def test_another_seed_keeps_the_past_and_changes_the_future(bout):
    branches = [simcore.branch(bout, 20, seed=seed).replay for seed in range(5)]
    assert all(simcore.first_difference(bout, each) > 20 for each in branches)
    assert len({len(each) for each in branches}) > 1
    assert frames(simcore.branch(bout, 0, seed=7).replay) == frames(
        simcore.play(["headhunter", "limb_breaker"], 7).replay
    )


def test_another_seed_also_changes_what_a_bot_draws():
    replay = duel("GUARD; PLOT r = 0\nLET r = RANDOM()\nDO PLOT drawn = r")
    old, new = (each.channel("red.plot.drawn") for each in (replay, simcore.branch(replay, 4, seed=1).replay))
    assert (old[1:5] == new[1:5]).all() and (old[5:] != new[5:]).all()


def test_memory_and_states_carry_over_by_name():
    old = "VAR gone = 1\nVAR n = 0\nDO SET n = n + gone\nSTATE a\nGOTO b\nSTATE b\nGUARD\nGUARD\nGUARD\nGUARD"
    new = "VAR fresh = 7\nVAR N = 50\nDO SET n = n + fresh\nSTATE c\nJAB\nSTATE B\nRETREAT\nADVANCE"
    replay = simcore.branch(duel(old), 4, bots={"red": simcore.compile_bot(new, "new.cfos")}).replay
    assert replay.channel("red.var.n")[3:7].tolist() == [3, 4, 11, 18]
    assert replay.channel("red.command")[4:7].tolist() == ["GUARD", "ADVANCE", "RETREAT"]
    assert math.isnan(replay.frame(3)["red.var.fresh"]) and math.isnan(replay.frame(5)["red.var.gone"])
    assert [replay.header.bots_in(frame)[0].text for frame in (4, 5)] == [old, new]
    assert [simcore.why(replay, frame).line for frame in (4, 5)] == [9, 8]
    stateless = simcore.branch(replay, 6, bots={"red": simcore.compile_bot("STATE z\nCIRCLE_L")}).replay
    assert stateless.frame(7)["red.mind.state"] == "z"


def test_down_at_the_fence(bout):
    replay = simcore.branch(bout, 10, edits={"red.down": True, "Red.X": 2.66, "red.y": -2.66}).replay
    now = replay.frame(10)
    assert (
        now["red.down"]
        and now["red.wall"] == pytest.approx(0)
        and now["red.x"] == pytest.approx(-now["red.y"])
    )
    assert now["gap"] == pytest.approx(
        math.dist(*([now[f"{u}.x"], now[f"{u}.y"]] for u in ("red", "blue"))) - 0.68
    )
    assert replay.frame(11)["red.command"] == "STAND"
    assert simcore.first_difference(bout, replay) == 10


def test_robots_dropped_on_each_other_stand_side_by_side(bout):
    edits = {"red.x": 2.66, "red.y": 0, "blue.x": 2.66, "blue.y": 0, "clinch": 1}
    now = simcore.branch(bout, 1, edits=edits).replay.frame(1)
    assert now["distance"] == pytest.approx(0.68) and now["clinch"] and now["blue.x"] <= 2.66 + 1e-9


def test_a_tank_drives_the_way_that_it_is_turned_and_stays_inside():
    replay = duel("MOVE 4", "WAIT", "tank")
    edited = simcore.branch(replay, 2, edits={"red.x": 0, "red.y": 100, "red.heading": 90}).replay
    assert (edited.frame(3)["red.x"], edited.frame(3)["red.y"]) == (20, 104)
    with pytest.raises(RingsideError, match="two hulls would overlap"):
        simcore.branch(replay, 2, edits={"red.x": 99, "red.y": 99, "blue.x": 100, "blue.y": 100})


def test_a_state_can_be_set():
    replay = duel("STATE a\nGUARD\nGUARD\nSTATE b\nRETREAT\nADVANCE")
    assert (
        simcore.branch(replay, 1, edits={"red.mind.state": "B"}).replay.frame(2)["red.command"] == "RETREAT"
    )


def test_orders_stand_in_for_the_program_and_then_it_goes_on():
    replay = simcore.branch(duel("ADVANCE\nRETREAT"), 1, orders={"red": ["kick head", "", "CIRCLE_L"]}).replay
    assert replay.channel("red.command")[1:6].tolist() == [
        "ADVANCE",
        "LOW_KICK",
        "GUARD",
        "CIRCLE_L",
        "RETREAT",
    ]
    assert [simcore.why(replay, frame).supplied for frame in (1, 2, 3)] == [None, "LOW_KICK HEAD", ""]
    assert not np.isnan(replay.channel("red.sees.distance")[1:]).any()


def test_a_change_drops_what_the_original_changed_later(bout):
    edited = simcore.branch(bout, 10, edits={"red.heat": 170}, orders={"blue": ["GUARD"]}).replay
    earlier = simcore.branch(edited, 5, edits={"red.heat": bout.frame(5)["red.heat"]}).replay
    assert [change.frame for change in earlier.header.changes] == [5]
    assert simcore.first_difference(earlier, bout) is None


def test_a_refused_change_leaves_the_match_as_it_was():
    match = simcore.Match(["headhunter", "limb_breaker"])
    match.step(5)
    untouched = match.fork()
    with pytest.raises(RingsideError, match="no legs"):
        match.change(edits={"red.l_leg": 0, "red.r_leg": 0}, seed=3)
    assert frames(match.finish().replay) == frames(untouched.finish().replay)


def test_a_snapshot_goes_back_before_a_change():
    match = simcore.Match(["headhunter", "limb_breaker"])
    before, plain = match.snapshot(), match.fork().finish()
    match.step(3)
    match.change(bots={"blue": "cross_guard"})
    assert match.finish().replay.title == "Headhunter vs Cross Guard"
    match.restore(before)
    assert frames(match.finish().replay) == frames(plain.replay)


@pytest.mark.parametrize(
    ("frame", "changes", "message"),
    [
        (-1, {"seed": 1}, "the match is over at frame"),
        (1, {"seed": -1}, "a seed must be"),
        (1, {"edits": {"red.haet": 1}}, "cannot set red.haet; did you mean red.heat"),
        (1, {"edits": {"red.score": 1}}, "cannot set red.score"),
        (1, {"edits": {"red.heat": 171}}, "whole number from 0 to 170"),
        (1, {"edits": {"red.heat": 1.5}}, "whole number"),
        (1, {"edits": {"red.x": math.nan}}, "must be a number"),
        (1, {"edits": {"red.x": "1"}}, "must be a number"),
        (1, {"edits": [1]}, "as a dict"),
        (1, {"bots": ["headhunter"]}, "as a dict by unit"),
        (1, {"bots": {"red": "sniper"}}, "no file or bundled bot is called sniper"),
        (1, {"bots": {"rde": "headhunter"}}, "no unit rde"),
        (1, {"orders": {"red": ["JABB"]}}, "did you mean JAB"),
        (1, {"orders": {"red": ["IF 1 THEN JAB"]}}, "only commands"),
        (1, {"orders": {"red": ["JAB\nJAB"]}}, "one line"),
        (1, {"orders": {"red": [3]}}, "a list of texts"),
    ],
)
def test_a_mistake_is_explained(bout, frame, changes, message):
    with pytest.raises(RingsideError, match=message):
        simcore.branch(bout, frame, **changes)


def test_where_two_matches_first_differ(monkeypatch):
    monkeypatch.setattr(differences, "FRAMES_AT_A_TIME", 4)
    plain = duel("GUARD")
    assert (
        simcore.first_difference(plain, duel("VAR n = 0\n\nGUARD; SET n = n + 1; PLOT p = 1", seed=3)) is None
    )
    assert simcore.first_difference(plain, duel("IF TURN == 9 THEN STAND\nGUARD")) == 9
    assert simcore.first_difference(plain, duel("GUARD", turns=7)) == 7
    assert simcore.first_difference(plain, duel("WAIT", "WAIT", "tank")) == 0


def test_a_file_of_format_version_2_opens_whole():
    """Never make the sample again: it stands for the files that users already have."""
    with simcore.open_replay(SAMPLE) as replay:
        assert (replay.header.version, replay.title, len(replay)) == (2, "Headhunter vs Cross Guard", 13)
        assert replay.header.bots_in(3)[1].name == "Limb Breaker"
        (change,) = replay.header.changes
        assert (change.frame, change.seed, change.edits, change.by_hand) == (3, 7, {"red.heat": 90}, ("red",))
        assert replay.frame(4)["red.orders"] == [{"command": "L_JAB", "sensor": None, "arguments": [1, 0, 0]}]
        assert (replay.frame(3)["red.heat"], replay.frame(5)["red.orders"]) == (90, None)
