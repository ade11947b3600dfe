import random
from pathlib import Path

import pytest

from simcore import library, registry
from simcore.lang.bot import analyse
from simcore.lang.diagnostics import Remedy
from simcore.lang.fixes import fixed
from simcore.lang.tokens import tokenize
from tests import toy_game

CASES = sorted((Path(__file__).parent / "cases").glob("*.cfos"))
STAND = "IF SELF DOWN THEN STAND"
SLIPS = {
    "AND": "&&",
    "OR": "||",
    "NOT": "!",
    "THEN": "DO",
    "<=": "=<",
    ">=": "> =",
    "SET": "",
    ")": "",
    ",": "",
}


def offered(text):
    return [(found, fix) for found in analyse(text).diagnostics for fix in found.fixes]


def check_every_fix(text):
    """Returns how many there were."""
    before = analyse(text).diagnostics
    assert all(found.fixes for found in before if "did you mean" in found.message)
    for found, fix in offered(text):
        after = analyse(fixed(text, found.line, fix)).diagnostics
        if fix.remedy is Remedy.REWRITE:  # It may uncover the same mistake further along the line.
            assert found not in after, (found, fix)
        else:
            messages = [[each.message for each in some] for some in (before, after)]
            assert messages[1].count(found.message) < messages[0].count(found.message), (found, fix)
    return len(offered(text))


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("r_cros head # go", "R_CROSS head # go"),
        ("JAB HED", "JAB HEAD"),
        ("LOW KICK", "LOW_KICK"),
        ("GUARD HEAD", "GUARD"),
        ('JAB "HEAD"', "JAB HEAD"),
        ("JAB\u200b", "JAB"),
        ("// note", "# note"),
        ("nmae: Bob", "name: Bob"),
        ("name Bob", "name: Bob"),
        ("author = me", "author: me"),
        ("game: cag", "game: cage"),
        ("IF GAP < 0,85 THEN JAB", "IF GAP < 0.85 THEN JAB"),
        ("IF GAP < 1m THEN JAB", "IF GAP < 1 THEN JAB"),
        ("IF GAP<1&&OPP DOWN THEN JAB", "IF GAP<1 AND OPP DOWN THEN JAB"),
        ("IF !OPP DOWN THEN JAB", "IF NOT OPP DOWN THEN JAB"),
        ("IF OPP DOWN: JAB", "IF OPP DOWN THEN JAB"),
        ("IF GAP < 1 JAB", "IF GAP < 1 THEN JAB"),
        ("IF GAP < 1 THAN JAB", "IF GAP < 1 THEN JAB"),
        ("IFF GAP < 1 THEN JAB", "IF GAP < 1 THEN JAB"),
        ("OPP DOWN THEN JAB", "IF OPP DOWN THEN JAB"),
        ("IF (GAP < 1 THEN JAB", "IF (GAP < 1) THEN JAB"),
        ("IF SELF HAET > 5 THEN JAB", "IF SELF HEAT > 5 THEN JAB"),
        ("IF SELF.HEAT > 5 THEN JAB", "IF SELF HEAT > 5 THEN JAB"),
        ("IF RANDOM < 0.5 THEN JAB", "IF RANDOM() < 0.5 THEN JAB"),
        ("n = 2", "SET n = 2"),
        ("n++", "SET n = n + 1"),
        ("JAB; SET n *= 2", "JAB; SET n = n * 2"),
    ],
)
def test_a_line_is_put_right(wrong, right):
    start = f"VAR n = 0\n{STAND}\nIF n THEN KNEE\n"
    [(found, fix)] = offered(start + wrong)
    assert fixed(start + wrong, found.line, fix) == start + right
    assert analyse(start + right).diagnostics == ()


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("name: A\n\n# Hit.\nJAB\n", f"name: A\n\n{STAND}\n# Hit.\nJAB\n"),
        ("STATE one\nJAB", f"{STAND}\nSTATE one\nJAB"),
        ("HEAL\n", "game: toy\nHEAL\n"),
        ("VAR a = 0\n\nIF a + total THEN STAND", "VAR a = 0\nVAR total = 0\n\nIF a + total THEN STAND"),
        ("STAND; GOTO flee\n", "STAND; GOTO flee\n\nSTATE flee\n"),
        ("PARAM spare = 1\nSTAND", "STAND"),
        ("PARAM p = 5 IN 0..2\nIF p THEN STAND", "PARAM p = 5 IN 0..5\nIF p THEN STAND"),
        (
            "IF GAP > 1 THEN STAND\n# Far.\nIF GAP > 2 THEN JAB",
            "# Far.\nIF GAP > 2 THEN JAB\nIF GAP > 1 THEN STAND",
        ),
    ],
)
def test_a_bot_is_put_right(wrong, right):
    found, fix = offered(wrong)[0]
    assert fixed(wrong, found.line, fix) == right
    assert analyse(right).diagnostics == ()


def test_a_choice_is_left_to_the_author():
    assert [fix.title for _, fix in offered("IF HEAT > 9 THEN STAND")] == [
        "Write SELF HEAT",
        "Write OPP HEAT",
    ]
    assert [fix.text for _, fix in offered("IF TURN > 1,000 THEN STAND")] == ["1.000", "1000"]


@pytest.mark.parametrize("text", ["VAR n = 0\nSTAND; SET n = 1", "VAR n = 1\nSTAND; SET n *= n + 1"])
def test_no_fix_is_offered_that_would_break_or_change_the_bot(text):
    assert analyse(text).diagnostics and not offered(text)


def test_every_fix_in_the_cases_removes_its_diagnostic():
    assert sum(check_every_fix(path.read_text(encoding="utf-8")) for path in CASES) > 80


def slipped(line, dice):
    token = dice.choice([token for token in tokenize(line) if token.kind != "COMMENT"])
    word, place = token.text, dice.randrange(len(token.text))
    typos = [word[:place] + word[place + 1 :], word[:place] + word[place:][:1] + word[place:]]
    others = [SLIPS.get(word, word), word.replace(".", ","), word.replace("_", " ")]
    wrong = dice.choice([each for each in (*typos, *others) if each != word])
    return line[: token.span.start] + wrong + line[token.span.end :]


@pytest.mark.parametrize("seed", range(4))
def test_every_fix_of_a_random_slip_removes_its_diagnostic(seed):
    games = [game for game in registry.games().values() if game.opening]
    bots = [
        path.read_text(encoding="utf-8") for game in games for path in library.bundled_bots(game).values()
    ]
    dice, count = random.Random(seed), 0
    for _ in range(250):
        lines = dice.choice([*bots, *toy_game.SAMPLE_BOTS]).split("\n")
        place = dice.choice([n for n, line in enumerate(lines) if line.partition("#")[0].strip()])
        lines[place] = slipped(lines[place], dice)
        count += check_every_fix("\n".join(lines))
    assert count > 100
