"""The GM's booklet: each card that has a ruling note, in alphabetical order, in two columns."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from rulesets.engine.cards import Card, Deck
from sheets.decks.printing import shapes
from sheets.decks.printing.emblems import draw_medallion
from sheets.decks.printing.options import Options, check_job_size
from sheets.decks.printing.palette import INK, NIGHT, Palette, color_of, palette
from sheets.decks.printing.rows import Gap, Row, height_of, paragraphs_of, text_rows, words
from sheets.pdf.document import MM, Document, Printed, PrintError, paper_size
from sheets.pdf.text import Style

_MARGIN = 16 * MM
_GUTTER = 8 * MM
_INDENT = 10.5 * MM
_BETWEEN = 4.6 * MM
_QUIET = "#5c5750"


@dataclass(slots=True)
class _Noted:
    """A row of the ruling, with a bar beside it."""

    row: Row

    @property
    def height(self) -> float:
        return self.row.height

    def draw(self, document: Document, x: float, top: float, width: float, ink: Palette) -> None:
        bar = shapes.rect(x, top - self.height - 0.1, 1.4, self.height + 0.2)
        document.canvas.addLiteral(shapes.paint(bar, ink.accent))
        self.row.draw(document, x + 6, top, width - 6, ink)


def noted_cards(deck: Deck) -> list[tuple[Card, list[str]]]:
    """A card that several groups share stands once, with all of their names."""
    entries: dict[tuple[str, str, str], tuple[Card, list[str]]] = {}
    for card in sorted(deck.cards, key=lambda card: card.title.casefold()):
        if card.gm_note and card.count:
            groups = entries.setdefault((card.title, card.text, card.gm_note), (card, []))[1]
            groups += [card.group] if card.group and card.group not in groups else []
    if not entries:
        raise PrintError(_("None of these cards has a note for the GM, so there is no booklet."))
    check_job_size(len(entries))
    return list(entries.values())


def print_booklet(deck: Deck, options: Options) -> Printed:
    entries = noted_cards(deck)
    title = _("%(deck)s: notes for the GM") % {"deck": deck.name}
    with Document(paper_size(options.paper), title) as document:
        columns = _Columns(document, deck.name)
        width = columns.width - _INDENT
        for card, groups in entries:
            colors = palette(color_of(card), options.low_ink)
            rows = _entry(card, groups, width, colors)
            columns.make_room(min(height_of(rows), document.height / 2))
            radius = 3.9 * MM
            draw_medallion(
                document, card.icon, columns.x + radius, columns.y - radius - 1, radius, colors
            )
            for row in rows:
                columns.make_room(row.height)
                row.draw(document, columns.x + _INDENT, columns.y, width, colors)
                columns.y -= row.height
            columns.y -= _BETWEEN
        document.end_page()
        return document.finish()


def _entry(card: Card, groups: list[str], width: float, colors: Palette) -> list[Row]:
    facts = " · ".join(filter(None, (", ".join(groups) or card.kind, card.when, card.after)))
    note = words(card.gm_note, Style(9, italic=True, color=INK), width - 6)
    return [
        *words(card.title, Style(12.5, True, heading=True, color=colors.accent), width),
        *words(facts, Style(7.5, color=_QUIET), width),
        Gap(2.5),
        *text_rows(list(paragraphs_of(card)), 8.5, width),
        Gap(3.5),
        *map(_Noted, note),
    ]


class _Columns:
    """Where the next row goes."""

    x: float
    y: float

    def __init__(self, document: Document, name: str) -> None:
        self.document, self.name = document, name
        self.width = (document.width - 2 * _MARGIN - _GUTTER) / 2
        self._start_page()

    def make_room(self, height: float) -> None:
        if self.y - height >= _MARGIN:
            return
        if self.x == _MARGIN:
            self.x, self.y = _MARGIN + self.width + _GUTTER, self.top
        else:
            self.document.end_page()
            self._start_page()

    def _start_page(self) -> None:
        document, width = self.document, self.document.width - 2 * _MARGIN
        self.top = document.height - _MARGIN
        if not document.pages:
            heading = Style(24, bold=True, heading=True, color=NIGHT)
            document.draw_text(self.name, heading, _MARGIN, self.top - 18, width)
            lead = _("Notes for the GM. Under each card’s own text, a bar marks how to rule on it.")
            document.draw_text(lead, Style(9.5, color=_QUIET), _MARGIN, self.top - 35, width)
            rule = shapes.line(_MARGIN, self.top - 44, _MARGIN + width, self.top - 44)
            document.canvas.addLiteral(shapes.paint(rule, stroke=NIGHT, width=0.8))
            self.top -= 58
        footer = f"{self.name} · {document.pages + 1}"
        document.draw_text(footer, Style(7.5, color=_QUIET), _MARGIN, 9 * MM, width, "center")
        self.x, self.y = _MARGIN, self.top
