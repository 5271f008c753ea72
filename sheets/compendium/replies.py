"""Files and cards as replies, for pages and the API alike."""

from collections.abc import Sequence
from typing import Literal

from django.http import HttpResponse
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from rulesets.engine import Unknown, things
from rulesets.engine.cards import Deck
from sheets.base.http import download
from sheets.compendium.formats.files import CONTENT_TYPES
from sheets.compendium.services import entries, exchange
from sheets.core.access import Sitting
from sheets.decks.services import card_jobs
from sheets.pdf.replies import pdf_reply


class Cards(BaseModel):
    thing: str = Field("", description="The id of one. By default, all are printed.")
    paper: Literal["a4", "letter"] = "a4"
    pencil: bool = Field(False, description="Leave the boxes for uses empty.")


def file_reply(sitting: Sitting, extension: str) -> HttpResponse:
    content = exchange.as_file(sitting.table, sitting.seat, extension)
    return download(content, _title(sitting), extension, CONTENT_TYPES[extension])


def compendium_cards(sitting: Sitting, asked: Cards) -> HttpResponse:
    table, seat = sitting.table, sitting.seat
    found = [entries.find(table, seat, asked.thing)] if asked.thing else entries.listed(table, seat)
    return _cards(sitting, _title(sitting), [one.thing for one in found], asked)


def character_cards(sitting: Sitting, character_id: str, asked: Cards) -> HttpResponse:
    holder = sitting.character(character_id)
    held = [one for one in holder.held if asked.thing in ("", one.id)]
    return _cards(sitting, _("%(name)s things") % {"name": holder.name}, held, asked)


def _title(sitting: Sitting) -> str:
    return _("%(table)s compendium") % {"table": sitting.table.name}


def _cards(
    sitting: Sitting, title: str, chosen: Sequence[things.Thing], asked: Cards
) -> HttpResponse:
    rules = entries.rules_at(sitting.table)
    if not chosen:
        raise Unknown(_("There are no things to print."))
    title = chosen[0].name if asked.thing else title
    cards = tuple(things.as_card(rules, one, pencil=asked.pencil) for one in chosen)
    deck = Deck(name=title, cards=cards)
    return pdf_reply(card_jobs.pdf("cards", deck, card_jobs.Choices(paper=asked.paper)), title)
