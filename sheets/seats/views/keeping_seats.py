"""Asking someone who is signed in whether the guests' seats in their browser are theirs."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from sheets.base.http import account_of
from sheets.core import state
from sheets.core.access import LINK, NEXT, caller_of, forget_guest
from sheets.seats.passing import take_up_seat
from sheets.seats.services import keeping_seats


def keep_url(then: str) -> str:
    return f"{reverse('seats-keep')}?{urlencode({'next': then})}"


def after_signing_in(request: HttpRequest, then: str) -> str:
    return keep_url(then) if keeping_seats.guest_seats(caller_of(request)).exists() else then


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def keep(request: HttpRequest) -> HttpResponse:
    user_id, then = account_of(request), request.GET.get("next", "")
    if not (then.startswith("/") and url_has_allowed_host_and_scheme(then, None)):
        then = reverse("home")
    held = keeping_seats.guest_seats(caller_of(request))
    if request.method == "POST":
        response = redirect(keep_url(then))
        if seat := next((one for one in held if one.id == request.POST.get("seat")), None):
            take_up_seat(request, seat.table_id)
            keeping_seats.keep(user_id, seat, caller_of(request))
            for purpose in ("", LINK, NEXT):
                forget_guest(response, seat.table_id, purpose)
            said = _("%(name)s’s seat now belongs to your account.")
            messages.success(request, said % {"name": seat.name})
        return response
    offered = []
    for seat in held:
        table = state.load(seat.table_id)
        offered.append((seat, table.seat_of_user(user_id), keeping_seats.obstacle(table, user_id)))
    if not offered:
        return redirect(then)
    return render(request, "seats/keep.html", {"offered": offered, "next": then})
