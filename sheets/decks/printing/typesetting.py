"""Fits a card's words to its size: the picture gives way, the text shrinks, then it continues."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil, inf

from rulesets.engine.cards import Card
from sheets.decks.printing.options import SIZES
from sheets.decks.printing.palette import INK, Palette, color_of, palette
from sheets.decks.printing.rows import (
    LEADING,
    Gap,
    Row,
    centred,
    height_of,
    paragraphs_of,
    text_rows,
    words,
)
from sheets.decks.printing.table import table_rows
from sheets.pdf.document import MM
from sheets.pdf.text import Line, Style, one_line, wrap

MIN_TEXT_SIZE = 7
MIN_LABEL_SIZE = 6
# The height of the picture in units, and the size of text, best first.
_ATTEMPTS = (
    *((26, 10), (26, 9.25), (26, 8.5), (19, 8.5), (19, 8), (14, 8), (14, 7.5), (14, 7)),
    *((0, 8), (0, 7.5), (0, MIN_TEXT_SIZE)),
)
# Tried first by a card with more to show than an icon.
_LARGE_EMBLEM = ((36, 9.25), (33, 8.5), (30, 8.5), (30, 8), (26, 8), (23, 8))
_LARGE_PICTURE = ((62, 10), (52, 10), (44, 9.25), *_LARGE_EMBLEM)
_UNIT_TYPE = Style(1)
_SPACE = 1 / 3  # of the text's size, at most
_KEPT = re.compile(r"\b(keep|kept|stays?|lasts|until)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Measures:
    """The fixed parts of a card of some size, in points."""

    width: float
    height: float

    @cached_property
    def unit(self) -> float:
        """A millimetre on a poker card."""
        return min(self.width / SIZES["poker"][0], self.height / SIZES["poker"][1])

    @cached_property
    def type_scale(self) -> float:
        return float((self.unit / MM) ** 0.6)  # text shrinks and grows less than its card

    @cached_property
    def border(self) -> float:
        return max(3 * self.unit, 2.4 * MM)  # room for a crooked cut

    @cached_property
    def padding(self) -> float:
        return 2.3 * self.unit

    @cached_property
    def text_width(self) -> float:
        return self.width - 2 * (self.border + self.padding)

    @cached_property
    def label_size(self) -> float:
        return max(MIN_LABEL_SIZE, 6.4 * self.type_scale)

    @cached_property
    def panel_bottom(self) -> float:
        return self.border + 1.45 * self.label_size

    @cached_property
    def badge(self) -> float:
        """The width of the icon beside the title, on a card with no picture."""
        return 8.4 * self.unit

    def picture(self, units: float) -> float:
        spare = self.height - SIZES["poker"][1] * self.unit  # a tall card has a tall picture
        height = units * self.unit + spare * units / 70
        return height if units > _ATTEMPTS[0][0] else min(height, 0.6 * self.width)


@dataclass(frozen=True)
class Face:
    """One printed front. A long card has several."""

    card: Card
    colors: Palette
    title: list[Line]
    group: Line | None
    footer: str
    header: float  # its height
    picture: float
    panel_top: float
    text_top: float
    body: list[Row]
    terms: list[Row]  # when it is played and what becomes of it, at the foot of the panel
    part: str = ""  # "1/2"


def typeset(card: Card, measures: Measures, low_ink: bool = False) -> list[Face]:
    colors = palette(color_of(card), low_ink)
    width = measures.text_width
    paragraphs = list(paragraphs_of(card))
    frames: dict[bool, tuple[Face, list[str]]] = {}
    text_at: dict[float, list[Row]] = {}
    terms_at: dict[float, tuple[list[Row], float]] = {}
    length = sum(line.width for line in wrap(card.text, _UNIT_TYPE, inf))
    larger = _LARGE_PICTURE if card.picture else _LARGE_EMBLEM if card.emblem else ()
    for units, ideal in (*larger, *_ATTEMPTS):
        size = max(MIN_TEXT_SIZE, ideal * measures.type_scale)
        if (pictured := units > 0) not in frames:
            frames[pictured] = _frame(card, measures, colors, pictured)
        face, displaced = frames[pictured]
        picture = measures.picture(units)
        room = face.text_top - picture - measures.panel_bottom - measures.padding * 0.7
        if (small := max(MIN_TEXT_SIZE, 0.78 * size)) not in terms_at:
            terms = _terms(card, small, width)
            terms_at[small] = terms, height_of(terms) + (measures.padding if terms else 0)
        terms, foot = terms_at[small]
        # Lines that are filled to the end are the fewest, which spares hopeless wrapping.
        if units and ceil(length / (width / size + _SPACE)) * size * LEADING + foot > room:
            continue
        if size not in text_at:
            text_at[size] = text_rows(paragraphs, size, width)
        text = text_at[size]
        body = _body(card, displaced, text, size, width)
        if height_of(body) + foot <= room:
            if units:
                body = _body(card, displaced, centred(text, card, width), size, width)
            panel_top, text_top = face.panel_top - picture, face.text_top - picture
            return [
                replace(face, picture=picture, panel_top=panel_top, text_top=text_top,
                        body=body, terms=terms)
            ]  # fmt: skip
    parts = list(_split([*body, Gap(size / 2), *terms], room))
    return [
        replace(face, body=rows, part=f"{number}/{len(parts)}" if parts[1:] else "")
        for number, rows in enumerate(parts, 1)
    ]


def _frame(
    card: Card, measures: Measures, colors: Palette, picture: bool
) -> tuple[Face, list[str]]:
    """A face with no body, and the labels that were too long for their places."""
    unit, displaced = measures.unit, []
    title, whole = _title(card.title, measures, colors, picture)
    if not whole:
        displaced.append(card.title)
    label = Style(measures.label_size + 0.6, bold=True, color=colors.on_deep, tracking=0.08)
    # The banner names the group, or else the kind; nothing is said twice.
    names = [
        name for name in dict.fromkeys((card.group, card.kind)) if name not in ("", card.title)
    ]
    group = one_line(names[0], label, measures.text_width - 4 * unit) if names else None
    if group and group.style.size < MIN_LABEL_SIZE:
        group = None
        displaced.append(names[0])
    footer = " · ".join(filter(None, (*names[1:], card.footnote)))
    if one_line(footer, Style(measures.label_size)).width > measures.text_width * 0.72:
        displaced.append(footer)
        footer = ""
    header = max(9.6 * unit, sum(line.height for line in title) + 2.4 * unit)
    overlap = measures.label_size if group else 0  # the group's banner straddles the panel's edge
    panel_top = measures.height - measures.border - header - overlap * 0.75
    text_top = panel_top - overlap - measures.padding * (0.5 if group else 0.8)
    face = Face(card, colors, title, group, footer, header, 0, panel_top, text_top, [], [])
    return face, displaced


def _title(
    title: str, measures: Measures, colors: Palette, picture: bool
) -> tuple[list[Line], bool]:
    width = measures.text_width - (0 if picture else measures.badge)
    style = Style(
        15.5 * measures.type_scale, True, heading=True, color=colors.on_frame, leading=1.05
    )
    line = one_line(title, style, width)
    if line.style.size >= 0.68 * style.size:
        return [line], True
    most = 3 if measures.height > 60 * MM else 2
    for scale, allowed in ((0.72, 2), (0.6, 2), (0.54, most)):
        lines = wrap(title, style.sized(max(MIN_TEXT_SIZE, style.size * scale)), width)
        if len(lines) <= allowed:
            return lines, True
    return [lines[0], one_line(lines[1].text[:-2] + "…", lines[1].style, width)], False


def _body(card: Card, labels: list[str], text: list[Row], size: float, width: float) -> list[Row]:
    sections = [
        *(words(label, Style(size, bold=True, color=INK), width) for label in labels),
        text,
        table_rows(card.stats, size, width),
    ]
    return [row for rows in sections if rows for row in (Gap(size * 0.45), *rows)][1:]


def _terms(card: Card, size: float, width: float) -> list[Row]:
    style = Style(size, color=INK, leading=1.22)
    when = words(card.when, style, width, "clock")
    after = words(card.after, style, width, "hand" if _KEPT.search(card.after) else "layers")
    return [*when, Gap(size * 0.22), *after] if when and after else when + after


def _split(rows: list[Row], room: float) -> Iterator[list[Row]]:
    part: list[Row] = []
    used = 0.0
    for row in rows:
        if part and used + row.height > room:
            yield part
            part, used = [], 0
        if part or not isinstance(row, Gap):
            part.append(row)
            used += row.height
    if part:
        yield part
