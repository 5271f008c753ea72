"""How a running server holds its database. Commands make do with one plain connection."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from os.path import samestat
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection

# There are more threads than PostgreSQL should have processes, so they share these.
POOL = {
    "min_size": 4,
    "max_size": 20,
    "timeout": 10,
    "reconnect_timeout": 3,  # or its pauses would double until they outlast the outage
}


class ExistingFile(sqlite3.Connection):
    """In place of a missing file SQLite would make an empty one, and delete the write-ahead log."""

    def __init__(self, database: str, **options: Any) -> None:
        super().__init__(f"{Path(database).absolute().as_uri()}?mode=rw", **options)
        self._path = Path(database)
        self._opened = self._path.stat()

    def is_in_place(self) -> bool:
        try:
            return samestat(self._opened, self._path.stat())
        except OSError:
            return False


@contextmanager
def for_serving() -> Iterator[None]:
    database = connection.settings_dict  # shared by every thread's connection
    before = {name: database[name] for name in ("OPTIONS", "CONN_MAX_AGE")}
    if connection.vendor == "postgresql":
        database["OPTIONS"] = {"pool": POOL, **database["OPTIONS"]}
    elif Path(database["NAME"]).is_file():
        database["OPTIONS"] = {"factory": ExistingFile, **database["OPTIONS"]}
        database["CONN_MAX_AGE"] = None
    try:
        yield
    finally:
        if pool := getattr(connection, "pool", None):
            pool.close()
        database.update(before)


def drop_if_file_changed() -> None:
    """A kept connection would go on writing to a file that has been deleted or replaced."""
    kept = connection.connection
    if isinstance(kept, ExistingFile) and not kept.is_in_place():
        connection.close()


def give_back() -> None:
    """Return this thread's connection to the pool before a wait. The next query takes another."""
    if settings.configured and getattr(connection, "pool", None) and not connection.in_atomic_block:
        connection.close()


def discard_broken() -> None:
    """After an outage, so that no request has to find the dead connections one by one."""
    connection.close()
    if pool := getattr(connection, "pool", None):
        pool.check()
