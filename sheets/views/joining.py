"""The ways to a seat: a code, an invitation, and a guest's own link."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rulesets.engine import Forbidden, Refusal
from rulesets.engine.registry import get_ruleset
from sheets.access import caller_of, remember_guest, sitting_at
from sheets.addresses import reachable_by_others, shareable_url
from sheets.services import joining, seat_keys, seats, tables
from sheets.views.sharing import qr_code, readable_code


class JoinForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Your name"),
        max_length=80,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "nickname"}),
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
    return render(request, "tables/enter_code.html", context, status=404 if error else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, code: str) -> HttpResponse:
    table, caller = joining.table_with_code(code), caller_of(request)
    if seats.of_caller(caller).filter(table=table).exists():
        return redirect(table)
    data = request.POST if request.method == "POST" else None
    form = JoinForm(data, initial={"name": request.user.get_username()})
    if form.is_valid():
        name, onlooker = form.cleaned_data["name"], "onlooker" in request.POST
        try:
            _seat, key = joining.join(code, name, user_id=caller.user_id, onlooker=onlooker)
        except Refusal as refusal:
            form.add_error("name", str(refusal))
        else:
            response = redirect(table)
            if key:
                remember_guest(response, table.id, key)
            return response
    context = {"form": form, "table": table, "ruleset": get_ruleset(table.ruleset)}
    return render(request, "tables/join.html", context)


@require_safe
def open_seat(request: HttpRequest, key: str) -> HttpResponse:
    seat = seat_keys.seat_of(key)
    response = redirect(seat.table)
    remember_guest(response, seat.table_id, key)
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
    return render(request, "tables/invite.html#invite", context)


@require_POST
def personal_link(request: HttpRequest, table_id: str, seat_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    key = seat_keys.renew(table_id, sitting.seat.id, seat_id)
    url = shareable_url(request, reverse("seat", args=[key]))
    context = {"url": url, "qr": qr_code(url), "name": sitting.table.seat(seat_id).name}
    response = render(request, "tables/invite.html#personal", context)
    if seat_id == sitting.seat.id:
        remember_guest(response, table_id, key)
    return response
