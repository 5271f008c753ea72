"""The dated backups that a server makes unasked: when one is due, and which are kept."""

import errno
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.contrib.auth import get_user_model
from django.utils import timezone

from gmtools import data_folder
from gmtools.backups import saving
from sheets.core.models import Table

NAME = "auto-%Y-%m-%d-%H%M%S.zip"
DURING_PLAY = timedelta(hours=1)
OTHERWISE = timedelta(days=1)  # decks, accounts and libraries change without any play
# The newest of each of so many seconds, days, weeks and months. Only those with a backup count,
# so a laptop that was shut for a year still has them all.
KEPT = {"%Y-%j %X": 4, "%Y-%j": 7, "%G-%V": 4, "%Y-%m": 6}
SPARE_BYTES = 200_000_000  # of disk, which play needs more than a backup does


def existing() -> dict[datetime, Path]:
    found = {}
    for path in data_folder.backups().glob("auto-*.zip"):
        with suppress(ValueError):  # someone renamed it, to keep it
            found[datetime.strptime(path.name, NAME).replace(tzinfo=UTC)] = path
    return found


def newest() -> Path | None:
    found = existing()
    return found[max(found)] if found else None


def is_due() -> bool:
    now = timezone.now()
    last = max((made for made in existing() if made <= now), default=None)  # clocks get set back
    if last is None or now - last >= OTHERWISE:
        return get_user_model().objects.exists() or Table.objects.exists()
    return now - last >= DURING_PLAY and Table.objects.filter(updated__gte=last).exists()


def make() -> Path:
    """Older ones are thinned out only once the new one is on the disk."""
    folder, now = data_folder.backups(), timezone.now()
    folder.mkdir(exist_ok=True, mode=0o700)
    expected = last.stat().st_size if (last := newest()) else 0
    if shutil.disk_usage(folder).free < expected + SPARE_BYTES:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    saving.save(path := folder / now.strftime(NAME))
    past = {made: one for made, one in existing().items() if made <= now}
    for made in past.keys() - worth_keeping(past):
        past[made].unlink(missing_ok=True)
    return path


def worth_keeping(times: Iterable[datetime]) -> set[datetime]:
    in_order, kept = sorted(times), set()
    for period, count in KEPT.items():
        newest_of_each = {made.strftime(period): made for made in in_order}
        kept.update(list(newest_of_each.values())[-count:])
    return kept
