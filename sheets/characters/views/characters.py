"""A character's page, and its ways in and out of tables."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from rulesets.engine import Request
from rulesets.engine.files import MAX_FILE_BYTES, read_character
from sheets.base.http import account_of, done, download, go_to, uploaded
from sheets.characters.services import characters, moves, offers
from sheets.core import actions, games, tables
from sheets.core.access import sitting_at, sitting_with
from sheets.core.actions import arrival_in


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    """A character with no table: at random, or by way of the game's own creation."""
    user_id = account_of(request)
    seat = tables.home_seat(user_id, games.started_by(user_id, request.POST.get("ruleset")))
    if "random" not in request.POST:
        return go_to(request, reverse("table", args=[seat.table_id]) + "#new-character")
    events = actions.act(seat.table_id, seat.id, Request(action="random-character"))
    if character_id := arrival_in(events):
        return go_to(request, reverse("character", args=[character_id]))
    return go_to(request, reverse("table", args=[seat.table_id]))  # it waits for real dice


@require_POST
def import_home(request: HttpRequest) -> HttpResponse:
    user_id, file = account_of(request), read_character(uploaded(request, MAX_FILE_BYTES))
    _table_id, character_id = characters.keep(user_id, file)
    return go_to(request, reverse("character", args=[character_id]))


@require_POST
def import_to_table(request: HttpRequest, table_id: str) -> HttpResponse:
    seat = sitting_at(request, table_id).seat
    character_id = characters.add(
        table_id, seat.id, read_character(uploaded(request, MAX_FILE_BYTES))
    )
    return trigger_client_event(done(), "arrived", {"id": character_id})


@require_safe
def export(request: HttpRequest, character_id: str) -> HttpResponse:
    sitting = sitting_with(request, character_id)
    private = request.GET.get("private_notes") == "true"
    file = characters.exported(sitting.table, sitting.seat, character_id, private=private)
    return download(file.as_text(), file.character.name, "json", "application/json")


@require_POST
def restore(request: HttpRequest, character_id: str) -> HttpResponse:
    sitting = sitting_with(request, character_id)
    characters.restore(sitting.table.id, sitting.seat.id, character_id)
    return go_to(request, reverse("character", args=[character_id]))


@require_POST
def bring(request: HttpRequest, character_id: str, table_id: str) -> HttpResponse:
    home = sitting_with(request, character_id)
    offers.offer(home.table.id, home.seat.id, home.character(character_id).id, table_id)
    return go_to(request, reverse("table", args=[table_id]))


@require_POST
def withdraw(request: HttpRequest, character_id: str) -> HttpResponse:
    home = sitting_with(request, character_id)
    offers.withdraw(home.table.id, home.seat.id, character_id)
    return done()


@require_safe
def kept(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    context = {"table": table_id, "characters": offers.could_bring(sitting.table, sitting.seat)}
    return render(request, "characters/kept.html", context)


@require_POST
def decide(request: HttpRequest, table_id: str, character_id: str) -> HttpResponse:
    seat = sitting_at(request, table_id).seat
    offers.decide(table_id, seat.id, character_id, accept="accept" in request.POST)
    return done()


@require_POST
def take_home(request: HttpRequest, character_id: str) -> HttpResponse:
    sitting = sitting_with(request, character_id)
    moves.take_home(sitting.table.id, sitting.seat.id, character_id)
    messages.success(request, _("The character has left the table, and is kept with your own."))
    return go_to(request, reverse("character", args=[character_id]))
