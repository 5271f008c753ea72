"""The dialog in which stat blocks are pasted, on the Prepare page and at the table."""

import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST
from django_htmx.http import reswap, retarget, trigger_client_event

from rulesets.engine import Document, bestiary, validated
from rulesets.engine.documents import parse_json
from rulesets.engine.files import character_from_document, decode_json_file
from rulesets.engine.foreign import SOURCES
from sheets.base.body_limits import MAX_BODY_BYTES
from sheets.base.http import account_of, done, posted_params, uploaded
from sheets.core.access import sitting_at
from sheets.monsters import screens, services
from sheets.prep.services import library, prepared
from sheets.prep.views.cards import glance
from sheets.prep.views.library import library_context

SHOWN_OPEN = 3  # with more foes than this, each one's editor is fetched when it is opened


@require_POST
def read(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    table, seat = sitting.table, sitting.seat
    if "file" in request.FILES:
        content = uploaded(request, bestiary.MAX_TEXT_BYTES)
    else:
        content = request.POST.get("text", "").encode("utf-8-sig", "replace")
    foes = services.read(table, seat, content)
    owned = {name.casefold() for name in library.own_kinds(table, seat)}
    rows = [_row(foe, owned, is_open=len(foes) <= SHOWN_OPEN) for foe in foes]
    context = {"table": table, "rows": rows, "at_table": "at_table" in request.POST}
    return render(request, "monsters/_dialog.html#read", context)


def _row(foe: Document, owned: set[str], *, is_open: bool) -> Document:
    file = character_from_document(foe["file"])
    return {
        **glance(file),
        "file": json.dumps(foe["file"], ensure_ascii=False),
        "source": SOURCES[foe["source"]],
        "number": foe["number"],
        "warnings": foe["warnings"],
        "owned": foe["name"].casefold() in owned,
        "editor": screens.editor(file) if is_open else None,
    }


@require_POST
def editor(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    prepared.check_gm(sitting.table, sitting.seat)
    chosen = validated(services.Chosen, posted_params(request))
    context = {
        "table": sitting.table,
        "editor": screens.editor(services.file_of(sitting.table.ruleset, chosen)),
        "number": request.POST.get("number", "")[:20],
        "at_table": "at_table" in request.POST,
    }
    return render(request, "monsters/_dialog.html#opened", context)


def _many(request: HttpRequest) -> object:
    """Hundreds of foes are more than a form's field may hold, so they come as a file."""
    if "params" in request.FILES:
        return parse_json(decode_json_file(uploaded(request, MAX_BODY_BYTES, "params")))
    return posted_params(request)


@require_POST
def to_library(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    prepared.check_gm(sitting.table, sitting.seat)
    asked = validated(services.ToLibrary, _many(request))
    saved = services.save(
        sitting.table, sitting.seat, account_of(request), asked, replace="replace" in request.POST
    )
    if len(saved) == 1:
        text = _("%(name)s is in your library.") % {"name": saved[0].name}
    else:
        text = ngettext(
            "%(count)d foe is in your library.", "%(count)d foes are in your library.", len(saved)
        ) % {"count": len(saved)}
    if "at_table" in request.POST:
        response = done()
    else:
        response = render(request, "prep/_library.html#list", library_context(sitting))
        response = reswap(retarget(response, "#own-foes"), "outerHTML")
    return trigger_client_event(response, "saved", {"text": text})


@require_POST
def to_table(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    prepared.check_gm(sitting.table, sitting.seat)
    asked = validated(services.ToTable, posted_params(request))
    events = services.bring(sitting.table, sitting.seat, asked, key=request.POST.get("key", ""))
    text = next((one.text for one in events if one.kind == "foes"), "")
    return trigger_client_event(done(), "saved", {"text": text})
