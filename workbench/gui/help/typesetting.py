"""A page of the manual in the HTML that Qt can show."""

import html
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from statistics import fmean

from markdown_it.token import Token

from simcore import registry
from simcore.lang.bot import declared_game
from workbench.gui.editor.highlighter import colours_of
from workbench.gui.look import CODE_SIZE, Theme, code_font
from workbench.gui.state.manual import MARKDOWN, Page, plain

MOST_COLUMNS = 7
"""A wider table is cut into several, each with the first column."""
_HEADING_SIZES = {"h1": 22, "h2": 17, "h3": 14}
_SHORT_LINE = 62
"""Characters that fit the panel at its usual width."""
_LISTED_PHRASE = re.compile(r"(<code>[^< ]* [^<]*</code>,) (?=<code>)")
"""As in `SELF HEAT`, `OPP HEAT`, which should break between the two and not inside one."""

Row = tuple[str, list[Token]]
"""Its anchor and its cells."""


def style_sheet(theme: Theme) -> str:
    colour = {name: theme[name].name() for name in ("accent", "hover", "raised", "selection", "sensor")}
    mono = f"font-family: '{code_font().family()}'; font-size: {CODE_SIZE}px"
    return f"""
        p {{ margin-top: 8px; margin-bottom: 8px; line-height: 120%; }}
        li {{ margin-bottom: 4px; line-height: 120%; }}
        ul, ol {{ margin-top: 4px; margin-bottom: 8px; margin-left: 24px; -qt-list-indent: 0; }}
        a {{ color: {colour["accent"]}; text-decoration: none; }}
        code {{ {mono}; color: {colour["sensor"]}; }}
        a code {{ color: {colour["accent"]}; }}
        pre {{ {mono}; white-space: pre-wrap; margin: 0; }}
        table {{ margin-top: 8px; margin-bottom: 8px; }}
        td, th {{ padding: 5px 6px; }}
        th {{ background-color: {colour["hover"]}; font-weight: 600; }}
        td.striped {{ background-color: {colour["raised"]}; }}
        td.code {{ padding: 10px; background-color: {colour["raised"]}; }}
        p.marked, td.marked, th.marked, span.marked {{ background-color: {colour["selection"]}; }}
    """


def typeset(page: Page, theme: Theme, marked: Collection[str]) -> str:
    """Each passage begins with its anchor."""
    return "".join(_blocks(iter(page.tokens), theme, marked))


def _blocks(tokens: Iterator[Token], theme: Theme, marked: Collection[str]) -> Iterator[str]:
    for token in tokens:
        mark = "marked" * (token.meta.get("anchor") in marked)
        if token.type == "table_open":
            yield from _tables(_rows(tokens), marked)
        elif token.type in ("fence", "code_block"):
            cell = f"<td class='code {mark}'><pre>{_code(token, theme)}</pre></td>"
            yield f"<table width=100% cellspacing=0><tr>{cell}</tr></table>"
        elif token.type in ("heading_open", "paragraph_open"):
            yield _passage(token, next(tokens), mark)
            next(tokens)
        elif token.type == "ordered_list_open":
            yield f"<ol start={token.attrs.get('start', 1)}>"
        elif token.tag:  # What has no tag is raw HTML, such as a comment.
            yield f"<{'/' * (token.nesting < 0)}{token.tag}>"


def _passage(opener: Token, inline: Token, mark: str) -> str:
    content = _anchor(opener.meta["anchor"]) + _inline(inline)
    if opener.type == "heading_open":  # Qt keeps its own sizes for <h1> and the like.
        size, above = _HEADING_SIZES.get(opener.tag, _HEADING_SIZES["h3"]), 0 if opener.tag == "h1" else 20
        style = f"font-size:{size}px; font-weight:600; margin-top:{above}px"
        return f"<p class='{mark}' style='{style}'>{content}</p>"
    if any(part.type == "image" for part in inline.children or ()):
        return f"<p style='line-height:100%'>{content}</p>"
    tag = "span" if opener.hidden else "p"  # Hidden in a tight list.
    return f"<{tag} class='{mark}'>{content}</{tag}>"


def _anchor(name: str) -> str:
    return f'<a name="{html.escape(name)}"></a>' if name else ""


def _inline(inline: Token) -> str:
    return str(MARKDOWN.renderer.render([inline], MARKDOWN.options, {}))


def _code(block: Token, theme: Theme) -> str:
    lines = block.content.rstrip("\n").split("\n")
    game = declared_game(block.content) or registry.default_game()
    shown = []
    for line in lines:
        if len(line) > _SHORT_LINE:  # A comment that is set far out would wrap, and look like code.
            line = re.sub(r"(?<=\S) +#", "  #", line)
        parts, done = [], 0
        for start, end, colour in colours_of(line, game) if block.info.startswith("cfos") else ():
            coloured = f"<span style='color:{theme[colour].name()}'>{html.escape(line[start:end])}</span>"
            parts += [html.escape(line[done:start]), coloured]
            done = end
        shown.append("".join(parts) + html.escape(line[done:]))
    return _anchor(block.meta.get("anchor", "")) + "<br>".join(shown)


def _rows(tokens: Iterator[Token]) -> list[Row]:
    rows: list[Row] = []
    while (token := next(tokens)).type != "table_close":
        if token.type == "tr_open":
            rows.append((token.meta["anchor"], []))
        elif token.type == "inline":
            rows[-1][1].append(token)
    return rows


def _tables(rows: Sequence[Row], marked: Collection[str]) -> Iterator[str]:
    """Without the columns and rows that are empty, to leave the room to the rest."""
    head, *body = rows
    others = [n for n in range(1, len(head[1])) if any(cells[n].content for _, cells in body)]
    for start in range(0, max(len(others), 1), MOST_COLUMNS - 1):
        columns = others[start : start + MOST_COLUMNS - 1]
        filled = [row for row in body if not start or any(row[1][n].content for n in columns)]
        yield "<table width=99% cellspacing=0>"  # Rounded columns may come to a pixel more.
        shares = _shares([[cells[n] for _, cells in (head, *filled)] for n in (0, *columns)])
        widths = dict(zip((0, *columns), shares, strict=True))
        for number, row in enumerate((head, *filled)):
            shade = "marked" if row[0] in marked else "" if number % 2 else "striped"
            yield _row(row, widths, "td" if number else "th", shade)
        yield "</table>"


def _shares(columns: Sequence[Sequence[Token]]) -> list[int]:
    """In percent. Each gets its longest word, and the wordiest get the rest; Qt would share it evenly."""
    texts = [[plain(cell) for cell in column] for column in columns]
    least = [2 + max((len(word) for text in column for word in text.split()), default=0) for column in texts]
    wishes = [max(fmean(map(len, column)) + 2 - need, 1) for column, need in zip(texts, least, strict=True)]
    spare = max(_SHORT_LINE - sum(least), 0) / sum(wishes)
    widths = [need + wish * spare for need, wish in zip(least, wishes, strict=True)]
    edges = [round(100 * edge / sum(widths)) for edge in accumulate(widths, initial=0)]
    return [right - left for left, right in pairwise(edges)]


def _row(row: Row, widths: Mapping[int, int], tag: str, shade: str) -> str:
    anchor, cells = row
    parts = []
    for number, width in widths.items():
        content = _inline(cells[number]) or "&nbsp;"
        if number == 0:
            content = _anchor(anchor) + _LISTED_PHRASE.sub(r"\1<br>", content)
        parts.append(f"<{tag} class='{shade}' align=left width={width}%>{content}</{tag}>")
    return f"<tr>{''.join(parts)}</tr>"
