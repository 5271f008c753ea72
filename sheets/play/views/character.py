"""A character’s own live page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from sheets.core import games, held_seats
from sheets.core.access import caller_of, sitting_with
from sheets.core.archive import archive_of
from sheets.core.pages import game_context
from sheets.play.views.live_page import live_context


@require_safe
def character(request: HttpRequest, character_id: str) -> HttpResponse:
    sitting = sitting_with(request, character_id)
    table = sitting.table
    if archived := archive_of(table.id, sitting.seat).filter(pk=character_id).first():
        context = {**game_context(table.ruleset), "character": archived}
        return render(request, "characters/archived.html", context)
    seen = sitting.character(character_id)
    groups = held_seats.of_caller(caller_of(request)).exclude(role="onlooker")
    groups = groups.filter(
        games.any_version("table__ruleset", table.ruleset_id), table__private=False
    )
    context = {
        **live_context(sitting, "character", {"keep-character": character_id}),
        "character": seen,
        "mine": sitting.view.controls(seen),
        "own": seen.owner == sitting.seat.id and not seen.npc and request.user.is_authenticated,
        "groups": groups.values_list("table", "table__name") if table.private else [],
        "has_hand": table.ruleset.character_rules.hand is not None,
    }
    return render(request, "play/character.html", context)
