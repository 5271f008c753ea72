"""The cards of the Prepare page. Each change is answered with its card as it now stands."""

from collections.abc import Callable
from functools import wraps
from itertools import takewhile
from typing import TypeAlias

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rulesets.engine import Document, Malformed, Refusal
from rulesets.engine.files import CharacterFile
from sheets.core.access import Sitting, sitting_at
from sheets.prep.kinds import KINDS
from sheets.prep.models import Encounter, Prepared
from sheets.prep.services import encounter_starts, encounters, prepared
from sheets.prep.state import listed_at

Change: TypeAlias = Callable[[HttpRequest, Sitting, str | None], Prepared]


def glance(file: CharacterFile) -> Document:
    rules, foe = file.ruleset.character_rules, file.character
    vitals = rules.vitals(foe, rules.derive(foe))
    numbers = [f"{stat.label} {stat.value}" for stat in vitals.stats[: 1 if vitals.meter else 3]]
    if vitals.meter:
        numbers.insert(0, f"{rules.meter_label} {vitals.meter[1]}")
    facts = [fact.replace(" ", "\N{NO-BREAK SPACE}") for fact in numbers]
    return {
        "name": foe.name,
        "side": foe.side,
        "facts": " · ".join(filter(None, [vitals.summary, *facts])),
    }


def shut_cards(sitting: Sitting, model: type[Prepared]) -> list[Document]:
    """Only their names. Each is fetched when it is opened."""
    kind, items = KINDS[model], listed_at(sitting.table)[model]
    marks = kind.marks(sitting) if items else {}
    return [{"item": one, "kind": kind.slug, **marks.get(one.id, {})} for one in items]


def card_of(sitting: Sitting, item: Prepared) -> Document:
    kind = KINDS[type(item)]
    card: Document = {"item": item, "kind": kind.slug, "template": kind.card}
    try:
        return card | kind.particulars(sitting, item)
    except Refusal as problem:  # saved under newer rules, perhaps; the other cards still show
        return card | {"problem": str(problem)}


def encounter_particulars(sitting: Sitting, encounter: Encounter) -> Document:
    standing = encounter_starts.standing(sitting.table.snapshot, sitting.seat)
    return {
        "placed": any(one.encounter == encounter.id for one in standing),
        "foes": [
            {**glance(file), "count": dice or number, "dice": dice, "hidden": hidden}
            for file, number, hidden, dice in encounters.foes_of(encounter)
        ],
    }


def with_card(change: Change) -> Callable[..., HttpResponse]:
    """A view that makes a change and answers with the card. An outdated one gets theirs."""

    @require_POST
    @wraps(change)
    def view(request: HttpRequest, table_id: str, item_id: str | None = None) -> HttpResponse:
        try:
            item, outdated = change(request, sitting_at(request, table_id), item_id), False
        except prepared.Outdated as error:
            item, outdated = error.theirs, True
        sitting = sitting_at(request, table_id)
        card = card_of(sitting, item)
        context = {"table": sitting.table, "card": card, "outdated": outdated}
        if item_id and not outdated:
            context["before_tuning"] = request.POST.get("before")
        return render(request, card["template"], context)

    return view


def words_in(request: HttpRequest) -> tuple[str, str, int | None]:
    return request.POST.get("name", ""), request.POST.get("text", ""), version_of(request)


def version_of(request: HttpRequest) -> int | None:
    if (typed := request.POST.get("version")) is None:
        return None
    if not (typed.isascii() and typed.isdigit() and len(typed) < 10):
        raise Malformed(_("This page is out of date. Reload it, and try again."))
    return int(typed)


def save_shown_counts(request: HttpRequest, sitting: Sitting, encounter_id: str) -> Encounter:
    """The numbers and ticks that an encounter's card shows."""
    form = request.POST
    rows = list(takewhile(lambda at: f"count-{at}" in form, range(encounters.MAX_KINDS)))
    return encounters.save_counts(
        sitting.table.id,
        sitting.seat.id,
        encounter_id,
        [None if form.get("remove") == str(at) else form.get(f"count-{at}", "") for at in rows],
        hidden=[str(at) in form.getlist("hidden") for at in rows],
        version=version_of(request),
    )
