import gzip
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from simcore import RingsideError, terrain
from simcore.terrain import Cover, Movement, Piece, art
from simcore.terrain.kinds import KINDS
from simcore.terrain.models import has_room
from simcore.terrain.reading import decode
from tests.terrain.tables import crowded, table

FOREIGN = Path(__file__).parents[3] / "shared" / "foreign" / "tactics"
SAMPLE = Path(__file__).parent / "samples" / "version_1.json"
PAGE = Path(__file__).parents[2] / "docs" / "terrain.md"
SQUARE = [(1, 1), (3, 1), (3, 3), (1, 3)]


def text_of(name="Short Wall", corners=SQUARE, **more):
    piece = {"typeRef": name, "vertices": [{"x": x, "y": y} for x, y in corners]}
    return json.dumps(
        {"dimensions": {"width": 24, "height": 24}, "terrainInstances": [piece]} | more, indent=1
    )


@pytest.mark.skipif(not FOREIGN.is_dir(), reason="the simulator's own files are not here")
def test_the_simulators_fields_open_whole_and_their_walls_block():
    files, walls = sorted(FOREIGN.glob("*battlefield*.json")), 0
    for file in files:
        field, theirs = terrain.load(file), json.loads(file.read_text())["terrainInstances"]
        assert [piece.kind for piece in field.pieces] == [KINDS[each["typeRef"]] for each in theirs]
        for wall in (piece for piece in field.pieces if "Wall" in piece.kind.name):
            a, b, c, _ = map(complex, wall.vertices)
            across = min(b - a, c - b, key=abs)
            ends = [
                terrain.Point.of(complex(wall.centre) + across * (0.5 + 0.5 / abs(across)) * side)
                for side in (1, -1)
            ]
            if all(has_room(field, end, 0.49) for end in ends):
                path = terrain.path(field, *ends)
                assert not terrain.sight(field, *ends).has_los and (path.problem or path.cost > 6)
                walls += 1
    assert len(files) == 5 and walls > 25


@pytest.mark.parametrize("name", ["field.json", "Field.JSON.gz"])
@pytest.mark.parametrize("seed", [0, 1])
def test_a_round_trip_loses_nothing(tmp_path, name, seed):
    terrain.save(crowded(seed), tmp_path / name)
    assert terrain.load(tmp_path / name) == crowded(seed)


def test_what_we_write_has_the_simulators_fields(tmp_path):
    field = crowded(0)
    terrain.save(field, tmp_path / "a.json")
    written = json.loads((tmp_path / "a.json").read_text())
    first = written["terrainInstances"][0]
    assert (
        written["version"] == "1.0"
        and written["metadata"]["seed"] == 0
        and first["typeRef"] in written["terrainTypes"]
    )
    assert first["position"]["x"] == pytest.approx(sum(each["x"] for each in first["vertices"]) / 4, abs=1e-4)
    assert written["stats"]["fitnessScore"] == field.fitness and written["delaunayMesh"]["vertices"][0] == {
        "x": 0,
        "y": 0,
    }


def test_a_file_of_version_1_opens():
    field = terrain.load(SAMPLE)
    assert [str(piece) for piece in field.pieces] == ["Short Wall at (9, 12)", "Small Building at (5, 5)"]
    assert (field.size.name, field.pieces[0].rotation) == ("VERY_SMALL", 30)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n\r\n\t").encode(),
        lambda text: text.upper().encode(),
        lambda text: text.replace("Short Wall", "short_wall").encode("utf-16"),
        lambda text: gzip.compress(text.encode()),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(tmp_path, change):
    (tmp_path / "a.json").write_bytes(change(text_of()))
    assert terrain.load(tmp_path / "a.json") == decode(text_of())


def test_the_rules_come_from_the_name_then_its_words_then_the_types(tmp_path):
    types = {"Short Wall": {"los": "clear"}, "Street <b>": {"los": "Blocking", "movement": "difficult"}}

    def kind(name):
        field = decode(text_of(name, terrainTypes=types))
        terrain.save(field, tmp_path / "again.json")
        assert terrain.load(tmp_path / "again.json") == field
        return field.pieces[0].kind.movement, field.pieces[0].kind.cover, field.warnings

    assert kind("Short Wall") == kind("oldStoneWalls") == (Movement.IMPASSABLE, Cover.BLOCKING, ())
    assert kind("Rose bush") == (Movement.DIFFICULT, Cover.SOFT, ())
    assert kind("Street <b>") == (Movement.ROUGH, Cover.BLOCKING, ())
    assert kind("Pond") == (Movement.CLEAR, Cover.NONE, ("Pond is no known terrain, so it counts as Clear",))


def test_without_vertices_the_nominal_shape_stands_round_the_position():
    pieces = [{"typeRef": "Short Wall", "position": {"x": 5, "y": 6}, "rotation": 90}]
    assert decode(text_of(terrainInstances=pieces)).pieces[0].polygon.bounds == (2, 5.75, 8, 6.25)


@pytest.mark.parametrize(
    "corners", [SQUARE[::-1], [*SQUARE, SQUARE[0]], [SQUARE[0], *SQUARE], [*SQUARE, (2, 2)]]
)
def test_an_outline_may_run_either_way_be_closed_or_be_concave(corners):
    assert not terrain.sight(decode(text_of(corners=corners)), (4, 2), (0.5, 2)).has_los


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            text_of(corners=[(1, 1), (3, 3), (3, 1), (1, 3)]),
            r"piece 0 \(Short Wall\): its outline crosses itself at \(2, 2\)",
        ),
        (text_of(corners=SQUARE[:2]), "3 to 64 vertices"),
        (text_of(corners=[(1, 1), (2, 2), (3, 3)]), "no area"),
        (text_of(corners=[(1, float("nan")), *SQUARE]), r"vertices\[0\].y: expected a number"),
        (text_of(corners=[]), "needs vertices or a position"),
        (text_of(dimensions={"width": 1e9, "height": 24}), r"2 to 100 MU, not 1e\+09 × 24"),
        (text_of(dimensions={"width": "24"}), "dimensions.width: expected a number"),
        (text_of(terrainInstances=[{"typeRef": "Tree"}] * 2001), "2,000 pieces, not 2,001"),
        (text_of("Pond", terrainTypes={"Pond": {"los": "murky"}}), "Pond: los: use one of"),
        (text_of(version="2.0"), "version 2.0"),
        (text_of()[:40], "not JSON at line"),
        ("[" * 100_000, "nested too deeply"),
        ("[]", "not a battlefield"),
        ("", "empty"),
        (gzip.compress(text_of().encode())[:-12], "damaged gzip"),
        (gzip.compress(bytes(40 << 20), 1), "larger than 32 MB"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "gzip",
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, words):
    (tmp_path / "a.json").write_bytes(text if isinstance(text, bytes) else text.encode())
    with pytest.raises(RingsideError, match=f"cannot read .*a.json: .*{words}"):
        terrain.load(tmp_path / "a.json")


@settings(max_examples=60)
@given(st.data())
def test_any_value_anywhere_is_used_or_refused(data):
    whole = holder = json.loads(SAMPLE.read_text())
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not isinstance(holder[key], dict | list) or not holder[key] or data.draw(st.integers(0, 4)) == 0:
            break
        holder = holder[key]
    holder[key] = data.draw(
        st.none() | st.floats() | st.integers() | st.text(max_size=5) | st.just([]) | st.just({})
    )
    try:
        field = decode(json.dumps(whole))
    except RingsideError as error:
        assert str(error)
    else:
        assert 0 <= field.fitness <= 100 and list(art.table_shapes(field))


def test_pictures_show_each_layer_in_its_own_colour(tmp_path):
    names = ["Small Rough Patch", "Small Building", "Medium Wall", "Large Rocks", "Shrub", "Tree"]
    field = table(*(Piece.of(name, (4 + 8 * (n % 3), 6 + 12 * (n // 3))) for n, name in enumerate(names)))
    terrain.save(field, tmp_path / "a.svg")
    terrain.save(field, tmp_path / "a.png")
    assert len(ElementTree.parse(tmp_path / "a.svg").getroot()) == len(list(art.table_shapes(field)))
    with Image.open(tmp_path / "a.png") as image:
        places = [
            [(each + 0.2 + art.FRAME) * image.width / 25.2 for each in piece.centre] for piece in field.pieces
        ]
        assert len({image.getpixel((int(x), int(y))) for x, y in places}) == 6
    with pytest.raises(RingsideError, match="must end in"):
        terrain.save(field, tmp_path / "a.cfos")


def test_the_pages_examples_print_what_it_says(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    page, names = PAGE.read_text(encoding="utf-8"), {}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, names)
        assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", example)
    assert names and all(re.search(rf"\b{name}\b", page) and getattr(terrain, name) for name in dir(terrain))
