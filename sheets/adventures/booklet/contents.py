"""The title across the first page, and the contents list below it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from sheets.adventures.booklet.strips import ACCENT, BODY, INK, MUTED, RULED, SMALL, Strip, fill
from sheets.pdf.colors import operands
from sheets.pdf.document import Document
from sheets.pdf.pages.outlines import Rect
from sheets.pdf.text import Span, Style, cut_to, fit, height_of, one_line, wrap

_TITLE = Style(32, bold=True, heading=True, color=INK, leading=1.08)
_SUBTITLE = replace(SMALL, color=MUTED, tracking=0.14)
_ENTRY = replace(BODY, size=9, leading=1.33)
_PAGE_NUMBER = 22


def masthead(title: str, subtitle: str, width: float) -> Strip:
    lines = cut_to(fit(title or " ", _TITLE, width, 72, 18) or wrap(" .", _TITLE, width), 80, width)

    def draw(document: Document, x: float, top: float) -> None:
        top = document.draw_lines(lines, x, top - 6, width, "center") - 14
        document.draw_text(subtitle.upper(), _SUBTITLE, x, top, width, "center")
        middle, y = x + width / 2, top - 13
        for left in (x, middle + 10):
            fill(document, left, y + 0.5, width / 2 - 10, 1, ACCENT)
        corners = (
            f"{middle - 4:.2f} {y:.2f} m {middle:.2f} {y + 4:.2f} l {middle + 4:.2f} {y:.2f} l"
        )
        document.canvas.addLiteral(
            f"q {operands(ACCENT)} rg {corners} {middle:.2f} {y - 4:.2f} l f Q"
        )

    return Strip(height_of(lines) + 50, draw)


def contents(
    entries: Sequence[tuple[str, str, bool]], pages: Mapping[str, int], width: float
) -> Iterator[Strip]:
    """Each entry is an anchor, its words and whether it is a place. `pages` is filled in later."""

    def draw(
        anchor: str, words: str, is_place: bool, document: Document, x: float, top: float
    ) -> None:
        room = width - _PAGE_NUMBER
        lines = wrap([Span(words, bold=not is_place)], _ENTRY, room) or [one_line(" ", _ENTRY)]
        line = cut_to(lines, 0, room)[0]
        y = top - line.ascent
        document.draw_line(line, x, y)
        number = document.draw_text(str(pages[anchor]), _ENTRY, x + width, y, align="right")
        left, right = x + line.width + 3, x + width - number.width - 4
        leader = f"{right:.2f} {y + 0.4:.2f} m {left:.2f} {y + 0.4:.2f} l"
        document.canvas.addLiteral(f"q {operands(RULED)} RG 0.9 w 1 J [0 3] 0 d {leader} S Q")
        area = Rect.below(x, top, width, line.height)
        document.canvas.linkAbsolute(
            "", anchor, (area.x, area.y, area.right, area.top), thickness=0
        )

    for entry in entries:
        yield Strip(_ENTRY.size * _ENTRY.leading, partial(draw, *entry))
    yield Strip(4)
