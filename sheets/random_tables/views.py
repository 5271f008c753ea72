"""Writing a random table, with a preview as it is typed, and rolling on it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rulesets.engine import Malformed
from sheets.base.http import done
from sheets.core.access import Sitting, sitting_at
from sheets.prep.services import prepared
from sheets.prep.views.cards import with_card, words_in
from sheets.prep.views.play import Chosen, asked_in
from sheets.random_tables import services as random_tables
from sheets.random_tables.models import RandomTable

TEMPLATE = "random_tables/_random_table.html"


@require_POST
def preview(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    prepared.check_gm(sitting.table, sitting.seat)
    draft = RandomTable()
    try:
        prepared.write(draft, "draft", request.POST.get("text", ""))
        context = {"read": random_tables.read(draft.text)} if draft.text.strip() else {}
    except Malformed as problem:  # mostly a table that is half typed, so no alarm is raised
        return render(request, f"{TEMPLATE}#preview", {"problem": str(problem)})
    return render(request, f"{TEMPLATE}#preview", context)


@require_POST
def roll(request: HttpRequest, table_id: str, item_id: str) -> HttpResponse:
    """A GM with real dice is asked for the table's faces, and then for those of the row."""
    sitting, form = sitting_at(request, table_id), request.POST
    prepared.check_gm(sitting.table, sitting.seat)
    if "cancel" in form:
        return HttpResponse()
    seat, secret, app_rolls = sitting.seat, "secret" in form, "app" in form
    faces = _faces(form.getlist("earlier") + ([] if app_rolls else form.getlist("dice")))
    try:
        events = random_tables.roll(
            table_id,
            seat.id,
            item_id,
            secret=secret,
            faces=faces,
            ask=seat.types_every_roll and not app_rolls,
        )
    except random_tables.FacesWanted as wanted:
        context = {"wanted": wanted, "earlier": faces, "secret": secret, "url": request.path}
        return render(request, f"{TEMPLATE}#faces", context)
    return render(request, "random_tables/_rolled.html", events[0].told())


def _faces(typed: list[str]) -> list[int]:
    if not all(face.isdecimal() and len(face) < 7 for face in typed):
        raise Malformed(_("Type the number that each die shows."), field="dice")
    return [int(face) for face in typed]


@with_card
def save(request: HttpRequest, sitting: Sitting, item_id: str | None) -> RandomTable:
    return random_tables.save(sitting.table.id, sitting.seat.id, item_id, *words_in(request))


class Rolling(Chosen):
    secret: bool = False


@require_POST
def roll_in_play(request: HttpRequest, table_id: str) -> HttpResponse:
    seat_id, asked, key = asked_in(request, table_id, Rolling)
    random_tables.roll(table_id, seat_id, asked.id, secret=asked.secret, key=key)
    return done()
