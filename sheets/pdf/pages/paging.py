"""Sheets onto pages: the designed page first, then as many more as its text needs."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from rulesets.engine.layout import Block, Conditions, Notes, Panel
from sheets.pdf.document import MM, Document, Printed, PrintError, paper_size
from sheets.pdf.pages.blocks import GAP, measure_all, walk
from sheets.pdf.pages.boxes import Box
from sheets.pdf.pages.forms import Form
from sheets.pdf.pages.job import MAX_PAGES, Options, Sheet, check_count
from sheets.pdf.pages.masthead import draw_footer, draw_masthead, draw_running_head
from sheets.pdf.pages.motifs import motif_of
from sheets.pdf.pages.outlines import Rect
from sheets.pdf.pages.pen import Pen
from sheets.pdf.text.shaping import normalise

# Home printers cannot reach the outer 6 mm or so.
BORDER_MARGIN = 8 * MM
TEXT_MARGIN = 14 * MM
FOOTER = 8
# A design is drawn a little smaller before it is let run on, as from A4 to the shorter Letter.
SCALES = (1, 0.96, 0.92, 0.88)
# A page with nothing to write in spends its spare room on larger print.
ENLARGEMENTS = (1.12, 1.08, 1.04)


def print_sheets(sheets: Sequence[Sheet], options: Options | None = None) -> Printed:
    options = options or Options()
    check_count(len(sheets))
    first = sheets[0].page
    title = f"{first.title} · {first.game}" if first.title and len(sheets) == 1 else first.game
    with Document(paper_size(options.paper), title) as document:
        form = Form(document) if options.fillable else None
        for number, sheet in enumerate(sheets):
            if len(sheets) > 1:
                document.canvas.bookmarkPage(f"sheet-{number}")
                name = normalise(sheet.page.title or sheet.page.game)
                document.canvas.addOutlineEntry(name, f"sheet-{number}")
            _print_sheet(Pen(document, sheet, options, form))
        if form:
            form.finish()
        return document.finish()


def _print_sheet(pen: Pen) -> None:
    document = pen.document
    paper = Rect(0, 0, document.width, document.height)
    area = paper.inset(TEXT_MARGIN)
    blocks = _with_room_for_everything(pen)
    number = 0
    while blocks or number == 0:
        if document.pages == MAX_PAGES:
            reason = _(
                "This would be over %(limit)d pages. Print fewer sheets, or shorten the notes."
            )
            raise PrintError(reason % {"limit": MAX_PAGES})
        number += 1
        motif_of(pen).border(pen, paper.inset(BORDER_MARGIN))
        head = (draw_masthead if number == 1 else draw_running_head)(pen, area) + GAP + 2
        body = Rect(area.x, area.y + FOOTER - 3, area.width, area.height - head - FOOTER + 3)
        if number == 1:
            scale, box = _best_fit(pen, blocks, body)
        else:
            scale, box = 1, measure_all(pen, blocks, body.width, in_order=True)
        room = body.height / scale
        # A page with nothing that grows is stretched to the foot only if it nearly gets there.
        height = room if box.grows or box.wanted > 0.8 * room else box.wanted
        with pen.scaled(body.x, body.top, scale):
            blocks = box.draw(0, 0, height)
        draw_footer(pen, Rect(area.x, area.y - 7, area.width, FOOTER), number, bool(blocks))
        document.end_page()


def _with_room_for_everything(pen: Pen) -> list[Block]:
    """The page's blocks, and panels for any notes or conditions that it has no place for."""
    blocks = list(pen.sheet.page.blocks)
    kinds = {type(block) for block in walk(blocks)}
    if pen.sheet.conditions and not pen.options.pencil and Conditions not in kinds:
        blocks.append(Panel(_("Conditions"), [Conditions(min_lines=1)]))
    if pen.sheet.notes.strip() and Notes not in kinds:
        blocks.append(Panel(_("Notes"), [Notes(min_lines=1, grow=False)]))
    return blocks


def _best_fit(pen: Pen, blocks: Sequence[Block], body: Rect) -> tuple[float, Box]:
    """The largest scale that shows everything, or else the largest that keeps the design."""
    tried: list[tuple[float, Box]] = []
    only_read = not any(getattr(block, "grow", False) for block in walk(blocks))
    for scale in ENLARGEMENTS * only_read + SCALES:
        box = measure_all(pen, blocks, body.width / scale)
        if box.wanted * scale <= body.height:
            return scale, box
        if scale <= 1:
            tried.append((scale, box))
    return next(((s, box) for s, box in tried if box.least * s <= body.height), tried[0])
