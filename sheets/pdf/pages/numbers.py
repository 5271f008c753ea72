"""Stats in their shapes, values on labelled lines, and boxes to tick."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from rulesets.engine.layout import Field, Fields, Shape, Stat, Stats, Track
from sheets.pdf.colors import tint
from sheets.pdf.document import MM, SMALLEST_TYPE
from sheets.pdf.pages.boxes import Box, shares
from sheets.pdf.pages.motifs import motif_of
from sheets.pdf.pages.outlines import D20_FACETS, SHAPES, Rect, rounded, stretched
from sheets.pdf.pages.pen import BODY, INK, LABEL, MUTED, PAPER, SMALL, Pen
from sheets.pdf.pages.strips import Pile, Strip
from sheets.pdf.text import Line, height_of, one_line, wrap

STAT_LABEL = 13
BADGE_HEIGHT = 15
FIELD_HEIGHT = 26
FIELD_GAP, FIELD_LABEL = 10, 11
TALLEST_FIELD = 90
TICK = 11


def stats_box(pen: Pen, block: Stats, width: float, panel: str) -> Box:
    per_row = block.per_row or len(block.stats) or 1
    cell = width / per_row
    head = STAT_LABEL if any(stat.label for stat in block.stats) else 2
    size = min(block.size * MM, cell / 1.22)

    def strips() -> Iterator[Strip]:
        for start in range(0, len(block.stats), per_row):
            row = block.stats[start : start + per_row]
            notes = [wrap(stat.note, SMALL, cell - 6) for stat in row]
            foot = 11 if any(map(_has_badge, row)) else 4
            height = head + size + foot + max(map(height_of, notes)) + 4 * bool(start)
            yield Strip(
                height,
                partial(draw_row, row, notes, foot, 4 * bool(start)),
                partial(replace, block, stats=block.stats[start:], per_row=per_row),
            )

    def draw_row(
        row: Sequence[Stat], notes: list[list[Line]], foot: float, above: float, rect: Rect
    ) -> None:
        x, top = rect.x + (width - cell * len(row)) / 2, rect.top - above
        for stat, note in zip(row, notes, strict=True):
            label = replace(LABEL, size=7.5, color=INK)
            pen.text(stat.label.upper(), label, Rect.below(x + 2, top, cell - 4, 10), "center")
            wide = size * SHAPES[stat.shape][1]
            shape = Rect.below(x + (cell - wide) / 2, top - head, wide, size)
            _draw_stat(pen, stat, shape, stat.label or panel)
            pen.document.draw_lines(note, x, shape.y - foot, cell, "center")
            x += cell

    return Pile(pen, block, width).of(strips())


def draw_shape(pen: Pen, shape: Shape, rect: Rect) -> None:
    motif_of(pen).stat(pen, shape, rect)
    if shape == "d20":
        for facet in D20_FACETS:
            pen.paint(stretched(facet, rect.inset(3)), tint(pen.accent, 0.45), weight=0.4)


def _has_badge(stat: Stat) -> bool:
    return stat.badge is not None or bool(stat.badge_label)


def _draw_stat(pen: Pen, stat: Stat, rect: Rect, field: str) -> None:
    display = motif_of(pen).display
    draw_shape(pen, stat.shape, rect)
    x, y = rect.centre
    y += rect.height * (0.04 if _has_badge(stat) or stat.shape in ("heart", "banner") else 0)
    face = Rect.around(
        x, y, rect.width * (0.54 if stat.shape == "diamond" else 0.64), rect.height / 2
    )
    pen.value(field, stat.value, display.sized(rect.height * 0.4), face, "center")
    if not _has_badge(stat):
        return
    caption = one_line(stat.badge_label.upper(), LABEL.sized(6))
    lead = caption.width + 5 if stat.badge_label else 2
    badge = Rect.around(x, rect.y, lead + 24, BADGE_HEIGHT)
    pen.paint(rounded(badge, BADGE_HEIGHT / 2), pen.accent, PAPER, weight=0.8)
    pen.document.draw_line(caption, badge.x + 5, rect.y - 2)
    number = Rect(badge.x + lead + 1, badge.y + 1, 20, BADGE_HEIGHT - 2)
    name = f"{field} {stat.badge_label or 'badge'}"
    pen.value(name, stat.badge, display.sized(10.5), number, "center")


def fields_box(pen: Pen, block: Fields, width: float) -> Box:
    strip = Strip(
        fields_height(pen, block.fields, width),
        partial(draw_fields, pen, block.fields),
        lambda: block,
    )
    return Pile(pen, block, width).of([strip])


def fields_height(pen: Pen, fields: Sequence[Field], width: float) -> float:
    """The row grows for a value that has to wrap."""
    style = replace(BODY, size=SMALLEST_TYPE + 0.6, leading=1.05)
    widths = shares(width, [field.weight for field in fields], FIELD_GAP)
    needed = (
        FIELD_LABEL + height_of(wrap(pen.shown(field.value), style, room))
        for field, room in zip(fields, widths, strict=True)
    )
    return min(max([FIELD_HEIGHT, *needed]), TALLEST_FIELD)


def draw_fields(pen: Pen, fields: Sequence[Field], rect: Rect) -> None:
    x, widths = rect.x, shares(rect.width, [field.weight for field in fields], FIELD_GAP)
    for field, width in zip(fields, widths, strict=True):
        height = min(fields_height(pen, [field], width), rect.height) - FIELD_LABEL
        pen.value(field.label, field.value, BODY.sized(11), Rect(x, rect.y + 9.5, width, height))
        pen.rule(x, rect.y + 9, width, MUTED)
        pen.text(field.label.upper(), LABEL.sized(6), Rect(x, rect.y, width, 8))
        x += width + FIELD_GAP


def track_box(pen: Pen, block: Track, width: float) -> Box:
    label = pen.document.fitted(block.label.upper(), LABEL, width * 0.4)[0]
    captions = [one_line(caption, SMALL) for caption in block.captions]
    pitch = max([TICK + 3, *(caption.width + 3 for caption in captions)])
    indent = label.width + 8 if block.label else 0
    per_row = max(int((width - indent) / pitch), 1)

    def draw_row(start: int, rect: Rect) -> None:
        if start == 0:
            pen.document.draw_line(label, rect.x, rect.top - 9.3)
        for index in range(start, min(start + per_row, block.total)):
            x = rect.x + indent + (index - start + 0.5) * pitch
            box = Rect.around(x, rect.top - 7, TICK, TICK)
            pen.tick(f"{block.label} {index + 1}", index < block.marked, box, block.shape)
            if index < len(captions):
                pen.document.draw_line(captions[index], x, box.y - 7.5, align="center")

    def rest(start: int) -> Track:
        total, marked = block.total - start, block.marked - start
        return replace(block, total=total, marked=marked, captions=block.captions[start:])

    return Pile(pen, block, width).of(
        Strip(TICK + (11 if captions else 3), partial(draw_row, start), partial(rest, start))
        for start in range(0, block.total, per_row)
    )
