"""A player proposes a thing, and the GM accepts, changes or declines it. Nobody else is told."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from rulesets.engine import Audience, Refusal, Seat, Unknown, only
from rulesets.engine.things import Thing, checked
from sheets.compendium.checks import folded
from sheets.compendium.models import CompendiumEntry
from sheets.compendium.services import entries, giving
from sheets.core import checks
from sheets.core.state import TableState
from sheets.core.writing import locked

MAX_WAITING = 20  # for each seat


def known_to(table: TableState, seat: Seat) -> QuerySet[CompendiumEntry]:
    return entries.known_to(table, seat).filter(proposer__isnull=False)


def find(table: TableState, seat: Seat, entry_id: str) -> CompendiumEntry:
    rows = known_to(table, seat)
    if not entry_id.isalnum() or (found := rows.filter(pk=entry_id).first()) is None:
        raise Unknown(_("There is no such proposal. It may have been answered already."))
    return found


def proposer_name(table: TableState, seat_id: str | None) -> str:
    member = table.members.get(seat_id or "")
    return member.seat.name if member else _("A player who has left")


def propose(table_id: str, seat_id: str, thing: Thing, character_id: str = "") -> CompendiumEntry:
    """Proposing a name again takes the place of the earlier proposal."""
    with locked(table_id) as writer:
        table, seat = writer.table, writer.table.seat(seat_id)
        rules, view = entries.rules_at(table), table.snapshot.view(seat)
        checks.refuse_onlooker(seat)
        if character_id and not view.controls(holder := checks.seen_character(view, character_id)):
            raise checks.not_yours(holder)
        waiting = list(known_to(table, seat).filter(proposer_id=seat.id))
        same = (folded(thing.name), character_id)
        earlier = [one for one in waiting if (folded(one.name), one.proposed_for) == same]
        if not earlier and len(waiting) >= MAX_WAITING:
            reason = _("You have %(limit)s proposals waiting. Take some back first.")
            raise Refusal(reason % {"limit": MAX_WAITING})
        for one in earlier:  # so that the GM cannot accept words that are gone
            one.delete()
        entry = CompendiumEntry(table_id=table_id, proposer_id=seat.id, proposed_for=character_id)
        entry.hold(checked(rules, thing))
        entry.save()
        writer.announce("proposal", f"{seat.name} proposes “{entry.name}”.", _with_gm(seat.id))
        writer.reload()
        return entry


def accept(
    table_id: str, seat_id: str, entry_id: str, thing: Thing | None = None, *, on_sale: bool = False
) -> CompendiumEntry | None:
    """It joins the compendium, and the character that it was meant for gets a copy."""
    with locked(table_id) as writer:
        seat = writer.table.seat(seat_id)
        rules = entries.require_gm(writer.table, seat)
        entry = find(writer.table, seat, entry_id)
        proposer, holder, asked = entry.proposer_id, entry.proposed_for, entry.thing
        thing = checked(rules, thing or asked)
        how = "" if thing == asked else ", with changes"
        writer.announce("proposal", f"The GM accepts “{asked.name}”{how}.", _with_gm(proposer))
        twin = entries.by_name(table_id).get(folded(thing.name))
        kept = twin if twin and twin.thing == thing else None
        if (kept := kept or entries.put(writer, seat, entry, thing, on_sale)) is not entry:
            entry.delete()
            writer.reload()
        if holder in writer.table.snapshot.game.characters:
            entries.act(writer, seat, giving.handing(thing, holder))
        return kept


def decline(table_id: str, seat_id: str, entry_id: str) -> None:
    """By the GM or, to take it back, by its proposer."""
    with locked(table_id) as writer:
        seat = writer.table.seat(seat_id)
        entry = find(writer.table, seat, entry_id)
        who = f"{seat.name} takes back" if entry.proposer_id == seat.id else "The GM declines"
        writer.announce("proposal", f"{who} “{entry.name}”.", _with_gm(entry.proposer_id))
        entry.delete()
        writer.reload()


def _with_gm(proposer: str | None) -> Audience:
    return only(*filter(None, [proposer]), gm=True)
