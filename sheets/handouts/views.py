from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from sheets.base import uploads
from sheets.base.http import done, picture_response, uploaded
from sheets.core.access import Sitting, sitting_at
from sheets.handouts import services as handouts
from sheets.handouts.models import Handout
from sheets.handouts.screens import handout_context
from sheets.prep.services import prepared
from sheets.prep.views.cards import card_of, with_card, words_in
from sheets.prep.views.play import Chosen, asked_in


@require_safe
def picture(request: HttpRequest, table_id: str, item_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    return picture_response(handouts.picture(sitting.table, sitting.seat, item_id))


@with_card
def save(request: HttpRequest, sitting: Sitting, item_id: str | None) -> Handout:
    upload = uploaded(request, uploads.MAX_BYTES) if "file" in request.FILES else None
    return handouts.save(
        sitting.table.id,
        sitting.seat.id,
        item_id,
        *words_in(request),
        upload=upload,
        drop_picture="drop_picture" in request.POST,
    )


@with_card
def show(request: HttpRequest, sitting: Sitting, item_id: str | None) -> Handout:
    to = request.POST.get("to")
    seats = request.POST.getlist("seats[]") if to == "chosen" else []
    table_id, seat_id = sitting.table.id, sitting.seat.id
    return handouts.show(table_id, seat_id, item_id or "", to_all=to == "all", seats=seats)


class Showing(Chosen):
    to: str
    seats: list[str] = []


@require_POST
def show_in_play(request: HttpRequest, table_id: str) -> HttpResponse:
    seat_id, asked, _ = asked_in(request, table_id, Showing)
    seats = asked.seats if asked.to == "chosen" else []
    handouts.show(table_id, seat_id, asked.id, to_all=asked.to == "all", seats=seats)
    return done()


@require_safe
def read(request: HttpRequest, table_id: str, item_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    card = card_of(sitting, prepared.find(Handout, sitting.table, sitting.seat, item_id))
    return render(request, "handouts/reading.html", {"table": sitting.table, "card": card})


@require_safe
def read_shown(request: HttpRequest, table_id: str, item_id: str) -> HttpResponse:
    """A handout that the seat has been shown."""
    sitting = sitting_at(request, table_id)
    if sitting.seat.is_gm:
        return read(request, table_id, item_id)
    handout = handouts.one_shown_to(sitting.table, sitting.seat, item_id)
    return render(request, "handouts/live.html#body", handout_context(sitting, handout))
