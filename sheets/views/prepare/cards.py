"""The cards of the Prepare page. Each change is answered with its card as it now stands."""

from collections.abc import Callable
from functools import wraps
from typing import TypeAlias

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rulesets.engine import Document, Malformed, Refusal
from rulesets.engine.files import CharacterFile
from sheets.access import Sitting, sitting_at
from sheets.models import Encounter, GmNote, Handout, RandomTable
from sheets.models.preparation import Prepared
from sheets.random_tables import read_rows
from sheets.screens.prepared import audience_of
from sheets.services import encounters, handouts, prepared

Change: TypeAlias = Callable[[HttpRequest, Sitting, str | None], Prepared]

KINDS: dict[str, type[Prepared]] = {
    "encounters": Encounter,
    "random-tables": RandomTable,
    "handouts": Handout,
    "gm-notes": GmNote,
}
_SLUGS = {kind: slug for slug, kind in KINDS.items()}


def glance(file: CharacterFile) -> Document:
    rules, foe = file.ruleset.character_rules, file.character
    vitals = rules.vitals(foe, rules.derive(foe))
    numbers = [f"{stat.label} {stat.value}" for stat in vitals.stats[: 1 if vitals.meter else 3]]
    if vitals.meter:
        numbers.insert(0, f"{rules.meter_label} {vitals.meter[1]}")
    facts = [fact.replace(" ", "\N{NO-BREAK SPACE}") for fact in numbers]
    return {"name": foe.name, "facts": " · ".join(filter(None, [vitals.summary, *facts]))}


def card_of(sitting: Sitting, item: Prepared) -> Document:
    slug = _SLUGS[type(item)]
    card: Document = {"item": item, "kind": slug, "template": f"prepare/cards/{slug}.html"}
    try:
        return card | _particulars(sitting, item)
    except Refusal as problem:  # saved under newer rules, perhaps; the other cards still show
        return card | {"problem": str(problem)}


def _particulars(sitting: Sitting, item: Prepared) -> Document:
    if isinstance(item, Encounter):
        foes = encounters.foes_of(item)
        return {"foes": [{**glance(f.file), "count": f.number, "hidden": f.hidden} for f in foes]}
    if isinstance(item, RandomTable):
        return {"table": read_rows(item.text)}
    if isinstance(item, Handout):
        pictured = handouts.with_pictures(sitting.table, sitting.seat)
        return {"has_picture": item.id in pictured, **audience_of(sitting, item.id)}
    return {}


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
        return render(request, card["template"], context)

    return view


def whole_number(typed: str, field: str) -> int:
    if not (typed.isascii() and typed.isdigit() and len(typed) < 10):
        raise Malformed(
            _("%(field)s: this should be a whole number.") % {"field": field}, field=field
        )
    return int(typed)


def version_of(request: HttpRequest) -> int | None:
    typed = request.POST.get("version")
    return None if typed is None else whole_number(typed, "version")
