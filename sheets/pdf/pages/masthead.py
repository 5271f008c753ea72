"""The top and the foot of a page: emblem or portrait, name, QR code, credit."""

import io
from dataclasses import replace
from itertools import groupby

import segno
from django.utils.translation import gettext as _
from PIL import Image, ImageOps
from reportlab.lib.utils import ImageReader

from sheets.pdf.pages.motifs import motif_of
from sheets.pdf.pages.numbers import draw_fields, draw_shape, fields_height
from sheets.pdf.pages.outlines import SHAPES, Rect
from sheets.pdf.pages.pen import INK, LABEL, MUTED, PAPER, SMALL, Pen
from sheets.pdf.text import fit, height_of

NAME_HEIGHT = 34
GAME_HEIGHT = 13
PORTRAIT = (76, 92)
PORTRAIT_PIXELS_A_POINT = 5
QR_SIZE = 62
EMBLEM = 70


def draw_masthead(pen: Pen, area: Rect) -> float:
    """Returns the height that it took."""
    page, motif = pen.sheet.page, motif_of(pen)
    portrait = _portrait(pen)
    # The emblem's size follows from the height, so the fields are measured beside the widest.
    emblem_width = PORTRAIT[0] if portrait else EMBLEM * SHAPES[motif.medallion][1]
    narrowest = area.width - emblem_width - 14 - (QR_SIZE + 12 if pen.sheet.link else 0)
    fields = fields_height(pen, page.fields, narrowest) if page.fields else 0
    text_height = GAME_HEIGHT + NAME_HEIGHT + fields
    height = max(text_height, PORTRAIT[1] if portrait else 0, QR_SIZE + 9 if pen.sheet.link else 0)
    motif.backdrop(pen, Rect.below(area.x - 8, area.top + 8, area.width + 16, height + 10))

    if portrait:
        emblem = Rect.below(area.x + 1, area.top, *PORTRAIT)
        with pen.clipped(motif.outline(emblem)):
            pen.document.canvas.drawImage(portrait, *emblem)
        pen.paint(motif.outline(emblem), pen.accent, weight=1.5)
    else:
        size = min(height, EMBLEM)
        emblem = Rect.below(area.x + 1, area.top, size * SHAPES[motif.medallion][1], size)
        draw_shape(pen, motif.medallion, emblem)
        icon = Rect.around(*emblem.centre, size * 0.42, size * 0.42)
        pen.document.draw_icon(page.look.emblem, icon.x, icon.y, icon.width, pen.accent, 1.7)

    left, right = emblem.right + 13, area.right
    if pen.sheet.link:
        _draw_qr(pen, Rect.below(right - QR_SIZE, area.top, QR_SIZE, QR_SIZE))
        right -= QR_SIZE + 12
    top = area.top - (height - text_height)
    game = replace(motif.display, size=11, color=pen.accent, tracking=0.04)
    line = pen.document.draw_text(page.game, game, left, top - 10, right - left, "left")
    if page.subtitle:
        x = left + line.width + 8
        style = replace(SMALL, size=8.5, italic=True)
        pen.document.draw_text(page.subtitle, style, x, top - 10, max(right - x, 1), "left")
    _draw_name(pen, Rect.below(left, top - GAME_HEIGHT, right - left, NAME_HEIGHT))
    draw_fields(pen, page.fields, Rect(left, area.top - height, right - left, fields))
    return height


def _draw_name(pen: Pen, rect: Rect) -> None:
    name = pen.sheet.page.title or ""
    style = replace(motif_of(pen).display, size=27, leading=1.1)
    lines = fit(" ".join(name.split()), style, rect.width, rect.height - 2, min_size=6)

    def draw() -> None:
        if height_of(lines) > rect.height:
            pen.text(name, style, rect, "left")
        else:
            top = rect.centre[1] + height_of(lines) / 2
            pen.document.draw_lines(lines, rect.x, top, rect.width, "left")

    if not name:
        pen.rule(rect.x, rect.y + 7, rect.width, MUTED)
        pen.text(_("Name").upper(), LABEL.sized(6), Rect(rect.x, rect.y - 2, rect.width, 8))
    if pen.form:
        above_the_line = rect._replace(y=rect.y + 7, height=rect.height - 7)
        pen.form.add_text("Name", name, rect if name else above_the_line, draw)
    else:
        draw()


def _portrait(pen: Pen) -> ImageReader | None:
    if not pen.sheet.portrait:
        return None
    width, height = (side * PORTRAIT_PIXELS_A_POINT for side in PORTRAIT)
    try:
        with Image.open(io.BytesIO(pen.sheet.portrait)) as opened:
            upright = ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError):
        warning = _("The portrait of %(name)s could not be read.")
        pen.document.warn(warning % {"name": pen.sheet.page.title})
        return None
    # Faces are mostly above the middle.
    cropped = ImageOps.fit(upright, (width, height), centering=(0.5, 0.3))
    on_paper = Image.new("RGB", cropped.size, PAPER)
    on_paper.paste(cropped, mask=cropped)
    on_paper.save(jpeg := io.BytesIO(), "JPEG", quality=88)
    return ImageReader(io.BytesIO(jpeg.getvalue()))


def _draw_qr(pen: Pen, rect: Rect) -> None:
    matrix = segno.make_qr(pen.sheet.link, error="m").matrix
    pen.paint(rect.inset(-5).corners, fill=PAPER)
    bars = []
    for y, row in enumerate(reversed(matrix)):
        x = 0
        for dark, modules in groupby(row):
            length = len(list(modules))
            if dark:
                bars.append(f"{x} {y} {length} 1 re")
            x += length
    with pen.scaled(rect.x, rect.y, rect.width / len(matrix)):
        pen.document.canvas.addLiteral(f"0 g {' '.join(bars)} f")
    pen.document.canvas.linkURL(pen.sheet.link, (rect.x, rect.y, rect.right, rect.top))
    caption = Rect.below(rect.x, rect.y - 5, rect.width, 6)
    pen.text(_("Live sheet").upper(), LABEL.sized(6), caption, "center")


def draw_running_head(pen: Pen, area: Rect) -> float:
    """The small head of a run-on page, so that a loose page finds its way home."""
    page, display = pen.sheet.page, motif_of(pen).display
    pen.document.draw_icon(page.look.emblem, area.x + 2, area.top - 19, 18, pen.accent, 1.7)
    row = Rect.below(area.x + 28, area.top, area.width - 28, 20)
    name = replace(display, size=16, color=INK)
    pen.text(page.title or "", name, row._replace(width=row.width * 0.68), "left")
    game = Rect(row.right - row.width * 0.3, row.y, row.width * 0.3, row.height)
    pen.text(page.game, replace(display, size=11, color=pen.accent), game, "right")
    return row.height


def draw_footer(pen: Pen, rect: Rect, number: int, more: bool) -> None:
    pen.text(pen.sheet.page.credit, SMALL.sized(6), rect._replace(width=rect.width - 70), "left")
    folio = " · " + _("page %(number)d") % {"number": number} if more or number > 1 else ""
    pen.text(f"gmtools{folio}", SMALL.sized(6), rect, "right")
