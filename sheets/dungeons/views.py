from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from rulesets.engine import Model
from rulesets.engine.refusals import validated
from sheets.adventures.views.storing import added
from sheets.base.http import done
from sheets.core.access import sitting_at
from sheets.dungeons import at_hand, heroes, ready, screens, services
from sheets.dungeons.generator import MAX_PLACES, MIN_PLACES, Order, themes
from sheets.prep.services import prepared
from sheets.prep.views.play import asked_in


class Room(Model):
    id: str
    place: str


@require_safe
def offer(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    prepared.check_gm(sitting.table, sitting.seat)
    context = {
        "table": table_id,
        "title": screens.own_title(sitting),
        "themes": [(key, theme.name) for key, theme in themes().items()],
        "least": MIN_PLACES,
        "most": MAX_PLACES,
        "difficulties": [("easy", _("Easy")), ("fair", _("Fair")), ("hard", _("Hard"))],
    }
    return render(request, f"{screens.TEMPLATE}#choices", context)


@require_POST
def generate(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    prepared.check_gm(sitting.table, sitting.seat)
    typed = {name: request.POST.get(name, "").strip() for name in Order.model_fields}
    asked = {name: value for name, value in typed.items() if value}
    return added(request, services.generate(sitting, validated(Order, asked)))


@require_POST
def add_ready(request: HttpRequest, table_id: str) -> HttpResponse:
    return added(request, ready.add(sitting_at(request, table_id)))


@require_POST
def roll_again(request: HttpRequest, table_id: str) -> HttpResponse:
    _seat_id, asked, _key = asked_in(request, table_id, Room)
    services.roll_again(sitting_at(request, table_id), asked.id, asked.place)
    return done()


@require_POST
def set_out(request: HttpRequest, table_id: str) -> HttpResponse:
    heroes.set_out(table_id, sitting_at(request, table_id).seat.id)
    return done()


@require_POST
def take_hero(request: HttpRequest, table_id: str) -> HttpResponse:
    seat_id, asked, key = asked_in(request, table_id, heroes.Taking)
    heroes.take(table_id, seat_id, asked, key=key)
    return done()


@require_POST
def improvise(request: HttpRequest, table_id: str) -> HttpResponse:
    seat_id, asked, key = asked_in(request, table_id, at_hand.Wanted)
    at_hand.roll(table_id, seat_id, asked, key=key)
    return done()
