"""Running a text from the table's page. To the page these are actions, named "adventure/…"."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event
from pydantic import BaseModel

from rulesets.engine import Document, Malformed, percent
from rulesets.engine.conversion import convert_check
from sheets.adventures import texts
from sheets.adventures.reader import CheckButton, LootButton
from sheets.adventures.running import foes, hazards, places, pressing, tidying
from sheets.adventures.running.odds import odds_in
from sheets.adventures.services import pictures
from sheets.adventures.services import search as searching
from sheets.base.http import done, picture_response
from sheets.core.access import Sitting, sitting_at
from sheets.core.screens.forms import fields_of
from sheets.monsters import screens as monsters
from sheets.monsters.matching import Answer, Matcher
from sheets.prep.services import prepared
from sheets.prep.views.play import asked_in


def _action(model: type[BaseModel], service: Callable[..., Any]) -> Callable[..., HttpResponse]:
    @require_POST
    def view(request: HttpRequest, table_id: str) -> HttpResponse:
        seat_id, asked, key = asked_in(request, table_id, model)
        service(table_id, seat_id, asked, key=key)
        return done()

    return view


enter = _action(places.Entering, places.enter)
tick = _action(places.Ticking, places.tick)
show = _action(places.Showing, places.show)
put_away = _action(tidying.PuttingAway, tidying.put_away)


@require_POST
def hurt(request: HttpRequest, table_id: str) -> HttpResponse:
    seat_id, asked, key = asked_in(request, table_id, hazards.Harming)
    asked.override = "override" in request.POST
    hazards.hurt(table_id, seat_id, asked, key=key)
    return done()


@require_POST
def press(request: HttpRequest, table_id: str) -> HttpResponse:
    return _pressed(table_id, *asked_in(request, table_id, pressing.Pressing))


class Describing(Answer, pressing.Pressing):
    name: str


@require_POST
def describe(request: HttpRequest, table_id: str) -> HttpResponse:
    """Answer for a foe without numbers, and go on with the tap that asked."""
    seat_id, asked, key = asked_in(request, table_id, Describing)
    foes.describe(sitting_at(request, table_id), asked.name, asked)
    return _pressed(table_id, seat_id, asked, key)


def _pressed(table_id: str, seat_id: str, asked: pressing.Pressing, key: str) -> HttpResponse:
    """Where the text does not say enough, the page is told to ask the GM."""
    try:
        pressing.press(table_id, seat_id, asked, key=key)
    except foes.Nameless as unknown:
        missing = {"foe": unknown.name}
    except pressing.Uncounted:
        missing = {}
    except hazards.Unsaid as unsaid:
        if asked.call:
            raise
        missing = {"field": unsaid.field or ""}
    else:
        return done()
    query = {"id": asked.id, "button": asked.button, "peace": "" if asked.fight else "yes"}
    url = f"{reverse('adventure-question', args=[table_id])}?{urlencode(query | missing)}"
    return trigger_client_event(done(), "adventure-asks", {"url": url})


@require_safe
def question(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting, query = sitting_at(request, table_id), request.GET
    text = texts.find(sitting, query.get("id", ""))
    button = text.button(query.get("button", ""))
    tap = {"id": text.id, "button": button.id, "fight": not query.get("peace")}
    context: Document = {"tap": tap, "words": button.text}
    if isinstance(button, CheckButton):
        context["fields"] = _call_fields(sitting, button, query.get("field", ""))
    elif isinstance(button, LootButton):
        context["most"] = pressing.MAX_HOLDERS
    else:
        matcher = Matcher(sitting.table, sitting.seat)
        context["question"] = monsters.question(
            sitting.table.ruleset, matcher, query.get("foe", "")
        )
    return render(request, "adventures/question.html", context)


def _call_fields(sitting: Sitting, button: CheckButton, name: str) -> list[Document]:
    ruleset = sitting.table.ruleset
    if (step := convert_check(ruleset, button.check, button.harm)) is None:
        raise Malformed(_("Those words have changed. Look at the text again."))
    fields = fields_of(ruleset.action_named[step.action].params, prefix="call.")
    return [
        {**one, "required": True} if one["name"] == f"call.{name}" else {**one, "value": True}
        for one in fields
        if one["name"] in (f"call.{name}", "call.remember")
    ]


@require_safe
def odds(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    text = texts.find(sitting, request.GET.get("id", ""))
    found = odds_in(sitting, text.section(request.GET.get("key", texts.INTRODUCTION)))
    sentence = _("The party wins %(share)s of such fights.")
    return JsonResponse(
        {
            key: {"word": one.verdict, "title": sentence % {"share": percent(one.party_wins)}}
            for key, one in found.items()
        }
    )


@require_safe
def search(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting, query = sitting_at(request, table_id), request.GET.get("q", "")
    prepared.check_gm(sitting.table, sitting.seat)
    hits = searching.search(sitting, query)
    context = {"hits": hits, "query": query.strip(), "more": len(hits) == searching.MAX_HITS}
    return render(request, "adventures/dialogs.html#hits", context)


@require_safe
def picture(request: HttpRequest, table_id: str, picture_id: str) -> HttpResponse:
    return picture_response(pictures.picture(sitting_at(request, table_id), picture_id))
