"""Changing and removing seats."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from rulesets.engine import validated
from sheets.base.http import done, go_to
from sheets.core.access import sitting_at
from sheets.seats.services import seats


@require_POST
def update(request: HttpRequest, table_id: str, seat_id: str) -> HttpResponse:
    changes: dict[str, object] = dict(request.POST.dict())
    changes.pop("csrfmiddlewaretoken", None)
    from_another_page = changes.pop("return", None)
    if "host" in changes:
        changes["host"] = True
    seat = sitting_at(request, table_id).seat
    seats.update(table_id, seat.id, seat_id, validated(seats.SeatChanges, changes))
    return go_to(request, reverse("table", args=[table_id])) if from_another_page else done()


@require_POST
def remove(request: HttpRequest, table_id: str, seat_id: str) -> HttpResponse:
    seat = sitting_at(request, table_id).seat
    seats.remove(table_id, seat.id, seat_id)
    return go_to(request, reverse("home")) if seat.id == seat_id else done()


@require_POST
def add_bot(request: HttpRequest, table_id: str) -> HttpResponse:
    seats.add_bot(table_id, sitting_at(request, table_id).seat.id)
    return done()
