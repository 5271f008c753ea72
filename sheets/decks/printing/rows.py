"""The body of a card as a list of rows, which can be measured, split and drawn one by one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from rulesets.engine.cards import Card
from sheets.base.typed_marks import BOX, TICKED_BOX, with_boxes
from sheets.decks.formats.emphasis import runs_of
from sheets.decks.printing import shapes
from sheets.decks.printing.palette import INK, Palette
from sheets.pdf.document import Align, Document
from sheets.pdf.text import Line, Span, Style, Text, wrap

LEADING = 1.24
_BULLET = re.compile(r"[•*-] +")
_TASK = re.compile(f"(?:[•*-] +)?([{BOX}{TICKED_BOX}]) *+(?![{BOX}{TICKED_BOX}])")
_MOST_CENTRED_LINES = 7


class Row(Protocol):
    @property
    def height(self) -> float: ...

    def draw(
        self, document: Document, x: float, top: float, width: float, ink: Palette
    ) -> None: ...


@dataclass(slots=True)
class Gap:
    height: float

    def draw(self, document: Document, x: float, top: float, width: float, ink: Palette) -> None:
        """A gap only takes up room."""


@dataclass(slots=True)
class Words:
    line: Line
    align: Align = "start"
    indent: float = 0
    icon: str = ""  # in the indent; "•" is a bullet

    @property
    def height(self) -> float:
        return self.line.height

    def draw(self, document: Document, x: float, top: float, width: float, ink: Palette) -> None:
        start = x if self.line.rtl else x + self.indent
        document.draw_line(
            self.line, start, top - self.line.ascent, width - self.indent, self.align
        )
        if not self.icon:
            return
        size, middle = self.line.style.size, top - self.height / 2
        inset = size / (3 if self.icon == "•" else 2)
        mark = x + width - inset if self.line.rtl else x + inset
        if self.icon == "•":
            diamond = shapes.paint(shapes.star(0, 0, size / 4, size / 5.7, 4), ink.accent)
            document.canvas.addLiteral(shapes.moved(mark, middle, diamond))
        else:
            document.draw_icon(self.icon, mark - size / 2, middle - size / 2, size, ink.accent, 2.4)


@dataclass(slots=True)
class Rule:
    height: float

    def draw(self, document: Document, x: float, top: float, width: float, ink: Palette) -> None:
        y = top - self.height / 2
        taper = shapes.polygon(
            [(x, y), (x + width / 2, y + 0.5), (x + width, y), (x + width / 2, y - 0.5)]
        )
        document.canvas.addLiteral(shapes.paint(taper, ink.accent))


@dataclass(slots=True)
class Boxes:
    height: float
    ticked: list[bool]

    def draw(self, document: Document, x: float, top: float, width: float, ink: Palette) -> None:
        side, y = self.height * 0.76, top - self.height * 0.88
        boxes = (
            shapes.rounded(x + at * self.height, y, side, side, 1.5)
            for at in range(len(self.ticked))
        )
        document.canvas.addLiteral(shapes.paint(" ".join(boxes), stroke=ink.accent, width=0.7))
        for at, ticked in enumerate(self.ticked):
            if ticked:
                document.draw_icon("check", x + at * self.height, y, side, INK, 3)


def height_of(rows: Sequence[Row]) -> float:
    return sum(row.height for row in rows)


def draw_rows(
    document: Document, rows: Sequence[Row], x: float, top: float, width: float, ink: Palette
) -> float:
    for row in rows:
        row.draw(document, x, top, width, ink)
        top -= row.height
    return top


def words(text: Text, style: Style, width: float, icon: str = "") -> list[Row]:
    indent = style.size * (0 if not icon else 0.95 if icon == "•" else 1.5)
    lines = wrap(text, style, width - indent)
    return [Words(line, "start", indent, "" if at else icon) for at, line in enumerate(lines)]


def text_rows(paragraphs: list[list[Span]], size: float, width: float) -> list[Row]:
    style = Style(size, color=INK, leading=LEADING)
    rows: list[Row] = []
    for spans in paragraphs:
        plain = "".join(span.text for span in spans).strip()
        rows.append(Gap(size * 0.36))
        if re.fullmatch(r"-{3,}", plain):
            rows.append(Rule(size * 0.2))
        elif plain and not plain.strip(f"{BOX}{TICKED_BOX} "):
            ticked = [box == TICKED_BOX for box in plain.replace(" ", "")]
            across = max(1, int(width / (size * 1.7)))
            starts = range(0, len(ticked), across)
            rows += [Boxes(size * 1.7, ticked[at : at + across]) for at in starts]
        elif plain and (task := _TASK.match(spans[0].text)):
            first = spans[0]._replace(text=spans[0].text[task.end() :])
            icon = "square" if task[1] == BOX else "square-check"
            rows += words([first, *spans[1:]], style, width, icon)
        elif plain and (bullet := _BULLET.match(spans[0].text)):
            first = spans[0]._replace(text=spans[0].text[bullet.end() :])
            rows += words([first, *spans[1:]], style, width, "•")
        else:
            unstyled = len(spans) == 1 and not (spans[0].bold or spans[0].italic)
            rows += words(spans[0].text if unstyled else spans, style, width)
    return rows[1:]


def centred(rows: list[Row], card: Card, width: float) -> list[Row]:
    """A few lines of plain prose look best centred and of even length. Their height stays."""
    prose = [row.line for row in rows if isinstance(row, Words) and not row.indent]
    others = len(rows) - len(prose) - sum(isinstance(row, Gap) for row in rows)
    if others or card.emphasis or not 0 < len(prose) <= _MOST_CENTRED_LINES:
        return rows
    if len(prose) < len(rows):
        return [Words(row.line, "center") if isinstance(row, Words) else row for row in rows]
    style, mean = prose[0].style, sum(line.width for line in prose) / len(prose)
    for slack in (1, 2, 3) if prose[1:] and prose[-1].width < width / 2 else ():
        lines = wrap(with_boxes(card.text, True), style, min(width, mean + slack * style.size))
        if len(lines) == len(prose):
            return [Words(line, "center") for line in lines]
    return [Words(line, "center") for line in prose]


def paragraphs_of(card: Card) -> Iterator[list[Span]]:
    spans: list[Span] = []
    for run in runs_of(card):
        for index, piece in enumerate(run.text.split("\n")):
            if index:
                yield spans
                spans = []
            if piece:
                bullet = "" if spans or not (found := _BULLET.match(piece)) else found[0]
                text = bullet + with_boxes(piece[len(bullet) :], starts_line=not spans)
                spans.append(Span(text, run.bold, run.italic))
    yield spans
