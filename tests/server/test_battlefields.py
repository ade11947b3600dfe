import json
from itertools import pairwise

import pytest

from simcore import terrain
from simcore.terrain import Piece, pictures, reading
from tests.cli.conftest import posix_only
from tests.server.serving import serving

ROUTE = "/api/battlefields"
YARD = terrain.Battlefield(
    24, 24, [Piece.of("Medium Wall", (8, 12)), Piece.of("Shrub", (14.6, 3)), Piece.of("Small Rocks", (4, 21))]
)
WALKER = {"mov": 4, "siz": 3, "baseDiameter": 1}


def at(x, y):
    return {"x": x, "y": y}


def generate(server, **more):
    return server.post(f"{ROUTE}/generate", {"gameSize": "VERY_SMALL", "args": ["T10"], **more})


@pytest.fixture
def check(server):
    terrain.save(YARD, server.data / "battlefields" / "yard.json")
    return lambda route, **body: server.post(f"{ROUTE}/{route}", {"battlefieldId": "yard", **body})


def test_a_generated_field_is_saved_listed_and_drawn(server):
    made = generate(server, gameSize="small", args=["A20", "B40"], seed=7.0, unknown=1).json
    field = terrain.generate("SMALL", "A20 B40", 7)
    assert made.pop("generationTimeMs") > 0
    paths = {"jsonPath": f"{ROUTE}/{field.stem}.json", "svgPath": f"{ROUTE}/{field.stem}.svg"}
    assert made == {
        **{"success": True, "battlefieldId": field.stem, **paths},
        "stats": {
            **{"totalTerrain": len(field.pieces), "byCategory": field.counts},
            **{"fitnessScore": field.fitness, "coverageRatio": field.coverage},
            "densities": {"area": 20, "buildings": 40, "walls": 0, "rocks": 0, "shrubs": 0, "trees": 0},
        },
    }
    first, *bundled = server.get(ROUTE).json
    assert first == {"name": field.stem, "gameSize": "SMALL", "source": "generated", **paths}
    assert reading.decode(server.get(first["jsonPath"]).body) == field
    assert server.get(first["svgPath"])[1:] == ("image/svg+xml", pictures.svg(field).encode())
    assert [server.get(each["jsonPath"]).json["terrainInstances"] for each in bundled] == [[]] * 5


@pytest.mark.parametrize(
    ("given", "densities"),
    [
        ({"args": None}, [0, 0, 0, 50, 50, 50]),
        ({"args": [], "terrainDensities": {"wall": 10, "rocks": 20.0}}, [0, 0, 10, 20, 0, 0]),
        ({"args": ["w0", "T5"], "terrainDensities": {"wall": 10, "tree": 9, "shrub": 3}}, [0, 0, 0, 0, 3, 5]),
    ],
)
def test_densities_come_by_name_or_by_letter(server, given, densities):
    assert list(generate(server, **given).json["stats"]["densities"].values()) == densities


def test_the_latest_is_the_last_generated_and_a_repeat_adds_no_file(server):
    assert "none is the latest" in server.get(f"{ROUTE}/latest.json").error(404)
    for seed in (1, 2, 1):
        generate(server, seed=seed)
        assert server.get(f"{ROUTE}/latest.json").json["metadata"]["seed"] == seed
    assert len(list(server.data.glob("*/*"))) == 2
    assert generate(server).json["battlefieldId"] != generate(server).json["battlefieldId"]


def test_generating_never_replaces_an_edited_field(server):
    id = generate(server, seed=1).json["battlefieldId"]
    terrain.save(YARD, server.data / "battlefields" / f"{id}.json")
    assert generate(server, seed=1).json["battlefieldId"] == f"{id}_2"
    assert terrain.load(server.data / "battlefields" / f"{id}.json") == YARD


def test_generating_stops_at_so_many_files_and_makes_the_folder(tmp_path):
    with serving(tmp_path / "new", battlefields=1) as server:
        assert [generate(server, seed=seed).status for seed in (1, 1)] == [200, 200]
        assert generate(server, seed=2).error(507).startswith("battlefields already holds")


@posix_only
def test_generating_writes_through_no_link(server, tmp_path):
    (server.data / "battlefields").symlink_to(tmp_path)
    assert "is a link" in generate(server, seed=1).error(507)
    (server.data / "battlefields").unlink()
    (server.data / "battlefields").mkdir()
    stem = terrain.generate("VERY_SMALL", "T10", 1).stem
    (server.data / "battlefields" / f"{stem}.json").symlink_to(tmp_path / "outside.json")
    assert generate(server, seed=1).json["battlefieldId"] == f"{stem}_2"
    assert list(tmp_path.iterdir()) == []


def test_any_files_name_gives_an_id_whose_paths_work(server):
    for name in ("latest.json", "SMALL.json.gz", "SMALL/möor #1%.json"):
        terrain.save(YARD, server.data / "battlefields" / name)
    (server.data / "wide.json").write_text(json.dumps(server.get(f"{ROUTE}/latest.json").json), "utf-16")
    own = [each for each in server.get(ROUTE).json if each["source"] == "saved"]
    assert len({each["name"] for each in own} - {"latest", "SMALL"}) == 4
    assert [len(server.get(each["jsonPath"]).json["terrainInstances"]) for each in own] == [3] * 4


def test_a_path_goes_round_a_wall_leg_by_leg(check):
    found = check("pathfind", start=at(4, 15), end=at(12, 15), movementAllowance=12).json
    path, own = found.pop("path"), terrain.path(YARD, (4, 15), (12, 15), allowance=12)
    vectors = path.pop("vectors")
    assert found == {"success": True}
    assert path == {
        **{"points": [at(*point) for point in own.points], "totalLength": own.length},
        **{"totalEffectiveMu": own.cost, "reachable": True, "remainingMu": pytest.approx(12 - own.cost)},
    }
    assert own.length > 8
    assert all(one["to"] == other["from"] for one, other in pairwise(vectors))
    assert sum(each["dx"] for each in vectors) == pytest.approx(8)
    assert {(*sorted(each), each["terrain"]) for each in vectors} == {
        ("dx", "dy", "from", "length", "terrain", "to", "Clear")
    }


def test_an_end_out_of_reach_is_an_answer(check):
    assert check("pathfind", start=at(1, 1), end=at(7, 1), movementAllowance=None).json["path"]["reachable"]
    far = check("pathfind", start=at(1, 1), end=at(7.5, 1)).json["path"]
    assert (far["reachable"], far["totalLength"], far["remainingMu"]) == (False, 6.5, 0)
    walled = check("pathfind", start=at(1, 1), end=at(8, 12)).json["path"]
    assert (walled["reachable"], walled["points"], walled["remainingMu"]) == (False, [], 0)


def test_agility_jumps_a_wall(check):
    found = check("analyze-agility", path=[at(4, 12), at(12, 12)], character=WALKER).json
    chances, advice = found.pop("opportunities"), found.pop("recommendations")
    assert found == {"pathLength": 2, "baseMuCost": 10, "agilityMuCost": 8, "muSaved": 2, "optimalPath": True}
    assert advice[0].startswith("Agility saves 2.0 of 10.0 MU")
    assert {
        **{"type": "jump_up", "position": at(7.5, 12), "muCost": 0, "muSaved": 1, "optimal": True},
        "description": "Jump onto the Medium Wall",
        "svgMarker": {
            "type": "optimal",
            "cx": 7.5,
            "cy": 12,
            "r": 0.3,
            "color": "#4be38f",
            "label": "Jump up",
        },
    } in chances
    assert {each["svgMarker"]["type"] for each in chances} == {"optimal", "sub-optimal"}


def test_sight_tells_cover_and_the_arc(check):
    ends = {"activeModel": {"position": at(4, 3)}, "target": {"position": at(16, 3)}}
    assert check("los-check", **ends, showLofArc=True).json == {
        "success": True,
        "los": {"hasLOS": True},
        "cover": {
            **{"hasDirectCover": True, "hasInterveningCover": False},
            **{"directCoverType": "soft", "coverResult": "soft"},
        },
        "lof": {"hasLOF": True, "arcDegrees": 60, "targetsInArc": 1},
        "vectors": {
            "losVector": {"from": at(4, 3), "to": at(16, 3), "length": 12},
            "lofArc": {"center": at(4, 3), "direction": 0, "arcDegrees": 60, "radius": 16},
        },
    }
    ends["target"]["type"] = "location"
    spot = check("los-check", **ends).json
    assert (spot["cover"]["hasDirectCover"], "lof" in spot, list(spot["vectors"])) == (
        False,
        False,
        ["losVector"],
    )


def test_a_wall_blocks_sight_unless_the_viewer_leans(check):
    viewer, target = {"position": at(6.9, 15.4)}, {"position": at(12, 15.6), "type": "location"}
    found = check("los-check", activeModel=viewer, target=target).json
    assert (found["los"]["hasLOS"], found["cover"]["coverResult"]) == (False, "blocking")
    assert "Medium Wall" in found["los"]["blockedBy"]
    assert check("los-check", activeModel=viewer | {"isLeaning": True}, target=target).json["los"]["hasLOS"]


@pytest.mark.parametrize(
    ("route", "body", "status", "words"),
    [
        ("generate", {}, 400, "gameSize is missing"),
        ("generate", {"gameSize": "HUGE"}, 400, "no size is called HUGE"),
        ("generate", {"gameSize": "SMALL", "args": ["A101"]}, 400, "from 0 to 100"),
        ("generate", {"gameSize": "SMALL", "terrainDensities": {"lava": 1}}, 400, "no layer is called LAVA"),
        ("generate", {"gameSize": "SMALL", "seed": True}, 400, "seed should be a valid integer"),
        ("pathfind", {"start": {"x": 1}}, 400, "start.y is missing; end is missing"),
        ("pathfind", {"start": at(1, float("nan")), "end": at(2, 2)}, 400, "start.y should be a finite"),
        ("pathfind", {"start": at(1, 1), "end": at(2, 99)}, 400, "off the table"),
        ("pathfind", {"start": at(8, 12), "end": at(2, 2)}, 400, "inside the Medium Wall"),
        ("pathfind", {"battlefieldId": "../yard", "start": at(1, 1), "end": at(2, 2)}, 404, "no battlefield"),
        ("analyze-agility", {"path": [at(1, 1)], "character": WALKER}, 400, "path should have at least 2"),
        ("analyze-agility", {"path": [at(1, 1), 3], "character": WALKER}, 400, "path[1] should be a JSON"),
        ("analyze-agility", {"path": [at(0, 1), at(24, 1)] * 43, "character": WALKER}, 400, "2,000 MU long"),
        ("los-check", {"activeModel": {"position": at(1, 1)}}, 400, "target is missing"),
    ],
)
def test_a_mistake_is_named(check, route, body, status, words):
    assert words in check(route, **body).error(status)
