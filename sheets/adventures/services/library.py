"""The adventures that a GM keeps for other tables. A table always gets a copy."""

from collections.abc import Iterator

from django.db.models import QuerySet, Sum
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from rulesets.engine import Forbidden, Refusal, Unknown
from sheets.adventures.files import read_file
from sheets.adventures.models import LibraryAdventure, TableAdventure
from sheets.adventures.services import storing
from sheets.base import workers
from sheets.base.file_names import file_stem
from sheets.core.access import Sitting
from sheets.core.writing import atomic
from sheets.prep.services import prepared

MAX_ADVENTURES = 100
MAX_BYTES = 300_000_000


def of_user(user_id: int | None) -> QuerySet[LibraryAdventure]:
    kept = LibraryAdventure.objects.defer("archive").order_by("name")
    return kept.none() if user_id is None else kept.filter(owner_id=user_id)


def at_table(sitting: Sitting) -> QuerySet[LibraryAdventure]:
    prepared.check_gm(sitting.table, sitting.seat)
    return of_user(sitting.table.members[sitting.seat.id].user_id)


def find(adventures: QuerySet[LibraryAdventure], kept_id: str) -> LibraryAdventure:
    if not kept_id.isalnum() or (found := adventures.filter(pk=kept_id).first()) is None:
        raise Unknown(_("There is no such adventure in your library."))
    return found


def keep(sitting: Sitting, adventure_id: str, *, replacing: bool = False) -> LibraryAdventure:
    """A name stands for one adventure, so another of the same name needs `replacing`."""
    name, archive = storing.as_zip(sitting, adventure_id)
    if (user_id := sitting.table.members[sitting.seat.id].user_id) is None:
        raise Forbidden(_("Sign in first: this needs an account."))
    with atomic():
        kept = of_user(user_id).filter(name=name).first()
        if kept and not replacing and bytes(kept.archive) != archive:
            sentence = _("Your library has an adventure called %(name)s. Replace it?")
            raise Refusal(sentence % {"name": name}, field="replace")
        kept = kept or LibraryAdventure(owner_id=user_id, name=name)
        kept.archive = archive
        kept.save()
        _check_room(of_user(user_id))
    return kept


def _check_room(kept: QuerySet[LibraryAdventure]) -> None:
    size = kept.aggregate(size=Sum(Length("archive"), default=0))["size"]
    if kept.count() > MAX_ADVENTURES or size > MAX_BYTES:
        sentence = _(
            "A library holds %(limit)s adventures, or %(megabytes)s MB. Delete some first."
        )
        raise Refusal(sentence % {"limit": MAX_ADVENTURES, "megabytes": MAX_BYTES // 10**6})


def copy_to(sitting: Sitting, kept_id: str) -> TableAdventure:
    kept = find(at_table(sitting), kept_id)
    imported = workers.run(read_file, "adventure.zip", bytes(kept.archive))
    return storing.add(sitting.table.id, sitting.seat.id, imported, kept.name)


def as_files(user_id: int) -> Iterator[tuple[str, bytes]]:
    for kept in of_user(user_id):
        yield f"adventures/{file_stem(kept.name)[:40]}-{kept.id}.zip", bytes(kept.archive)
