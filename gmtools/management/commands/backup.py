from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from gmtools import data_folder, database, schema
from gmtools.backups import reading, saving


class Command(BaseCommand):
    help = "Save everything in one file. It is safe while people play."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("out", metavar="OUT", help="a zip file, or a folder for a dated one")

    def handle(self, *, out: str, **_: Any) -> None:
        with database.explained():
            if _is_missing() or not schema.applied_migrations():
                raise CommandError(
                    f"There is nothing to back up at {database.database_name()}. "
                    "Check GMTOOLS_DATA_DIR and DATABASE_URL."
                )
            database.refuse_newer()
            try:
                path = _destination(out)
                manifest = saving.save(path)
            except OSError as error:
                raise CommandError(f"Cannot write {out}: {error.strerror}.") from None
        self.stdout.write(f"Saved {manifest.summary} in {path}")


def _is_missing() -> bool:
    """Merely asking SQLite would make an empty database."""
    file = data_folder.sqlite_file()
    return file is not None and not file.exists()


def _destination(out: str) -> Path:
    path = Path(out).expanduser()
    if path.is_dir() or out.endswith("/"):
        return path / f"gmtools-{timezone.now():%Y-%m-%d-%H%M%S}.zip"
    if path.exists() and not (path.is_file() and _may_replace(path)):
        raise CommandError(f"{out} is there already and is not a backup. Choose another name.")
    return path


def _may_replace(path: Path) -> bool:
    return path.stat().st_size == 0 or reading.is_backup(path)
