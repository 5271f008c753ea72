import shutil
from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.utils import timezone

from gmtools import data_folder, database
from gmtools.backups import contents, reading, restoring
from rulesets.engine import Malformed
from rulesets.engine.refusals import TooLarge


class Command(BaseCommand):
    help = "Bring back everything in a backup."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE")
        parser.add_argument(
            "--replace",
            action="store_true",
            help="replace the data that is there, after backing it up; stop the server first",
        )

    def handle(self, *, file: str, replace: bool, **_: Any) -> None:
        try:
            with reading.opened(Path(file).expanduser()) as backup:
                _check_room(backup)
                backup.verify()
                self._restore(backup, replace)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except Malformed as error:
            raise CommandError(f"{file}: {error} Nothing was restored.") from None
        made = f"{backup.manifest.created:%Y-%m-%d %H:%M %Z}"
        self.stdout.write(f"Restored {backup.manifest.summary} as they were at {made}.")

    def _restore(self, backup: reading.Backup, replace: bool) -> None:
        with database.explained():
            data_folder.prepare()
            alone = data_folder.alone("Stop it first.") if replace else nullcontext()
            with alone, database.migrating_alone():
                if kept := _make_way(replace):
                    self.stdout.write(f"What was there is saved as {kept}")
                restoring.restore(backup)


def _check_room(backup: reading.Backup) -> None:
    if connection.vendor != "sqlite":
        return
    folder = next(one for one in Path(database.database_name()).parents if one.exists())
    # The rows go to the write-ahead log first, and from there to the database.
    needed, free = 2 * backup.unpacked_size, shutil.disk_usage(folder).free
    if needed > free:
        raise TooLarge(f"It needs {needed // 10**6:,} MB, and {folder} has {free // 10**6:,} MB.")


def _make_way(replace: bool) -> Path | None:
    """Returns where the present data is kept, if there is any."""
    name = f"before-restore-{timezone.now():%Y-%m-%d-%H%M%S-%f}"
    try:
        database.refuse_newer()
        holds_data = contents.holds_data()
        if holds_data and not replace:
            raise CommandError(
                f"The database {database.database_name()} holds data already. Restore into an "
                "empty data folder, or stop the server and add --replace."
            )
        database.check_for_damage()
        return database.keep_a_backup(name) if holds_data else None
    except DatabaseError as error:
        if not (replace and database.is_damage(error)):
            raise
        return database.move_aside(name)
