"""A page of the manual in the HTML that Qt can show."""

import html
from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from simcore import registry
from simcore.lang.bot import declared_game
from workbench.gui.editor.highlighter import colours_of
from workbench.gui.look import CODE_SIZE, Theme, code_font
from workbench.gui.state.manual import MARKDOWN, Page

MOST_COLUMNS = 7
"""A wider table is cut into several, each with the first column."""
_HEADING_SIZES = {"h1": 22, "h2": 17, "h3": 14}
_SHORT_CELL = 12

Row = tuple[str, list[Token]]
"""Its anchor and its cells."""


def style_sheet(theme: Theme) -> str:
    colour = {name: theme[name].name() for name in ("accent", "border", "muted", "raised", "sensor")}
    mono = f"font-family: '{code_font().family()}'; font-size: {CODE_SIZE}px"
    return f"""
        p {{ margin-top: 8px; margin-bottom: 8px; line-height: 120%; }}
        li {{ margin-bottom: 4px; line-height: 120%; }}
        ul, ol {{ margin-top: 4px; margin-bottom: 8px; margin-left: 24px; -qt-list-indent: 0; }}
        a {{ color: {colour["accent"]}; text-decoration: none; }}
        code {{ {mono}; color: {colour["sensor"]}; }}
        a code {{ color: {colour["accent"]}; }}
        pre {{ {mono}; white-space: pre-wrap; margin: 0; }}
        table {{ border-collapse: collapse; margin-top: 8px; margin-bottom: 8px; }}
        td, th {{ padding: 5px 6px; border-bottom: 1px solid {colour["border"]}; }}
        th {{ color: {colour["muted"]}; background-color: {colour["raised"]}; font-weight: 600; }}
        td.code {{ padding: 10px; border-bottom: none; background-color: {colour["raised"]}; }}
    """


def typeset(page: Page, theme: Theme) -> str:
    """Each passage begins with its anchor."""
    return "".join(_blocks(iter(page.tokens), theme))


def _blocks(tokens: Iterator[Token], theme: Theme) -> Iterator[str]:
    for token in tokens:
        if token.type == "table_open":
            yield from _tables(_rows(tokens))
        elif token.type in ("fence", "code_block"):
            yield f"<table width=100%><tr><td class=code><pre>{_code(token, theme)}</pre></td></tr></table>"
        elif token.type in ("heading_open", "paragraph_open"):
            yield _passage(token, next(tokens))
            next(tokens)
        elif token.type == "ordered_list_open":
            yield f"<ol start={token.attrs.get('start', 1)}>"
        elif token.tag:  # What has no tag is raw HTML, such as a comment.
            yield f"<{'/' * (token.nesting < 0)}{token.tag}>"


def _passage(opener: Token, inline: Token) -> str:
    content = _anchor(opener.meta["anchor"]) + _inline(inline)
    if opener.type == "heading_open":  # Qt keeps its own sizes for <h1> and the like.
        size, above = _HEADING_SIZES.get(opener.tag, _HEADING_SIZES["h3"]), 0 if opener.tag == "h1" else 20
        return f"<p style='font-size:{size}px; font-weight:600; margin-top:{above}px'>{content}</p>"
    if any(part.type == "image" for part in inline.children or ()):
        return f"<p style='line-height:100%'>{content}</p>"
    return content if opener.hidden else f"<p>{content}</p>"


def _anchor(name: str) -> str:
    return f'<a name="{html.escape(name)}"></a>' if name else ""


def _inline(inline: Token) -> str:
    return str(MARKDOWN.renderer.render([inline], MARKDOWN.options, {}))


def _code(block: Token, theme: Theme) -> str:
    lines = block.content.rstrip("\n").split("\n")
    game = declared_game(block.content) or registry.default_game()
    shown = []
    for line in lines:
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


def _tables(rows: Sequence[Row]) -> Iterator[str]:
    """Without the columns and rows that are empty, to leave the room to the rest."""
    head, *body = rows
    others = [n for n in range(1, len(head[1])) if any(cells[n].content for _, cells in body)]
    for start in range(0, max(len(others), 1), MOST_COLUMNS - 1):
        columns = others[start : start + MOST_COLUMNS - 1]
        yield f"<table width=100% cellspacing=0>{_row(head, [0, *columns], 'th')}"
        for row in body:
            if not start or any(row[1][n].content for n in columns):
                yield _row(row, [0, *columns], "td")
        yield "</table>"


def _row(row: Row, columns: Sequence[int], tag: str) -> str:
    anchor, cells = row
    parts: list[str] = []
    for cell in (cells[number] for number in columns):
        is_short = len(cell.content) <= _SHORT_CELL and " " not in cell.content
        content = (_anchor(anchor) if not parts else "") + (_inline(cell) or "&nbsp;")
        parts.append(f"<{tag} align=left{' style=white-space:nowrap' * is_short}>{content}</{tag}>")
    return f"<tr>{''.join(parts)}</tr>"
