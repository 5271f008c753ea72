from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from rulesets.engine import validated
from sheets.base.http import done
from sheets.core.access import sitting_at
from sheets.play.services import whispers


@require_http_methods(["GET", "POST"])
def whisper(request: HttpRequest, table_id: str) -> HttpResponse:
    """A GET lists those who can be whispered to."""
    sitting, form = sitting_at(request, table_id), request.POST
    if request.method == "GET":
        listeners = whispers.listeners(sitting.table, sitting.seat)
        people = [
            {"id": one.id, "name": one.name, "chosen": one.is_gm or len(listeners) == 1}
            for one in listeners
        ]
        member = sitting.table.members[sitting.seat.id]
        context = {"people": people, "needs_word": not (member.user_id or member.has_word)}
        return render(request, "play/whisper_listeners.html", context)
    given = {"to": form.getlist("to"), "text": form.get("text", "")}
    whispers.send(table_id, sitting.seat.id, validated(whispers.Whisper, given))
    return done()
