"""The tablet that is passed around: handing it over, playing on it, and taking it back."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from rulesets.engine import Malformed, Unknown
from sheets.base.http import account_of, go_to, picture_response
from sheets.characters.services import portraits
from sheets.core import checks, lending, log
from sheets.core.access import Sitting, sitting_at
from sheets.core.pages import game_context
from sheets.core.screens.log import log_fragment
from sheets.play.screens.tablet import heroes
from sheets.play.services.tablet import seat_the_heroes
from sheets.play.views import actions
from sheets.play.views.live_page import live_context


@require_POST
def hand_over(request: HttpRequest, table_id: str) -> HttpResponse:
    if not lending.loan_of(request):  # or else this is a second tap
        seat = sitting_at(request, table_id).seat
        checks.require_gm(seat)
        account_of(request)
        if pin := request.POST.get("pin", "").strip():
            lending.choose_pin(request, pin)
        elif lending.PIN not in request.session:
            raise Malformed(_("Choose a PIN of four digits."), field="pin")
        seat_the_heroes(table_id, seat.id)
        lending.lend(request, table_id)
    response = go_to(request, reverse("tablet", args=[table_id]))
    response.set_cookie(
        lending.LOAN,
        "yes",
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )
    return response


@require_POST
def take_back(request: HttpRequest, table_id: str) -> HttpResponse:
    if lending.loan_of(request):
        lending.take_back(request, request.POST.get("pin", "").strip())
    else:  # another tab has taken it back
        sitting_at(request, table_id)
    response = go_to(request, reverse("table", args=[table_id]))
    response.delete_cookie(lending.LOAN, samesite="Lax")
    return response


@require_safe
def choose(request: HttpRequest, table_id: str) -> HttpResponse:
    if (loan := lending.loan_of(request)) is None:
        return redirect("table", sitting_at(request, table_id).table.id)
    if loan["table"] != table_id:
        return redirect("tablet", loan["table"])
    try:
        table = lending.lent_table(request, table_id)
    except Unknown:  # the table has gone, or is no longer the lender's
        request.session.flush()
        return redirect("login")
    context = {
        **game_context(table.ruleset),
        "table": table.id,
        "heroes": heroes(table, Sitting(table, log.ANYONE).view),
    }
    return render(request, "play/tablet.html", context)


@require_safe
def hero(request: HttpRequest, table_id: str, character_id: str) -> HttpResponse:
    try:
        sitting = lending.sitting_of(request, table_id, character_id)
    except Unknown:
        return choose(request, table_id)
    context = live_context(sitting, "tablet", {"keep-character": character_id})
    public = log.newest(table_id, log.ANYONE, log.PAGE_SIZE)  # with no player's whispers
    context["log"] = [log_fragment(entry).html() for entry in public]
    context["live"]["table"] = request.path
    context |= {"table": table_id, "hero": sitting.character(character_id).name}
    return render(request, "play/tablet.html", context)


@require_POST
def act(request: HttpRequest, table_id: str, character_id: str, name: str) -> HttpResponse:
    return actions.take(request, lending.sitting_of(request, table_id, character_id), name)


@require_safe
def outcome(request: HttpRequest, table_id: str, character_id: str) -> HttpResponse:
    return actions.outcome_for(request, lending.sitting_of(request, table_id, character_id))


@require_safe
def portrait(request: HttpRequest, table_id: str, character_id: str) -> HttpResponse:
    sitting = lending.sitting_of(request, table_id, character_id)
    return picture_response(portraits.picture(sitting.table, sitting.seat, character_id))
