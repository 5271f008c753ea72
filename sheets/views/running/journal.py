"""The whole log, game nights and their recaps."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from rulesets.engine import Document, validated
from sheets.access import Sitting, sitting_at, sitting_with
from sheets.models import Night
from sheets.screens.log import log_fragment
from sheets.services import journal, journal_export, nights
from sheets.services.journal import Search
from sheets.services.log import ANYONE
from sheets.views.common import download
from sheets.views.live_page import game_context

PAGE_SIZE = 150


def _search(request: HttpRequest) -> Search:
    return validated(Search, {name: value for name, value in request.GET.items() if value})


def _described(sitting: Sitting, night: Night, *, with_recap: bool) -> Document:
    described: Document = {"night": night, "name": nights.name_of(night), "recapped": with_recap}
    if with_recap:
        recap = journal.recap(sitting.table, sitting.seat, night)
        described["recap"] = journal_export.sections(recap)
    return described


@require_safe
def page(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting, search = sitting_at(request, table_id), _search(request)
    entries, older = journal.page(table_id, sitting.seat, search, PAGE_SIZE)
    whole = not (search.q or search.character)
    known = journal.characters_known(table_id, sitting.seat)
    context = {
        **game_context(sitting.table.ruleset),
        "table": sitting.table,
        "seat": sitting.seat,
        "search": search,
        "older": older,
        "characters": known,
        "chosen": next((one for one in known if one.id == search.character), None),
        "nights": [(one.number, nights.name_of(one)) for one in nights.of_table(table_id)],
        "stretches": [
            {
                **(_described(sitting, one.night, with_recap=whole) if one.night else {}),
                "entries": [log_fragment(entry).html() for entry in one.entries],
            }
            for one in journal.by_night(table_id, entries)
        ],
    }
    return render(request, "running/journal.html", context)


@require_safe
def history(request: HttpRequest, character_id: str) -> HttpResponse:
    sitting = sitting_with(request, character_id)
    query = {"character": sitting.character(character_id).id, "changes": "on"}
    return redirect(reverse("journal", args=[sitting.table.id], query=query))


@require_safe
def export(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    zone = journal_export.zone_named(request.GET.get("zone", ""))
    text = journal_export.log_markdown(sitting.table, sitting.seat, _search(request), zone)
    return download(text, f"{sitting.table.name} log", "md", journal_export.CONTENT_TYPE)


@require_safe
def export_recap(request: HttpRequest, table_id: str, number: int) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    night = nights.numbered(table_id, number)
    zone = journal_export.zone_named(request.GET.get("zone", ""))
    reader = ANYONE if request.GET.get("public") else sitting.seat
    text = journal_export.recap_markdown(sitting.table, reader, night, zone)
    return download(text, f"{sitting.table.name} night {number}", "md", journal_export.CONTENT_TYPE)


@require_safe
def night_panel(request: HttpRequest, table_id: str) -> HttpResponse:
    return _panel(request, sitting_at(request, table_id))


@require_POST
def start_night(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    nights.start(table_id, sitting.seat.id, request.POST.get("title", ""))
    return _panel(request, sitting)


@require_POST
def end_night(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    nights.end(table_id, sitting.seat.id)
    return _panel(request, sitting)


def _panel(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    night = nights.of_table(sitting.table.id).first()
    context = {
        "table": sitting.table,
        "seat": sitting.seat,
        "latest": _described(sitting, night, with_recap=True) if night else None,
        "on": night is not None and night.last_id is None,
    }
    return render(request, "running/tools.html#night", context)
