"""The Prepare page, and the changes that are made on it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from rulesets.engine import Unknown
from sheets.base import uploads
from sheets.base.http import uploaded
from sheets.core.access import Sitting, sitting_at
from sheets.core.pages import game_context
from sheets.handouts import services as handouts
from sheets.handouts.models import Handout
from sheets.prep.models import Encounter, GmNote, Prepared
from sheets.prep.services import encounters, prepared
from sheets.prep.services.prepared import KINDS
from sheets.prep.views.cards import card_of, save_shown_counts, shut_cards, version_of, with_card
from sheets.prep.views.library import foe_form, library_context
from sheets.random_tables import services as random_tables
from sheets.random_tables.models import RandomTable


@require_safe
def page(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    table = sitting.table
    prepared.check_gm(table, sitting.seat)
    cards = {slug.replace("-", "_"): shut_cards(sitting, slug) for slug in KINDS}
    context = {
        **game_context(table.ruleset),
        **foe_form(table.ruleset),
        **library_context(sitting),
        "seat": sitting.seat,
        "cards": cards,
    }
    return render(request, "prep/prepare.html", context)


def _kind(slug: str) -> type[Prepared]:
    if slug not in KINDS:
        raise Unknown(_("There is nothing at this address."))
    return KINDS[slug]


@require_safe
def open_card(request: HttpRequest, table_id: str, kind: str, item_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    card = card_of(sitting, prepared.find(_kind(kind), sitting.table, sitting.seat, item_id))
    return render(request, card["template"], {"table": sitting.table, "card": card})


def _words(request: HttpRequest) -> tuple[str, str, int | None]:
    return request.POST.get("name", ""), request.POST.get("text", ""), version_of(request)


@with_card
def save_encounter(request: HttpRequest, sitting: Sitting, item_id: str | None) -> Encounter:
    table, seat = sitting.table, sitting.seat
    foes = None if item_id else encounters.read_foes(table, seat, request.POST.get("foes", ""))
    return encounters.save(table.id, seat.id, item_id, *_words(request), handfuls=foes)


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
def save_random_table(request: HttpRequest, sitting: Sitting, item_id: str | None) -> RandomTable:
    return random_tables.save(sitting.table.id, sitting.seat.id, item_id, *_words(request))


@with_card
def save_note(request: HttpRequest, sitting: Sitting, item_id: str | None) -> GmNote:
    return prepared.save_note(sitting.table.id, sitting.seat.id, item_id, *_words(request))


@with_card
def save_handout(request: HttpRequest, sitting: Sitting, item_id: str | None) -> Handout:
    upload = uploaded(request, uploads.MAX_BYTES) if "file" in request.FILES else None
    return handouts.save(
        sitting.table.id,
        sitting.seat.id,
        item_id,
        *_words(request),
        upload=upload,
        drop_picture="drop_picture" in request.POST,
    )


@with_card
def show_handout(request: HttpRequest, sitting: Sitting, item_id: str | None) -> Handout:
    to = request.POST.get("to")
    seats = request.POST.getlist("seats[]") if to == "chosen" else []
    table_id, seat_id = sitting.table.id, sitting.seat.id
    return handouts.show(table_id, seat_id, item_id or "", to_all=to == "all", seats=seats)


@require_POST
def delete(request: HttpRequest, table_id: str, kind: str, item_id: str) -> HttpResponse:
    prepared.delete(_kind(kind), table_id, sitting_at(request, table_id).seat.id, item_id)
    return HttpResponse()
