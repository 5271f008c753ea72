"""Bringing a deleted table back, with the characters that went home when it was deleted."""

from typing import NamedTuple

from rulesets.engine import Refusal
from rulesets.engine.documents import TABLE
from sheets.characters.services import offers
from sheets.core import state
from sheets.core.models import Character, Table
from sheets.core.tokens import Caller
from sheets.core.writing import atomic, locked
from sheets.trash.services import deleted_tables
from sheets.trash.services.deleted_tables import Parting


class Restored(NamedTuple):
    name: str
    stayed_away: list[str]  # characters that their players have archived or taken elsewhere


def restore(caller: Caller, table_id: str) -> Restored:
    with atomic():
        table = deleted_tables.find(caller, table_id)
        parting = Parting.model_validate_json(table.parting)
        Table.with_deleted.filter(pk=table_id).update(deleted=None, parting="")
        gone = Character.objects.filter(pk__in=parting.at_home).select_related("table", "owner")
        rows = list(gone.order_by("name"))
        stayed_away = [row.name for row in rows if not _fetch(row, table_id)]
        with locked(table_id) as writer:
            if not stayed_away and {row.id: row.document for row in rows} == parting.at_home:
                _put_back(table_id, parting)
            writer.announce("table", "The table was deleted, and has been brought back.")
            writer.reload()
        return Restored(table.name, stayed_away)


def _fetch(character: Character, table_id: str) -> bool:
    """Brings it as its player would, unless the player has since made other plans for it."""
    at_home = character.table.private and not character.archived and not character.offered_to_id
    if not at_home or character.owner_id is None:
        return False
    host = next(one.seat for one in state.load(table_id).members.values() if one.seat.host)
    try:
        with atomic():
            offers.offer(character.table_id, character.owner_id, character.id, table_id)
            if Character.objects.filter(pk=character.id, offered_to=table_id).exists():
                offers.decide(table_id, host.id, character.id, accept=True)
    except Refusal:
        return False
    return True


def _put_back(table_id: str, parting: Parting) -> None:
    """Nobody has changed meanwhile, so a fight goes on from the very turn at which it stopped."""
    for key, document in parting.documents.items():
        row = (
            Table.objects.filter(pk=table_id) if key == TABLE else Character.objects.filter(pk=key)
        )
        row.update(document=document)
