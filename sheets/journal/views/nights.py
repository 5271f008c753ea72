"""Starting, ending and naming game nights, and their recaps."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rulesets.engine import Document, Forbidden, Request, validated
from sheets.base.http import done, download, posted_params
from sheets.core.access import Sitting, sitting_at
from sheets.core.log import ANYONE
from sheets.journal.models import Night
from sheets.journal.services import journal_export, nights, recaps


def described(sitting: Sitting, night: Night, *, with_recap: bool) -> Document:
    facts: Document = {"night": night, "name": nights.name_of(night), "recapped": with_recap}
    if with_recap:
        recap = recaps.of_night(night, sitting.seat)
        facts["recap"] = recaps.sections(recap)
    return facts


@require_safe
def panel(request: HttpRequest, table_id: str) -> HttpResponse:
    return _panel(request, sitting_at(request, table_id))


@require_POST
def start(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    nights.start(
        table_id,
        sitting.seat.id,
        request.POST.get("title", ""),
        with_earlier="with_earlier" in request.POST,
    )
    return _panel(request, sitting)


@require_POST
def end(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    nights.end(table_id, sitting.seat.id, with_earlier=True, title=request.POST.get("title", ""))
    return _panel(request, sitting)


@require_POST
def end_with(request: HttpRequest, table_id: str, name: str) -> HttpResponse:
    """To a game's templates this is the action "night/NAME"."""
    seat = sitting_at(request, table_id).seat
    asked = validated(Request, {"action": name, "params": posted_params(request)})
    nights.end_with(table_id, seat.id, asked, request.POST.get("key", ""))
    return done()


@require_POST
def reopen(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    nights.reopen(table_id, sitting.seat.id)
    return _panel(request, sitting)


@require_POST
def rename(request: HttpRequest, table_id: str, number: int) -> HttpResponse:
    seat, title = sitting_at(request, table_id).seat, request.POST.get("title", "")
    night = nights.edit(table_id, seat.id, number, title=title)
    return HttpResponse(escape(nights.name_of(night)))


@require_http_methods(["GET", "HEAD", "POST"])
def write_recap(request: HttpRequest, table_id: str, number: int) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    context: Document = {"table": sitting.table, "seat": sitting.seat}
    if request.method == "POST":
        written = request.POST.get("written", "")
        night = nights.edit(table_id, sitting.seat.id, number, written=written)
        context["one"] = described(sitting, night, with_recap=True)
        return render(request, "journal/_recap.html#recap", context)
    if not sitting.seat.is_gm:
        raise Forbidden(_("Only the GM can do that."))
    night = nights.numbered(table_id, number)
    context |= {"night": night, "text": recaps.for_everyone(night), "longest": Night.LONGEST_RECAP}
    return render(request, "journal/_recap.html#form", context)


@require_POST
def play_on(request: HttpRequest, table_id: str) -> HttpResponse:
    nights.play_on(table_id, sitting_at(request, table_id).seat.id)
    return done()


@require_safe
def export_recap(request: HttpRequest, table_id: str, number: int) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    night = nights.numbered(table_id, number)
    zone = journal_export.zone_named(request.GET.get("zone", ""))
    reader = ANYONE if request.GET.get("public") else sitting.seat
    text = journal_export.recap_markdown(sitting.table, reader, night, zone)
    return download(text, f"{sitting.table.name} night {number}", "md", journal_export.CONTENT_TYPE)


def _panel(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    night, before = [*nights.of_table(sitting.table.id)[:2], None, None][:2]
    on = night is not None and night.last_id is None
    loose = None if on else nights.uncounted(sitting.table.id)
    context = {
        "table": sitting.table,
        "seat": sitting.seat,
        "latest": described(sitting, night, with_recap=True) if night else None,
        "before": described(sitting, before, with_recap=True) if on and before else None,
        "on": on,
        "so_far": described(sitting, loose, with_recap=True) if loose else None,
    }
    return render(request, "play/tools.html#night", context)
