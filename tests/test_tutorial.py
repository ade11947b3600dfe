"""The tutorial's programs do what it says."""

import re
from pathlib import Path

import pytest

import simcore
from simcore.lang.bot import analyse

PAGE = (Path(__file__).parent.parent / "docs" / "tutorial.md").read_text(encoding="utf-8")
STEPS = re.findall(r"```cfos\n(.*?)```.*?Result: \*\*(.*?)\*\*, with \*\*(.*?)\*\*", PAGE, re.DOTALL)


def test_every_program_has_a_result():
    assert len(STEPS) == PAGE.count("```cfos") == 4


@pytest.mark.parametrize(("text", "ending", "shooting"), STEPS, ids=range(1, len(STEPS) + 1))
def test_a_step(text, ending, shooting):
    analysis = analyse(text)
    assert analysis.diagnostics == ()
    result = simcore.play([analysis.bot, "spinner"], seed=42)
    own = [event.kind.name for event in result.replay.events if event.unit == 0]
    assert ending == f"a { {0: 'win', 1: 'loss', None: 'draw'}[result.winner] } at tick {result.turns:,}"
    assert shooting == f"{own.count('hit')} hits from {own.count('fire')} shots"


def test_the_finished_tank_beats_the_spinner_as_shown():
    [rounds], [table] = re.findall(r"--rounds (\d+)", PAGE), re.findall(r"```text\n(.*?)```", PAGE, re.DOTALL)
    names, *shown = map(str.split, table.splitlines())
    rows = simcore.tournament([simcore.compile_bot(STEPS[-1][0]), "spinner", "scanner"], rounds=int(rounds))
    assert [[str(getattr(row, name)) for name in names] for row in rows] == shown
    assert rows[0].loss == rows[0].draw == 0
