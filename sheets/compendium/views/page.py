"""The compendium's page, its files and its cards."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from rulesets.engine import validated
from sheets.base.http import uploaded
from sheets.compendium import replies
from sheets.compendium.screens import row_of
from sheets.compendium.services import entries, exchange, proposals
from sheets.compendium.views.replies import changed
from sheets.core.access import sitting_at, sitting_with
from sheets.core.pages import game_context
from sheets.decks.formats.limits import MAX_FILE_BYTES
from sheets.pdf.paper_size import given_in

MOST_SHOWN = 200


@require_safe
def page(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting, search = sitting_at(request, table_id), request.GET.get("search", "")
    table, seat = sitting.table, sitting.seat
    found = entries.listed(table, seat, search)
    context = {
        **game_context(table.ruleset),
        "table": table,
        "seat": seat,
        "rules": entries.rules_at(table),
        "search": search,
        "rows": [row_of(sitting, one) for one in found[:MOST_SHOWN]],
        "more": len(found[MOST_SHOWN:]),
        "proposals": [
            row_of(sitting, one) | {"who": proposals.proposer_name(table, one.proposer_id)}
            for one in proposals.known_to(table, seat)
        ],
    }
    part = "#list" if request.headers.get("HX-Target") == "entries" else ""
    return render(request, f"compendium/page.html{part}", context)


@require_POST
def set_sale(request: HttpRequest, table_id: str, entry_id: str) -> HttpResponse:
    seat = sitting_at(request, table_id).seat
    entries.set_sale(table_id, seat.id, entry_id, request.POST.get("on_sale") == "yes")
    return changed()


@require_POST
def delete(request: HttpRequest, table_id: str, entry_id: str) -> HttpResponse:
    entries.delete(table_id, sitting_at(request, table_id).seat.id, entry_id)
    return changed()


@require_POST
def decline(request: HttpRequest, table_id: str, entry_id: str) -> HttpResponse:
    proposals.decline(table_id, sitting_at(request, table_id).seat.id, entry_id)
    return changed()


def _reported(request: HttpRequest, report: exchange.Report) -> HttpResponse:
    response = render(request, "compendium/page.html#report", {"report": report})
    return trigger_client_event(response, "compendium-changed")


@require_POST
def read_file(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    entries.require_gm(sitting.table, sitting.seat)
    content, replace = uploaded(request, MAX_FILE_BYTES), "replace" in request.POST
    return _reported(
        request, exchange.read_file(table_id, sitting.seat.id, content, replace=replace)
    )


@require_POST
def add_pack(request: HttpRequest, table_id: str, pack_id: str) -> HttpResponse:
    seat = sitting_at(request, table_id).seat
    return _reported(request, exchange.add_pack(table_id, seat.id, pack_id))


@require_safe
def as_file(request: HttpRequest, table_id: str, extension: str) -> HttpResponse:
    return replies.file_reply(sitting_at(request, table_id), extension)


@require_safe
def cards(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    return replies.compendium_cards(sitting, validated(replies.Cards, given_in(request)))


@require_safe
def character_cards(request: HttpRequest, character_id: str) -> HttpResponse:
    sitting = sitting_with(request, character_id)
    return replies.character_cards(
        sitting, character_id, validated(replies.Cards, given_in(request))
    )
