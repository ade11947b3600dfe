"""The tooltip over the code: what a word means, and what is wrong with its line."""

from collections.abc import Sequence
from html import escape

from simcore.lang.diagnostics import Diagnostic
from simcore.lang.glossary import Entry, Sort
from workbench.gui.editor.problems import SEVERITY_COLOURS
from workbench.gui.look import Theme, code_font

WIDTH = 340
MOST_PROBLEMS = 4
SHORT_FACT = 6
"""Characters. Facts as short as this share a line."""
SORT_COLOURS = {
    **dict.fromkeys((Sort.KEYWORD, Sort.HEADER), "keyword"),
    **dict.fromkeys((Sort.COMMAND, Sort.ARGUMENT), "command"),
    **dict.fromkeys((Sort.SENSOR, Sort.FUNCTION), "sensor"),
    **dict.fromkeys((Sort.NAME, Sort.STATE, Sort.GAME, Sort.SCENARIO), "text"),
}


def help_page(entry: Entry | None, problems: Sequence[Diagnostic], theme: Theme) -> str:
    """Empty where there is nothing to say."""

    def tinted(text: str, colour: str) -> str:
        return f"<span style='color:{theme[colour].name()}'>{escape(text)}</span>"

    rows = []
    for problem in problems[:MOST_PROBLEMS]:
        fixes = " or ".join(fix.title for fix in problem.fixes)
        offer = f"<br>{tinted('Alt+Return', 'muted')} {escape(fixes)}" if fixes else ""
        rows.append(tinted(problem.message, SEVERITY_COLOURS[problem.severity]) + offer)
    if entry:
        usage = tinted(entry.usage, SORT_COLOURS[entry.sort])
        face = escape(code_font().family())
        title = f"<font face='{face}'><b>{usage}</b></font>&emsp;{tinted(entry.sort, 'muted')}"
        rows += [title, escape(entry.help)]
        if entry.sort is Sort.COMMAND and entry.summary not in entry.usage:
            rows.append(f"<b>{escape(entry.summary)}</b>")
        told = {name: f"{tinted(name, 'muted')} {escape(value)}" for name, value in entry.facts}
        short = [told.pop(name) for name, value in entry.facts if len(value) <= SHORT_FACT]
        lines = ["&emsp;".join(f"<nobr>{fact}</nobr>" for fact in short), *told.values()]
        rows.append("<br>".join(filter(None, lines)))
    cells = "".join(f"<tr><td>{row}</td></tr>" for row in rows if row)
    return cells and f"<table width={WIDTH} cellspacing=0 cellpadding=2>{cells}</table>"
