"""Starting, ending and naming game nights, and their recaps."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape
from django.views.decorators.http import require_POST, require_safe

from rulesets.engine import Document
from sheets.base.http import download
from sheets.core.access import Sitting, sitting_at
from sheets.core.log import ANYONE
from sheets.journal.models import Night
from sheets.journal.services import journal_export, nights, recaps


def described(sitting: Sitting, night: Night, *, with_recap: bool) -> Document:
    facts: Document = {"night": night, "name": nights.name_of(night), "recapped": with_recap}
    if with_recap:
        recap = recaps.of_night(night, sitting.seat)
        facts["recap"] = journal_export.sections(recap)
    return facts


@require_safe
def panel(request: HttpRequest, table_id: str) -> HttpResponse:
    return _panel(request, sitting_at(request, table_id))


@require_POST
def start(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    nights.start(table_id, sitting.seat.id, request.POST.get("title", ""))
    return _panel(request, sitting)


@require_POST
def end(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    nights.end(table_id, sitting.seat.id)
    return _panel(request, sitting)


@require_POST
def reopen(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    nights.reopen(table_id, sitting.seat.id)
    return _panel(request, sitting)


@require_POST
def rename(request: HttpRequest, table_id: str, number: int) -> HttpResponse:
    seat, title = sitting_at(request, table_id).seat, request.POST.get("title", "")
    return HttpResponse(escape(nights.name_of(nights.rename(table_id, seat.id, number, title))))


@require_safe
def export_recap(request: HttpRequest, table_id: str, number: int) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    night = nights.numbered(table_id, number)
    zone = journal_export.zone_named(request.GET.get("zone", ""))
    reader = ANYONE if request.GET.get("public") else sitting.seat
    text = journal_export.recap_markdown(sitting.table, reader, night, zone)
    return download(text, f"{sitting.table.name} night {number}", "md", journal_export.CONTENT_TYPE)


def _panel(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    night = nights.of_table(sitting.table.id).first()
    context = {
        "table": sitting.table,
        "seat": sitting.seat,
        "latest": described(sitting, night, with_recap=True) if night else None,
        "on": night is not None and night.last_id is None,
    }
    return render(request, "play/tools.html#night", context)
