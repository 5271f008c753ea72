"""A deleted table is gone for everyone at once, but its rows wait a while to be brought back."""

import time
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db.models import CASCADE, Exists, OuterRef, Q, QuerySet
from django.db.models import Model as Row
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel

from rulesets.engine import Unknown
from rulesets.engine.documents import Image
from sheets.base.ids import new_id
from sheets.characters.services import stays
from sheets.core.models import Character, Entry, Seat, Table, Token
from sheets.core.tokens import Caller
from sheets.core.writing import Writer, atomic

KEPT_FOR = timedelta(days=30)
ENTRIES_A_BATCH = 200
ROWS_A_BATCH = 10  # one may hold a picture
PAUSE_SECONDS = 0.02  # between batches, for whoever is waiting to write


class Parting(BaseModel):
    """What sending the characters home did to a table, so that it can be taken back."""

    documents: dict[str, str]  # those that it changed, as they were before
    at_home: dict[str, str]  # each character's document, as it arrived at home


def put_away(writer: Writer, before: Image) -> None:
    """`before` is the game as it was until its players' characters went home."""
    after = writer.table.image
    gone_home = Character.objects.filter(pk__in=before.keys() - after.keys())
    parting = Parting(
        documents={key: text for key, text in before.items() if after.get(key) != text},
        at_home=dict(gone_home.values_list("id", "document")),
    )
    requests = Q(table=writer.table.id, offered_to__isnull=False) | Q(offered_to=writer.table.id)
    Character.objects.filter(requests).update(offered_to=None, declined=False)
    Table.objects.filter(pk=writer.table.id).update(
        deleted=timezone.now(), parting=parting.model_dump_json(), revision=new_id()
    )
    writer.changed = True


def of_caller(caller: Caller) -> QuerySet[Table]:
    """Those that the caller ran and can still bring back, the last deleted first."""
    held = Q(pk__in=Token.objects.filter(digest__in=caller.guest_digests).values("seat"))
    if caller.user_id:
        held |= Q(user_id=caller.user_id)
    hosted = Seat.objects.filter(held, host=True, removed=False).values("table")
    tables = Table.with_deleted.filter(pk__in=hosted, deleted__gt=timezone.now() - KEPT_FOR)
    return tables.defer("document", "parting").order_by("-deleted")


def kept_until(table: Table) -> datetime:
    assert table.deleted is not None
    return table.deleted + KEPT_FOR


def find(caller: Caller, table_id: str) -> Table:
    """Call it in a transaction, which then holds the table's lock."""
    if (table := of_caller(caller).select_for_update().filter(pk=table_id).first()) is None:
        raise Unknown(_("That is not among your deleted tables."))
    return table


def give_up(caller: Caller, table_id: str) -> Table:
    """Ends the wait, so that the next purge takes the table."""
    with atomic():
        table = find(caller, table_id)
        Table.with_deleted.filter(pk=table.id).update(deleted=timezone.now() - KEPT_FOR)
        return table


def purge(stopped: Callable[[], bool] = lambda: False) -> None:
    """Removes the tables that nobody can bring back. One left half done is finished next time."""
    can_get_in = Q(user__isnull=False) | Q(tokens__isnull=False)
    host = Seat.objects.filter(can_get_in, table=OuterRef("pk"), host=True, removed=False)
    expired = Q(deleted__lte=timezone.now() - KEPT_FOR)
    lost = Table.with_deleted.filter(expired | ~Exists(host), deleted__isnull=False)
    for table_id in list(lost.values_list("pk", flat=True)):
        stays.keep_copies(table_id)
        for rows in _rows_of(table_id):
            while not stopped() and _delete_a_batch(rows):
                time.sleep(PAUSE_SECONDS)


def _rows_of(table_id: str) -> list[QuerySet[Row]]:
    """In an order in which no batch takes many other rows with it."""
    owned: list[QuerySet[Row]] = [
        field.model._base_manager.filter(**{field.name: table_id})
        for relation in Table._meta.get_fields(include_hidden=True)
        if getattr(relation, "on_delete", None) is CASCADE and (field := relation.remote_field)
    ]
    owned.sort(key=lambda rows: (rows.model is Seat, rows.model is Entry))
    return [*owned, Table.with_deleted.filter(pk=table_id)]


def _delete_a_batch(rows: QuerySet[Row]) -> bool:
    size = ENTRIES_A_BATCH if rows.model is Entry else ROWS_A_BATCH
    if keys := list(rows.order_by().values_list("pk", flat=True)[:size]):
        with atomic():
            rows.model._base_manager.filter(pk__in=keys).only("pk").delete()
    return bool(keys)
