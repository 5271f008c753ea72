"""The Prepare page, and the changes that are made on it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from rulesets.engine import Unknown
from sheets.core.access import Sitting, sitting_at
from sheets.core.pages import game_context
from sheets.prep.kinds import KINDS
from sheets.prep.models import Encounter, GmNote, Prepared
from sheets.prep.services import encounters, prepared
from sheets.prep.views.cards import (
    card_of,
    save_shown_counts,
    shut_cards,
    version_of,
    with_card,
    words_in,
)
from sheets.prep.views.library import foe_form, library_context


@require_safe
def page(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    table = sitting.table
    prepared.check_gm(table, sitting.seat)
    cards = {one.slug.replace("-", "_"): shut_cards(sitting, model) for model, one in KINDS.items()}
    context = {
        **game_context(table.ruleset),
        **foe_form(table.ruleset),
        **library_context(sitting),
        "seat": sitting.seat,
        "cards": cards,
    }
    return render(request, "prep/prepare.html", context)


def _kind(slug: str) -> type[Prepared]:
    for model, kind in KINDS.items():
        if kind.slug == slug:
            return model
    raise Unknown(_("There is nothing at this address."))


@require_safe
def open_card(request: HttpRequest, table_id: str, kind: str, item_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    card = card_of(sitting, prepared.find(_kind(kind), sitting.table, sitting.seat, item_id))
    return render(request, card["template"], {"table": sitting.table, "card": card})


@with_card
def save_encounter(request: HttpRequest, sitting: Sitting, item_id: str | None) -> Encounter:
    table, seat = sitting.table, sitting.seat
    foes = None if item_id else encounters.read_foes(table, seat, request.POST.get("foes", ""))
    return encounters.save(table.id, seat.id, item_id, *words_in(request), handfuls=foes)


@with_card
def add_to_encounter(request: HttpRequest, sitting: Sitting, item_id: str | None) -> Encounter:
    typed, version = request.POST.get("foes", ""), version_of(request)
    return encounters.add_foes(sitting.table.id, sitting.seat.id, item_id or "", typed, version)


@with_card
def save_counts(request: HttpRequest, sitting: Sitting, item_id: str | None) -> Encounter:
    return save_shown_counts(request, sitting, item_id or "")


@with_card
def adopt_tuning(request: HttpRequest, sitting: Sitting, item_id: str | None) -> Encounter:
    counts = request.POST.get("counts", "").split(",")
    table_id, seat_id, version = sitting.table.id, sitting.seat.id, version_of(request)
    return encounters.save_counts(table_id, seat_id, item_id or "", counts, version=version)


@with_card
def save_note(request: HttpRequest, sitting: Sitting, item_id: str | None) -> GmNote:
    return prepared.save_note(sitting.table.id, sitting.seat.id, item_id, *words_in(request))


@require_POST
def delete(request: HttpRequest, table_id: str, kind: str, item_id: str) -> HttpResponse:
    prepared.delete(_kind(kind), table_id, sitting_at(request, table_id).seat.id, item_id)
    return HttpResponse()
