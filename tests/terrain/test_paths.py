import math
import random
from itertools import combinations, pairwise

import numpy as np
import pytest
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from simcore import RingsideError, terrain
from simcore.terrain import Model, Movement, Piece
from simcore.terrain.ground import crowd_of, ground_of, records_of, run
from simcore.terrain.kernels import entries, paths
from simcore.terrain.kernels.records import SEARCH
from tests.terrain.tables import block, crowded, open_spots, table, union_of

SLACK = 1e-4


class Oracle:
    """The rules of a leg, and of the grid, in shapely."""

    def __init__(self, field, footprint):
        self.field, self.squeeze = field, footprint / 4
        rim = shapely.box(0, 0, field.width, field.height).exterior
        self.solid = union_of(field, Movement.IMPASSABLE).union(rim)
        self.slow = union_of(field, Movement.ROUGH, Movement.DIFFICULT)
        shapely.prepare([self.solid, self.slow])
        ground = ground_of(field)[0]
        self.columns, count = int(ground["columns"]), ground["columns"] * ground["rows"]
        self.nodes = ground["nodes"]["at"][:count].copy().view(float).reshape(-1, 2)

    def is_open(self, shapes):
        return ~shapely.dwithin(self.solid, shapes, self.squeeze - 1e-5)

    def costs(self, starts, ends):
        lines = shapely.linestrings(np.stack(np.broadcast_arrays(starts, ends), 1).astype(float))
        slow = np.where(shapely.contains(self.slow, lines), shapely.length(lines), 0.0)
        partly = shapely.intersects(self.slow, lines) & (slow == 0)
        slow[partly] = shapely.length(shapely.intersection(lines[partly], self.slow))
        return np.where(self.is_open(lines), shapely.length(lines) + slow, np.inf)

    def graph(self):
        is_open, links = self.is_open(shapely.points(self.nodes)), []
        here = np.flatnonzero(is_open)
        for across, down in ((1, 0), (0, 1), (1, 1), (-1, 1)):
            there = here + across + down * self.columns
            kept = is_open[there]
            links.append((here[kept], there[kept]))
        one, other = map(np.concatenate, zip(*links, strict=True))
        costs = self.costs(self.nodes[one], self.nodes[other])
        kept = np.isfinite(costs)
        return coo_array((costs[kept], (one[kept], other[kept])), shape=(len(self.nodes),) * 2).tocsr()

    def links(self, point):
        near = np.flatnonzero(np.hypot(*(self.nodes - point).T) <= 1 + self.squeeze)
        return near, self.costs(np.array([point]), self.nodes[near])

    def cheapest(self, graph, start, end):
        (firsts, before), (lasts, after) = self.links(start), self.links(end)
        return (before[:, None] + dijkstra(graph, False, firsts)[:, lasts] + after).min()


def grid_cost(grounds, crowds, movers, goal, searches):
    return paths.search_grid(grounds[0], crowds[0], movers[0], goal, 0.0, searches[0])


@pytest.mark.parametrize(("seed", "footprint"), [(0, 1), (1, 0.5), (2, 3), (3, 1.6)])
def test_the_search_agrees_with_dijkstra_and_straightening_only_helps(seed, footprint):
    field, found = crowded(seed), 0
    oracle, spots = Oracle(field, footprint), open_spots(field, random.Random(seed), footprint / 2)
    graph, searches = oracle.graph(), np.zeros(1, SEARCH)
    for _ in range(25):
        start, end = next(spots), next(spots)
        setting = ground_of(field), crowd_of([]), records_of([Model(*start, diameter=footprint)])
        best = oracle.cheapest(graph, start, end)
        assert run(grid_cost, *setting, complex(end), searches) == pytest.approx(best, abs=SLACK)
        assert run(entries.find_path, *setting, complex(end), 0.0, searches) <= best + SLACK
        path = terrain.path(field, start, end, footprint)
        if best < math.inf:
            found += 1
            legs = oracle.costs(path.points[:-1], path.points[1:])
            assert (path.points[0], path.points[-1]) == (start, end)
            assert path.cost == pytest.approx(legs.sum(), abs=SLACK) and path.cost <= best + 1
            for one, other in combinations(range(len(path.points)), 2):
                if other > one + 1:
                    assert (
                        oracle.costs([path.points[one]], [path.points[other]])[0]
                        > legs[one:other].sum() - SLACK
                    )
            assert sum(leg.cost for leg in path.walked) <= 6 + SLACK
            assert oracle.solid.distance(shapely.Point(path.stop)) >= footprint / 2 - SLACK
    assert found >= 10


@pytest.mark.parametrize("seed", [0, 1])
def test_the_shading_agrees_with_the_path_check(seed):
    field, dice, agreed = crowded(seed), random.Random(seed), 0
    spots = open_spots(field, dice, 0.5)
    for start in (next(spots) for _ in range(5)):
        cells = terrain.reach(field, start, allowance=9)
        for _ in range(60):
            row, column = (int(8 * min(max(each + dice.uniform(-8, 8), 0), 23.9)) for each in start[::-1])
            path = terrain.path(field, start, ((column + 0.5) / 8, (row + 0.5) / 8), allowance=9)
            if path.problem or abs(path.cost - 9) > 0.6:
                assert cells[row, column] == path.reachable
                agreed += path.reachable
    assert agreed > 40


def test_on_open_ground_a_path_is_straight_and_its_reach_is_round():
    path = terrain.path(table(), (2, 2), (10, 8))
    assert path.points == ((2, 2), (10, 8)) and path.cost == 10 and not path.reachable
    assert path.stop == pytest.approx((6.8, 5.6)) and path.remaining == 0
    assert terrain.path(table(), (2, 2), (5, 6)).remaining == 1
    assert "costs just over 6 MU" in terrain.path(table(), (2, 2), (8.04, 2)).summary
    assert terrain.reach(table(), (12, 12)).sum() / 64 == pytest.approx(math.pi * 36, rel=0.005)


def test_where_slow_pieces_overlap_the_worst_counts_once():
    field = table(block("Small Rough Patch", 4, -1, 8, 25), block("Shrub", 7, -1, 9, 25))
    path = terrain.path(field, (2, 12), (12, 12), allowance=12)
    assert [(leg.terrain.name, leg.length) for leg in path.legs] == [
        ("CLEAR", 2), ("ROUGH", 3), ("DIFFICULT", 2), ("CLEAR", 3)
    ]  # fmt: skip
    assert path.cost == 15 and path.stop == pytest.approx((9, 12)) and path.halt == (7, 12)


@pytest.mark.parametrize("angle", [0, 17, 45, 90])
@pytest.mark.parametrize("shift", [0, 0.13, 0.25])
def test_a_base_squeezes_through_half_its_width_wherever_the_gap_lies(angle, shift):
    def placed(x, y):
        return terrain.Point.of(
            12 + shift + (12 + shift) * 1j + complex(x, y) * np.exp(1j * math.radians(angle))
        )

    walls = [Piece(block("Medium Wall", 0, 0, 1, 1).kind, tuple(placed(x, y * side) for x, y in corners))
             for side in (1, -1) for corners in [((-1, 0.26), (1, 0.26), (1, 30), (-1, 30))]]  # fmt: skip
    ends = placed(-4, 3), placed(4, 2)
    assert terrain.path(table(*walls), *ends, 1).problem is None
    assert "no way through" in terrain.path(table(*walls), *ends, 1.1).problem


def test_it_stops_only_where_the_whole_base_fits():
    field = table(block("Medium Wall", 7, 0, 9, 11.7), block("Medium Wall", 7, 12.3, 9, 24))
    assert 6.5 < terrain.path(field, (2, 12), (20, 12)).stop.x <= 6.6
    inside = terrain.path(field, (4, 12), (8, 12))
    assert inside.problem == "the whole base does not fit at the end" and not inside.reachable
    assert not terrain.reach(field, (4, 12))[96, 64] and terrain.reach(field, (4, 12))[96, 78]


def test_it_goes_round_an_enemy_and_over_a_friend_but_stops_on_neither():
    corridor = table(block("Large Wall", 0, 9, 24, 11.4), block("Large Wall", 0, 12.6, 24, 15))
    ends, friend = ((2, 12), (10, 12)), Model(8, 12, enemy=False)
    assert "no way" in terrain.path(corridor, *ends, others=[Model(8, 12)]).problem
    round_it = terrain.path(table(), *ends, others=[Model(8, 12)])
    assert shapely.LineString(round_it.points).distance(shapely.Point(8, 12)) >= 0.75 - SLACK
    over = terrain.path(corridor, *ends, others=[friend])
    assert over.cost == pytest.approx(9) and over.stop.x == pytest.approx(6.97, abs=0.04)


def test_a_model_on_the_very_edge_can_leave_it():
    assert terrain.path(table(), (0, 0), (3, 3)).cost == pytest.approx(math.hypot(3, 3), abs=0.05)
    assert terrain.path(table(), (3, 3), (3, 3)).reachable


def test_each_hopeless_case_has_its_answer():
    ring = [
        Piece.of("Medium Wall", at, angle)
        for at, angle in (((9, 12), 0), ((15, 12), 0), ((12, 9), 90), ((12, 15), 90))
    ]
    field = table(*ring)
    assert "no way through" in terrain.path(field, (2, 2), (12, 12)).summary
    assert "end is inside the Medium Wall at (9, 12)" in terrain.path(field, (2, 2), (9, 12)).summary
    for arguments, words in (
        (((9, 12), (2, 2)), r"start \(9, 12\) is inside the Medium Wall"),
        (((2, 2), (2, 25)), "off the table"),
        (((2, math.nan), (2, 2)), "off the table"),
        (((2,), (2, 2)), "two numbers"),
        (((2, 2), (3, 3), 4), "footprint must be from 0.5 to 3"),
        (((2, 2), (3, 3), 1, 0), "allowance must be from 1 to 12"),
    ):
        with pytest.raises(RingsideError, match=words):
            terrain.path(field, *arguments)


def test_a_maze_on_the_largest_table_is_walked():
    walls = [
        block("Short Wall", x, 2 * (x % 4 == 0), x + 0.5, 100 - 2 * (x % 4 == 2)) for x in range(2, 100, 2)
    ]
    path = terrain.path(terrain.Battlefield(100, 100, walls), (1, 1), (99.3, 50))
    assert path.cost > 48 * 96 and all(a != b for a, b in pairwise(path.points))
