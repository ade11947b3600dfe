"""Walls, drives and paths, with seeded property tests."""

import heapq
import math
from itertools import pairwise, product

import numpy as np
import pytest

from simcore.games.skirmish import GAME
from simcore.games.skirmish.layout import obstacle_at
from simcore.games.skirmish.navigation import DIAGONAL, STRAIGHT, _new_search, _search
from simcore.games.skirmish.sandbox import World
from simcore.games.skirmish.state import MOST_CELLS, MOST_WAYPOINTS
from simcore.jit.compiling import call

BOUNDS = (-10, -10, 10, 10)


def cluttered(rng, **settings):
    return World(
        BOUNDS, np.hstack([rng.uniform(-9, 9, (12, 2)), rng.uniform(0.01, 1.5, (12, 2))]), **settings
    )


def free_spot(world, rng):
    while obstacle_at(world.field, at := tuple(rng.uniform(-9, 9, 2)), 0.4):
        pass
    return at


def test_a_wall_stops_one_component_and_the_unit_slides():
    world = World(BOUNDS, [(2, 0, 1, 10)])
    unit = world.add(0, (0, 0), yaw=math.pi / 4, bare=True)
    unit.drive((0, -1))
    world.step(20)
    assert (unit.x, unit.velocity) == (0.6, pytest.approx((0, -6 / math.sqrt(2))))
    world.step(300)
    assert (unit.position, unit.velocity) == ((0.6, -9.6), (0, 0))


@pytest.mark.parametrize("dt", [0.016, 0.25, 1])
def test_no_unit_passes_through_a_box(dt):
    rng = np.random.default_rng(1)
    for _ in range(10):
        world = cluttered(rng, dt=dt)
        unit = world.add(0, free_spot(world, rng), speed=rng.choice([6, 80, 5000]), bare=True)
        for _ in range(100):
            (x, z), order = unit.position, rng.choice([unit.drive, unit.go_to])
            order(rng.uniform(-12, 12, 2))
            world.step()
            assert obstacle_at(world.field, unit.position, 0.4) is None
            assert world.line_of_sight((x, z), (unit.x, z))
            assert world.line_of_sight((unit.x, z), unit.position)


@pytest.mark.parametrize("dt", [0.016, 0.25, 1])
def test_no_shot_passes_through_a_box(dt):
    rng, flown = np.random.default_rng(2), 0
    for _ in range(20):
        world = cluttered(rng, dt=dt)
        starts = {}
        for _ in range(60):
            at, speed = free_spot(world, rng), rng.choice([5, 100, 9000])
            starts[world.launch(at, team=0, yaw=rng.uniform(-4, 4), speed=speed, life=9)] = at
        world.step(5)
        assert all(world.line_of_sight(starts[shot.id], shot.position) for shot in world.shots)
        flown += len(world.shots)
    assert 100 < flown < 1100


def test_both_drives_obey_haste_and_the_dead_stay_put():
    world = World()
    stick, scripted, dead = (world.add(0, (0, 0)) for _ in range(3))
    stick.drive((0, -1))
    for unit in (scripted, dead):
        unit.go_to((99, 0))
    assert stick.cast("HASTE") and scripted.cast("HASTE")
    dead.hp = 0
    world.step(30)
    assert (stick.velocity, scripted.velocity, dead.position) == ((9, 0), (9, 0), (0, 0))


def test_a_goal_that_moves_a_little_moves_only_the_last_waypoint():
    world = World(BOUNDS, [(0, 0, 1, 3)])
    unit = world.add(0, (-6, 0))
    unit.go_to((6, 0))
    world.step(2)
    before = unit.path
    unit.go_to((7, 1))
    world.step()
    assert len(before) > 1
    assert unit.path == [*before[:-1], (7, 1)] == world.fork().unit(unit).path


def test_the_drive_swaps_a_blocked_goal_for_a_free_cell_but_the_query_does_not():
    world = World(BOUNDS, [(0, 0, 1, 3)])
    unit = world.add(0, (-6, 0))
    unit.go_to((0.8, 0.2))
    world.step(500)
    assert unit.position == pytest.approx((1.75, 0.25), abs=0.01)
    assert world.find_path((-6, 0), (0.8, 0.2)) == []


def test_just_outside_the_grid_is_not_walkable():
    assert [World(BOUNDS).walkable((x, 0)) for x in (-10.01, -10, 9.99, 10)] == [False, True, True, False]


def test_a_path_longer_than_a_unit_holds_is_followed_to_its_end():
    world = World((-2, -5, 62, 5), [(3 * n + 2, 2 * (-1) ** n, 0.2, 3) for n in range(19)])
    assert len(world.find_path((0, 0), (60, 0))) > 2 * MOST_WAYPOINTS
    unit = world.add(0, (0, 0))
    unit.go_to((60, 0))
    world.step(3000)
    assert unit.at_goal


def dijkstra(free, start):
    """The cost from a (row, column) to each cell that it can reach."""
    cells, costs, heap = {tuple(cell) for cell in np.argwhere(free).tolist()}, {}, [(0.0, start)]
    while heap:
        cost, (row, column) = heapq.heappop(heap)
        if (row, column) not in costs:
            costs[row, column] = cost
            for down, across in product((-1, 0, 1), repeat=2):
                if {(row + down, column + across), (row + down, column), (row, column + across)} <= cells:
                    heapq.heappush(heap, (cost + math.hypot(down, across), (row + down, column + across)))
    return costs


def unsmoothed_route(rule_sets, start, goal, out):
    search = _new_search()
    count = _search(rule_sets[0], search, start, goal)
    for number in range(count):
        out[number] = search.heap[number]
    return count


def test_a_star_agrees_with_a_plain_dijkstra():
    assert pytest.approx(math.sqrt(2), abs=1e-6) == DIAGONAL / STRAIGHT
    rng, out, cut_off = np.random.default_rng(3), np.zeros(MOST_CELLS, np.int64), 0
    for _ in range(12):
        world = cluttered(rng, padding=0.9)
        grid = world.grid
        start, *goals = map(tuple, rng.permutation(np.argwhere(grid))[:40].tolist())
        costs = dijkstra(grid, start)
        for goal in goals:
            path = world.find_path(*((column / 2 - 9.75, row / 2 - 9.75) for row, column in (start, goal)))
            assert bool(path) == (goal in costs)
            cut_off += not path
            if path:
                assert all(world.grid_los(*leg) for leg in pairwise(path))
                ends = (row * grid.shape[1] + column for row, column in (start, goal))
                count = call(GAME, unsmoothed_route, world.rules, *ends, out)
                route = [divmod(cell, grid.shape[1]) for cell in out[:count].tolist()]
                assert sum(math.dist(*leg) for leg in pairwise(route)) == pytest.approx(costs[goal])
    assert cut_off
