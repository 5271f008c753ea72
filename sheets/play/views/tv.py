"""The read-only screen for a TV, and the link that opens it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from rulesets.engine import Document, Unknown
from sheets.base.addresses import reachable_by_others, shareable_url
from sheets.core import checks, held_seats
from sheets.core.access import caller_of, remember_guest, sitting_at
from sheets.core.screens.fragments import rendered
from sheets.play.screens.tv import join_code, tv_screen
from sheets.play.services import tv
from sheets.seats.services import seat_keys
from sheets.seats.views.sharing import qr_code, readable_code


@require_safe
def screen(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    if not sitting.table.ruleset.is_rpg:
        raise Unknown(_("Only role-playing games have a TV screen."))
    context: Document = {
        "table": sitting.table,
        "ruleset": sitting.table.ruleset,
        "slots": rendered(tv_screen(sitting, {})),
        "live": {"table": f"/tables/{table_id}/", "screen": "tv", "look": {}, "expect": ""},
    }
    if code := join_code(sitting):
        context["qr"] = qr_code(shareable_url(request, reverse("join", args=[code])))
        context["code"] = readable_code(code)
        context["address"] = shareable_url(request, reverse("enter-code")).partition("//")[2]
    return render(request, "play/tv.html", context)


@require_safe
def open_link(request: HttpRequest, key: str) -> HttpResponse:
    seat = seat_keys.seat_of(key)
    response = redirect("tv", seat.table_id)
    # A guest who tries the link must not lose their own seat to it.
    if not held_seats.of_caller(caller_of(request)).filter(table=seat.table_id).exists():
        remember_guest(response, seat.table_id, key)
    return response


@require_http_methods(["GET", "POST", "DELETE"])
def link(request: HttpRequest, table_id: str) -> HttpResponse:
    """The GM's panel. A POST makes a new link, and a DELETE revokes it."""
    sitting = sitting_at(request, table_id)
    checks.require_gm(sitting.seat)
    context: Document = {"table": sitting.table, "reachable": reachable_by_others(request)}
    if request.method == "POST":
        key = tv.new_key(table_id, sitting.seat.id)
        url = shareable_url(request, reverse("tv-open", args=[key]))
        context |= {"url": url, "qr": qr_code(url)}
    elif request.method == "DELETE":
        tv.revoke(table_id, sitting.seat.id)
    context["linked"] = tv.seats_of(table_id).exists()
    return render(request, "play/tools.html#tv", context)
