"""A double-sided sheet from which to read a printer's drift."""

from django.utils.translation import gettext as _

from sheets.decks.printing.job import ask_for_duplex
from sheets.decks.printing.marks import draw_scale
from sheets.decks.printing.options import MAX_OFFSET, Options
from sheets.decks.printing.palette import INK
from sheets.decks.printing.shapes import circle, line, paint
from sheets.pdf.document import MM, Document, Printed, PrintError, paper_size
from sheets.pdf.text import Style, wrap

_MARGIN = 24 * MM
_SCALE_AT = 30 * MM  # from the centre of the page
_TEXT = Style(11, color=INK, leading=1.4)
_HEADING = Style(22, bold=True, heading=True, color=INK)


def print_calibration(options: Options) -> Printed:
    """The front has a cross. The back has fixed scales, and a target that the offset moves."""
    if not options.duplex:
        reason = _("A calibration page needs backs: choose a long-edge or short-edge flip.")
        raise PrintError(reason)
    with Document(paper_size(options.paper), title=_("Duplex calibration")) as document:
        ask_for_duplex(document, options)
        x, y, arm = document.width / 2, document.height / 2, _SCALE_AT + 14 * MM
        front = _(
            "Print both pages on one sheet of plain paper, at actual size, flipping on the "
            "%(edge)s. Then hold the sheet up to a light and look at the other side."
        )
        _explain(document, _("Line up your card backs"), front % {"edge": options.flip_edge})
        cross = f"{line(x - arm, y, x + arm, y)} {line(x, y - arm, x, y + arm)}"
        document.canvas.addLiteral(paint(cross, stroke="#000000", width=1))
        draw_scale(document, _MARGIN, _MARGIN, document.width - 2 * _MARGIN, "")
        document.end_page()

        back = _(
            "Hold this side so that these words are upright. The cross on the front shows "
            "through. Where its lines meet the two scales, read the offset in millimetres, "
            "and enter both numbers when you print your cards.\n\n"
            "This sheet was printed with X %(x)g and Y %(y)g. "
            "With the right offset, the cross runs through the middle of the circle."
        )
        offset = {"x": options.offset_x, "y": options.offset_y}
        _explain(document, _("Read the offset"), back % offset)
        _draw_scales(document, x, y)
        target = circle(x + options.offset_x * MM, y + options.offset_y * MM, 2 * MM)
        document.canvas.addLiteral(paint(target, stroke="#000000"))
        document.end_page()
        return document.finish()


def _explain(document: Document, heading: str, text: str) -> None:
    top, width = document.height - _MARGIN, document.width - 2 * _MARGIN
    document.draw_text(heading, _HEADING, _MARGIN, top)
    document.draw_lines(wrap(text, _TEXT, width), _MARGIN, top - 14, width)


def _draw_scales(document: Document, x: float, y: float) -> None:
    number, name = Style(7, color=INK), Style(10, bold=True, color=INK)
    scale_y, scale_x = y + _SCALE_AT, x + _SCALE_AT
    for step in range(-MAX_OFFSET, MAX_OFFSET + 1):
        at, length = step * MM, (2.5 if step % 5 else 5) * MM
        ticks = line(x + at, scale_y, x + at, scale_y + length)
        ticks += " " + line(scale_x, y + at, scale_x + length, y + at)
        document.canvas.addLiteral(paint(ticks, stroke="#000000", width=0.3))
        if step % 5 == 0:
            document.draw_text(str(step), number, x + at, scale_y + 6 * MM, align="center")
            document.draw_text(str(step), number, scale_x + 6 * MM, y + at - 2.4)
    document.draw_text(_("X: right"), name, x, scale_y + 16 * MM, align="center")
    document.draw_text(_("Y: up"), name, scale_x + 16 * MM, y - 3.4)
