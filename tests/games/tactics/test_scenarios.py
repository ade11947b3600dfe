"""Reading scenarios, and changing their text."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from simcore import RingsideError, terrain
from simcore.games.tactics import GAME
from simcore.games.tactics.battle.drafting import Draft
from simcore.games.tactics.battle.scenarios import battle_of
from simcore.scenario import Scenario, bundled_scenarios, load_scenario
from simcore.terrain.kinds import Kind
from simcore.variations import game_of_scenario, varied

PAGE = Path(__file__).parents[3] / "docs" / "battles.md"
HORDE = load_scenario("horde", "tactics").text


def battle(text):
    return battle_of(Scenario("mine.toml", text))


def with_flags(text, **flags):
    return varied(GAME, Scenario("mine.toml", text), flags).text


def alpha(model):
    return f"alpha.models = [{{ {model} }}]"


def weapon(keys):
    return f'weapons = [{{ name = "X", bp = 1, {keys} }}]'


def piece(keys):
    return f"battlefield = {{ width = 24, height = 24, pieces = [{{ {keys} }}] }}"


@pytest.mark.parametrize("name", bundled_scenarios("tactics"))
def test_bundled_ones_are_fair_and_known_for_tactics(name):
    text = load_scenario(name, "tactics").text
    assert Draft(text, 1).warnings == [] and game_of_scenario(text) is GAME


def test_a_skirmishs_is_not_taken_for_one():
    for name in bundled_scenarios("skirmish"):
        assert game_of_scenario(load_scenario(name, "skirmish").text, GAME).name == "skirmish"


def test_the_pages_examples_are_valid():
    examples = re.findall(r"```toml\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    assert examples and all(battle(each).forces(0) for each in examples)


def test_the_usual_one():
    setup = GAME.setup(2)
    facts = {"size": "SMALL", "density": 50, "lighting": "Day, Clear", "mirror": False}
    assert (battle_of(setup.scenario).facts, setup.max_turns) == (facts, 8)
    assert [unit.name for unit in GAME.roster(setup)][5:7] == ["AA-50", "BA-00"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("size = ", "this is not TOML"),
        ('sise = "SMALL"', "sise: unknown key; did you mean size"),
        ('size = "huge"', "size: no size is called huge"),
        ("density = 101", "density: a density must be a whole number from 0 to 100"),
        ('lighting = "fog"', "lighting: no lighting is called fog; there are day, twilight, night"),
        ("ai.depth = 3", "ai.depth: expected a whole number of at most 2"),
        (alpha('archetype = "Elit"'), "alpha.models[0].archetype: no archetype is called Elit; did you mean"),
        (alpha('archetype = "Elite", items = ["axe", "mace"]'), "one melee weapon, not both Axe and Club"),
        (alpha('archetype = "Elite", items = ["medium"]'), "items[0]: medium could be Spear, Medium or Bow"),
        (alpha('archetype = "Elite", siz = 0'), "siz: expected a whole number of at least 1"),
        (alpha('archetype = "Elite", lineage = "Orogu", species = "Gorblun"'), "no lineage here is called"),
        (alpha('archetype = "Elite", count = 20 }, { archetype = "Elite"'), "at most 20 models, not 21"),
        (alpha('archetype = "Elite", at = [0, 5]'), "its base is not all on the field"),
        (alpha('archetype = "Elite", at = [nan, 5]'), "at[0]: expected a number"),
        (alpha('archetype = "Elite", at = [5, 5], count = 2'), "2 models cannot start on one spot"),
        ("mirror = true\n" + alpha('archetype = "Elite", at = [12, 12]'), "would overlap"),
        (alpha('archetype = "Elite"') + "\nalpha.draw = 3", "either drawn or written"),
        (weapon('damage = "STR+2x"'), 'weapons[0].damage: write it like "STR+2m"'),
        (weapon('damage = "3m+2m"'), "at most 4 dice"),
        (weapon("damage = 10"), "its flat part is 0 to 9"),
        (weapon("damage = 1, range = 0"), "range: it is 1 to 99"),
        (weapon('damage = 1, accuracy = "2"'), "it is only dice"),
        (weapon('damage = 1, traits = ["Reach 3"]'), "Reach may be at most 2"),
        (weapon('damage = 1, traits = ["Cleve"]'), "no trait is called Cleve; did you mean Cleave"),
        (weapon('damage = 1, traits = ["Reload 1"]'), "Reload does nothing for a melee weapon"),
        ('archetypes = [{ name = "A", bp = 1 }, { name = "a", bp = 2 }]', "a is listed twice"),
        ('kits = [{ items = ["axe"], weight = 0 }]', "kits: to draw a force, one needs a weight above 0"),
        (piece('kind = "Tree"'), "pieces[0]: give either at"),
        (piece('kind = "Pond", at = [1, 1]'), "no terrain is called Pond"),
        (piece('kind = "Tree", outline = [[0, 0], [1, 1], [2, 2]]'), "it has no area"),
        (piece('kind = "Wall", outline = [[0, 0], [24, 0], [24, 23], [0, 23]]'), "too little open ground"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(RingsideError) as caught:
        battle(text)
    assert str(caught.value).startswith("mine.toml: error: ") and message in str(caught.value)


def test_a_file_may_be_saved_as_windows_does_and_typed_in_any_case(tmp_path):
    path = tmp_path / "shouted.toml"
    path.write_bytes(("\ufeff" + HORDE.upper().replace("\n", "\r\n")).encode())
    shouted, plain = battle_of(load_scenario(path, "tactics")), battle(HORDE)
    assert [[each.profile for each in force] for force in shouted.written] == [
        [each.profile for each in force] for force in plain.written
    ]


def test_flags_change_only_their_own_keys():
    text = with_flags('# Mine\nSIZE = "small"  # for now\n\n[ai]\nbeam = 2\n', size="large", lighting="NIGHT")
    assert text == '# Mine\nSIZE = "LARGE"  # for now\nlighting = "Night, Clear"\n\n[ai]\nbeam = 2\n'
    assert battle(text).max_turns == 12


def test_a_battlefield_is_written_in_exactly_and_can_be_taken_out():
    field = terrain.generate("MEDIUM", "A40 B30 W30 R30 S20 T20", 3)
    pond = Kind('A "pond"', None, 1, 1, 0, terrain.Movement.ROUGH, terrain.Cover.SOFT)
    field = field.with_pieces(terrain.Piece.of(pond, (5.1234567, 9)), field.pieces[-1].turned(1 / 3))
    text = with_flags(HORDE, battlefield=field)
    assert battle(text).field == replace(field, seed=None, densities=None) and len(text) < 10_000
    assert (battle(text).size.name, battle(text).counts) == ("MEDIUM", (4, 11))
    assert battle(with_flags(text, mirror=True)).field == battle(text).field
    again = battle(with_flags(text, density=20))
    assert (again.field, again.facts["size"], again.facts["density"]) == (None, "MEDIUM", 20)


@pytest.mark.parametrize("text", ["", "mirror = true\n", "bravo.draw = 2\n", "[alpha]\ndraw = 1\n"])
def test_writing_the_forces_out_keeps_them_for_every_seed(text):
    draft = Draft(text, 7)
    assert Draft(draft.written_out(), 8).soldiers.keys() == draft.soldiers.keys()
    assert [each.profile for force in Draft(draft.written_out(), 8).forces for each in force] == [
        each.profile for force in draft.forces for each in force
    ]


def test_editing_one_of_several_models_leaves_the_others_and_the_comments():
    text = HORDE.replace("count = 4 },", "count = 4 },  # the van")
    edited = Draft(text, 0).equipped((1, 1), "melee weapon", "Axe")
    assert [each.melee for each in Draft(edited, 0).soldiers.values()][4:9] == [
        *("Club, Mace", "Axe", "Club, Mace", "Club, Mace", "Axe")
    ]
    assert "# the van" in edited and edited.endswith(text[text.index("[[archetypes]]") :])
    assert "# the van" in Draft(text, 0).replaced((1, 4))


def test_models_in_tables_of_their_own_can_be_edited():
    text = '[[alpha.models]]\narchetype = "Elite"\n\n[[bravo.models]]\narchetype = "Militia"\n'
    assert battle(Draft(text, 0).doubled((0, 0))).counts == (2, 1)
    with pytest.raises(RingsideError, match="a side has 1 to 20 models"):
        Draft(text, 0).replaced((0, 0))
