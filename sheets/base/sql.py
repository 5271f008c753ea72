"""Plain SQL for the few statements that every action makes.

The ORM takes several times longer to write one of them than the database takes to run it.
Everything else should use the ORM.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model


def rows(query: str, *values: object) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(query, _adapted(cursor.db, values))
        return list(cursor.fetchall())


def update(model: type[Model], key: str, **columns: object) -> bool:
    """False if no row has that id."""
    assignments = ", ".join(f'"{name}" = %s' for name in columns)
    query = f"UPDATE {model._meta.db_table} SET {assignments} WHERE id = %s"
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(query, _adapted(cursor.db, [*columns.values(), key]))
        return bool(cursor.rowcount)


def insert(row: Model) -> None:
    """Save a new row whose id the database gives, and whose other fields hold plain values."""
    fields = [field for field in row._meta.concrete_fields if not field.primary_key]
    names = ", ".join(f'"{field.column}"' for field in fields)
    query = f"INSERT INTO {row._meta.db_table} ({names}) VALUES ({', '.join(['%s'] * len(fields))})"
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        values = _adapted(cursor.db, [getattr(row, field.attname) for field in fields])
        if cursor.db.vendor == "sqlite":
            row.pk = cursor.execute(query, values).lastrowid
        else:
            cursor.execute(f"{query} RETURNING id", values)
            row.pk = cursor.fetchone()[0]
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def aware(moment: datetime) -> datetime:
    """A time from `rows`. SQLite keeps it in UTC, and does not say so."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _adapted(database: Any, values: Sequence[object]) -> list[Any]:
    adapt = database.ops.adapt_datetimefield_value
    return [adapt(value) if isinstance(value, datetime) else value for value in values]
