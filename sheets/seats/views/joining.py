"""The ways to a seat: a code, an invitation, and a guest's own link."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rulesets.engine import Forbidden, Refusal
from sheets.base.addresses import reachable_by_others, shareable_url
from sheets.core import held_seats, state, tables
from sheets.core.access import browser_secret, caller_of, remember_guest, sitting_at
from sheets.core.models import Seat, Table
from sheets.seats.services import claims, joining, seat_keys, seats
from sheets.seats.views.sharing import qr_code, readable_code


class JoinForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Your name"),
        max_length=80,
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )


@require_safe
def enter_code(request: HttpRequest) -> HttpResponse:
    code, error = request.GET.get("code", ""), ""
    if code:
        try:
            return redirect(
                "join", joining.table_with_code(code.rstrip("/").rpartition("/")[2]).join_code
            )
        except Refusal as refusal:
            error = str(refusal)
    context = {"code": code, "error": error}
    return render(request, "seats/enter_code.html", context, status=404 if error else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, code: str) -> HttpResponse:
    table, caller = joining.table_with_code(code), caller_of(request)
    if held_seats.of_caller(caller).filter(table=table).exists():
        return redirect(table)
    data = request.POST if request.method == "POST" else None
    form = JoinForm(data, initial={"name": request.user.get_username()})
    now, asked = state.load(table.id), False
    returning = claims.claimable(now)
    if form.is_valid():
        namesakes = [] if "another" in request.POST else [guest.name for guest in returning]
        try:
            return _take_seat(request, table, form.cleaned_data["name"], namesakes)
        except Refusal as refusal:
            form.add_error("name", str(refusal))
            asked = isinstance(refusal, joining.Namesake)
    # A phone's keyboard would cover the names.
    form.fields["name"].widget.attrs["autofocus"] = not returning
    context = {
        "form": form,
        "table": table,
        "ruleset": now.ruleset,
        "returning": returning,
        "asked": asked,
        "full": not seats.has_room_for_a_player(now),
    }
    return render(request, "seats/join.html", context)


def _take_seat(request: HttpRequest, table: Table, name: str, namesakes: list[str]) -> HttpResponse:
    onlooker, user_id = "onlooker" in request.POST, caller_of(request).user_id
    seat, key = joining.join(
        table.join_code,
        name,
        user_id=user_id,
        onlooker=onlooker,
        asker=browser_secret(request),
        unless_named=namesakes,
    )
    if seat.role == Seat.Role.ONLOOKER and not onlooker:
        messages.info(request, _("Every player’s seat is taken, so you are watching."))
    response = redirect(table)
    if key:
        remember_guest(response, table.id, key)
    return response


@require_http_methods(["GET", "POST"])
def invite(request: HttpRequest, table_id: str) -> HttpResponse:
    """The invite panel. A POST replaces the link."""
    sitting = sitting_at(request, table_id)
    if not sitting.seat.host or sitting.table.private:
        raise Forbidden(_("Only whoever runs a group’s table can invite to it."))
    code = sitting.table.join_code
    if request.method == "POST":
        code = tables.replace_join_code(table_id, sitting.seat.id)
    url = shareable_url(request, reverse("join", args=[code]))
    context = {
        "table": sitting.table,
        "url": url,
        "qr": qr_code(url),
        "code": readable_code(code),
        "reachable": reachable_by_others(request),
    }
    return render(request, "seats/invite.html#invite", context)


@require_POST
def personal_link(request: HttpRequest, table_id: str, seat_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    key = seat_keys.renew(table_id, sitting.seat.id, seat_id)
    url = shareable_url(request, reverse("seat", args=[key]))
    seat = seat_keys.seat_of(key)
    moves = seat.custody != Seat.Custody.OWN
    context = {"url": url, "qr": qr_code(url), "name": seat.name, "moves": moves}
    response = render(request, "seats/link.html", context)
    if seat_id == sitting.seat.id:
        remember_guest(response, table_id, key)
    return response
