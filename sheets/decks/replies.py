"""A deck's files as replies, for pages and the API alike."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from rulesets.engine import Unknown
from rulesets.engine.cards import Deck
from sheets.base.http import download
from sheets.decks.formats.files import CONTENT_TYPES
from sheets.decks.services import card_jobs
from sheets.decks.services.card_jobs import Choices, Product
from sheets.decks.sources import source_of
from sheets.pdf.replies import pdf_reply


def product_reply(request: HttpRequest, product: Product, choices: Choices) -> HttpResponse:
    deck = source_of(request, choices.deck).deck
    printed = card_jobs.pdf(product, deck, choices)
    names = {
        "cards": _("%(deck)s low ink") % {"deck": deck.name} if choices.low_ink else deck.name,
        "booklet": _("%(deck)s notes") % {"deck": deck.name},
        "calibration": _("calibration"),
    }
    return pdf_reply(printed, names[product])


def file_reply(deck: Deck, extension: str) -> HttpResponse:
    if extension not in CONTENT_TYPES:
        reason = _("A deck can be exported as %(formats)s.")
        raise Unknown(reason % {"formats": ", ".join(CONTENT_TYPES)})
    content = card_jobs.export(deck, extension)
    return download(content, deck.name, extension, CONTENT_TYPES[extension])
