from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from sheets.access import sitting_at
from sheets.services import party


@require_safe
def tally(request: HttpRequest, table_id: str) -> HttpResponse:
    """The answers to the GM's latest call. One character's needs no tally."""
    call = party.latest_call(table_id, sitting_at(request, table_id).view)
    if call is None or len(call.answers) < 2:
        return HttpResponse()
    return render(request, "running/party.html#tally", call._asdict())
