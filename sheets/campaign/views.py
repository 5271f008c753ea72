"""The rest of what these screens do is the engine's actions."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from sheets.base.http import done
from sheets.campaign import wandering
from sheets.prep.views.play import asked_in


@require_POST
def roll_wandering(request: HttpRequest, table_id: str) -> HttpResponse:
    seat_id, asked, key = asked_in(request, table_id, wandering.WanderingRoll)
    wandering.roll(table_id, seat_id, asked, key=key)
    return done()
