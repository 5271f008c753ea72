"""A new table from a table file."""

from collections import defaultdict
from contextlib import ExitStack
from threading import BoundedSemaphore, Lock
from typing import Protocol

from django.db.models import Model
from django.utils.translation import gettext as _

from rulesets.engine import Document
from rulesets.engine.files import character_from_document
from rulesets.engine.registry import game_from_text, get_ruleset
from sheets.archives.checking import Checked, EntryRow, check
from sheets.archives.limits import MAX_FILE_BYTES
from sheets.archives.parsing import check_size
from sheets.base import workers
from sheets.base.bulk import Inserter
from sheets.core import games, picture_quota
from sheets.core.models import Entry, Seat, Table
from sheets.core.writing import atomic
from sheets.journal.models import Night
from sheets.prep.services import library

# Others wait with their files still on disk, so memory holds one at a time.
_one_at_a_time = Lock()
_queue = BoundedSemaphore(8)  # each of them holds one of the server's threads


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


def import_table(user_id: int, file: Readable) -> Table:
    if not _queue.acquire(blocking=False):
        raise workers.Busy(_("The server is busy importing other tables. Try again in a moment."))
    with ExitStack() as held:
        held.callback(_queue.release)
        held.enter_context(_one_at_a_time)
        content = file.read(MAX_FILE_BYTES + 1)
        check_size(content)
        checked = workers.run(check, content)
        return store(user_id, checked)


def store(user_id: int, checked: Checked) -> Table:
    """The user becomes its GM. The other seats are guests' that nobody holds a key to yet."""
    table = checked.table
    checked.gm.user_id = user_id
    # Undo stops at an import, as at a move, so entries come without their images.
    fixed = {"table_id": table.id, "request_key": "", "images": "", "revealing": False}
    log = Inserter(Entry, [*EntryRow._fields, *fixed])
    entries = log.prepared((*row, *fixed.values()) for row in checked.entries)
    by_model: dict[type[Model], list[Model]] = defaultdict(list)
    for row in checked.others:
        by_model[type(row)].append(row)
    if Seat.objects.filter(
        user=user_id, removed=False, table__deleted=None, table__name=table.name
    ).exists():
        table.name = _("%(name)s (imported)") % {"name": table.name[:69]}
    brought = checked.game_file and game_from_text(checked.game_file, table.ruleset)
    with atomic():
        if brought:
            games.adopt(user_id, brought)
        table.save(force_insert=True)
        Seat.objects.bulk_create(checked.seats)
        for model, rows in by_model.items():
            model._default_manager.bulk_create(rows, batch_size=100)
        if any(getattr(row, "image", None) for row in checked.others):
            picture_quota.check(table.id)
        log.insert(entries)
        _store_nights(checked)
        _add_to_library(user_id, table.ruleset, checked.library)
    return table


def _store_nights(checked: Checked) -> None:
    keys = {key for night in checked.nights for key in (night.first, night.last) if key}
    entries = Entry.objects.only("key").in_bulk(keys, field_name="key")
    Night.objects.bulk_create(
        Night(
            table=checked.table,
            number=night.number,
            title=night.title,
            written=night.written,
            first=entries[night.first],
            last=entries[night.last] if night.last else None,
        )
        for night in checked.nights
    )


def _add_to_library(user_id: int, ruleset_id: str, foes: list[Document]) -> None:
    """A foe never replaces one of the same name: it is kept beside it."""
    held = {
        foe.name.casefold(): library.exported(foe, get_ruleset(ruleset_id))
        for foe in library.of_user(user_id, ruleset_id)
    }
    for foe in foes:
        name, copies = foe["name"], 0
        while held.get(foe["name"].casefold(), foe) != foe:
            copies += 1
            foe = foe | {"name": f"{name[:64]} (imported{f' {copies}' if copies > 1 else ''})"}
        if foe["name"].casefold() not in held:
            held[foe["name"].casefold()] = foe
            library.save(user_id, character_from_document(foe))
