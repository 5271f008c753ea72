from datetime import datetime

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from sheets.core.access import caller_of
from sheets.core.api_base import replies
from sheets.core.api_shapes import Done
from sheets.trash.services import deleted_tables, undeleting

router = Router(tags=["tables"])


class DeletedTable(BaseModel):
    id: str
    name: str
    ruleset: str
    kept_until: datetime


class RestoredTable(BaseModel):
    id: str
    stayed_away: list[str]


@router.get("deleted-tables", response=replies(list[DeletedTable]))
def list_deleted_tables(request: HttpRequest) -> list[DeletedTable]:
    """The tables that the caller deleted in the last 30 days."""
    return [
        DeletedTable(
            id=one.id, name=one.name, ruleset=one.ruleset, kept_until=deleted_tables.kept_until(one)
        )
        for one in deleted_tables.of_caller(caller_of(request))
    ]


@router.post("deleted-tables/{id:table_id}/restore", response=replies(RestoredTable))
def restore_table(request: HttpRequest, table_id: str) -> RestoredTable:
    """`stayed_away` names the characters that their players have archived or taken elsewhere."""
    restored = undeleting.restore(caller_of(request), table_id)
    return RestoredTable(id=table_id, stayed_away=restored.stayed_away)


@router.delete("deleted-tables/{id:table_id}", response=replies(Done))
def delete_table_for_good(request: HttpRequest, table_id: str) -> Done:
    deleted_tables.give_up(caller_of(request), table_id)
    return Done()
