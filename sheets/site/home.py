from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rulesets.engine import Document, Refusal
from rulesets.engine.documents import load_character
from rulesets.engine.registry import all_rulesets, get_ruleset
from sheets.core import games, held_seats
from sheets.core.access import caller_of
from sheets.core.models import Character


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    held = held_seats.of_caller(caller_of(request))
    at_tables = held.filter(table__private=False).select_related("table").defer("table__document")
    owned = Character.objects.filter(owner__in=held, npc=False).select_related(
        "table", "offered_to"
    )
    characters = [_listed(row) for row in owned.order_by("name")]
    context = {
        "seats": [
            (seat, games.readable(seat.table.ruleset))
            for seat in at_tables.order_by("-table__updated")
        ],
        "characters": [one for one in characters if not one["row"].archived],
        "archived": [one for one in characters if one["row"].archived],
        "rpgs": [ruleset for ruleset in all_rulesets() if ruleset.is_rpg],
        "for_characters": [one for one in games.on_offer(request.user.pk) if one.is_rpg],
        "microgames": [ruleset for ruleset in all_rulesets() if not ruleset.is_rpg],
    }
    return render(request, "home.html", context)


def _listed(row: Character) -> Document:
    listed: Document = {"row": row}
    with suppress(Refusal):  # its own page says why it cannot be read
        ruleset = listed["ruleset"] = get_ruleset(row.table.ruleset)
        character, rules = load_character(ruleset, row.document), ruleset.character_rules
        listed["summary"] = rules.vitals(character, rules.derive(character)).summary
    return listed
