"""Every word of a bot leads to a place in the manual that has it."""

import re

import pytest

from simcore import registry
from simcore.lang.operators import FUNCTIONS, OPERATORS, UNIT_INDEX
from simcore.lang.tokens import HEADERS, KEYWORDS
from workbench.gui.state import manual
from workbench.gui.state.topics import places_for

every_game = pytest.mark.parametrize("game", registry.games().values(), ids=lambda game: game.name)
DECLARED = "PARAM reach = 1\nvar gap = 0\nTEAM  VAR seen = 0\nLET lead = 1\nVAR head = 0\nVAR state = 0\n"


def explained(marked, game=None, program=""):
    """The passage for the word at the ‸."""
    line = marked.replace("‸", "")
    place = places_for(line, marked.index("‸"), game or registry.default_game(), program + line)[0]
    passages = manual.pages()[place.page].passages
    return next((each for each in passages if each.place == place), place)


def mentions(passage, word):
    return re.search(rf"(?<!\w){re.escape(word)}(?!\w)", passage.text) is not None


@every_game
def test_every_command_leads_to_its_row(game):
    for word, command in game.vocabulary.command_named.items():
        for line in (f"‸{word}", f"IF 1 THEN {word.lower()}‸", f"DO SET a = 1; ‸{word.title()} 3"):
            row = explained(line, game)
            assert (row.place.page, row.cells[1]) == (game.name, command.help) and mentions(row, word)


@every_game
def test_each_word_of_every_sensor_leads_to_its_row(game):
    for name, sensor in game.vocabulary.sensor_named.items():
        for line in (f"IF ‸{name} > 1 THEN", f"LET a = 2 * {name.lower()}‸"):
            row = explained(line, game)
            assert (row.place.page, row.cells[1]) == (game.name, sensor.help)
            assert mentions(row, name.split()[-1]) and sensor.signature in row.terms[0]


@every_game
def test_every_named_argument_is_mentioned_where_it_leads(game):
    vocabulary = game.vocabulary
    uses = [(f"{each.name} ‸{{}}", each.parameters) for each in vocabulary.commands]
    uses += [(f"IF {each.name}(‸{{}}) THEN", each.parameters) for each in vocabulary.sensors]
    for line, parameters in uses:
        for word in (word for parameter in parameters for word in parameter.choices):
            passage = explained(line.format(word.lower()), game)
            assert passage.place.page == game.name
            assert passage.section == "Commands" or (passage.kind == "row" and word in passage.terms[0])
            assert mentions(passage, word)


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("CAST ‸FIREBALL", "25 magical"),
        ("IF READY(‸heal) THEN", "+25 health"),
        ("ATTACK ‸WEAKEST", "the least health"),
        ("TACTIC ‸FOCUS", "the weakest enemy"),
    ],
)
def test_a_named_argument_with_a_row_of_its_own_leads_there(line, meaning):
    assert meaning in explained(line, registry.game_named("skirmish")).text


@every_game
def test_half_of_a_sensor_is_mentioned_where_it_leads(game):
    for word in {word for name in game.vocabulary.sensor_named for word in name.split()}:
        assert mentions(explained(f"IF ‸{word}", game), word)


@every_game
def test_every_word_of_the_language_is_mentioned_where_it_leads(game):
    lines = {word: f"‸{word.lower()} x" for word in KEYWORDS}
    lines |= {word: f"IF {word}‸(1) THEN" for word in FUNCTIONS}
    lines |= {f"{key}:": f"‸{key.upper()}: x" for key in HEADERS}
    lines |= {symbol: f"IF 1 ‸{symbol} 2" for symbol in OPERATORS}
    for word, line in (*lines.items(), (UNIT_INDEX, "IF ‸SELF INDEX"), (UNIT_INDEX, "IF self ‸index")):
        passage = explained(line, game)
        assert passage.place.page == manual.LANGUAGE and mentions(passage, word), word
        assert passage.kind == "row" or word in ("PLAN", UNIT_INDEX)


@pytest.mark.parametrize(
    ("line", "start"),
    [
        ("IF ‸reach > 1", "PARAM name"),
        ("IF ‸GAP > 1", "VAR name"),
        ("DO SET se‸en = 1", "TEAM VAR name"),
        ("IF lead‸ > 1", "LET name"),
        ("GOTO ‸guard", "STATE name"),
        ("STATE ‸guard", "STATE name"),
        ("‸STATE guard", "STATE name"),
        ("IF ‸state > 1", "VAR name"),
        ("PLOT ‸heat = 1", "PLOT name"),
        ("TEAM ‸VAR x = 1", "TEAM VAR name"),
        ("PARAM x = 1 ‸IN 0..2", "PARAM name"),
        ("‸DO GUARD", "DO actions"),
        ("IF OPP ‸HEAD", "SELF HEAD"),
        ("L_JAB ‸HEAD", "The target is"),
        ("IF OPP ‸GUARD THEN GUARD", "SELF GUARD"),
        ("IF OPP GUARD THEN ‸GUARD", "GUARD"),
        ("IF OPP LAST(‸JAB)", "L_JAB"),
        ("IF (1) ‸AND (2)", "AND"),
        ("game: ‸cage", "The cage"),
    ],
)
def test_its_neighbours_and_the_declarations_say_what_a_word_is(line, start):
    assert explained(line, program=DECLARED).text.startswith(start)


@pytest.mark.parametrize("line", ["‸", "GUARD # ‸GUARD", "IF 1‸2", "‸nonsense", "name: x # ‸GUARD", ") ‸x ("])
def test_anything_else_leads_to_the_workbench(line):
    assert explained(line) == manual.Place(manual.WORKBENCH)
