"""Lays the strips out on pages, and draws them."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from rulesets.engine.files import CharacterFile
from rulesets.engine.ruleset import Ruleset
from sheets.adventures.booklet.contents import contents, masthead
from sheets.adventures.booklet.sections import HEADING, Typesetter
from sheets.adventures.booklet.strips import MUTED, RULED, SMALL, Strip, fill, in_columns
from sheets.adventures.reader import Adventure, Place
from sheets.pdf.document import MM, Document, Printed, PrintError, paper_size
from sheets.pdf.pages.outlines import Rect
from sheets.pdf.text import cut_to, wrap
from sheets.pdf.text.shaping import normalise

MAX_PAGES = 600
_MARGIN, _FOOT, _GUTTER = 16 * MM, 10, 20
_FOOTER = replace(SMALL, size=7.8, color=MUTED)


@dataclass(frozen=True)
class FullPage:
    """A page of its own after the text, such as a map. The contents list names it."""

    title: str
    draw: Callable[[Document, Rect], object]  # within this part of the page
    for_players: bool = False  # so it bears nothing but its title and what is drawn


def print_booklet(
    adventure: Adventure,
    ruleset: Ruleset,
    pictures: Mapping[str, bytes] | None = None,
    paper: str = "a4",
    pages: Sequence[FullPage] = (),
    library: Sequence[CharacterFile] = (),
) -> Printed:
    """`library` has the numbers of foes that the text only names."""
    with Document(paper_size(paper), adventure.title) as document:
        area = Rect(0, _FOOT, document.width, document.height - _FOOT).inset(_MARGIN)
        width = (area.width - _GUTTER) / 2
        setter = Typesetter(document, width, ruleset, pictures or {}, library)
        sections = [(one, one.heading) for one in adventure.parts]
        if adventure.introduction.passage.blocks:
            has_own = re.search(r"^#+ Introduction\b", adventure.introduction.text, re.M | re.I)
            name = _("Before you begin") if has_own else _("Introduction")
            sections.insert(0, (adventure.introduction, name))
        entries = [(one.key, heading, isinstance(one, Place)) for one, heading in sections]
        entries += [(f"page {at}", page.title, False) for at, page in enumerate(pages)]
        numbers: dict[str, int] = {}
        strips = [*setter.heading(_("Contents")), *contents(entries, numbers, width)]
        strips *= len(entries) > 1
        for section, heading in sections:
            strips += setter.section(section, heading)
        subtitle = _("An adventure for %(game)s") % {"game": ruleset.name}
        head = masthead(adventure.title, subtitle, area.width)
        spreads = _spreads(strips, area.height, head.height)
        for number, spread in enumerate(spreads, 1):
            numbers |= {one.anchor: number for column in spread for one in column if one.anchor}
        numbers |= {f"page {at}": len(spreads) + at + 1 for at in range(len(pages))}
        for number, spread in enumerate(spreads):
            if head.draw and not number:
                head.draw(document, area.x, area.top)
            for side, column in enumerate(spread):
                top = area.top - (0 if number else head.height)
                _draw_column(document, column, area.x + side * (width + _GUTTER), top)
            _end_page(document, area, adventure.title)
        for at, page in enumerate(pages):
            document.canvas.bookmarkPage(f"page {at}")
            document.draw_text(
                page.title, HEADING.sized(18), area.x, area.top - 14, area.width, "center"
            )
            page.draw(document, Rect(area.x, area.y, area.width, area.height - 28))
            _end_page(document, area, "" if page.for_players else adventure.title)
        for anchor, words, _is_place in entries:
            document.canvas.addOutlineEntry(normalise(words) or " ", anchor)
        return document.finish()


def _spreads(strips: Sequence[Strip], height: float, head: float) -> list[list[list[Strip]]]:
    """Each page's columns. The two on the last page are made about as long as each other."""
    columns = in_columns(strips, lambda number: height - head * (number < 2))
    if len(columns) > 2 * MAX_PAGES:
        reason = _("This would be over %(limit)d pages. Print it in parts.")
        raise PrintError(reason % {"limit": MAX_PAGES})
    spreads = [columns[at : at + 2] for at in range(0, len(columns), 2)]
    last = [strip for column in spreads[-1] for strip in column]
    room = max(int(sum(strip.height for strip in last) / 2), 180)
    for trial in range(room, int(height - head * (len(spreads) == 1)), 12):
        if len(even := in_columns(last, lambda _number, room=trial: room)) <= 2:  # type: ignore[misc]
            return [*spreads[:-1], even]
    return spreads


def _draw_column(document: Document, column: Sequence[Strip], x: float, top: float) -> None:
    placed = []
    for strip in column:
        placed.append((strip, top))
        if strip.behind:
            strip.behind(document, x, top)
        top -= strip.height
    for strip, y in placed:
        if strip.anchor:
            document.canvas.bookmarkPage(strip.anchor, fit="XYZ", left=x, top=y)
        if strip.draw:
            strip.draw(document, x, y)


def _end_page(document: Document, area: Rect, title: str) -> None:
    if lines := wrap(title, _FOOTER, area.width - 40):
        fill(document, area.x, area.y - 9, area.width, 0.4, RULED)
        document.draw_line(cut_to(lines, 0, area.width - 40)[0], area.x, area.y - 20)
        document.draw_text(str(document.pages + 1), _FOOTER, area.right, area.y - 20, align="right")
    document.end_page()
