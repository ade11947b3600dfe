"""The world as a library: its checks, copies and recordings."""

import pickle
import subprocess
import sys
from math import inf, nan

import numpy as np
import pytest

import simcore
from simcore import RingsideError
from simcore.games.skirmish import sandbox
from simcore.games.skirmish.sandbox import World
from simcore.games.skirmish.scenarios import layout_of

IDLE = "game: skirmish\nHOLD"
MISTAKES = [
    (lambda w, u: World(dt=nan), "dt"),
    (lambda w, u: World((5, 0, 1, 1)), "least x and z"),
    (lambda w, u: World((-99, -99, 99, 99), cell=0.1), "cells"),
    (lambda w, u: World(boxes=[(0, 0, 1, 1)] * 65), "at most 64"),
    (lambda w, u: World(abilities=[{"name": "NOOP", "cooldown": 1}]), "does nothing"),
    (lambda w, u: World().find_path((0, 0), (1, 1)), "no grid"),
    (lambda w, u: w.add(2, (3, 3)), "a team"),
    (lambda w, u: w.add(0, (0, 1.2)), "in the box"),
    (lambda w, u: w.add(0, (3, 3), sped=1), "did you mean speed"),
    (lambda w, u: w.add(0, (3, 3), speed=nan), "speed"),
    (lambda w, u: w.add(0, (3, 3), slots=["FIREBAL"]), "did you mean FIREBALL"),
    (lambda w, u: [World.add(full, 0, (0, 0)) for full in [World()] * 9], "is full"),
    (lambda w, u: w.step(-1), "ticks"),
    (lambda w, u: w.play("agressive"), "did you mean aggressive"),
    (lambda w, u: w.launch((0, 0), yaw=0), "an owner or a team"),
    (lambda w, u: w.launch((0, 0), owner=u, velocity=(inf, 0)), "velocity"),
    (lambda w, u: w.launch((0, 0), owner=u, target=9), "id"),
    (lambda w, u: w.stop_recording(), "not being recorded"),
    (lambda w, u: w.restore(None), "snapshot"),
    (lambda w, u: u.attack(0), "id"),
    (lambda w, u: u.attack(w.fork().unit(2)), "another world"),
    (lambda w, u: u.cast(8), "a slot"),
    (lambda w, u: u.drive((nan, 0)), "the stick"),
    (lambda w, u: u.go_to((1, 2, 3)), "a goal"),
    (lambda w, u: u.take((9, None, None)), "a move"),
    (lambda w, u: u.hurt(5, "fire"), "kind of damage"),
    (lambda w, u: u.affect("stealth", 2, 1), "stealth"),
    (lambda w, u: u.policy_action("random"), "rng"),
    (lambda w, u: setattr(u, "position", (99, 0)), "bounds"),
    (lambda w, u: setattr(u, "hp", 101), "hp"),
    (lambda w, u: sandbox.follow_path((0, 0), [(1, 1)], 1), "waypoint"),
    (lambda w, u: sandbox.lead_aim((0, 0), 4, (0, 0), 1), "a target"),
]


@pytest.mark.parametrize(("mistake", "words"), MISTAKES, ids=[words for _, words in MISTAKES])
def test_a_mistake_is_explained_and_changes_nothing(mistake, words):
    world = World.from_scenario("pillars")
    before = world.snapshot()
    with pytest.raises(RingsideError, match=words):
        mistake(world, world.unit(1))
    assert world.snapshot() == before


def test_the_game_itself_loads_without_numba():
    code = "import sys, simcore.games.skirmish; print('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"


def test_copies_play_on_alike():
    world = World.from_scenario("crossing", seed=5)
    for unit in world.units:
        unit.go_to((0, 0))
    world.step(200)
    saved, twins = world.snapshot(), [world.fork(), pickle.loads(pickle.dumps(world)), World()]
    twins[-1].restore(saved)
    events, tally = world.play("random", "random"), world.unit(1).tracker.read()
    assert len(events) > 100
    world.restore(saved)
    for twin in (world, *twins):
        assert (twin.play("random", "random"), twin.unit(1).tracker.read()) == (events, tally)


def test_a_handle_does_not_outlive_its_unit():
    world = World()
    empty, unit = world.snapshot(), world.add(0, (0, 0))
    world.restore(empty)
    with pytest.raises(RingsideError, match="is gone"):
        unit.halt()


def test_a_long_step_loses_no_event():
    world = World()
    world.add(0, (0, 0)).affect("damage_per_second", 0.1, 999)
    assert [event.tick for event in world.step(9000)] == list(range(1, 9001))
    assert (world.over, world.winner) == (True, None)


def test_a_recording_has_the_columns_and_start_of_a_match_between_bots():
    native = simcore.play([simcore.compile_bot(IDLE)] * 2, seed=9, scenario="crossing", max_turns=8).replay
    world = World.from_scenario("crossing", seed=9, max_ticks=8)
    world.start_recording()
    world.play()
    replay = world.stop_recording()
    assert (replay.outcome, replay.header.setup) == (native.outcome, native.header.setup)
    assert replay.table().schema.equals(native.table(replay.columns).schema)
    assert replay.frame(0).items() <= native.frame(0).items()


@pytest.mark.parametrize("ticks", [1, 255, 256, 600])
def test_deeds_between_ticks_reach_the_recording(ticks, tmp_path):
    zap = {"name": "zap", "cooldown": 1, "damage": 3, "shot": {"speed": 30}}
    world = World((-9, -9, 9, 9), [(0, 5, 1, 1)], abilities=[zap])
    blue, red = world.add(1, (3, 0), max_hp=500), world.add(0, (-3, 0), slots=["ZAP"])
    blue.hurt(7)
    world.start_recording()
    for _ in range(200):
        blue.hurt(1, by=red)
    red.cast("ZAP", blue)
    world.step(ticks)
    blue.hurt(999)
    world.stop_recording().save(tmp_path / "made.replay")
    with simcore.open_replay(tmp_path / "made.replay") as replay:
        assert replay.channel("turn").tolist() == [*range(ticks + 1), ticks]
        assert sum(event.amount for event in replay.events if event.kind.harms) == 493
        assert np.count_nonzero(replay.events.frames == 1) == 201
        assert replay.frame(1)["shots"][0]["ability"] == "ZAP"
        assert replay.frame(1)["red.dps"] > 0
        assert replay.frame(-1)["balance"] == 1
        assert (replay.outcome.winner, replay.frame(-1)["blue.alive"]) == (0, False)
        assert layout_of(replay.header.setup.scenario).field == world.field


def test_a_recording_converts_to_bgar_with_all_its_events(tmp_path):
    world = World()
    blue, red = world.add(1, (3, 0)), world.add(0, (-3, 0))
    world.start_recording()
    red.hurt(4)
    world.launch((0, 0), team=0, target=blue, damage=9)
    events = world.play("aggressive", "random", windows=90)
    simcore.convert(world.stop_recording(), tmp_path / "made.bgar")
    with simcore.open_replay(tmp_path / "made.bgar") as replay:
        losses = [each for each in replay.events if each.kind.harms]
        assert [unit.side for unit in replay.roster] == [1, 0]
        assert [(each.frame, each.other + 1, each.amount) for each in losses] == [
            (each.tick, each.target, each.amount) for each in events
        ]
    assert [each.amount for each in events if each.attacker == -1] == [4, 9]


def test_duels_are_filled_from_a_world():
    world = World()
    world.add(0, (-1, 0), damage=40)
    world.add(1, (1, 0), max_hp=30)
    duels = sandbox.Duels(3)
    duels.fill_from(world)
    actions = duels.new_actions()
    actions["attack"] = True
    duels.step(actions)
    assert (duels.winner.tolist(), world.over) == ([1, 1, 1], False)


def test_one_team_can_be_recorded_where_its_mirror_image_could_not_stand():
    world = World(boxes=[(-3, 0, 1, 1)])
    world.add(0, (3, 0))
    world.start_recording()
    with pytest.raises(RingsideError, match="being recorded"):
        world.add(1, (9, 9))
    world.step(3)
    replay = world.stop_recording()
    assert (len(replay), replay.finished) == (4, False)
