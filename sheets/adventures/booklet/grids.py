"""Tables in a column: random ones, and any other that the text has."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from sheets.adventures.booklet.strips import ACCENT, GAP, GREY, SMALL, Strip, fill, rule
from sheets.pdf.document import Document
from sheets.pdf.text import Line, Span, Text, one_line, wrap

MOST_COLUMNS = 8
_HEAD = replace(SMALL, bold=True, color=ACCENT)
_MARGIN = 3.5


def grid(header: Sequence[Text], rows: Sequence[Sequence[Text]], width: float) -> Iterator[Strip]:
    count = min(max(map(len, [header, *rows])), MOST_COLUMNS)
    header, *rows = (_filled(row, count) for row in [header, *rows])
    widths = _widths([header, *rows], width)
    if any(one_line(cell, SMALL).text.strip() for cell in header):
        yield from (replace(one, keep=True) for one in _row(header, widths, True, False))
    yield rule(width, ACCENT, 0.6)
    for at, row in enumerate(rows):
        keep = at in (0, len(rows) - 2, len(rows) - 1) or len(rows) <= 8
        yield from (
            replace(one, keep=one.keep or keep) for one in _row(row, widths, False, at % 2 == 1)
        )
    yield rule(width, ACCENT, 0.6, keep=False)
    yield Strip(GAP + 2)


def _filled(row: Sequence[Text], count: int) -> list[Text]:
    """Cells beyond the last column join it."""
    cells = [*row, *[""] * (count - len(row))]
    last: list[Span | str] = []
    for cell in cells[count - 1 :]:
        last += [" · "] * bool(last) + ([cell] if isinstance(cell, str) else list(cell))
    return [*cells[: count - 1], last]


def _widths(rows: Sequence[Sequence[Text]], width: float) -> list[float]:
    """Narrow columns get what they want, and the wide ones share the rest."""
    wanted = [
        max(one_line(cell, _HEAD).width for cell in column) + 2 * _MARGIN + 0.5
        for column in zip(*rows, strict=True)
    ]
    widths, left = list(wanted), width
    for done, at in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        widths[at] = min(wanted[at], left / (len(wanted) - done))
        left -= widths[at]
    sharing = range(1, len(widths)) or range(1)
    return [one + left / len(sharing) * (at in sharing) for at, one in enumerate(widths)]


def _row(cells: Sequence[Text], widths: list[float], head: bool, shaded: bool) -> Iterator[Strip]:
    style = _HEAD if head else SMALL
    wrapped = [
        wrap(cell, style, max(room - 2 * _MARGIN, 4))
        for cell, room in zip(cells, widths, strict=True)
    ]
    depth = max(1, *map(len, wrapped))

    def draw(
        lines: list[list[Line]], above: float, document: Document, x: float, top: float
    ) -> None:
        for line, room in zip(lines, widths, strict=True):
            document.draw_lines(line, x + _MARGIN, top - above, room - 2 * _MARGIN)
            x += room

    def behind(height: float, document: Document, x: float, top: float) -> None:
        fill(document, x, top, sum(widths), height + 0.2, GREY)

    for at in range(depth):
        above, below = 1.5 * (at == 0), 1.5 * (at == depth - 1)
        height = style.size * style.leading + above + below
        drawing = partial(draw, [lines[at : at + 1] for lines in wrapped], above)
        yield Strip(
            height, drawing, at < depth - 1, "", partial(behind, height) if shaded else None
        )
