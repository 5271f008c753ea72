"""The one write path: lock the table, change it, log it, and on commit wake its viewers."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from threading import RLock

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from rulesets.engine import EVERYONE, Audience, Dice, Event, Forbidden, Malformed, Seat, Unknown
from rulesets.engine.documents import TABLE
from rulesets.engine.perform import Outcome, change
from rulesets.engine.play import AnyPlay
from rulesets.engine.rpg.facts import Fact, facts_of
from rulesets.engine.views import Snapshot
from sheets.base import sql
from sheets.base.ids import new_id
from sheets.core import changes, log, models, recaps, signals, state, undo_images, undone_foes
from sheets.core.state import TableState

UNDO_DEPTH = 200
PRUNE_EVERY = 50  # entries, on average
_ENTRIES = models.Entry._meta.db_table

# SQLite has one writer anyway. Queueing here is fair and prompt; its busy handler sleeps.
_sqlite_lock = RLock()


class Writer:
    """A locked table. `table` stays true as long as other rows are changed through `reload`."""

    def __init__(self, table: TableState) -> None:
        self.table = table
        self.changed = False

    def host(self, seat_id: str) -> Seat:
        seat = self.table.seat(seat_id)
        if not seat.host:
            is_rpg = self.table.ruleset.is_rpg
            raise Forbidden(
                _("Only the GM can do that.") if is_rpg else _("Only the host can do that.")
            )
        return seat

    def reload(self) -> None:
        """Call it after changing the table's row, or any other that its state is read from."""
        self._touch(new_id())
        self.table = state.read(self.table.id)

    def earlier(self, seat: Seat, action: str, request_key: str) -> models.Entry | None:
        """What this request did when it first came. Another's reply would pass for success."""
        if not request_key:
            return None
        query = f"SELECT id FROM {_ENTRIES} WHERE seat_id = %s AND request_key = %s LIMIT 1"
        if not (same := sql.rows(query, seat.id, hashed_key(request_key))):
            return None
        entry = models.Entry.objects.get(pk=same[0][0])
        if entry.action != action:
            raise Malformed(_("That Idempotency-Key was used for another request."))
        return entry

    def run(
        self, seat: Seat, action: str, rule: Callable[[AnyPlay], None], request_key: str = ""
    ) -> models.Entry:
        """Apply a rule that is not one of the ruleset's actions."""
        outcome = change(self.table.snapshot, seat, rule, Dice())
        return self.record(seat, action, outcome, request_key)

    def record(
        self, seat: Seat, action: str, outcome: Outcome, request_key: str = ""
    ) -> models.Entry:
        ruleset = self.table.ruleset
        facts = facts_of(ruleset, self.table.snapshot.game, outcome.snapshot.game, outcome.events)
        if self.table.has_redo:
            self.forget_redo()
        self.store(outcome.snapshot, outcome.changes, has_redo=False)
        entry = self.log(
            seat,
            action,
            outcome.events,
            request_key,
            facts=facts,
            images=undo_images.packed(outcome.changes) if ruleset.is_rpg else "",
            revealing=outcome.revealing,
        )
        if entry.images and entry.id % PRUNE_EVERY == 0:
            oldest = self.undo_stack().order_by("-id").values("id")[UNDO_DEPTH : UNDO_DEPTH + 1]
            self.undo_stack().filter(id__lte=oldest).update(images="")
        return entry

    def store(self, snapshot: Snapshot, changed: Mapping[str, object], *, has_redo: bool) -> None:
        for key in changed.keys() - {TABLE}:
            self._store_character(snapshot, key)
        revision = new_id()
        document = {"document": snapshot.image[TABLE]} if TABLE in changed else {}
        self._touch(revision, has_redo=has_redo, **document)
        self.table = self.table.advanced(revision, snapshot, has_redo)
        signals.game_stored.send(self)

    def log(
        self,
        seat: Seat | None,
        action: str,
        events: Sequence[Event],
        request_key: str = "",
        *,
        facts: Sequence[Fact] = (),
        images: str = "",
        revealing: bool = False,
    ) -> models.Entry:
        self.changed = True
        entry = models.Entry(
            table_id=self.table.id,
            seat_id=seat.id if seat else None,
            action=action,
            events=log.dump_events(events),
            readers=log.readers_of(events),
            characters=log.characters_of(events),
            request_key=hashed_key(request_key) if request_key else "",
            facts=recaps.dump_facts(facts),
            images=images,
            revealing=revealing,
        )
        sql.insert(entry)
        return entry

    def announce(self, action: str, text: str, to: Audience = EVERYONE) -> None:
        """Log something that happened beside the game, such as a new seat."""
        self.log(None, action, [Event(kind=action, text=text, audience=to, tone="quiet")])

    def undo_stack(self) -> QuerySet[models.Entry]:
        return models.Entry.objects.filter(table_id=self.table.id, images__gt="")

    def forget_redo(self) -> None:
        undone_foes.delete_at(self.table.id)
        self.undo_stack().filter(undone=True).update(images="")

    def forget_undo(self) -> None:
        self.forget_redo()
        self.undo_stack().update(images="")

    def _store_character(self, snapshot: Snapshot, key: str) -> None:
        character = snapshot.game.characters.get(key)
        before = self.table.snapshot.game.characters.get(key)
        if character is None:
            sql.update(models.Character, key, archived=True)
            return
        fields: dict[str, object] = {"document": snapshot.image[key]}
        listed = (character.name, character.owner, character.npc)
        if before is None or listed != (before.name, before.owner, before.npc):
            fields |= {
                "table_id": self.table.id,
                "archived": False,
                "name": character.name,
                "owner_id": character.owner if character.owner in self.table.members else None,
                "npc": character.npc,
            }
        if not sql.update(models.Character, key, **fields):
            models.Character.objects.create(id=key, **fields)

    def _touch(self, revision: str, **fields: object) -> None:
        self.changed = True
        sql.update(models.Table, self.table.id, revision=revision, updated=timezone.now(), **fields)


def hashed_key(request_key: str) -> str:
    return hashlib.sha256(request_key.encode(errors="replace")).hexdigest()[:32]


@contextmanager
def atomic() -> Iterator[None]:
    """A transaction for any write, to a table or not."""
    with _sqlite_lock if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


@contextmanager
def locked(table_id: str) -> Iterator[Writer]:
    with atomic():
        writer = Writer(state.load(table_id, lock=True))
        yield writer
        if writer.changed:
            transaction.on_commit(lambda: state.remember(writer.table))
            changes.publish(table_id)


def reload_another(table_id: str) -> None:
    """`Writer.reload` for a table that this transaction does not hold."""

    def reload() -> None:
        with suppress(Unknown), locked(table_id) as writer:
            writer.reload()

    if models.Table.objects.select_for_update(skip_locked=True).filter(pk=table_id).exists():
        reload()
    else:  # its holder may be waiting for a table that we hold
        transaction.on_commit(reload)


@contextmanager
def both_locked(first_id: str, second_id: str) -> Iterator[tuple[Writer, Writer]]:
    """Always in the same order, so that two moves cannot wait on each other."""
    with ExitStack() as stack:
        writers = {key: stack.enter_context(locked(key)) for key in sorted({first_id, second_id})}
        yield writers[first_id], writers[second_id]
