import hashlib
import statistics
from itertools import combinations

import pytest
import shapely

from simcore import RingsideError, terrain
from simcore.terrain import Battlefield, Piece, generating
from simcore.terrain.densities import Densities, densities_of
from simcore.terrain.kinds import SIZES
from simcore.terrain.models import has_room
from tests.terrain.tables import block, table

FULL = "A100 B100 W100 R100 S100 T100"


@pytest.mark.parametrize(
    ("size", "densities"), [("VERY_SMALL", FULL), ("SMALL", "R20 S80 T100"), ("MEDIUM", FULL)]
)
@pytest.mark.parametrize("seed", range(3))
def test_a_field_keeps_the_placement_rules_and_can_be_crossed(size, densities, seed):
    field = terrain.generate(size, densities, seed)
    layers = [piece.kind.layer.letter for piece in field.pieces]
    assert layers == sorted(layers, key="ABWRST".index) and all(piece.kind.weight for piece in field.pieces)
    earlier, standing = shapely.Polygon(), []
    for letter, piece in zip(layers, field.pieces, strict=True):
        x, y = piece.centre
        assert min(x, y, field.width - x, field.height - y) >= 1 - 1e-4 and piece.rotation % 1 == 0
        if letter == "A":
            assert piece.polygon.intersection(earlier).area <= 0.2 * piece.polygon.area
            earlier |= piece.polygon
        else:
            margin = (0.5 if letter in "ST" else 0) - 1e-5
            assert shapely.box(margin, margin, field.width - margin, field.height - margin).covers(
                piece.polygon
            )
            standing.append((letter, piece.polygon.envelope))
    for (first, one), (second, other) in combinations(standing, 2):
        if second in "BWR":
            assert one.distance(other) >= 0.5 - 1e-5
        elif one.intersects(other):
            assert one.intersection(other).area <= (0.2 * other.area if first == "T" else 0) + 1e-5
    ends = [generating._spots_in(zone)[::5] for zone in field.zones]
    ends = [[spot for spot in spots if has_room(field, terrain.Point(*spot), 0.5)] for spots in ends]
    assert any(terrain.path(field, start, end).points for start in ends[0] for end in ends[1])


@pytest.mark.parametrize(("letter", "theirs"), [("A", 5), ("B", 10), ("R", 23), ("S", 143), ("T", 78)])
def test_a_layer_holds_about_as_many_as_the_simulators(letter, theirs):
    """But for walls: the rules as written fit more of them than it did."""
    counts = [len(terrain.generate("MEDIUM", f"{letter}60", seed).pieces) for seed in range(5)]
    assert statistics.mean(counts) == pytest.approx(theirs, rel=0.3)


def test_the_same_seed_gives_the_same_field_in_every_release():
    field = terrain.generate("MEDIUM", "A60 B40 W40 R40 S40 T60", 7)
    assert field == terrain.generate("medium", Densities(60, 40, 40, 40, 40, 60), 7)
    assert field.pieces != terrain.generate("MEDIUM", field.densities, 8).pieces
    text = repr([(piece.kind.name, *(f"{each:.3f}" for each in piece.centre)) for piece in field.pieces])
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "39803c574528"


def test_more_of_a_layer_adds_to_what_was_there():
    assert set(terrain.generate("SMALL", "B20 T20").pieces) < set(terrain.generate("SMALL", "B20 T50").pieces)


def test_a_thin_layer_still_gets_a_try_but_for_areas():
    assert sum(len(terrain.generate("VERY_SMALL", "A1 S1", seed).pieces) for seed in range(10)) in (9, 10)


def test_a_field_that_cannot_be_played_is_made_again_and_then_thinned(monkeypatch):
    assert generating.is_playable(table())
    assert not generating.is_playable(table(block("Large Wall", -1, 11, 25, 13)))
    assert not generating.is_playable(table(block("Large Wall", 3, 0, 24, 2)))
    verdicts = iter([False] * 20 + [True])
    monkeypatch.setattr(generating, "is_playable", lambda _: next(verdicts))
    assert "thinned to 81%" in terrain.generate("VERY_SMALL").warnings[0]


@pytest.mark.parametrize(
    "given",
    [
        "A20 B40 W0 R20 S0 T0",
        " b40,a20\tr20\r\n",
        "A20-B40-R20",
        "A 20, buildings: 40%, R = 20",
        "area=20 buildings=40 rocks=20",
        {"A": 20, "building": 40, "rocks": 20},
    ],
)
def test_spellings_of_densities(given):
    assert str(densities_of(given)) == "A20 B40 W0 R20 S0 T0"
    assert densities_of(" 50") == densities_of(50) == Densities(0, 0, 0, 50, 50, 50)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (140, "from 0 to 100, not 140"),
        ("T140", "tree density must be a whole number from 0 to 100, not 140"),
        ("T-5", "not -5"),
        ("T2.5", "not a density"),
        ("X20", "no layer is called X"),
        ("T20 t30", "given twice"),
    ],
)
def test_bad_densities_are_refused(given, words):
    with pytest.raises(RingsideError, match=words):
        terrain.generate("SMALL", given)


def test_coverage_and_fitness():
    apart = [block("Short Wall", 2, 2, 4, 4), block("Shrub", 10, 10, 12, 12)]
    assert table().fitness == table(*apart, Piece.of("Large Rough Patch", (2, 2))).fitness == 100
    assert table(*apart).coverage == pytest.approx(8 / 576)
    for third, penalty in (((3, 3, 5, 5), 50), ((23, 5, 25, 7), 30), ((4, 2, 6, 4), 20), ((4.5, 2, 6, 4), 0)):
        assert table(*apart, block("Tree", *third)).fitness == pytest.approx(100 - penalty / 3)


def test_zones_run_along_the_long_edges_and_the_mesh_covers_the_table():
    assert Battlefield(18, 24).zones == ((0, 0, 2, 24), (16, 0, 18, 24))
    assert Battlefield(72, 48).zones == ((0, 0, 72, 8), (0, 40, 72, 48))
    vertices, triangles = terrain.generate("SMALL", "B50 T50").mesh
    assert sum(
        shapely.Polygon([vertices[each] for each in corners]).area for corners in triangles
    ) == pytest.approx(576)


@pytest.mark.parametrize("size", SIZES.values())
def test_an_empty_field_of_each_size_is_bundled(size):
    assert terrain.load(size.name.lower()) == Battlefield(size.width, size.height)
