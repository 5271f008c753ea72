"""Using what is prepared. To the table's page these are actions, named "prepared/…"."""

from typing import TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from pydantic import BaseModel

from rulesets.engine import Model, validated
from sheets.base.http import done, go_to, posted_params
from sheets.core.access import sitting_at
from sheets.prep.models import Encounter
from sheets.prep.services import encounter_starts, foes, prepared
from sheets.prep.views.cards import card_of, save_shown_counts

M = TypeVar("M", bound=BaseModel)


class Chosen(Model):
    id: str


def asked_in(request: HttpRequest, table_id: str, model: type[M]) -> tuple[str, M, str]:
    """The seat's id, the parameters and the request's key."""
    seat, form = sitting_at(request, table_id).seat, request.POST
    return seat.id, validated(model, posted_params(request)), form.get("key", "")


@require_POST
def add_foes(request: HttpRequest, table_id: str) -> HttpResponse:
    seat_id, asked, key = asked_in(request, table_id, foes.AnyFoes)
    foes.add(table_id, seat_id, asked, key=key)
    return done()


@require_POST
def start_encounter(request: HttpRequest, table_id: str) -> HttpResponse:
    seat_id, asked, key = asked_in(request, table_id, Chosen)
    encounter_starts.start(table_id, seat_id, asked.id, key=key)
    return done()


@require_POST
def start_and_go(request: HttpRequest, table_id: str, item_id: str) -> HttpResponse:
    """From the Prepare page, which the table's then replaces."""
    sitting, form = sitting_at(request, table_id), request.POST
    if "count-0" in form:  # what the card shows is what comes on, saved yet or not
        save_shown_counts(request, sitting, item_id)
    encounter_starts.start(table_id, sitting.seat.id, item_id, fight="peacefully" not in form)
    return go_to(request, reverse("table", args=[table_id]))


@require_safe
def read_encounter(request: HttpRequest, table_id: str, item_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    card = card_of(sitting, prepared.find(Encounter, sitting.table, sitting.seat, item_id))
    return render(request, "prep/live/reading.html", {"table": sitting.table, "card": card})
