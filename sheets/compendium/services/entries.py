"""A table's own things: who sees which, and the GM's changes to them."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from rulesets.engine import Dice, Document, Event, Malformed, Refusal, Request, Seat, Unknown
from rulesets.engine.events import seen_by
from rulesets.engine.perform import perform
from rulesets.engine.things import Thing, ThingRules, checked
from sheets.compendium.checks import MAX_ENTRIES, check_sale, folded
from sheets.compendium.models import CompendiumEntry
from sheets.core import checks, log
from sheets.core.state import TableState
from sheets.core.writing import Writer, locked


def rules_at(table: TableState) -> ThingRules:
    if table.ruleset.things is None:
        raise Unknown(_("%(game)s has no compendium.") % {"game": table.ruleset.name})
    return table.ruleset.things


def require_gm(table: TableState, seat: Seat) -> ThingRules:
    """Asked before any look-up, so that a refusal tells a player nothing of what there is."""
    rules = rules_at(table)
    checks.require_gm(seat)
    return rules


def accepted(table_id: str) -> QuerySet[CompendiumEntry]:
    return CompendiumEntry.objects.filter(table_id=table_id, proposer=None)


def by_name(table_id: str) -> dict[str, CompendiumEntry]:
    return {folded(one.name): one for one in accepted(table_id)}


def things_named(table_id: str, names: Iterable[str]) -> dict[str, Thing]:
    """Those of these names that the compendium has, in any case. They are the GM's secrets."""
    known = by_name(table_id)
    return {name: known[folded(name)].thing for name in names if folded(name) in known}


def known_to(table: TableState, seat: Seat) -> QuerySet[CompendiumEntry]:
    """The GM knows all. Anyone else knows what is on sale, and their own proposals."""
    rules_at(table)
    rows = CompendiumEntry.objects.filter(table_id=table.id)
    return rows if seat.is_gm else rows.filter(Q(on_sale=True) | Q(proposer_id=seat.id))


def listed(table: TableState, seat: Seat, search: str = "") -> list[CompendiumEntry]:
    """In the order of their names, without proposals."""
    rows, words = known_to(table, seat).filter(proposer=None), folded(search).split()
    found = [one for one in rows if all(word in folded(one.name) for word in words)]
    return sorted(found, key=lambda one: folded(one.name))


def find(table: TableState, seat: Seat, entry_id: str) -> CompendiumEntry:
    rows = known_to(table, seat)
    if not entry_id.isalnum() or (found := rows.filter(pk=entry_id).first()) is None:
        raise Unknown(_("The compendium has no such thing."))
    return found


def check_room(count: int) -> None:
    if count > MAX_ENTRIES:
        reason = _("A compendium holds %(limit)s things. Delete some first.")
        raise Refusal(reason % {"limit": f"{MAX_ENTRIES:,}"})


def act(writer: Writer, seat: Seat, request: Request, key: str = "") -> list[Event]:
    """One of the game's actions, as part of a larger write."""
    if earlier := writer.earlier(seat, request.action, key):
        return log.events_for(seat, earlier)
    outcome = perform(writer.table.snapshot, seat, request, Dice())
    writer.record(seat, request.action, outcome, key)
    return seen_by(seat, outcome.events)


def shelve(writer: Writer, seat: Seat, params: Document) -> list[Event]:
    """Hand things or cards to a game that keeps the table's own in its own form."""
    return act(writer, seat, Request(action=rules_at(writer.table).shelf, params=params))


def put(
    writer: Writer, seat: Seat, entry: CompendiumEntry, thing: Thing, on_sale: bool
) -> CompendiumEntry | None:
    """Make the entry part of the compendium. It gives None if the game keeps the thing itself."""
    rules = require_gm(writer.table, seat)
    thing = checked(rules, thing)
    if rules.shelf:
        shelve(writer, seat, {"things": [thing.as_document()]})
        return None
    names = accepted(writer.table.id).exclude(pk=entry.pk).values_list("name", flat=True)
    if folded(thing.name) in map(folded, names):
        reason = _("The compendium already has “%(name)s”. Give this one another name.")
        raise Malformed(reason % {"name": thing.name}, field="name")
    check_room(len(names) + 1)
    if on_sale:
        check_sale(thing)
    entry.hold(thing)
    entry.on_sale, entry.proposer_id, entry.proposed_for = on_sale, None, ""
    entry.version += 1
    entry.save()
    writer.reload()
    return entry


def for_change(table: TableState, seat: Seat, entry_id: str) -> CompendiumEntry:
    require_gm(table, seat)
    entry = find(table, seat, entry_id)
    if entry.proposer_id:
        raise Refusal(_("That is a proposal. Accept it first."))
    return entry


def save(
    table_id: str,
    seat_id: str,
    entry_id: str | None,
    thing: Thing,
    *,
    on_sale: bool = False,
    version: int | None = None,
) -> CompendiumEntry | None:
    """`version` is the one that the writer started from; None overwrites any."""
    with locked(table_id) as writer:
        seat = writer.table.seat(seat_id)
        if entry_id is None:
            return put(writer, seat, CompendiumEntry(table_id=table_id), thing, on_sale)
        entry = for_change(writer.table, seat, entry_id)
        if version not in (None, entry.version):
            reason = _("This has been changed elsewhere since you opened it. Open it again.")
            raise Refusal(reason, field="version")
        return put(writer, seat, entry, thing, on_sale)


def set_sale(table_id: str, seat_id: str, entry_id: str, on_sale: bool) -> None:
    with locked(table_id) as writer:
        seat = writer.table.seat(seat_id)
        entry = for_change(writer.table, seat, entry_id)
        put(writer, seat, entry, entry.thing, on_sale)


def delete(table_id: str, seat_id: str, entry_id: str) -> None:
    """The copies on sheets stay."""
    with locked(table_id) as writer:
        for_change(writer.table, writer.table.seat(seat_id), entry_id).delete()
        writer.reload()
