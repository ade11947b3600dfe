"""docs/language.md says what the language does."""

import re
from pathlib import Path

import pytest

from simcore.lang import limits
from simcore.lang.bot import analyse
from simcore.lang.operators import FUNCTIONS, OPERATORS
from simcore.lang.tokens import HEADERS, KEYWORDS
from tests.lang.test_meaning import said

PAGE = (Path(__file__).parents[2] / "docs" / "language.md").read_text(encoding="utf-8")


def blocks(kind):
    found = re.findall(f"^```{kind}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)
    assert found
    return found


def table(heading):
    rows = PAGE.partition(f"| {heading} |")[2].partition("\n\n")[0].splitlines()[2:]
    assert rows
    return [[cell.strip(" `") for cell in row.strip("|").split("|")] for row in rows]


@pytest.mark.parametrize("text", blocks("cfos"), ids=lambda text: text.partition("\n")[0])
def test_an_example_compiles_with_no_remark(text):
    analysis = analyse(text)
    assert analysis.diagnostics == ()
    assert len(analysis.bot.quiet_code.code) > 1


def test_the_example_with_mistakes_gets_the_messages_shown():
    [text], [messages] = blocks("cfos-with-mistakes"), blocks("text")
    assert [found.format("slip.cfos") for found in analyse(text).diagnostics] == messages.splitlines()


@pytest.mark.parametrize(("expression", "value"), table("Expression"))
def test_a_value_shown(expression, value):
    assert said(f"SAY {expression}", frames=1) == [[float(value)]]


def test_every_word_of_the_language_is_there():
    words = set(re.findall(r"\w+:?|[^\w\s]+", " ".join(re.findall("`([^`\n]+)`", PAGE))))
    assert {*KEYWORDS, *FUNCTIONS, *OPERATORS, *(f"{key}:" for key in HEADERS)} - words == set()


def test_the_limits_are_the_real_ones():
    shown = [int(re.findall(r"\d[\d,]*", most)[-1].replace(",", "")) for _, most in table("Limit")]
    names = ("BYTES", "LINES", "NESTING", "VARIABLES", "STATES", "PLOTS")
    assert shown == [getattr(limits, f"MAX_{name}") for name in names]
