"""Markdown notes as paragraphs for ruled lines. HTML in them is printed as it was typed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from markdown_it.token import Token

from sheets.base.markdown import parse_markdown
from sheets.pdf.text import Span
from sheets.pdf.text.shaping import normalise

DEEPEST_INDENT = 5
# What runs on is wrapped again for each page, which must not take longer the more there is.
LONGEST_PARAGRAPH = 3000

PARTS = re.compile(r"\n|[^\n]{1,1000}(?= |\n|\Z)|[^\n]{1,1000}")


@dataclass(frozen=True)
class Paragraph:
    spans: Sequence[Span]
    marker: str = ""
    """A list item's bullet or number."""
    depth: int = 0
    heading: bool = False

    def after(self, printed: str) -> "Paragraph":
        """What remains once `printed` has been set; wrapping changes only the spaces."""
        count = len("".join(printed.split()))
        if not count:
            return self
        for number, span in enumerate(self.spans):
            text = normalise(span.text)
            for index, character in enumerate(text):
                if character.isspace():
                    continue
                if count == 0:
                    spans = [span._replace(text=text[index:]), *self.spans[number + 1 :]]
                    return replace(self, spans=spans, marker="")
                count -= 1
        return replace(self, spans=[], marker="")


def plain_paragraphs(text: str) -> list[Paragraph]:
    return [Paragraph(piece) for piece in _pieces([Span(normalise(text).strip())]) if text.strip()]


def _pieces(spans: Sequence[Span]) -> list[list[Span]]:
    """Parted at each newline, and at a space where a paragraph grows too long."""
    pieces: list[list[Span]] = [[]]
    length = 0
    for span in spans:
        for part in PARTS.findall(span.text):
            if part == "\n" or length + len(part) > LONGEST_PARAGRAPH:
                pieces.append([])
                length = 0
            if part != "\n":
                pieces[-1].append(span._replace(text=part))
                length += len(part)
    return pieces


@lru_cache(maxsize=1)
def markdown_paragraphs(source: str) -> list[Paragraph]:
    if (tokens := parse_markdown(source)) is None:
        return plain_paragraphs(source)
    paragraphs: list[Paragraph] = []
    depth, marker, heading = 0, "", False
    table_row: list[Span] | None = None

    def add(spans: Sequence[Span]) -> None:
        nonlocal marker
        for piece in _pieces(spans):
            paragraphs.append(Paragraph(piece, marker, min(depth, DEEPEST_INDENT), heading))
            marker = ""

    for token in tokens:
        match token.type:
            case "list_item_open":
                depth += 1
                marker = f"{token.info}." if token.info else "" if token.attrs else "•"
            case "list_item_close" | "blockquote_open" | "blockquote_close":
                depth += token.nesting
                marker = ""
            case "heading_open" | "heading_close":
                heading = token.nesting == 1
            case "tr_open":
                table_row = []
            case "tr_close":
                add((table_row or [])[1:])
                table_row = None
            case "inline" if table_row is not None:
                table_row += [Span(" | "), *_spans(token)]
            case "inline":
                add(_spans(token))
            case "fence" | "code_block":
                add([Span(token.content.strip("\n"))])
            case "hr":
                add([])
    return paragraphs


def _spans(inline: Token) -> list[Span]:
    spans: list[Span] = []
    bold = italic = 0
    address = ""
    for token in inline.children or []:
        text = token.content
        match token.type:
            case "strong_open" | "strong_close":
                bold += token.nesting
            case "em_open" | "em_close":
                italic += token.nesting
            case "s_open" | "s_close":
                text = token.markup  # paper has no struck-out type
            case "softbreak" | "hardbreak":
                text = "\n"
            case "link_open":
                address = "" if token.info == "auto" else str(token.attrs["href"])
            case "link_close" if address:
                # Paper cannot be clicked.
                text = f" ({address})"
        if text:
            spans.append(Span(text, bold > 0, italic > 0))
    return spans
