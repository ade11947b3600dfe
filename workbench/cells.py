"""Users' text in places where it could be taken for something else."""

import re

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_FORMULA = re.compile(r"\s*(?:[=+@\"]|-.)")


def one_line(text: str) -> str:
    """With a space for each tab, line end or terminal control, so that columns stay in place."""
    return _CONTROL.sub(" ", text)


def inert(text: str) -> str:
    """A cell that a spreadsheet shows, rather than runs as a formula or reads on to a closing quote."""
    return ("'" if _FORMULA.match(text) else "") + one_line(text)
