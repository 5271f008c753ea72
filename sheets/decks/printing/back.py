"""Draws the back of a card, with its bottom left corner at the origin."""

from typing import NamedTuple

from rulesets.engine.cards import Card, Deck
from sheets.decks.printing import shapes
from sheets.decks.printing.emblems import draw_medallion
from sheets.decks.printing.options import Options
from sheets.decks.printing.palette import NIGHT, WHITE, Palette, color_of, palette
from sheets.decks.printing.shapes import paint
from sheets.decks.printing.typesetting import MIN_LABEL_SIZE, Measures
from sheets.pdf.document import Document
from sheets.pdf.text import Line, Style, fit, height_of


class Back(NamedTuple):
    title: list[Line]
    icon: str
    colors: Palette


def design_back(deck: Deck, card: Card | None, measures: Measures, options: Options) -> Back:
    """Unless backs go by group, they tell nothing of the front."""
    title, color = deck.back_title or deck.name, NIGHT
    if card and options.back_design == "group":
        title, color = card.group or card.kind or title, color_of(card)
    colors = palette(color, options.low_ink)
    style = Style(13 * measures.type_scale, True, heading=True, color=colors.on_deep, leading=1.1)
    lines = fit(
        title,
        style,
        measures.width - 26 * measures.unit,
        13 * measures.unit,
        min_size=MIN_LABEL_SIZE,
    )
    return Back(lines, deck.back_icon, colors)


def draw_back(document: Document, back: Back, card: Measures) -> None:
    unit, colors, add = card.unit, back.colors, document.canvas.addLiteral
    # A wide plain edge hides the drift of a duplex printer.
    outer, inner = (
        shapes.rounded(inset, inset, card.width - 2 * inset, card.height - 2 * inset, radius)
        for inset, radius in ((4.6 * unit, 2.4 * unit), (5.9 * unit, 1.3 * unit))
    )
    x, y, radius = card.width / 2, card.height / 2 + 8 * unit, 14.5 * unit
    if colors.glow:
        lattice = shapes.lattice(card.width, card.height, 5 * unit)
        add(shapes.clipped(inner, paint(lattice, stroke=colors.glow, width=0.9)))
    add(paint(outer, stroke=colors.trim, width=1.1))
    add(paint(inner, stroke=colors.trim, width=0.35))
    for corner_x in (9.6 * unit, card.width - 9.6 * unit):
        for corner_y in (9.6 * unit, card.height - 9.6 * unit):
            add(paint(shapes.star(corner_x, corner_y, 2.2 * unit, 0.6 * unit, 4), colors.trim))
    add(paint(shapes.star(x, y, radius * 1.42, radius * 0.8, 8), colors.deep, colors.trim, 0.5))
    add(paint(shapes.circle(x, y, radius * 1.06), colors.deep or WHITE))
    draw_medallion(document, back.icon, x, y, radius, colors)
    if back.title:
        height, middle = height_of(back.title), y - 30 * unit
        width = max(line.width for line in back.title) + 3 * unit
        plate = shapes.banner(x, middle, width, height + 3 * unit)
        add(paint(plate, colors.deep or WHITE, colors.trim, 0.6))
        document.draw_lines(back.title, 0, middle + height / 2, card.width, "center")
