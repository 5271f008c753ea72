"""Reading and writing many rows at once, on either database."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import Model


@contextmanager
def one_moment() -> Iterator[None]:
    """Every query in the block sees the database as the first did, and no writer waits."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        sqlite: Any = connection
        sqlite.ensure_connection()
        usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            sqlite.transaction_mode = usual
    else:
        with transaction.atomic():
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


class Inserter:
    """Inserts rows exactly as given, which `bulk_create` does not: it renews `auto_now` times.

    The slow step is `prepared`, and it needs no lock.
    """

    def __init__(self, model: type[Model], columns: Sequence[str]) -> None:
        known = {field.attname: field for field in model._meta.concrete_fields}
        self.fields = [known[name] for name in columns]
        quote = connection.ops.quote_name
        names = ", ".join(quote(str(field.column)) for field in self.fields)
        blanks = ", ".join(["%s"] * len(columns))
        self._sql = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({blanks})"

    def prepared(self, rows: Iterable[Sequence[Any]]) -> list[list[Any]]:
        database = connections[DEFAULT_DB_ALIAS]  # the proxy would be looked up for every value
        return [
            [
                field.get_db_prep_save(field.to_python(value), database)
                for field, value in zip(self.fields, row, strict=True)
            ]
            for row in rows
        ]

    def insert(self, prepared: Sequence[Sequence[Any]]) -> None:
        with connection.cursor() as cursor:
            cursor.executemany(self._sql, prepared)
