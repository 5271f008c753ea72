"""A whole print job: from a deck and options to the PDF."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.utils.translation import gettext as _

from rulesets.engine.cards import Deck
from sheets.decks.printing import shapes
from sheets.decks.printing.artwork import Artwork, art_warnings
from sheets.decks.printing.back import Back, design_back, draw_back
from sheets.decks.printing.emblems import icon_warnings
from sheets.decks.printing.front import draw_blank, draw_front
from sheets.decks.printing.imposition import Grid, Slot, plan
from sheets.decks.printing.marks import draw_cut_marks, draw_ruler
from sheets.decks.printing.options import Options, check_job_size
from sheets.decks.printing.palette import NIGHT, Palette, palette
from sheets.decks.printing.typesetting import Face, Measures, typeset
from sheets.pdf.document import MM, Document, Printed, PrintError
from sheets.pdf.wording import first_of

_DUPLEX = {"long-edge": "DuplexFlipLongEdge", "short-edge": "DuplexFlipShortEdge"}
_NAMED_IN_WARNING = 8


class Piece(NamedTuple):
    face: Face | None  # None is a blank
    back: Back


def check_job(deck: Deck, options: Options) -> Grid:
    """Refuses at once what can be refused without typesetting."""
    if not deck.size + options.blanks:
        raise PrintError(_("There are no cards to print. Choose at least one."))
    check_job_size(deck.size + options.blanks)
    return plan(options)


def print_cards(deck: Deck, options: Options) -> Printed:
    job = Job(deck, options)
    return job.render(range(job.sheets))


class Job:
    def __init__(self, deck: Deck, options: Options) -> None:
        self.deck, self.options = deck, options
        self.grid = check_job(deck, options)
        self.measures = Measures(*self.grid.card)
        self.pieces = self._typeset()
        self.sheets = -(-len(self.pieces) // self.grid.per_page)

    def _typeset(self) -> list[Piece]:
        deck, options, measures = self.deck, self.options, self.measures
        common = design_back(deck, None, measures, options)
        pieces: list[Piece] = []
        for card in (card for card in deck.cards if card.count):
            by_group = options.back_design == "group"
            back = design_back(deck, card, measures, options) if by_group else common
            faces = typeset(card, measures, options.low_ink)
            total = len(pieces) + len(faces) * card.count + options.blanks
            check_job_size(total, continued=True)
            pieces += [Piece(face, back) for face in faces] * card.count
        return pieces + [Piece(None, common)] * options.blanks

    def warnings(self) -> list[str]:
        faces = [piece.face for piece in self.pieces if piece.face]
        found = icon_warnings({self.deck.back_icon, *(face.card.icon for face in faces)})
        found += art_warnings(face.card for face in faces)
        if long := list(dict.fromkeys(f"“{face.card.title}”" for face in faces if face.part)):
            warning = _("Too long for one card, so continued on another: %(titles)s.")
            found.append(warning % {"titles": first_of(long, _NAMED_IN_WARNING)})
        return found

    def render(self, sheets: range) -> Printed:
        grid, options = self.grid, self.options
        with Document(grid.paper, title=self.deck.name) as document:
            if options.one_per_page:
                right, top = (side - grid.bleed for side in grid.page)
                document.canvas.setTrimBox((grid.bleed, grid.bleed, right, top))
                document.canvas.setBleedBox((0, 0, *grid.page))
            elif options.duplex:
                ask_for_duplex(document, options)
            art = Artwork(document, self.deck.pictures, self.measures)
            for sheet in sheets:
                pieces = self.pieces[sheet * grid.per_page : (sheet + 1) * grid.per_page]
                self._draw_front_page(document, pieces, sheet, art)
                if options.duplex:
                    self._draw_back_page(document, pieces)
            for warning in self.warnings():
                document.warn(warning)
            return document.finish()

    def _draw_front_page(
        self, document: Document, pieces: list[Piece], sheet: int, art: Artwork
    ) -> None:
        grid, options = self.grid, self.options
        self._turn(document)
        if options.backs == "fold":
            self._draw_backs(document, pieces)
        for index, (face, _back) in enumerate(pieces):
            colors = face.colors if face else palette(NIGHT, options.low_ink)
            with self._card_at(document, grid.front(index), colors, options.backs == "fold"):
                if face:
                    draw_front(document, face, self.measures, art)
                else:
                    draw_blank(document, self.measures, colors)
        if not options.one_per_page:
            if options.cut_marks:
                draw_cut_marks(document, grid, len(pieces))
            draw_ruler(document, grid, self._caption(sheet))
        document.end_page()

    def _caption(self, sheet: int) -> str:
        caption = _("Sheet %(sheet)d of %(sheets)d.") % {"sheet": sheet + 1, "sheets": self.sheets}
        if self.options.duplex:
            caption += " " + _("Flip on the %(edge)s.") % {"edge": self.options.flip_edge}
        return caption

    def _draw_back_page(self, document: Document, pieces: list[Piece]) -> None:
        if not self.options.one_per_page:
            document.canvas.translate(self.options.offset_x * MM, self.options.offset_y * MM)
        self._turn(document)
        self._draw_backs(document, pieces)
        document.end_page()

    def _draw_backs(self, document: Document, pieces: list[Piece]) -> None:
        for index, (_face, back) in enumerate(pieces):
            with self._card_at(document, self.grid.back(index), back.colors):
                draw_back(document, back, self.measures)

    def _turn(self, document: Document) -> None:
        if self.grid.turned:
            document.canvas.transform(0, -1, 1, 0, 0, self.grid.paper[1])

    @contextmanager
    def _card_at(
        self, document: Document, slot: Slot, colors: Palette, hinged: bool = False
    ) -> Iterator[None]:
        """Moves the origin to a card and lays its colour, bleed included but not over a fold."""
        (width, height), bleed = self.grid.card, self.grid.bleed
        if slot.upside_down:
            matrix = f"-1 0 0 -1 {slot.x + width:.3f} {slot.y + height:.3f}"
        else:
            matrix = f"1 0 0 1 {slot.x:.3f} {slot.y:.3f}"
        document.canvas.addLiteral(f"q {matrix} cm")
        if colors.frame:
            left = 0 if hinged else -bleed
            ground = shapes.rect(left, -bleed, width + bleed - left, height + 2 * bleed)
            document.canvas.addLiteral(shapes.paint(ground, colors.frame))
        yield
        document.canvas.addLiteral("Q")


def ask_for_duplex(document: Document, options: Options) -> None:
    """Viewers that honour this open the print dialog with the right flip chosen."""
    document.canvas.setViewerPreference("Duplex", _DUPLEX[options.backs])
