"""Getting an adventure onto a table, and off it."""

import re
from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from sheets.adventures.files import MAX_FILE_BYTES, Imported
from sheets.adventures.models import TableAdventure
from sheets.adventures.services import foundry, library, storing
from sheets.base.http import done, download, go_to, uploaded
from sheets.core.access import sitting_at
from sheets.pdf.paper_size import given_in
from sheets.pdf.replies import pdf_reply
from sheets.prep.services import prepared
from sheets.random_tables.models import RandomTable

DIALOGS = "adventures/dialogs.html"


@require_POST
def add(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting, form = sitting_at(request, table_id), request.POST
    prepared.check_gm(sitting.table, sitting.seat)
    file, text = request.FILES.get("file"), form.get("text", "")
    content = uploaded(request, MAX_FILE_BYTES) if file else text.encode()
    if rolled := foundry.add_table(sitting, content):
        return _table_added(request, *rolled)
    if file or re.match(r'\s*\{\s*"', text):  # a map's JSON can be pasted too
        imported = storing.from_file(sitting, (file and file.name) or "", content)
    else:
        imported = Imported(text)
    adventure = storing.add(table_id, sitting.seat.id, imported, form.get("name", ""))
    return added(request, adventure, imported.warnings)


def _table_added(request: HttpRequest, table: RandomTable, warnings: list[str]) -> HttpResponse:
    said = _("%(name)s is now one of your random tables.") % {"name": table.name}
    if "from_prepare" in request.POST:
        for sentence in (said, *warnings):
            messages.info(request, sentence)
        return go_to(request, reverse("prepare", args=[table.table_id]))
    reply = render(request, f"{DIALOGS}#added", {"said": said, "warnings": warnings})
    return trigger_client_event(reply, "adventure-added", {"stay": True})


def added(
    request: HttpRequest, adventure: TableAdventure, warnings: Sequence[str] = ()
) -> HttpResponse:
    """The reply to any button of the "New adventure" dialog. The table's page opens it."""
    if "from_prepare" in request.POST:
        for warning in warnings:
            messages.warning(request, warning)
        return go_to(request, reverse("adventure", args=[adventure.table_id, adventure.id]))
    context = {
        "said": _("%(name)s is at the table.") % {"name": adventure.name},
        "warnings": warnings,
    }
    reply = render(request, f"{DIALOGS}#added", context) if warnings else done()
    return trigger_client_event(
        reply, "adventure-added", {"id": adventure.id, "stay": bool(warnings)}
    )


@require_safe
def kept(request: HttpRequest, table_id: str) -> HttpResponse:
    adventures = library.at_table(sitting_at(request, table_id))
    return render(request, f"{DIALOGS}#library", {"table_id": table_id, "kept": adventures})


@require_POST
def copy(request: HttpRequest, table_id: str, kept_id: str) -> HttpResponse:
    return added(request, library.copy_to(sitting_at(request, table_id), kept_id))


@require_POST
def forget(request: HttpRequest, table_id: str, kept_id: str) -> HttpResponse:
    library.find(library.at_table(sitting_at(request, table_id)), kept_id).delete()
    return HttpResponse()


@require_POST
def keep(request: HttpRequest, table_id: str, text_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    saved = library.keep(sitting, text_id, replacing="replace" in request.POST)
    words = _("%(name)s is in your library.") % {"name": saved.name}
    return trigger_client_event(done(), "saved", {"text": words})


@require_safe
def export(request: HttpRequest, table_id: str, text_id: str) -> HttpResponse:
    name, archive = storing.as_zip(sitting_at(request, table_id), text_id)
    return download(archive, name, "zip", "application/zip")


@require_safe
def booklet(request: HttpRequest, table_id: str, text_id: str) -> HttpResponse:
    paper = "letter" if given_in(request).get("paper") == "letter" else "a4"
    name, printed = storing.as_booklet(sitting_at(request, table_id), text_id, paper)
    return pdf_reply(printed, name)
