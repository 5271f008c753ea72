"""What a sheet asks for while it has a signal, and what it sends when the signal is back."""

from pathlib import Path
from typing import Annotated, Any, Literal

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe
from pydantic import BaseModel, Field

from rulesets.engine import Line, Request, Unknown, validated
from sheets.alone import catching_up
from sheets.alone.rehearsal import Rehearsal
from sheets.alone.release import release
from sheets.base.http import posted_params
from sheets.core.access import Sitting, sitting_at
from sheets.play.screens.catalog import SCREENS

MOST_BUTTONS = 60  # in one request
MOST_LOOKS = 40


class Button(BaseModel):
    action: Line
    actor: Line | None = None
    params: dict[str, Any] = {}


class Buttons(BaseModel):
    buttons: list[Button] = Field(max_length=MOST_BUTTONS)


class Looks(BaseModel):
    screen: Literal["character", "table"]
    looks: list[Annotated[dict[Line, Line], Field(max_length=20)]] = Field(max_length=MOST_LOOKS)


def _alone(request: HttpRequest, table_id: str) -> Sitting:
    """At a group's table, trying a button would show secrets, and handing in dice is cheating."""
    sitting = sitting_at(request, table_id)
    if not sitting.table.private:
        raise Unknown(_("This is only for a character that is at no group’s table."))
    return sitting


@require_POST
def dice(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = _alone(request, table_id)
    rehearsal = Rehearsal(sitting.table.snapshot, sitting.seat)
    buttons = validated(Buttons, posted_params(request)).buttons
    throws = [rehearsal.throws(Request(**button.model_dump())) for button in buttons]
    listed = [[one.model_dump(exclude_defaults=True) for one in each] for each in throws]
    return JsonResponse({"throws": listed})


@require_POST
def looks(request: HttpRequest, table_id: str) -> HttpResponse:
    """The sheet after each of these picks, as pairs of a part's id and its place in `markup`."""
    sitting = _alone(request, table_id)
    asked = validated(Looks, posted_params(request))
    markup: dict[str, int] = {}
    sheets = [
        [
            (part.id, markup.setdefault(part.html(), len(markup)))
            for part in SCREENS[asked.screen](sitting, look).get("sheet", [])
        ]
        for look in asked.looks
    ]
    return JsonResponse({"sheets": sheets, "markup": list(markup)})


def _reply(clash: catching_up.Clash | None) -> HttpResponse:
    return JsonResponse({"clash": clash and clash.model_dump()})


@require_POST
def tap(request: HttpRequest, table_id: str) -> HttpResponse:
    seat = _alone(request, table_id).seat
    made = validated(catching_up.Tap, posted_params(request))
    return _reply(catching_up.carry_out(table_id, seat.id, made))


@require_POST
def note(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = _alone(request, table_id)
    writing = validated(catching_up.Writing, posted_params(request))
    return _reply(catching_up.write(sitting.table, sitting.seat, writing))


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """It is served from the root, since a worker looks after the addresses below its own."""
    script = (Path(__file__).parent / "static/js/service-worker.js").read_bytes()
    return HttpResponse(script, content_type="text/javascript", headers={"X-Release": release()})
