"""The print page, its preview and its files."""

from collections import Counter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rulesets.engine.refusals import validated
from sheets.decks.formats.catalog import catalog
from sheets.decks.printing.options import MAX_CARDS_PER_JOB, SIZES
from sheets.decks.printing.palette import color_of
from sheets.decks.replies import file_reply, product_reply
from sheets.decks.services import card_jobs, decks
from sheets.decks.services.card_jobs import Choices, Product
from sheets.decks.sources import HAND, TABLE, source_of
from sheets.pdf.paper_size import given_in, remembering


def _choices(request: HttpRequest) -> Choices:
    given = given_in(request)
    if given.get("size") == "custom":
        given["size"] = given.get("custom_size", "poker")
    return validated(Choices, {**given, "group": request.GET.getlist("group")})


@require_safe
def page(request: HttpRequest, character_id: str = "", table_id: str = "") -> HttpResponse:
    choices = _choices(request)
    named = HAND + character_id if character_id else TABLE + table_id if table_id else ""
    source = source_of(request, named or choices.deck)
    deck = source.deck
    if choices.counts.count(",") + 1 != len(deck.cards):
        choices.counts = ""  # the deck was edited since this address was made
    colors = {card.group: color_of(card) for card in reversed(deck.cards)}
    titles = Counter(card.title for card in deck.cards)
    context = {
        "source": source,
        "deck": deck,
        "ruleset": source.ruleset,
        "choices": choices,
        "tabs": source.siblings or {key: entry.deck for key, entry in catalog().items()},
        "own_decks": decks.owned_by(request.user.pk).values("id", "name"),
        "groups": [(group, colors[group]) for group in deck.groups],
        "cards": [
            (card, copies, titles[card.title] > 1)
            for card, copies in zip(deck.cards, choices.copies(deck), strict=True)
        ],
        "has_notes": any(card.gm_note for card in deck.cards),
        "pictured": bool(deck.pictures),
        "sizes": SIZES,
        "limit": MAX_CARDS_PER_JOB,
    }
    return render(request, "decks/print.html", context)


@require_safe
def preview(request: HttpRequest) -> HttpResponse:
    choices, sheet = _choices(request), request.GET.get("sheet", "")[:6]
    deck = source_of(request, choices.deck).deck
    shown = card_jobs.preview(deck, choices, int(sheet) if sheet.isdecimal() else 1)
    context = {"preview": shown, "choices": choices}
    return remembering(choices.paper, render(request, "decks/_sheet.html", context))


@require_safe
def pdf(request: HttpRequest, product: Product) -> HttpResponse:
    return product_reply(request, product, _choices(request))


@require_safe
def export(request: HttpRequest, extension: str) -> HttpResponse:
    return file_reply(source_of(request, request.GET.get("deck", "")).deck, extension)
