"""Playing from a page. The reply is empty: the socket brings the result to every screen."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from rulesets.engine import Request, validated
from sheets.base.http import done, posted_params
from sheets.core import actions, log, undo
from sheets.core.access import Sitting, sitting_at
from sheets.core.actions import arrival_in
from sheets.core.screens.log import log_fragment


@require_POST
def act(request: HttpRequest, table_id: str, name: str) -> HttpResponse:
    return take(request, sitting_at(request, table_id), name)


def take(request: HttpRequest, sitting: Sitting, name: str) -> HttpResponse:
    table_id, form = sitting.table.id, request.POST
    asked = {
        "action": name,
        "actor": form.get("actor") or None,
        "params": posted_params(request),
        "override": "override" in form,
    }
    # A page always says what it was showing. Only for some actions is that a condition.
    action = sitting.table.ruleset.action_named.get(name)
    expect = form.get("expect") if action and action.about_turn else None
    events = actions.act(
        table_id, sitting.seat.id, validated(Request, asked), key=form.get("key", ""), expect=expect
    )
    if character_id := arrival_in(events):
        return trigger_client_event(done(), "arrived", {"id": character_id})
    return done()


@require_safe
def outcome(request: HttpRequest, table_id: str) -> HttpResponse:
    return outcome_for(request, sitting_at(request, table_id))


def outcome_for(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    table_id, seat = sitting.table.id, sitting.seat
    return JsonResponse({"done": actions.was_done(table_id, seat.id, request.GET.get("key", ""))})


@require_POST
def step(request: HttpRequest, table_id: str, back: bool) -> HttpResponse:
    seat, form = sitting_at(request, table_id).seat, request.POST
    turn_round = undo.undo if back else undo.redo
    turn_round(table_id, seat.id, key=form.get("key", ""), expect=form.get("expect"))
    return done()


@require_safe
def older_log(request: HttpRequest, table_id: str) -> HttpResponse:
    seat = sitting_at(request, table_id).seat
    entries = log.newest(table_id, seat, log.PAGE_SIZE, request.GET.get("before"))
    return HttpResponse("".join(log_fragment(entry).html() for entry in entries))
