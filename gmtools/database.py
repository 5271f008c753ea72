"""Getting the database ready for a command, and saying plainly why it is not."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from gmtools import data_folder, schema
from gmtools.backups import automatic, contents, saving

MIGRATION_LOCK = int.from_bytes(b"gmtools")
_SQLITE_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


class DamagedDatabase(DatabaseError):
    pass


def prepare_database() -> None:
    """Create the data folder and bring the database up to date."""
    with explained():
        data_folder.prepare()
        with migrating_alone():
            refuse_newer()
            executor = MigrationExecutor(connection)
            if not (plan := executor.migration_plan(executor.loader.graph.leaf_nodes())):
                return
            if contents.holds_data():
                # Not named by the time, or a server that fails and restarts would fill the disk.
                path = keep_a_backup(f"before-{plan[0][0]}")
                print(f"Updating the database. The old one is saved as {path}", file=sys.stderr)
            call_command("migrate", verbosity=0, interactive=False)


def refuse_newer() -> None:
    if unknown := schema.first_unknown(schema.applied_migrations()):
        raise CommandError(
            f"The database {database_name()} is from a newer gmtools (it has the migration "
            f"{unknown}), and is left as it is. Update gmtools, or restore an older backup "
            "into an empty data folder."
        )


def keep_a_backup(name: str) -> Path:
    saving.save(path := _backups_folder() / f"{name}.zip")
    return path


def move_aside(name: str) -> Path:
    """For a SQLite database that is too damaged to back up."""
    connection.close()
    path = _backups_folder() / f"{name}.sqlite3"
    for suffix in data_folder.SQLITE_SUFFIXES:
        if Path(database_name() + suffix).exists():
            shutil.move(database_name() + suffix, f"{path}{suffix}")
    data_folder.prepare()
    return path


def _backups_folder() -> Path:
    folder = data_folder.backups()
    folder.mkdir(exist_ok=True, mode=0o700)
    return folder


def database_name() -> str:
    return str(connection.settings_dict["NAME"])


@contextmanager
def migrating_alone() -> Iterator[None]:
    """Servers that share PostgreSQL may start together."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CommandError(f"Cannot use the data folder {settings.DATA_DIR}: {error}") from None
    except DatabaseError as error:
        cause = " ".join(str(error).split())
        if is_damage(error):
            cause += f". It is damaged: bring a backup back with {restore_command()}."
        raise CommandError(f"Cannot use the database {database_name()}: {cause}") from None


def restore_command() -> str:
    newest = automatic.newest()
    file = f'"{newest}"' if newest else "FILE"
    return f"`gmtools restore {file} --replace`"


def check_for_damage() -> None:
    """Reads all of a SQLite file, since a fault in an index may show only once it is written."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            if cursor.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise DamagedDatabase("it fails SQLite's check")


def is_damage(error: DatabaseError) -> bool:
    code = getattr(error.__cause__, "sqlite_errorname", "")
    return isinstance(error, DamagedDatabase) or code.startswith(_SQLITE_DAMAGE)
