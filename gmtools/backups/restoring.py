"""Putting a backup in the place of the database, schema and all, in one transaction."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from gmtools import schema
from gmtools.backups import contents
from gmtools.backups.reading import Backup, Damaged
from gmtools.environment import write_private
from sheets.base.bulk import Inserter

BATCH = 50  # rows; one may hold a picture

_UNFIT = (DataError, IntegrityError, ValidationError, ValueError, TypeError, OverflowError)


def restore(backup: Backup) -> None:
    # SQLite changes its schema inside a transaction only if the checks were off beforehand.
    with connection.constraint_checks_disabled(), transaction.atomic():
        _drop_our_tables()
        _build(backup.manifest.migrations)
        with connection.cursor() as cursor:
            # In old backups only. On SQLite it let in pairs of names that PostgreSQL would refuse.
            cursor.execute("DROP INDEX IF EXISTS username_in_any_case")
        _fill(backup)
        call_command("migrate", verbosity=0, interactive=False)
    if backup.manifest.secret_key:
        write_private(Path(settings.DATA_DIR, "secret-key"), backup.manifest.secret_key)


def _drop_our_tables() -> None:
    """PostgreSQL may hold another program's tables too."""
    present = set(connection.introspection.table_names())
    ours = list(schema.models_after(schema.applied_migrations()).values())
    ours.append(MigrationRecorder.Migration)
    with connection.schema_editor() as editor:
        for table in present & {model._meta.db_table for model in ours}:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _build(migrations: list[schema.MigrationKey]) -> None:
    executor = MigrationExecutor(connection)
    latest = list(dict(sorted(migrations)).items())
    plan = executor.migration_plan(latest)
    if any(back or (one.app_label, one.name) not in migrations for one, back in plan):
        raise Damaged("its list of migrations has gaps")
    executor.migrate(latest, plan)


def _fill(backup: Backup) -> None:
    models, saved = contents.saved_models(), backup.manifest.rows
    if odd := models.keys() ^ saved.keys():
        raise Damaged(f"{min(odd):.80} does not fit its list of migrations")
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:  # adding a foreign key has made its check immediate
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
    for label, model in models.items():
        if sorted(saved[label].columns) != sorted(contents.columns_of(model)):
            raise Damaged(f"the columns of {label} do not fit its list of migrations")
        _insert(label, model, saved[label].columns, backup.rows(label))
    try:
        connection.check_constraints()
    except IntegrityError as error:
        raise Damaged(f"a row refers to one that is missing ({_first_line(error)})") from None
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _insert(label: str, model: type[Model], columns: list[str], rows: Iterator[list[Any]]) -> None:
    inserter = Inserter(model, columns)
    while batch := list(islice(rows, BATCH)):
        try:
            inserter.insert(inserter.prepared(batch))
        except _UNFIT as error:
            raise Damaged(f"a row of {label} cannot be stored ({_first_line(error)})") from None


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0][:200]
