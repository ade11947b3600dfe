import sys

import pytest

from simcore.lang import diagnostics, parser, warnings
from simcore.lang.bot import analyse
from tests.lang.test_meaning import said

MEGABYTE = 1024 * 1024
TOO_DEEP = "this is nested more than 64 levels deep; move a part into a LET"


def errors(text):
    return [(error.line, error.message) for error in analyse(text, game="probe").errors]


def numbered(pattern, count):
    return "".join(pattern.format(n=n) + "\n" for n in range(count))


def test_size_is_counted_in_bytes():
    text = "PING #" + "é" * (MEGABYTE // 2 - 3)
    assert errors(text) == []
    assert errors(text + " ") == [(1, "the file is larger than 1 MB, the most that a bot may be")]


@pytest.mark.parametrize(
    ("pattern", "most", "what"),
    [
        ("PING", 5000, "5,000 lines"),
        ("VAR v{n} = 0", 64, "64 VARs"),
        ("TEAM VAR v{n} = 0", 64, "64 VARs"),
        ("STATE s{n}", 64, "64 states"),
        ("PLOT p{n} = 0", 256, "256 PLOT names"),
    ],
)
def test_a_count_is_refused_once_at_the_first_line_too_many(pattern, most, what):
    rule = "" if pattern == "PING" else "PING"
    assert errors(numbered(pattern, most) + rule) == []
    for extra in (1, 100):
        assert errors(numbered(pattern, most + extra) + rule) == [
            (most + 1, f"a bot may have at most {what}")
        ]


NESTINGS = [
    ("(", ")"),
    ("ABS(", ")"),
    ("-", ""),
    ("NOT ", ""),
    ("0 OR 1 AND 0 < 0 + 1 * BLEND(", ", 0)"),
    ("0 OR 1 AND 0 < 0 + 1 * PAIR(", ") WITH(0)"),
]


@pytest.mark.parametrize(("opening", "closing"), NESTINGS)
def test_nesting(opening, closing):
    assert said(f"SAY {opening * 64}1{closing * 64}", frames=1) == [[1]]
    for depth in (65, 3000):
        assert errors(f"SAY {opening * depth}1{closing * depth}") == [(1, TOO_DEEP)]


def test_endless_brackets_are_refused_where_they_pass_the_limit():
    [error] = analyse("SAY " + "(" * 100_000, game="probe").errors
    assert error.message == TOO_DEEP and error.column < 80


@pytest.mark.parametrize(("joint", "value"), [(" + ", 3000), (" AND ", 1), (" * ", 1)])
def test_a_long_chain_is_not_nesting(joint, value):
    assert said("SAY " + joint.join(["1"] * 3000), frames=1) == [[value]]


def test_a_program_of_the_greatest_length_runs_to_its_last_line():
    assert said(numbered("IF FAR == {n} + 1 THEN PING", 4999) + "SAY 5", frames=1) == [[5]]


def test_a_long_word_is_not_repeated_in_full():
    word = "w" * 10_000
    found = analyse(f"{word}\nSAY {word}\nVAR {word}s = 1\nSAY {word}s(1)\nGOTO {word}", game="probe").errors
    assert len(found) == 4 and all(len(error.message) < 200 for error in found)


def test_a_line_full_of_mistakes_does_not_swamp_the_next():
    lines = [line for line, _ in errors("SAY " + " + ".join(["what"] * 1000) + "\nWHAT")]
    assert lines == [1] * diagnostics.MOST_ERRORS_IN_A_LINE + [2]


def calls_to_analyse(text):
    """A measure of work that no clock can upset."""
    count = 0

    def profile(frame, event, argument):
        nonlocal count
        count += 1

    parser._kept_line.cache_clear()
    warnings._known_conditions.cache_clear()
    sys.setprofile(profile)
    try:
        analyse(text, game="probe")
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize(
    "pattern",
    [
        "IF FAR == {n} OR LEVEL == 0.{n} THEN PING",
        "IF FAR > 1 THEN PING",
        "LET a{n} = 1\nSAY b{n}",
        "STATE s{n}\nGOTO t{n}",
        "VAR v{n} = 0\nSET w{n} = 1",
    ],
)
def test_work_grows_with_the_length_and_no_faster(pattern, monkeypatch):
    monkeypatch.setattr(diagnostics, "MOST_COMPARISONS", 500)  # So that a short program uses them up too.
    analyse("PING", game="probe")
    assert calls_to_analyse(numbered(pattern, 400)) < 4.4 * calls_to_analyse(numbered(pattern, 100))
