from pathlib import Path

import pytest

from simcore import terrain
from simcore.terrain import Piece
from tests.terrain.tables import table


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    terrain.save(table(Piece.of("Medium Wall", (8, 12)), Piece.of("Small Rocks", (14.6, 3))), "wall.json")


def test_a_generated_field_is_the_one_that_python_makes_and_info_describes(ringside):
    made = ringside(
        "battlefield generate small A20 b40 R20 --seed 7 --out a.json --out a.svg --format json"
    ).json
    field, facts = (
        terrain.generate("SMALL", "A20 B40 R20", 7),
        ringside("battlefield info a.json --format json").json,
    )
    assert terrain.load("a.json") == field and Path("a.svg").read_text().startswith("<svg")
    assert facts.items() < made.items() and made["milliseconds"] > 0
    assert [facts[key] for key in ("width", "height", "pieces", "coverage", "fitness")] == [
        24, 24, len(field.pieces), field.coverage, field.fitness
    ]  # fmt: skip


def test_without_a_name_it_goes_to_the_users_folder_and_overwrites_nothing(ringside, home):
    for words in ("--size very-small --density 20", "very small rocks 20 S20 T20"):
        assert ringside(f"battlefield generate {words}").status == 0
    first, second = sorted(path.name for path in (home / "battlefields").iterdir())
    assert first == "VERY_SMALL-battlefield_A0-B0-W0-R20-S20-T20_seed42.json" != second


def test_a_path_goes_round_and_agility_goes_over(ringside):
    path = ringside("battlefield path wall.json 5,12 11,12 --allowance 12 --format json").json
    assert path["reachable"] and 11 < path["cost"] < 12 and path["points"][-1] == path["stop"] == [11, 12]
    assert {leg["terrain"] for leg in path["legs"]} == {"clear"}
    over = ringside("battlefield agility wall.json 4 12 12 12 --mov 4 --format json").json
    assert (over["base_cost"], over["cost"], len(over["opportunities"])) == (10, 8, 4)
    assert (
        ringside("battlefield agility wall.json 5,12 11,12 --cheapest --format json").json["cost"]
        == path["cost"]
    )
    assert (
        "Jump onto the Medium Wall"
        in ringside("battlefield agility wall.json 4,12 12,12 --mov 4 --format table").out
    )


def test_sight_names_the_blocker_the_cover_and_who_is_in_the_arc(ringside):
    blocked = ringside("battlefield los wall.json 4,12 12,12 --format json").json
    assert (blocked["los"], blocked["blocker"], blocked["cover"]) == (
        False,
        "Medium Wall at (8, 12)",
        "blocking",
    )
    facts = {
        row["key"]: row["value"]
        for row in ringside("battlefield los wall.json 4,3 16,3 --distracted 9,3,2").rows
    }
    assert (facts["cover"], facts["intervening_cover_from"]) == ("hard", "SIZ 2 model at (9, 3)")
    assert ringside("battlefield los wall.json 4,3 16,3 --location --format json").json["cover"] == "soft"
    assert (
        ringside("battlefield los wall.json 6.9,15.3 20,15.3 --lean --format json").json["leans_to"][1] > 16
    )


def test_an_unreachable_goal_is_an_answer_and_no_error(ringside):
    ran = ringside("battlefield path wall.json 4,12 8,12 --format json")
    assert ran.status == 0 and not ran.json["reachable"] and "inside the Medium Wall" in ran.json["summary"]


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("path wall.json 8,12 2,2", 1, "the start (8, 12) is inside the Medium Wall"),
        ("path small 2,2 -1,2", 1, "off the table"),
        ("path small 2,2", 2, "give 2 places"),
        ("path small 2,2 3,3 --alowance 3", 2, "no option --alowance"),
        ("los small 2,2 9,9 --model 1", 2, "X,Y or X,Y,SIZ"),
        ("generate T140", 1, "from 0 to 100, not 140"),
        ("generate --density 140", 1, "from 0 to 100, not 140"),
        ("generate HUGE", 1, "no size is called HUGE"),
        ("generate --out a.txt", 1, "must end in"),
        ("info absent.json", 1, "cannot read absent.json"),
    ],
)
def test_mistakes_are_named(ringside, words, status, message):
    ran = ringside(f"battlefield {words}")
    assert ran.status == status and message in ran.err and not ran.out
