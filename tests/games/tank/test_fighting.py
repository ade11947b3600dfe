"""Shots, collisions and endings, where the reference matches do not reach."""

import math
from itertools import combinations

import numpy as np
import pytest

import simcore
from simcore.games.tank import GAME
from simcore.library import bundled_bots
from tests.games.staging import values
from tests.games.tank.staging import Field, happened, once

IDLE = ("WAIT", 700, 100)


@pytest.mark.parametrize(("rules", "cost"), [("standard", 2), ("classic", 5)])
def test_a_shot_needs_more_than_it_costs_and_a_refusal_is_told_once(rules, cost):
    field = (
        Field(("FIRE; FIRE", 100, 300), ("FIRE", 100, 500), rules=rules)
        .unit(0, energy=cost + 1)
        .unit(1, energy=cost)
    )
    frames = field.turns(30)
    assert happened(*frames) == [("fire", 0, -1), ("too_weak", 1, -1), ("too_weak", 0, -1)]
    assert (frames[-1]["red.energy"], frames[-1]["blue.energy"]) == (1, cost)


def test_a_turret_fires_every_ten_ticks_within_a_degree_of_its_angle():
    frames = Field(("FIRE 10; FIRE 90", 100, 100), IDLE).turns(400)
    assert [frame["turn"] for frame in frames if frame["red.deed"] == "FIRE"] == list(range(1, 400, 10))
    assert frames[1]["red.deed"] == "RELOAD"
    fresh = [bullet for frame in frames for bullet in frame["bullets"] if bullet["age"] == 1]
    strays = [math.degrees(math.atan2(bullet["vy"], bullet["vx"])) - 90 for bullet in fresh]
    assert -1 <= min(strays) < -0.7 and 0.7 < max(strays) <= 1
    assert [math.hypot(bullet["x"] - 100, bullet["y"] - 100) for bullet in fresh] == pytest.approx([32] * 40)
    assert [bullet["id"] for bullet in fresh] == list(range(1, 41))


@pytest.mark.parametrize(("before", "after"), [(50, 52), (100, 100)])
def test_a_hit_takes_ten_pays_four_and_tells_where_it_came_from(before, after):
    frames = Field((once("FIRE 90"), 100, 100), ("WAIT", 100, 200)).unit(0, energy=before).turns(7)
    assert happened(*frames) == [("fire", 0, -1), ("hit", 0, 1)]
    assert (frames[-1]["red.energy"], frames[-1]["blue.energy"], frames[-1]["bullets"]) == (after, 90, [])
    assert sorted(frame["blue.sees.self_hit"] for frame in frames) == [0] * 6 + [10]
    assert frames[-1]["blue.sees.self_hit_bearing"] == pytest.approx(-90, abs=1)


def in_flight(field, x, y, speed, owner=0):
    bullets = np.zeros(GAME.world["bullets"].shape, GAME.world["bullets"].base)
    bullets[["x", "y", "vx", "owner"]][0] = x, y, speed, owner
    return field.world(bullets=bullets, bullet_count=1)


@pytest.mark.parametrize(
    ("rules", "x", "y", "hits"),
    [("standard", 394, 319.5, True), ("standard", 394, 320.1, False), ("standard", 367.9, 300, False),
     ("standard", 420.1, 300, False), ("classic", 396, 319.9, False), ("classic", 372, 300, True),
     ("classic", 371.999, 300, False)],
)  # fmt: skip
def test_a_graze_between_two_ticks_counts_only_under_standard_rules(rules, x, y, hits):
    field = Field(IDLE, ("WAIT", 400, 300), rules=rules)
    frame = in_flight(field, x, y, GAME.rule_sets[rules].numbers["bullet_speed"]).turn()
    assert happened(frame) == [("hit", 0, 1)] * hits


def test_a_bullet_hits_the_first_hull_on_its_way_and_passes_allies():
    tanks = IDLE, ("WAIT", 408, 319.9), ("WAIT", 400, 280.1)
    assert happened(in_flight(Field(*tanks), 396, 300, 12).turn()) == [("hit", 0, 2)]
    assert happened(in_flight(Field(*tanks, teams="0,1,0"), 396, 300, 12).turn()) == [("hit", 0, 1)]


@pytest.mark.parametrize(("x", "kept"), [(792, 1), (792.001, 0)])
def test_a_bullet_on_the_edge_is_still_on_the_field(x, kept):
    assert (
        len(in_flight(Field(IDLE, ("WAIT", 100, 300), rules="classic"), x, 500, 8).turn()["bullets"]) == kept
    )


@pytest.mark.parametrize(("rules", "x", "bumps"), [("standard", 780, 1), ("classic", 800, 0)])
def test_a_wall_stops_a_tank_and_one_order_costs_one_bump(rules, x, bumps):
    frames = Field((once("MOVE 500"), 770, 300), IDLE, rules=rules).turns(20)
    assert values(frames[-1], "red", "x", "energy", "speed", "hit_bearing") == (x, 100 - bumps, 0, 0)
    assert happened(*frames) == [("wall", 0, -1)] * bumps


def test_a_ram_costs_both_and_puts_back_only_the_rammer():
    frame = Field((once("MOVE 40"), 100, 300), ("MOVE 1", 142, 300)).turn()
    assert happened(frame) == [("ram", 0, 1)]
    assert values(frame, "red", "x", "energy", "speed", "travel_left", "hit_bearing") == (100, 99, 0, 0, 0)
    assert values(frame, "blue", "x", "energy", "speed", "hit", "hit_bearing") == (143, 99, 1, 1, 180)


def test_a_head_on_ram_costs_each_once_and_a_tailback_is_put_back_too():
    frame = Field(("MOVE 4", 100, 300), ("MOVE 4", 141, 300), ("MOVE 4", 185, 300, 180)).turn()
    assert happened(frame) == [("ram", 1, 2), ("ram", 2, 1), ("ram", 0, 1)]
    assert [values(frame, name, "x", "energy") for name in ("red", "blue", "green")] == [
        (100, 99),
        (141, 98),
        (185, 99),
    ]


def test_classic_tanks_pass_through_each_other():
    frames = Field(("MOVE 4", 100, 300), ("WAIT", 150, 300), rules="classic").turns(30)
    assert (frames[-1]["red.x"], happened(*frames)) == (220, [])


def test_the_dead_leave_the_field_and_gain_nothing_from_their_bullets():
    field = Field(("MOVE 4", 100, 300), ("FIRE; TURN 1", 150, 300), ("WAIT", 400, 500)).unit(1, energy=0)
    frames = in_flight(field, 300, 500, 12, owner=1).turns(30)
    assert happened(*frames) == [("too_weak", 1, -1), ("death", 1, -1), ("hit", 1, 2)]
    assert values(frames[-1], "blue", "alive", "energy", "heading", "deed", "lines") == (
        False,
        0,
        1,
        None,
        [],
    )
    assert values(frames[-1], "red", "x", "sees.enemies") == (220, 1)
    assert field.outcome is None


def test_a_side_wins_with_any_of_its_tanks_left():
    field = Field(("WAIT", 100, 300), ("WAIT", 200, 300), ("WAIT", 300, 300), teams="0,1,1")
    assert happened(field.unit(0, energy=0).unit(1, energy=0).turn())[-1] == ("end", 2, -1)
    assert (field.outcome.winner, field.outcome.method) == (1, "elimination")


@pytest.mark.parametrize(
    ("rules", "method", "turns"), [("standard", "no_survivor", 1900), ("classic", "time_limit", 2000)]
)
def test_idle_tanks_drain_away_only_under_standard_rules(rules, method, turns):
    result = simcore.play([simcore.compile_bot("game: tank\nWAIT")] * 2, rules=rules)
    assert (result.winner, result.method, result.turns) == (None, method, turns)
    assert result.replay.frame(1500)["red.energy"] == 100


@pytest.mark.parametrize("seed", range(12))
def test_in_a_melee_hulls_stay_apart_and_inside_and_energy_adds_up(seed):
    bots = [*bundled_bots(GAME), "rammer", "rammer"]
    replay = simcore.play(bots, seed, teams=[None, "4v4", "2v2v2v2"][seed % 3]).replay
    xs, ys, alive, energies = (
        np.array([replay.channel(f"{unit.name}.{field}") for unit in replay.roster])
        for field in ("x", "y", "alive", "energy")
    )
    assert xs.min() >= 20 and xs.max() <= 780 and ys.min() >= 20 and ys.max() <= 580
    for one, other in combinations(range(8), 2):
        apart = np.hypot(xs[one] - xs[other], ys[one] - ys[other])
        assert apart[0] >= 150
        assert apart[alive[one] & alive[other]].min() >= 40 - 1e-9
    gains = np.zeros_like(energies)
    for event in replay.events:
        gains[event.unit, event.frame] += {"fire": -2, "hit": 4}.get(event.kind.name, 0)
    for unit, tank in enumerate(replay.roster):
        expected = np.minimum(
            energies[unit, :-1] + (gains[unit] - replay.channel(f"{tank.name}.hit"))[1:], 100
        )
        playing = np.flatnonzero(alive[unit, :-1][:1500])
        assert energies[unit, 1:][playing].tolist() == expected[playing].tolist()


@pytest.mark.parametrize("rules", GAME.rule_sets)
def test_the_most_bullets_that_can_fly_fit_the_world(rules):
    numbers, tanks = GAME.rule_sets[rules].numbers, GAME.bots_under(rules)[-1]
    flight = math.hypot(800, 600) / numbers["bullet_speed"]
    each = math.ceil(flight / numbers["reload"]) + 1 if numbers["refund"] else 100 / numbers["shot_cost"]
    assert each * tanks <= GAME.world["bullets"].shape[0]
