"""Markdown as strips. A button's words are bold, and are followed by this game's own."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from markdown_it.token import Token

from sheets.adventures.booklet.grids import grid
from sheets.adventures.booklet.strips import GAP, MUTED, RULED, Strip, lines_of, rule
from sheets.adventures.reader.model import CLOSE, OPEN, WORDS
from sheets.base.markdown import parse_markdown
from sheets.pdf.text import Span, Style, Text

INDENT = 11
_DEEPEST = 5
_MARKS = re.compile(rf"({OPEN}\d*{WORDS}|{CLOSE})")

Gloss = Callable[[int], str]  # what to print after the button of this number


def prose(markup: str, style: Style, width: float, gloss: Gloss) -> Iterator[Strip]:
    if (tokens := parse_markdown(markup)) is None:
        yield from lines_of(_MARKS.sub("", markup), style, width)
        return
    depth, marker, level = 0, "", 0
    rows: list[list[Text]] | None = None
    for token in tokens:
        match token.type:
            case "list_item_open":
                depth += 1
                marker = f"{token.info}." if token.info else "" if token.attrs else "•–"[depth > 1]
            case "list_item_close" | "blockquote_open" | "blockquote_close":
                depth += token.nesting
            case "heading_open":
                level = int(token.tag[1])
                yield Strip(3)
            case "heading_close":
                level = 0
            case "table_open":
                rows = []
            case "tr_open" if rows is not None:
                rows.append([])
            case "table_close" if rows:
                yield from grid(rows[0], rows[1:], width)
                rows = None
            case "inline" if rows:
                rows[-1].append(_spans(token, gloss))
            case "inline" if level:
                size = 12.5 if level < 3 else 10.8 if level == 3 else 9.8
                heading = replace(style, heading=True, bold=True, size=size)
                yield from lines_of(_spans(token, gloss), heading, width, keep=True)
                yield Strip(1.5, keep=True)
            case "inline":
                indent = INDENT * min(depth, _DEEPEST) + 3 * marker[:1].isdigit()
                yield from lines_of(_spans(token, gloss), style, width, indent, marker)
                yield Strip(1.5 if depth else GAP)
                marker = ""
            case "bullet_list_close" | "ordered_list_close" if not depth:
                yield Strip(GAP - 1.5)
            case "fence" | "code_block":
                words = _MARKS.sub("", token.content).strip("\n")
                yield from lines_of(words, replace(style, color=MUTED), width)
                yield Strip(GAP)
            case "hr":
                yield rule(width, RULED, 0.4, keep=False)
                yield Strip(GAP)


def inline(markup: str, gloss: Gloss) -> list[Span]:
    """For a table's cell, where "1." or "-" at the start opens no list."""
    tokens = parse_markdown(f"\u200b{markup}") or []
    spans = [span for token in tokens if token.type == "inline" for span in _spans(token, gloss)]
    spans = spans or [Span(_MARKS.sub("", markup))]
    return [span._replace(text=span.text.removeprefix("\u200b")) for span in spans]


def _spans(token: Token, gloss: Gloss) -> list[Span]:
    spans: list[Span] = []
    bold = italic = 0
    button: int | None = None
    for child in token.children or []:
        match child.type:
            case "strong_open" | "strong_close":
                bold += child.nesting
            case "em_open" | "em_close":
                italic += child.nesting
            case "softbreak" | "hardbreak":
                spans.append(Span("\n"))
            case "s_open" | "s_close":
                spans.append(Span(child.markup))  # paper has no struck-out type
        for piece in filter(None, _MARKS.split(child.content)):
            if piece[0] == OPEN:
                button = int(piece[1:-1] or 0)
            elif piece != CLOSE:
                spans.append(Span(piece, bold > 0 or button is not None, italic > 0))
            else:
                if button is not None and (words := gloss(button)):
                    spans.append(Span(f" [{words}]", italic=True))
                button = None
    return spans
