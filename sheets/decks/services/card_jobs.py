"""Print jobs as the print page and the API ask for them. The work is done in a worker process."""

from dataclasses import fields
from typing import Literal, TypeAlias

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from rulesets.engine import Malformed
from rulesets.engine.cards import Deck
from sheets.base import workers
from sheets.decks.formats import fields as deck_fields
from sheets.decks.formats.files import FileFormat, write_deck
from sheets.decks.formats.selection import only_groups, with_counts
from sheets.decks.printing.booklet import print_booklet
from sheets.decks.printing.calibration import print_calibration
from sheets.decks.printing.job import check_job, print_cards
from sheets.decks.printing.options import BackDesign, Backs, Options
from sheets.decks.printing.preview import Preview, preview_sheet
from sheets.decks.services.decks import as_refusals
from sheets.pdf.document import Printed

Product: TypeAlias = Literal["cards", "booklet", "calibration"]


class Choices(BaseModel):
    deck: str = Field(
        "",
        description="A key from `GET decks`; `hand:` and a character's id; or `table:`, a table's "
        "id, and optionally `/` and a deck's id. By default, the standard deck.",
    )
    group: list[str] = Field([], description="Only these groups.")
    counts: str = Field("", description="Copies of each card, in order, such as `2,0,1`.")
    blanks: int = Field(0, title="The number of blank cards")
    paper: Literal["a4", "letter"] = "a4"
    size: str = Field("poker", description="poker, bridge, mini, tarot, `60x90` (mm) or `3x5in`.")
    bleed: float = Field(0, description="In millimetres, as are the offsets.")
    backs: Backs = "none"
    back_design: BackDesign = "alike"
    offset_x: float = Field(0, title="The move to the right")
    offset_y: float = Field(0, title="The move up")
    cut_marks: bool = True
    low_ink: bool = False
    one_per_page: bool = False

    def options(self) -> Options:
        return Options(**{field.name: getattr(self, field.name) for field in fields(Options)})

    def copies(self, deck: Deck) -> list[int]:
        if not self.counts:
            return [card.count for card in deck.cards]
        if self.counts.count(",") + 1 != len(deck.cards):
            raise Malformed(_("The counts do not match this deck’s cards. It may have changed."))
        with as_refusals("counts"):
            return [deck_fields.count(count) for count in self.counts.split(",")]

    def chosen(self, deck: Deck) -> Deck:
        counts = dict(enumerate(self.copies(deck)))
        if self.group:
            wanted = set(only_groups(deck, self.group).groups)
            counts = {at: n for at, n in counts.items() if deck.cards[at].group in wanted}
        return with_counts(deck, counts) if self.group or self.counts else deck


def pdf(product: Product, deck: Deck, choices: Choices) -> Printed:
    with as_refusals():
        if product == "calibration":
            return workers.run(print_calibration, choices.options())
        deck, options = choices.chosen(deck), choices.options()
        if product == "booklet":
            return workers.run(print_booklet, deck, options)
        check_job(deck, options)  # a refusal need not wait for a worker
        return workers.run(print_cards, deck, options)


def preview(deck: Deck, choices: Choices, sheet: int) -> Preview:
    with as_refusals():
        deck, options = choices.chosen(deck), choices.options()
        check_job(deck, options)
        return workers.run(preview_sheet, deck, options, sheet)


def export(deck: Deck, file_format: FileFormat) -> bytes:
    with as_refusals():
        return workers.run(write_deck, deck, file_format)
