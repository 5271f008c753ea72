"""One sheet of a job, or one card, as pictures of the real PDF."""

from typing import NamedTuple

from rulesets.engine.cards import Deck
from sheets.decks.printing.job import Job
from sheets.decks.printing.options import Options
from sheets.pdf.document import Document
from sheets.pdf.pictures import Picture, pictures_of
from sheets.pdf.text import Style

_SHEET_PIXELS = 1400
_CARD_PIXELS = 840
_MOST_FACES = 4


class Preview(NamedTuple):
    pictures: list[Picture]  # the front of the sheet, then its back
    sheet: int  # from 1
    sheets: int
    cards: int
    warnings: list[str]  # for the whole job


def preview_sheet(deck: Deck, options: Options, sheet: int) -> Preview:
    job = Job(deck, options)
    sheet = min(max(sheet, 1), job.sheets)
    return _preview(job, range(sheet - 1, sheet), _SHEET_PIXELS)


def preview_card(deck: Deck) -> Preview:
    """For a deck of one card: its face, and those that it continues on."""
    job = Job(deck, Options(one_per_page=True))
    return _preview(job, range(min(job.sheets, _MOST_FACES)), _CARD_PIXELS)


def _preview(job: Job, sheets: range, pixels: int) -> Preview:
    printed = job.render(sheets)
    pictures = pictures_of(printed.pdf, range(printed.pages), pixels)
    warnings = job.warnings() + _font_warnings(job.deck)
    return Preview(pictures, sheets.start + 1, job.sheets, len(job.pieces), warnings)


def _font_warnings(deck: Deck) -> list[str]:
    """Tries each character once, so that those on sheets not shown are named too."""
    characters = set(deck.model_dump_json())
    with Document((1, 1)) as scrap:
        scrap.draw_text(" ".join(sorted(characters)), Style(), 0, 0)
        scrap.end_page()
        return scrap.finish().warnings
