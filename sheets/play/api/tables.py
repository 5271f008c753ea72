from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from rulesets.engine import Document, Model, Name
from rulesets.engine.offers import view_as_data
from sheets.characters.state import applicants_at
from sheets.core import expectations, games, held_seats, tables
from sheets.core.access import caller_of, sitting_at
from sheets.core.api_base import account_of, replies
from sheets.core.api_shapes import Done
from sheets.trash.services import deleting

router = Router(tags=["tables"])


class NewTable(Model):
    name: Name
    ruleset: str


class NewName(Model):
    name: Name


class JoinCode(BaseModel):
    join_code: str


class MadeTable(JoinCode):
    id: str


class ListedTable(BaseModel):
    id: str
    name: str
    ruleset: str
    role: str
    private: bool


@router.get("tables", response=replies(list[ListedTable]))
def list_tables(request: HttpRequest) -> list[ListedTable]:
    held = (
        held_seats.of_caller(caller_of(request)).select_related("table").order_by("-table__updated")
    )
    return [
        ListedTable(
            id=seat.table_id,
            name=seat.table.name,
            ruleset=seat.table.ruleset,
            role=seat.role,
            private=seat.table.private,
        )
        for seat in held
    ]


@router.post("tables", response=replies(MadeTable))
def create_table(request: HttpRequest, body: NewTable) -> MadeTable:
    user_id = account_of(request)
    table = tables.create(user_id, games.started_by(user_id, body.ruleset), body.name).table
    return MadeTable(id=table.id, join_code=table.join_code)


@router.get("tables/{id:table_id}", response=replies(Document))
def view_table(request: HttpRequest, table_id: str, actor: str | None = None) -> Document:
    """The table as the caller's seat may know it, with the actions on offer.

    With `actor`, the actions are only that character's, and no list of choices is cut short.
    """
    sitting = sitting_at(request, table_id)
    table, hosts_only = sitting.table, {}
    if sitting.seat.host and not table.private:
        applicants = [{"id": one.id, "name": one.name} for one in applicants_at(table)]
        hosts_only = {"join_code": table.join_code, "applicants": applicants}
    return {
        "id": table.id,
        "name": table.name,
        **hosts_only,
        **view_as_data(sitting.view, None if actor is None else sitting.character(actor)),
        "expect": expectations.current(table.id, sitting.view),
    }


@router.patch("tables/{id:table_id}", response=replies(Done))
def rename_table(request: HttpRequest, table_id: str, body: NewName) -> Done:
    tables.rename(table_id, sitting_at(request, table_id).seat.id, body.name)
    return Done()


@router.delete("tables/{id:table_id}", response=replies(Done))
def delete_table(request: HttpRequest, table_id: str) -> Done:
    """Characters go home to players who have accounts."""
    deleting.delete_table(table_id, sitting_at(request, table_id).seat.id)
    return Done()


@router.post("tables/{id:table_id}/join-code", response=replies(JoinCode))
def replace_join_code(request: HttpRequest, table_id: str) -> JoinCode:
    seat = sitting_at(request, table_id).seat
    return JoinCode(join_code=tables.replace_join_code(table_id, seat.id))
