"""The batched simulation."""

import csv
from pathlib import Path

import numpy as np
import pytest

from simcore import RingsideError
from simcore.games.skirmish.sandbox import Duels, World, duels

CASE = Path(__file__).parent / "cases" / "duel.tsv"


def random_actions(batch, steps, seed=0):
    actions, dice = batch.new_actions(steps), np.random.default_rng(seed)
    actions["stick"] = dice.uniform(-1, 1, (*actions.shape, 2)) * 0.2 - (0, 0.5)
    actions["attack"], actions["cast"] = True, dice.integers(-1, 8, actions.shape)
    return actions


def state_of(batch):
    parts = (batch.units["x"], batch.units["hp"], batch.done, batch.winner, batch.ticks, *batch.observe())
    return [each.tolist() for each in (*parts, batch.drain_rewards())]


def facing_pair(gap, **stats):
    world = World(bounds=(-12, -12, 12, 12))
    world.add(0, at=(-gap / 2, 0), **stats)
    world.add(1, at=(gap / 2, 0), **stats)
    return world


def test_the_reference_duel():
    batch = Duels(2)
    batch.fill_from(facing_pair(8))
    lines = (line for line in CASE.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
    rows, actions = list(csv.DictReader(lines, delimiter="\t")), batch.new_actions()
    for row in rows:

        def both(name, row=row):
            return [float(row[f"{name}{side}"]) for side in (1, 2)]

        actions["stick"][..., 1], actions["attack"], actions["cast"] = (
            -np.array(both("fwd")),
            both("atk"),
            both("cast"),
        )
        batch.step(actions)
        units = batch.units[1]
        assert units["x"] == pytest.approx(both("x"), rel=1e-4, abs=1e-4), row["tick"]
        assert [*units["hp"], *units["mana"]] == pytest.approx(both("hp") + both("mana"), abs=0.002), row[
            "tick"
        ]
        assert batch.drain_rewards()[1] == pytest.approx(both("reward"), rel=1e-4, abs=1e-4), row["tick"]
        assert (batch.done[1], batch.winner[1]) == (int(row["done"]), int(row["winner"]))
    assert batch.ticks.tolist() == [len(rows)] * 2


def test_fighters_spawn_opposite_at_rest_and_facing_each_other():
    units = Duels(500, seed=3).units
    places, ahead = (np.stack([units[x], units[z]], -1) for x, z in (("x", "z"), ("ahead_x", "ahead_z")))
    gaps = np.linalg.norm(places[:, 0] - places[:, 1], axis=-1)
    assert 4 <= gaps.min() < 4.1 and 9.9 < gaps.max() < 10
    assert places[:, 0] == pytest.approx(-places[:, 1])
    assert ahead * gaps[:, None, None] / 2 == pytest.approx(-places)
    assert np.histogram(np.arctan2(*places[:, 0].T), 4)[0].min() > 90
    assert not units["vx"].any() and (units["hp"] == 100).all()


def test_spawns_keep_within_the_arena_and_out_of_boxes():
    units = Duels(200, half_size=3, boxes=[(2, 0, 1, 1)]).units
    assert np.abs([units["x"], units["z"]]).max() <= 2.6
    assert not ((np.abs(units["x"] - 2) < 1.4) & (np.abs(units["z"]) < 1.4)).any()


def test_each_duel_draws_from_the_base_seed_plus_its_number():
    assert Duels(8, seed=10).units["x"][3:].tolist() == Duels(5, seed=13).units["x"].tolist()


def test_a_timeout_is_a_draw_that_costs_once_and_then_nothing_moves():
    batch = Duels(2, max_ticks=10)
    actions = batch.new_actions()
    actions["stick"] = 0, -1
    batch.step(actions, ticks=50)
    assert batch.drain_rewards() == pytest.approx(np.full((2, 2), -30.2))
    before = state_of(batch)
    batch.step(actions)
    assert state_of(batch) == before
    assert (batch.ticks.tolist(), batch.winner.tolist(), before[-1]) == ([10, 10], [-1, -1], [[0, 0], [0, 0]])


def test_a_mutual_kill_is_a_draw():
    batch = Duels(1, rewards={"draw": -7})
    batch.fill_from(facing_pair(2, max_hp=5))
    actions = batch.new_actions()
    actions["attack"] = True
    batch.step(actions)
    assert (batch.done[0], batch.winner[0]) == (True, -1)
    assert batch.drain_rewards()[0] == pytest.approx([5 - 2.5 + 100 - 100 - 0.02 - 7] * 2)


def test_a_reset_is_whole_counts_an_episode_and_keeps_undrained_rewards():
    batch, twin = Duels(4, max_ticks=40), Duels(4, max_ticks=40)
    for each in (batch, twin):
        each.step(random_actions(each, 20))
    batch.reset_one(1)
    assert batch.drain_rewards().tolist() == twin.drain_rewards().tolist()
    batch.step(random_actions(batch, 20))
    assert batch.reset_finished().tolist() == [True, False, True, True]
    assert (batch.episodes.tolist(), batch.ticks.tolist()) == ([1, 1, 1, 1], [0, 20, 0, 0])
    fresh = batch.units[0]
    assert not any(fresh[name].any() for name in ("vx", "cooldowns", "timers", "dealt", "reload"))
    assert fresh["x"].tolist() != Duels(4).units[0]["x"].tolist()


@pytest.mark.parametrize("threads", [2, 5])
def test_threads_and_single_steps_change_nothing(threads, monkeypatch):
    monkeypatch.setattr(duels, "LEAST_SHARE", 1)
    alone, shared = Duels(13, threads=1), Duels(13, threads=threads)
    actions = random_actions(alone, 150)
    for step in actions.repeat(4, axis=0):
        alone.step(step)
    shared.step(actions, ticks=4)
    assert alone.done.all() and state_of(alone) == state_of(shared)


def test_only_reused_observations_are_overwritten():
    batch = Duels(3)
    kept, reused = batch.observe(), batch.observe(reuse=True)
    actions = batch.new_actions()
    actions["stick"] = (0, -1)
    batch.step(actions, ticks=20)
    assert batch.observe(reuse=True) is reused
    assert all((mine == fresh).all() for mine, fresh in zip(reused, batch.observe(), strict=True))
    assert (kept.observations != reused.observations).any()


def test_filling_copies_a_world_with_its_field_and_shots_but_not_its_dice():
    world = World.from_scenario("pillars", seed=5)
    world.units[0].cast("HASTE")
    world.step(3)
    batch = Duels(3)
    batch.fill_from(world)
    seen = batch.observe()
    for side, unit in enumerate(world.units):
        assert (seen.observations[:, side] == unit.observe().observation).all()
    assert seen.enemy_ids[0].tolist() == [[2, -1, -1, -1, -1], [1, -1, -1, -1, -1]]
    close = facing_pair(2)
    close.units[1].cast("SHROUD")
    batch = Duels(200)
    batch.fill_from(close)
    actions = batch.new_actions()
    actions["attack"] = True
    batch.step(actions)
    assert 70 < (batch.units["hp"][:, 1] == 100).sum() < 130


def test_a_bad_action_is_named_and_nothing_is_played():
    batch = Duels(3)
    actions = batch.new_actions(2)
    actions["stick"][1, 2, 0] = np.nan
    with pytest.raises(RingsideError, match=r"actions\[1, 2, 0\] needs finite numbers"):
        batch.step(actions)
    assert not batch.ticks.any()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Duels(0), "number of duels"),
        (lambda: Duels(hero={"hp": 3}), "hero.hp: unknown key"),
        (
            lambda: Duels(opponent={"slots": ["BOLD"]}),
            "opponent.slots: unknown ability BOLD; did you mean BOLT",
        ),
        (lambda: Duels(distance=(5, 4)), "least and then the greatest"),
        (lambda: Duels(half_size=0.3), "no room"),
        (lambda: Duels(1, boxes=[(0, 0, 12, 12)]), "no room"),
        (lambda: Duels(2).step(Duels(3).new_actions()), "ending in the shape"),
        (lambda: Duels(2).step([1, 2]), "like that of new_actions"),
        (lambda: Duels(2).step(Duels(2).new_actions(), ticks=0), "number of ticks"),
        (lambda: Duels(2).reset_one(2), "from 0 to 1"),
        (lambda: Duels(2).fill_from(World.from_scenario("crossing")), "just two units"),
        (lambda: Duels(2).fill_from("pillars"), "takes a World"),
    ],
)
def test_mistakes(mistake, message):
    with pytest.raises(RingsideError, match=message):
        mistake()
