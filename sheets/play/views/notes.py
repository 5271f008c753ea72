from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from rulesets.engine import Malformed
from sheets.characters.services import notes
from sheets.core.access import remember_guest, sitting_with
from sheets.seats.services import seat_words
from sheets.seats.state import locked_seats


@require_safe
def show(request: HttpRequest, character_id: str) -> HttpResponse:
    sitting = sitting_with(request, character_id)
    context = {
        "id": character_id,
        "table": sitting.table.id,
        "word_wanted": seat_words.wanted(sitting.table, sitting.seat.id),
        "locked": sitting.seat.id in locked_seats(sitting.table),
        "notes": notes.readable(sitting.table, sitting.seat, character_id),
    }
    return render(request, "play/notes.html", context)


@require_POST
def save(request: HttpRequest, character_id: str, kind: str) -> HttpResponse:
    sitting, text = sitting_with(request, character_id), request.POST.get("text", "")
    try:
        version = int(request.POST.get("version", ""))
    except ValueError:
        raise Malformed(_("Say which version of the notes you began from.")) from None
    table, key = sitting.table, None
    context: dict[str, object] = {"id": character_id}
    if kind == "private" and seat_words.wanted(table, sitting.seat.id):
        # Checked first: after a refusal, the reply would not carry the seat's new key.
        notes.check(table, sitting.seat, character_id, kind, text)
        key = seat_words.choose(table.id, sitting.seat.id, request.POST.get("word", ""))
    try:
        context["note"] = notes.save(
            sitting.table.id, sitting.seat.id, character_id, kind, text, version
        )
    except notes.Conflict as conflict:
        # Both texts go back to the writer, whose next save is then a deliberate one.
        context |= {"note": replace(conflict.theirs, text=text), "theirs": conflict.theirs}
    response = render(request, "play/notes.html#note", context)
    if key:
        remember_guest(response, table.id, key)
    return response
