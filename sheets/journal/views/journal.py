"""The whole log, to search and to export."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from rulesets.engine import validated
from sheets.base.http import download
from sheets.core.access import sitting_at, sitting_with
from sheets.core.pages import game_context
from sheets.core.screens.log import log_fragment
from sheets.journal.services import journal, journal_export, nights
from sheets.journal.services.journal import Search
from sheets.journal.views.nights import described

PAGE_SIZE = 150


def _search(request: HttpRequest) -> Search:
    return validated(Search, {name: value for name, value in request.GET.items() if value})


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
                **(described(sitting, one.night, with_recap=whole) if one.night else {}),
                "place": one.place,
                "entries": [log_fragment(entry).html() for entry in one.entries],
            }
            for one in journal.by_night(table_id, entries)
        ],
    }
    return render(request, "journal/journal.html", context)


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
