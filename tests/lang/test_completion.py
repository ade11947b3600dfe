"""In these texts, | marks the cursor."""

import pytest

from simcore import library, registry
from simcore.lang.bot import declared_game
from simcore.lang.completion import complete, explain
from simcore.lang.glossary import KEYWORD_ENTRIES
from simcore.lang.tokens import HEADER, KEYWORDS, tokenize
from tests import toy_game

SCOPES = """\
PARAM z_param = 2 IN 1..3
LET z_common = 1
this line is (broken
STATE one
LET z_one = 2
{}
LET z_late = 3
STATE two
VAR z_var = oops
{}
"""


def at(ask, marked):
    before, _, after = marked.partition("|")
    game = declared_game(before + after) or registry.default_game()
    return ask(before + after, before.count("\n") + 1, len(before.rpartition("\n")[2]), game)


def words(marked):
    return [suggestion.word for suggestion in at(complete, marked).suggestions]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("wh|", "WHEN"),
        ("na|", "name:"),
        ("r_|", "R_CROSS,R_HOOK"),
        ("hoo|", "L_HOOK,R_HOOK"),
        ("game: ta|", "tactics,tank"),
        ("TEAM |", "VAR"),
        ("PARAM p = -1 |", "IN"),
        ("IF GAP < 1 |", "THEN,AND,OR"),
        ("WHEN OPP DOWN |", "DO,AND,OR"),
        ("IF (GAP < 1 |", "AND,OR"),
        ("IF 1 THEN upp|", "UPPERCUT"),
        ("IF 1 THEN JAB; |", "PLAN,SET,GOTO,PLOT,MARK"),
        ("DO JAB |", "HEAD,TORSO,L_ARM,R_ARM,L_LEG,R_LEG"),
        ("IF dis|", "DISTANCE,CENTER_DISTANCE"),
        ("IF sho|", "SELF SHOCK,OPP SHOCK"),
        ("IF 1 AND opp he|", "HEAD,HEAT"),
        ("IF SELF in|", "INDEX"),
        ("IF OPP LAST(upp|) THEN JAB", "UPPERCUT"),
        ("IF OPP LAST(JAB) t|", "THEN"),
        ("LET a = MAX(1, sq|", "SQRT"),
        ("IF no|", "NOT"),
        ("VAR a = 0\nPARAM b = 0\nTEAM VAR c = 0\nSET |", "a,c"),
        ("STATE a\nGOTO |\nSTATE b", "a,b"),
        ("game: toy\nSHOOT |", "NEAREST,WEAKEST"),
        ("game: toy\nFIRE WEAKEST rou|", "ROUND"),
        ("game: toy\nFIRE WEAKEST, rou|", "ROUND"),
        ("game: toy\nIF ENEMY(MIN(1, 2)) |", "HP,X"),
        ("game: toy\nMOVE 1; |", "WAIT,SHOOT,HEAL,SET,GOTO,PLOT,MARK"),
        ("game: probe\nSPRAY FAR + 1 |", "RED,BLUE,N,AND,OR"),
        (SCOPES.format("IF z_|", ""), "z_param,z_var,z_common,z_one"),
        (SCOPES.format("", "IF z_|"), "z_param,z_var,z_common"),
    ],
)
def test_what_may_stand_here(marked, expected):
    assert ",".join(words(marked)) == expected


@pytest.mark.parametrize(
    "marked",
    [
        *("# IF di|", "JAB # h|", "name: di|", "VAR d|", "TEAM VAR d|", "PARAM d|", "LET d|", "STATE d|"),
        *("PLOT d|", "VAR a = d|", "GUARD |", "JAB HEAD |", "IF GAP < 1|", "IF 1 + no|", "GOTO a |"),
    ],
)
def test_where_nothing_is_offered(marked):
    assert words(marked) == []


def test_a_declared_name_hides_the_sensor():
    [only] = at(complete, "VAR gap = 0\nIF gap|").suggestions
    assert only.entry.usage == "VAR gap"


@pytest.mark.parametrize("marked", ["R_CR|", "IF SELF |", "STATE a\nGOTO |", "game: |"])
def test_shown_unasked(marked):
    assert at(complete, marked).is_wanted


@pytest.mark.parametrize("marked", ["|", "jab|", "JAB |", "IF |", "game: tank\nTURN|", "GUA|RD"])
def test_shown_only_when_asked(marked):
    found = at(complete, marked)
    assert found.suggestions and not found.is_wanted


@pytest.mark.parametrize(
    ("marked", "following", "expected"),
    [
        ("IF ab|", "", "ABS(|"),
        ("IF ab|", "(1)", "ABS|"),
        ("IF rand|", "", "RANDOM()|"),
        ("whe|", "", "WHEN |"),
        ("IF SELF las|", "", "LAST(|"),
        ("game: toy\nIF enemy|", "", "ENEMY(|) HP"),
    ],
)
def test_what_is_written(marked, following, expected):
    assert "|".join(at(complete, marked).suggestions[0].written(following)) == expected


def test_every_word_of_every_bot_is_offered_and_explained_where_it_stands():
    games = [game for game in registry.games().values() if game.opening]
    bots = [
        path.read_text(encoding="utf-8") for game in games for path in library.bundled_bots(game).values()
    ]
    for text in (*bots, *toy_game.SAMPLE_BOTS):
        game = declared_game(text) or registry.default_game()
        for number, line in enumerate(text.split("\n"), start=1):
            tokens = [] if HEADER.match(line) else list(tokenize(line))
            for before, token in zip([None, *tokens], tokens, strict=False):
                if token.kind != "WORD" or (before and before.key == "PLOT"):
                    continue
                assert explain(text, number, token.span.start, game), (line, token)
                if not before or before.key not in ("VAR", "PARAM", "LET", "STATE"):
                    found = complete(text, number, token.span.end, game).suggestions
                    assert token.key in [each.word.upper().split()[0] for each in found], (line, token)


def test_any_place_in_any_broken_text_gets_an_answer():
    text = "IF )) ( , ; THEN ; ; SET ( SELF ( 1 ,, DO\nSTATE\nTEAM\nLET = =\n: game :\nJAB ) HEAD ( x"
    for number, line in enumerate(text.split("\n"), start=1):
        for column in range(len(line) + 1):
            span = complete(text, number, column, registry.default_game()).span
            found = explain(text, number, column, registry.default_game())
            assert span.start <= column <= span.end and (not found or found[0].start <= column < found[0].end)


@pytest.mark.parametrize(
    ("marked", "usage", "facts"),
    [
        ("IF g|ap", "DISTANCE", {"unit": "m", "also written": "DIST, GAP, RANGE"}),
        ("IF O|PP HEAD", "OPP HEAD", {"range": "up to 100, in whole numbers"}),
        ("IF ENEMY H|EAD", "OPP HEAD", {}),
        ("JAB H|EAD", "HEAD", {"also written": "CRANIUM, PROCESSOR"}),
        ("game: toy\nIF E|NEMY(1) X", "ENEMY(number) X", {"unit": "m"}),
        (
            "game: toy\nF|IRE",
            "SHOOT [target], [power]",
            {"most damage": "4", "target": "NEAREST, WEAKEST; NEAREST if left out"},
        ),
        ("IF A|TAN2(1, 2)", "ATAN2(y, x)", {}),
        ("W|HEN", "WHEN condition DO actions", {}),
        ("g|ame: tank", "game: …", {}),
        (SCOPES.format("IF z|_param", ""), "PARAM z_param", {"value": "2", "range": "1 to 3"}),
        ("\nLET a|b = GAP + 1", "LET ab", {"value": "GAP + 1", "declared on": "line 2"}),
    ],
)
def test_what_a_word_means(marked, usage, facts):
    _, entry = at(explain, marked)
    assert entry.usage == usage and entry.help and facts.items() <= dict(entry.facts).items()


@pytest.mark.parametrize("marked", ["# G|UARD", "name: G|UARD", "about: I|F", "JAB | HEAD", "NO|NSENSE"])
def test_what_means_nothing(marked):
    assert at(explain, marked) is None


def test_every_keyword_has_help():
    assert set(KEYWORD_ENTRIES) == KEYWORDS
