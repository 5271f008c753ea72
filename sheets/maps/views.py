"""Maps on the table's page. To the page, changes are actions named "map/…"."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import trigger_client_event
from pydantic import BaseModel

from rulesets.engine import validated
from sheets.adventures import texts
from sheets.base.http import done, picture_response, uploaded
from sheets.cartography.charts import MAX_FILE_BYTES
from sheets.core.access import sitting_at
from sheets.maps import state
from sheets.maps.services import levels, outlining, pictures, pointing, uncovering
from sheets.pdf.paper_size import given_in
from sheets.pdf.replies import pdf_reply
from sheets.prep.views.play import asked_in


def _action(model: type[BaseModel], service: Callable[..., Any]) -> Callable[..., HttpResponse]:
    @require_POST
    def view(request: HttpRequest, table_id: str) -> HttpResponse:
        seat_id, asked, key = asked_in(request, table_id, model)
        service(table_id, seat_id, asked, key=key)
        return done()

    return view


uncover = _action(uncovering.Uncovering, uncovering.uncover)
brush = _action(uncovering.Brushing, uncovering.brush)
show = _action(uncovering.Showing, uncovering.show)
outline = _action(outlining.Outlining, outlining.outline)
point = _action(pointing.Pointing, pointing.point)


@require_http_methods(["GET", "HEAD", "POST"])
def of_adventure(request: HttpRequest, table_id: str, text_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    texts.find_adventure(sitting, text_id)
    if request.method != "POST":
        return _listing(request, table_id, text_id)
    content = uploaded(request, MAX_FILE_BYTES)
    name, with_text = str(request.FILES["file"]), "keyed" not in request.POST
    added = levels.add(sitting, text_id, name, content, with_text=with_text)
    reply = trigger_client_event(done(), "map-added", {"id": added[0]})
    return trigger_client_event(reply, "adventure-edited", {})


def _listing(request: HttpRequest, table_id: str, text_id: str) -> HttpResponse:
    maps = state.maps_of(sitting_at(request, table_id).table, text_id)
    context = {"table_id": table_id, "adventure": text_id, "maps": maps}
    return render(request, "maps/levels.html", context)


@require_POST
def rename(request: HttpRequest, table_id: str, map_id: str) -> HttpResponse:
    seat = sitting_at(request, table_id).seat
    asked = validated(levels.Naming, {"id": map_id, "name": request.POST.get("name", "")})
    levels.rename(table_id, seat.id, asked)
    return done()


@require_POST
def delete(request: HttpRequest, table_id: str, map_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    adventure_id = state.find(sitting, map_id).adventure
    levels.delete(table_id, sitting.seat.id, map_id)
    return _listing(request, table_id, adventure_id)


@require_safe
def picture(request: HttpRequest, table_id: str, map_id: str) -> HttpResponse:
    return picture_response(pictures.whole(sitting_at(request, table_id), map_id), kept=True)


@require_safe
def players_copy(request: HttpRequest, table_id: str, map_id: str) -> HttpResponse:
    paper = "letter" if given_in(request).get("paper") == "letter" else "a4"
    name, printed = levels.players_copy(sitting_at(request, table_id), map_id, paper)
    return pdf_reply(printed, name)


@require_safe
def cut_ahead(request: HttpRequest, table_id: str, map_id: str) -> HttpResponse:
    """The GM's page asks for this when an outlined place is opened."""
    pictures.cut_ahead(sitting_at(request, table_id), map_id, request.GET.get("place", ""))
    return done()


@require_safe
def piece(request: HttpRequest, table_id: str, map_id: str, address: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    return picture_response(pictures.piece(sitting, map_id, address), kept=True)
