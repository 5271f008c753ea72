"""The booklet is a long ribbon of strips, which is cut into columns between them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from sheets.pdf.colors import operands, tint
from sheets.pdf.document import Document
from sheets.pdf.text import Line, Style, Text, wrap

INK, MUTED, ACCENT = "#1d1a17", "#57524c", "#7a1f1a"
WASH, GREY, RULED = tint("#b8862d", 0.13), "#f0eeeb", "#b3aea7"
BODY = Style(9.3, color=INK, leading=1.27)
SMALL = Style(8.4, color=INK, leading=1.24)
GAP = 4.5
PADDING = 6

Draw = Callable[[Document, float, float], object]  # (document, x, top)


@dataclass(frozen=True)
class Strip:
    height: float
    draw: Draw | None = None  # with none it is a gap, which is dropped at a column's top
    keep: bool = False  # in one column with the next
    anchor: str = ""  # the contents list gives its page
    behind: Draw | None = None  # drawn first, so that it hides no letter of the strip above


def fill(document: Document, x: float, top: float, width: float, height: float, color: str) -> None:
    box = f"{x:.2f} {top - height:.2f} {width:.2f} {height:.2f}"
    document.canvas.addLiteral(f"q {operands(color)} rg {box} re f Q")


def rule(width: float, color: str, weight: float, keep: bool = True) -> Strip:
    return Strip(
        weight, lambda document, x, top: fill(document, x, top, width, weight, color), keep
    )


def lines_of(
    text: Text, style: Style, width: float, indent: float = 0, marker: str = "", keep: bool = False
) -> Iterator[Strip]:
    """No paragraph leaves one line alone in a column."""
    lines = wrap(text, style, width - indent)

    def draw(line: Line, mark: str, document: Document, x: float, top: float) -> None:
        document.draw_lines([line], x + (0 if line.rtl else indent), top, width - indent)
        if mark:
            at = x + width - indent + 3 if line.rtl else x + indent - 3
            marked = replace(style, color=ACCENT)
            document.draw_text(
                mark, marked, at, top - line.ascent, 0, "left" if line.rtl else "right"
            )

    for at, line in enumerate(lines):
        together = keep or (len(lines) > 1 and at in (0, len(lines) - 2))
        yield Strip(line.height, partial(draw, line, "" if at else marker), together)


def boxed(strips: Sequence[Strip], width: float, color: str, bar: str) -> Iterator[Strip]:
    """The strips must be `2 * PADDING` narrower than the box. A short box is never parted."""

    def behind(height: float, document: Document, x: float, top: float) -> None:
        # Fills that only touch show a hairline between them on screen.
        fill(document, x, top, width, height + 0.4, color)
        fill(document, x, top, 1.8, height + 0.4, bar)

    def draw(inner: Strip, document: Document, x: float, top: float) -> None:
        for paint in filter(None, (inner.behind, inner.draw)):
            paint(document, x + PADDING + 1, top)

    while strips and not strips[-1].draw:
        strips = strips[:-1]
    padded = [Strip(4, keep=True), *strips, Strip(4)]
    whole = sum(strip.height for strip in padded) < 130
    for at, strip in enumerate(padded):
        keep = (whole or strip.keep or at == len(padded) - 2) and at < len(padded) - 1
        yield Strip(strip.height, partial(draw, strip), keep, "", partial(behind, strip.height))
    yield Strip(GAP + 1)


def in_columns(strips: Sequence[Strip], heights: Callable[[int], float]) -> list[list[Strip]]:
    """`heights` gives the room in each column, by its number."""
    columns: list[list[Strip]] = [[]]
    used = 0.0
    for group in _groups(strips):
        needed = sum(strip.height for strip in group if strip.draw or strip.keep)
        for piece in [group] if needed < heights(len(columns)) * 0.75 else ([one] for one in group):
            tall = needed if piece is group else piece[0].height
            if (
                columns[-1]
                and used + tall > heights(len(columns) - 1)
                and any(one.draw for one in piece)
            ):
                columns.append([])
                used = 0
            for strip in piece:
                if strip.draw or columns[-1]:
                    columns[-1].append(strip)
                    used += strip.height
    return columns


def _groups(strips: Sequence[Strip]) -> Iterator[list[Strip]]:
    group: list[Strip] = []
    for strip in strips:
        group.append(strip)
        if not strip.keep and (strip.draw or len(group) == 1):
            yield group
            group = []
    if group:
        yield group
