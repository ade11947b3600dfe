"""The ways of writing one program, and text that is no program yet."""

import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simcore.lang import parser, warnings
from simcore.lang.bot import BotError, analyse, compile_bot
from simcore.lang.tokens import KEYWORDS, tokenize
from tests.lang import programs


def code_of(text):
    code = compile_bot(text).quiet_code
    return code.code.tolist(), code.registers.tolist()


COMMANDS = {
    "L_JAB": "JAB", "R_CROSS": "CROSS", "L_HOOK": "HOOK", "LOW_KICK": "KICK", "STAND": "GET_UP",
    "STRAFE_L": "LEFT STRAFE_LEFT", "STRAFE_R": "RIGHT STRAFE_RIGHT",
    "CIRCLE_L": "CIRCLE_LEFT", "CIRCLE_R": "CIRCLE_RIGHT",
}  # fmt: skip
PARTS = {
    "HEAD": "CRANIUM", "TORSO": "BODY CORE",
    "L_ARM": "LEFT_ARM", "R_ARM": "RIGHT_ARM", "L_LEG": "LEFT_LEG", "R_LEG": "RIGHT_LEG",
}  # fmt: skip
METRICS = {
    "STABILITY": "BALANCE", "DOWN": "FALLEN", "GUARD": "GUARDING", "GETUP": "GET_UP",
    "GETUP_PRESSURE": "GET_UP_PRESSURE GROUND_PRESSURE", "BALANCE_OFFSET": "COM_OFFSET LEAN",
    "WALL_PRESSURE": "CAGE_PRESSURE", "CLINCH_PRESSURE": "GRAPPLE_PRESSURE", "RECENT_DAMAGE": "DAMAGE_PULSE",
}  # fmt: skip
SPELLINGS = [
    ("{}", COMMANDS),
    ("IF OPP LAST({}) THEN GUARD", COMMANDS),
    ("ELBOW {}", PARTS | {"HEAD": "CRANIUM PROCESSOR"}),
    ("IF OPP {} < 1 THEN GUARD", PARTS | METRICS),
    ("IF {} HEAT < 1 THEN GUARD", {"SELF": "ME", "OPP": "OPPONENT ENEMY"}),
    ("IF {} < 1 THEN GUARD", {"DISTANCE": "DIST GAP RANGE", "WALL": "CAGE"}),
    ("IF GAP {} 1 THEN GUARD", {"==": "="}),
    ("IF GAP < {} THEN GUARD", {"0.5": ".5 +.5 5e-1 5.E-1 00.50 0x.8 0X1P-1", "78": "+78 78. 7.8e+1 0x4E"}),
]


@pytest.mark.parametrize(("pattern", "spellings"), SPELLINGS, ids=[pattern for pattern, _ in SPELLINGS])
def test_other_spellings_give_the_same_code(pattern, spellings):
    for usual, others in spellings.items():
        for other in others.split():
            assert code_of(pattern.format(other)) == code_of(pattern.format(usual)), other


@pytest.mark.parametrize(
    ("text", "usual"),
    [
        ("L_JAB", "L_JAB HEAD"),
        ("IF SELF WALL < 1 THEN GUARD", "IF WALL < 1 THEN GUARD"),
        ("IF ME CAGE < 1 THEN GUARD", "IF WALL < 1 THEN GUARD"),
        ("iF gAp<1 tHeN jab#note", "IF GAP < 1 THEN JAB"),
        ("VAR Größe = 1\nIF GRÖSSE THEN JAB", "VAR a = 1\nIF a THEN JAB"),
        ("\ufeff\r\n\t IF\tGAP\xa0<\u202f1 THEN JAB \r\rGUARD", "IF GAP < 1 THEN JAB\nGUARD"),
    ],
)
def test_the_same_program(text, usual):
    assert code_of(text) == code_of(usual)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("JAB", "jab.cfos"),
        ("JAB\nNAME:  Iron  Mike # champion", "Iron  Mike"),
        ("name:First\nname: Second: the return\nname:\nJAB", "Second: the return"),
        ("name: a\tb\x1bc\nJAB", "a b c"),
        (f"name: {'é' * 50}\nJAB", "é" * 39),
    ],
)
def test_name(text, name):
    assert compile_bot(text, "jab.cfos").name == name


def test_the_header_chooses_the_game_before_the_caller_does():
    assert [analyse("", game=game).game.name for game in (None, "toy")] == ["cage", "toy"]
    assert compile_bot("WAIT\nGame: TOY", game="cage").game.name == "toy"


def test_an_error_lists_every_mistake_with_its_place():
    with pytest.raises(BotError) as raised:
        compile_bot("STAND\n\tR_CROS\nJAB\u200b", "jab.cfos")
    assert str(raised.value).splitlines() == [
        "jab.cfos:2:2: error: unknown command R_CROS; did you mean R_CROSS?",
        "jab.cfos:3:4: error: remove the invisible character here: zero width space, U+200B",
    ]


def check_survives(text, game):
    analysis = analyse(text, game=game)
    lines = analysis.text.split("\n")
    for found in analysis.diagnostics:
        assert 0 <= found.span.start < found.span.end <= len(lines[found.line - 1]) + 1
        assert found.message and "\n" not in found.message and len(found.message) < 400
    assert (analysis.bot is None) == bool(analysis.errors)
    if analysis.bot:
        assert len(analysis.bot.quiet_code.code) <= len(analysis.bot.traced_code.code)


WORDS = [
    *sorted(KEYWORDS), *programs.COMPARISONS, *"+-*/%(),;:#.\n\n", "..", "0", "5", "1e", "n", "name", "game",
    "ELSE", "PLAN", "MIN", "RANDOM", "SELF", "INDEX", "COUNT", "FAR", "PAIR", "WITH", "TONE", "RED",
    "SAY", "PAINT", "SPRAY", "MIX",
]  # fmt: skip


def mangled(random, line):
    parts = [token.text for token in tokenize(line)]
    for _ in range(random.randint(1, 2)):
        start = random.randint(0, len(parts))
        parts[start : start + random.randint(0, 2)] = random.choices(WORDS, k=random.randint(0, 2))
    return " ".join(parts)


@given(st.integers())
def test_a_damaged_program_never_raises(seed):
    random = Random(seed)
    lines = programs.Writer(random).program(programs.Author(random).lines).split("\n")
    check_survives("\n".join(mangled(random, line) for line in lines), "probe")
    check_survives("\n".join(line[: random.randint(0, len(line))] for line in lines), "probe")
    check_survives(
        "\n".join(mangled(random, line) if random.random() < 0.1 else line for line in lines), "probe"
    )


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*WORDS, " ", " ", " "]) | st.text(st.characters(), max_size=3)).map("".join))
def test_no_text_raises(text):
    check_survives(text, "probe")


def test_half_a_surrogate_pair_is_an_error_and_can_be_stored():
    analysis = analyse("name: \ud83d\nJAB \ud83d", "\udcff.cfos")
    assert (analysis.text, [error.line for error in analysis.errors]) == ("name: ?\nJAB ?", [2])


def test_no_line_of_the_cases_raises_while_it_is_typed():
    for path in (Path(__file__).parent / "cases").glob("*.cfos"):
        text = re.sub(" *#.*", "", path.read_text(encoding="utf-8"))
        game = analyse(text).game.name
        for line in text.splitlines():
            check_survives("\n".join(line[:end] for end in range(len(line) + 1)), game)


@pytest.mark.parametrize(
    "preamble",
    ["", "VAR distance = 5", "PARAM distance = 0.1", "LET distance = 1", "game: tank", "VAR n = 0"],
)
def test_what_is_kept_from_one_text_never_changes_the_meaning_of_another(preamble):
    rules = """
IF DISTANCE > 0.5 AND n + 1 > 2 THEN STAND
IF DISTANCE > 0.7 THEN STAND
IF 1 < TURN < 3 THEN GUARD"""

    def reading():
        found = analyse(preamble + rules)
        return found.diagnostics, found.bot and found.bot.quiet_code.code.tobytes()

    parser._kept_line.cache_clear()
    warnings._known_conditions.cache_clear()
    afresh = reading()
    for other in ("", "VAR n = 0", "VAR n = 0\nVAR distance = 0", "game: tank"):
        analyse(other + rules)
    assert reading() == afresh
