"""Running text: people's own on ruled lines, and a game's rules in small print."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rulesets.engine.layout import Conditions, Notes, Rule, Rules, Writing
from sheets.pdf.pages.boxes import Box, shares
from sheets.pdf.pages.markdown import Paragraph, markdown_paragraphs, plain_paragraphs
from sheets.pdf.pages.motifs import motif_of
from sheets.pdf.pages.outlines import Rect
from sheets.pdf.pages.pen import BODY, Pen
from sheets.pdf.pages.strips import Pile, Strip
from sheets.pdf.text import Line, Span, height_of, wrap

LINE_PITCH = 15
INDENT = 14
RULE_SPACING = 3
COLUMN_GAP = 12


@dataclass(frozen=True)
class Remainder(Writing):
    """The part of some text that ran on from an earlier page."""

    paragraphs: Sequence[Paragraph] = ()


def writing_box(pen: Pen, block: Writing | Notes | Conditions, width: float, label: str) -> Box:
    paragraphs = _paragraphs(pen, block)
    heading = replace(motif_of(pen).display, size=10.5, color=pen.accent)

    def draw(line: Line | None, indent: float, marker: str, rect: Rect) -> None:
        # A viewer sets typed text at a pitch of its own, which would run across the rules.
        if not pen.form:
            pen.rule(rect.x, rect.y, rect.width)
        if line is None:
            return
        baseline = rect.y + 4
        left = rect.x + (0 if line.rtl else indent)
        pen.document.draw_line(line, left, baseline, rect.width - indent)
        if marker:
            x = rect.right - indent + 2 if line.rtl else left - INDENT
            pen.document.draw_text(marker, BODY, x, baseline, INDENT - 2, "center")

    def rest(index: int, printed: Sequence[Line]) -> Remainder:
        first = paragraphs[index].after("".join(line.text for line in printed))
        return Remainder(None, 1, block.grow, [first, *paragraphs[index + 1 :]])

    def strips() -> Iterator[Strip]:
        for index, paragraph in enumerate(paragraphs):
            indent = min(INDENT * paragraph.depth, width / 2)
            style = heading if paragraph.heading else BODY
            lines = wrap(paragraph.spans, style, width - indent) or wrap(" ", style, width)
            for number, line in enumerate(lines):
                marker = "" if number else paragraph.marker
                yield Strip(
                    LINE_PITCH,
                    partial(draw, line, indent, marker),
                    partial(rest, index, lines[:number]),
                    f"{marker} {line.text}".strip() + ("\n" if line is lines[-1] else " "),
                )

    filler = Strip(LINE_PITCH, partial(draw, None, 0, ""), lambda: block)
    pile = Pile(pen, block, width, None, filler, block.min_lines, block.grow, label or "Text")
    return pile.of(strips())


def _paragraphs(pen: Pen, block: Writing | Notes | Conditions) -> Sequence[Paragraph]:
    match block:
        case Remainder():
            return block.paragraphs
        case Writing():
            return plain_paragraphs(pen.shown(block.text))
        case Notes():
            return markdown_paragraphs(pen.sheet.notes)
        case Conditions():
            return [] if pen.options.pencil else plain_paragraphs("; ".join(pen.sheet.conditions))


def rules_box(pen: Pen, block: Rules, width: float) -> Box:
    column_width = shares(width, [1] * block.columns, COLUMN_GAP)[0]
    style = replace(BODY, size=block.size)
    rules = [
        wrap([Span(_opening(rule), bold=True), rule.text], style, column_width)
        for rule in block.rules
    ]

    def draw(columns: list[list[list[Line]]], rect: Rect) -> None:
        for index, column in enumerate(columns):
            x, top = rect.x + index * (column_width + COLUMN_GAP), rect.top - 1
            for lines in column:
                top = pen.document.draw_lines(lines, x, top, column_width) - RULE_SPACING

    def strips() -> Iterator[Strip]:
        # Columns are balanced a dozen rules at a time, so that a long list can still be cut.
        step = 1 if block.columns == 1 else 12 * block.columns
        for start in range(0, len(rules), step):
            columns = _balanced(rules[start : start + step], block.columns)
            rest = partial(replace, block, rules=block.rules[start:])
            yield Strip(max(map(_height, columns)), partial(draw, columns), rest)

    return Pile(pen, block, width).of(strips())


def _opening(rule: Rule) -> str:
    """A term that heads a sentence, and is not its subject, needs a stop."""
    heads = rule.term[-1:].isalnum() and rule.text[:1].isupper()
    return f"{rule.term}. " if heads else f"{rule.term} "


def _height(rules: Sequence[list[Line]]) -> float:
    return sum(height_of(lines) + RULE_SPACING for lines in rules)


def _balanced(rules: list[list[Line]], count: int) -> list[list[list[Line]]]:
    """The rules in order, in the lowest columns that hold them all."""
    limit = _height(rules) / count
    while True:
        columns: list[list[list[Line]]] = [[]]
        for lines in rules:
            if columns[-1] and _height([*columns[-1], lines]) > limit:
                columns.append([])
            columns[-1].append(lines)
        if len(columns) <= count:
            return columns
        limit += 2
