"""What a table's cached state holds about its characters, beside their documents."""

from typing import NamedTuple

from sheets.characters.models import Portrait
from sheets.core import state
from sheets.core.models import Table


class Offer(NamedTuple):
    """A kept character whose player has asked to bring it to a group."""

    id: str
    name: str
    user_id: int | None
    group_id: str
    group_name: str
    declined: bool


@state.part
def offers_at(table: Table) -> list[Offer]:
    """Those to this group, or from this private table."""
    rows = table.characters.filter(offered_to__isnull=False) if table.private else table.applicants
    facts = ("id", "name", "owner__user", "offered_to", "offered_to__name", "declined")
    waiting = rows.filter(archived=False).order_by("name")
    return [Offer(*one) for one in waiting.values_list(*facts)]


def applicants_at(table: state.TableState) -> list[Offer]:
    """The offers that wait for this table's GM."""
    return [one for one in offers_at(table) if not (one.declined or table.private)]


@state.part
def portrait_keys(table: Table) -> dict[str, str]:
    """Each picture's key, by character."""
    in_play = Portrait.objects.filter(character__table=table, character__archived=False)
    return dict(in_play.values_list("character", "key"))
