"""Draws the front of a card, with its bottom left corner at the origin."""

from sheets.decks.printing import shapes
from sheets.decks.printing.artwork import Artwork
from sheets.decks.printing.emblems import draw_medallion
from sheets.decks.printing.palette import PENCIL, WHITE, Palette
from sheets.decks.printing.rows import draw_rows, height_of
from sheets.decks.printing.shapes import paint
from sheets.decks.printing.typesetting import Face, Measures
from sheets.pdf.colors import operands
from sheets.pdf.document import MM, Align, Document
from sheets.pdf.text import Style

_WRITING_LINE = 6.2 * MM


def draw_front(document: Document, face: Face, card: Measures, art: Artwork) -> None:
    top, colors = card.height - card.border, face.colors
    if face.picture:
        # The title has room to spare below it, so the medallion rises a little.
        radius = face.picture / 2 - 0.3 * card.unit
        centre = card.width / 2, top - face.header - radius + 1.1 * card.unit
    else:
        radius = card.badge / 2 - 0.7 * card.unit
        centre = card.border + card.badge / 2 + 0.7 * card.unit, top - face.header / 2
    framed = face.card.frame and art.draw_frame(face)
    rays = centre if face.picture and not framed else None
    _draw_frame(document, card, colors, face.panel_top, rays)
    left = card.border + card.padding
    indent = 0 if face.picture else card.badge
    title_top = top - (face.header - sum(line.height for line in face.title)) / 2
    document.draw_lines(face.title, left + indent, title_top, card.text_width - indent, "center")
    if not ((face.card.picture or face.card.emblem) and art.draw_subject(face, centre)):
        draw_medallion(document, face.card.icon, *centre, radius, colors)
    _draw_text(document, face, card)
    if face.group:
        size = face.group.style.size
        banner = shapes.banner(
            card.width / 2, face.panel_top, face.group.width + 4 * card.unit, 1.75 * size
        )
        document.canvas.addLiteral(paint(banner, colors.deep or WHITE, colors.trim, 0.6))
        document.draw_line(face.group, 0, face.panel_top - 0.33 * size, card.width, "center")
    _draw_footer(document, face, card)


def draw_blank(document: Document, card: Measures, colors: Palette) -> None:
    """A front to fill in by hand."""
    unit, left, top = card.unit, card.border + card.padding, card.height - card.border
    panel_top, centre = top - 35 * unit, (card.width / 2, top - 23 * unit)
    _draw_frame(document, card, colors, panel_top, centre)
    draw_medallion(document, None, *centre, 10.8 * unit, colors)
    plate = shapes.rounded(left, top - 10.6 * unit, card.text_width, 8.4 * unit, 1.4 * unit)
    count = int((panel_top - card.panel_bottom - card.padding) / _WRITING_LINE)
    heights = (panel_top - _WRITING_LINE * line for line in range(1, count + 1))
    ruling = " ".join(shapes.line(left, y, left + card.text_width, y) for y in heights)
    document.canvas.addLiteral(paint(plate, WHITE, colors.trim, 0.6))
    document.canvas.addLiteral(paint(ruling, stroke=PENCIL, width=0.35))


def _panel(card: Measures, top: float) -> str:
    width = card.width - 2 * card.border
    return shapes.rounded(
        card.border, card.panel_bottom, width, top - card.panel_bottom, 1.8 * card.unit
    )


def _draw_frame(
    document: Document,
    card: Measures,
    colors: Palette,
    panel_top: float,
    centre: tuple[float, float] | None,
) -> None:
    window = _panel(card, card.height - card.border)
    add = document.canvas.addLiteral
    if centre and colors.glow:
        setting = (
            f"{window} W n 1 0 0 1 {centre[0]:.2f} {centre[1]:.2f} cm {operands(colors.glow)} rg"
        )
        document.draw_reused(f"{shapes.rays(0, 0, card.width, 22)} f", setting)
    add(paint(_panel(card, panel_top), WHITE, colors.trim, 0.6))
    add(paint(window, stroke=colors.trim, width=0.7 if colors.frame else 1.1))


def _draw_text(document: Document, face: Face, card: Measures) -> None:
    left, colors = card.border + card.padding, face.colors
    floor = card.panel_bottom + card.padding * 0.7
    if face.terms:
        inset = card.padding * 0.55
        floor = card.panel_bottom + height_of(face.terms) + 2 * inset
        if colors.wash:
            strip = shapes.rect(0, 0, card.width, floor)
            panel = _panel(card, face.panel_top)
            shading = shapes.clipped(panel, paint(strip, colors.wash))
            document.canvas.addLiteral(f"{shading} {paint(panel, None, colors.trim, 0.7)}")
        else:
            rule = shapes.line(left, floor, left + card.text_width, floor)
            document.canvas.addLiteral(paint(rule, stroke=colors.accent, width=0.3))
    spare = max(0, face.text_top - floor - height_of(face.body) - card.padding * 0.4)
    top = face.text_top - (spare / 2 if face.picture else 0)
    draw_rows(document, face.body, left, top, card.text_width, colors)
    if face.terms:
        draw_rows(document, face.terms, left, floor - inset, card.text_width, colors)


def _draw_footer(document: Document, face: Face, card: Measures) -> None:
    style = Style(card.label_size, color=face.colors.on_frame)
    left, y = (
        card.border + card.padding,
        card.border + (0.4 if face.card.frame else 0.15) * card.label_size,
    )
    if face.footer:
        align: Align = "left" if face.part else "center"
        document.draw_text(face.footer, style, left, y, card.text_width, align)
    if face.part:
        document.draw_text(face.part, style, left, y, card.text_width, "right")
