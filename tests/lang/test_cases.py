"""Each file in `cases` is a bot whose comments hold all its diagnostics: `# error at 4-7: message`."""

import re
from pathlib import Path

import pytest

from simcore.library import analyse_file

CASES = sorted((Path(__file__).parent / "cases").glob("*.cfos"))
EXPECTATION = re.compile(r"  # (?=(?:error|warning|hint) at )")


def described(found):
    return f"{found.severity} at {found.column}-{found.span.end}: {found.message}"


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_case(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    expected = [(n, part) for n, line in enumerate(lines, start=1) for part in EXPECTATION.split(line)[1:]]
    analysis = analyse_file(path)
    assert [(found.line, described(found)) for found in analysis.diagnostics] == expected
    assert (analysis.bot is None) == any(part.startswith("error") for _, part in expected)
