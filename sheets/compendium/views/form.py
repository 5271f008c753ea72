"""The one form for a thing: on a sheet, in the compendium, or as a proposal."""

from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST
from pydantic import BaseModel

from rulesets.engine import Document, Malformed, Request, Unknown, things, validated
from rulesets.engine.things import Thing, ThingRules
from sheets.base.ids import new_id
from sheets.compendium.formats.flat import flattened, thing_from
from sheets.compendium.formats.spreadsheet import COLUMNS
from sheets.compendium.models import CompendiumEntry
from sheets.compendium.screens import face_of
from sheets.compendium.services import entries, giving, proposals
from sheets.compendium.views.replies import changed
from sheets.core import checks
from sheets.core.access import Sitting, sitting_at
from sheets.core.writing import locked
from sheets.prep.views.cards import version_of

_BONUSES = ("bonuses", "use.condition.bonuses")
_FIELDS = COLUMNS.keys() - {"id", "on_sale", *_BONUSES}
_OF_ONE_COPY = {"id", "used", "equipped"}


class Subject(BaseModel):
    """What the form is about. With none of these, it is a new thing for the compendium."""

    holder: str = ""
    thing: str = ""  # one that the holder has
    entry: str = ""
    proposal: str = ""


@require_http_methods(["GET", "POST"])
def form(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting, subject = sitting_at(request, table_id), validated(Subject, request.GET.dict())
    rules = entries.rules_at(sitting.table)
    checks.refuse_onlooker(sitting.seat)
    if subject.thing or subject.entry or subject.proposal:
        checks.require_gm(sitting.seat)
    if request.method == "POST":
        return changed(_save(request, sitting, subject, _typed(rules, request.POST)))
    return render(request, "compendium/form.html", _context(sitting, subject, rules))


@require_POST
def preview(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    rules, typed = entries.rules_at(sitting.table), request.POST.dict()
    typed["name"] = request.POST.get("name", "").strip() or _("No name yet")
    try:
        context = face_of(sitting, _typed(rules, typed))
    except Malformed as problem:
        context = {"problem": str(problem)}
    return render(request, "compendium/form.html#preview", context)


def _typed(rules: ThingRules, posted: Mapping[str, object]) -> Thing:
    """Without the fields that the form has put out of sight."""
    paths = [*_FIELDS, *(f"{part}.{key}" for part in _BONUSES for key in rules.numbers)]
    unseen: tuple[str, ...] = (
        ("price", "quantity") if posted.get("kind") == "condition" else ("rounds",)
    )
    if not posted.get("use.attack"):
        unseen += ("use.times", "use.together")
    if not posted.get("use.save"):
        unseen += ("use.difficulty", "use.on_save")
    if not posted.get("uses"):
        unseen += ("recharge",)
    return thing_from(rules, {p: str(posted.get(p, "")) for p in sorted(paths) if p not in unseen})


def _context(sitting: Sitting, subject: Subject, rules: ThingRules) -> Document:
    table, seat = sitting.table, sitting.seat
    holder = sitting.character(subject.holder) if subject.holder else None
    entry = thing = None
    if subject.entry:
        entry = entries.for_change(table, seat, subject.entry)
    elif subject.proposal:
        entry = proposals.find(table, seat, subject.proposal)
        holder = sitting.view.characters.get(entry.proposed_for)
    elif subject.thing and not (holder and (thing := things.named(holder.held, subject.thing))):
        raise Unknown(_("That is no longer on the sheet."))
    thing = entry.thing if entry else thing
    texts = flattened(thing) if thing else {}
    return {
        "table": table,
        "gm": seat.is_gm,
        "rules": rules,
        "subject": subject,
        "holder": holder,
        "entry": entry,
        "proposer": entry
        and entry.proposer_id
        and proposals.proposer_name(table, entry.proposer_id),
        "key": new_id(),
        "unit": giving.unit_of(table.ruleset),
        "typed": {path.replace(".", "_"): text for path, text in texts.items()},
        "bonuses": [
            [
                (f"{part}.{key}", name, texts.get(f"{part}.{key}"))
                for key, name in rules.numbers.items()
            ]
            for part in _BONUSES
        ],
        **(face_of(sitting, thing) if thing else {}),
    }


def _save(request: HttpRequest, sitting: Sitting, subject: Subject, thing: Thing) -> str:
    table_id, seat, on_sale = sitting.table.id, sitting.seat, "on_sale" in request.POST
    key, name = request.POST.get("key", ""), {"name": thing.name}
    if not seat.is_gm:
        proposals.propose(table_id, seat.id, thing, subject.holder)
        return _("“%(name)s” is with the GM.") % name
    if subject.proposal:
        proposals.accept(table_id, seat.id, subject.proposal, thing, on_sale=on_sale)
    elif subject.holder:
        _put_on_sheet(sitting, subject, thing, "keep" in request.POST, key)
    else:
        entry_id, version = subject.entry or None, version_of(request)
        entries.save(table_id, seat.id, entry_id, thing, on_sale=on_sale, version=version)
        everyone = sitting.view.characters.values()
        holders = [one.name for one in everyone if any(t.name == thing.name for t in one.things)]
        if entry_id and holders:
            sentence = _("“%(name)s” is saved. Copies that are held stay as they were: %(who)s.")
            return sentence % {**name, "who": ", ".join(holders)}
    return _("“%(name)s” is saved.") % name


def _put_on_sheet(sitting: Sitting, subject: Subject, thing: Thing, keep: bool, key: str) -> None:
    request = giving.handing(thing, subject.holder)
    if subject.thing:
        changes = thing.model_dump(mode="json", exclude=_OF_ONE_COPY)
        params = {"thing": subject.thing, "changes": changes}
        request = Request(action="edit-thing", actor=subject.holder, params=params)
    with locked(sitting.table.id) as writer:
        if keep and not writer.earlier(sitting.seat, request.action, key):
            entry = CompendiumEntry(table_id=sitting.table.id)
            one = thing.model_copy(update={"quantity": 1})
            entries.put(writer, sitting.seat, entry, one, on_sale=False)
        entries.act(writer, sitting.seat, request, key)
