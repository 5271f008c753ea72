"""Getting back into a guest's seat: by a link to it, or by asking for it on the join page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from sheets.base.http import done, go_to
from sheets.core import access, held_seats, state, tokens
from sheets.core.access import LINK, NEXT, caller_of, remember_guest, remembered, sitting_at
from sheets.core.models import Seat
from sheets.seats.services import claims, joining, keeping_seats, seat_keys
from sheets.seats.views.keeping_seats import keep_url


@require_safe
def open_link(request: HttpRequest, key: str) -> HttpResponse:
    """It changes nothing yet, because chat programs fetch a link to preview it."""
    seat, user_id = seat_keys.seat_of(key), caller_of(request).user_id
    table, response = seat.table, redirect(seat.table)
    if reason := keeping_seats.obstacle(state.load(table.id), user_id):
        messages.info(request, _("That link is to %(name)s’s seat.") % {"name": seat.name})
        messages.info(request, reason)
        return response
    if user_id is not None and not seat.tv:
        response = redirect(keep_url(table.get_absolute_url()))
    if seat.custody == Seat.Custody.OWN or remembered(request, table.id) == key:
        remember_guest(response, table.id, key)
    else:
        remember_guest(response, table.id, key, LINK)
        # Chosen now, so that the browser has it even if the next reply is lost.
        remember_guest(response, table.id, tokens.new_key(), NEXT)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def claim(request: HttpRequest, code: str) -> HttpResponse:
    """A POST asks for a seat or, naming none, stops asking. The page then waits for the answer."""
    table, caller = joining.table_with_code(code), caller_of(request)
    if held_seats.of_caller(caller).filter(table=table).exists():
        url = table.get_absolute_url()
        return go_to(request, keep_url(url) if caller.user_id else url)
    key = remembered(request, table.id, NEXT)
    if request.method == "POST":
        seat_id = request.POST.get("seat", "")
        earlier = claims.with_key(state.load(table.id), key)
        if earlier and earlier.seat_id != seat_id:
            claims.withdraw(table.id, key)
        if not seat_id:
            return redirect("join", code)
        response = redirect("claim", code)
        _claim, key = claims.make(code, seat_id, asker=access.browser_secret(request))
        remember_guest(response, table.id, key, NEXT)
        return response
    now = state.load(table.id)
    if (waiting := claims.with_key(now, key)) is None:
        if tokens.digest(key) in now.guest_seats:  # confirmed within this very request
            return go_to(request, request.path)
        if key:
            messages.info(request, _("You were not let into that seat. Ask at the table."))
        return go_to(request, reverse("join", args=[code]))
    if request.headers.get("HX-Request"):
        return done()
    context = {
        "table": table,
        "ruleset": now.ruleset,
        "name": now.seat(waiting.seat_id).name,
        "host": next(one.seat.name for one in now.members.values() if one.seat.host),
        "number": waiting.number,
    }
    return render(request, "seats/waiting.html", context)


@require_POST
def decide(request: HttpRequest, table_id: str, claim_id: str) -> HttpResponse:
    seat = sitting_at(request, table_id).seat
    claims.decide(table_id, seat.id, claim_id, confirm="confirm" in request.POST)
    return done()
