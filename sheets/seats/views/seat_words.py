"""Choosing a guest's secret word, and giving it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from sheets.core.access import remember_guest, sitting_at
from sheets.seats.services import seat_words


@require_POST
def choose(request: HttpRequest, table_id: str) -> HttpResponse:
    seat = sitting_at(request, table_id).seat
    key = seat_words.choose(table_id, seat.id, request.POST.get("word", ""))
    messages.success(request, _("Your word is saved. Remember it, and tell nobody."))
    return _afresh(table_id, key)


@require_POST
def unlock(request: HttpRequest, table_id: str) -> HttpResponse:
    seat = sitting_at(request, table_id).seat
    key = seat_words.unlock(table_id, seat.id, request.POST.get("word", ""))
    messages.success(request, _("Your earlier private notes and whispers are back."))
    return _afresh(table_id, key)


def _afresh(table_id: str, key: str | None) -> HttpResponse:
    response = HttpResponseClientRefresh()
    if key:
        remember_guest(response, table_id, key)
    return response
