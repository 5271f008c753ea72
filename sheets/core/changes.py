"""Word that a table has changed. It carries the table's id and nothing else."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection, transaction

Listener = Callable[[str], None]

CHANNEL = "gmtools_changes"

_THIS_PROCESS = secrets.token_hex(8)
_listeners: list[Listener] = []
_held: ContextVar[set[str] | None] = ContextVar("held_changes", default=None)


def publish(table_id: str) -> None:
    """Call it inside the transaction that makes the change."""
    transaction.on_commit(lambda: _committed(table_id))
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:  # delivered on commit, and never without it
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{_THIS_PROCESS} {table_id}"])


def heard(payload: str) -> None:
    """Word from PostgreSQL. This process has already told its listeners of its own changes."""
    sender, _, table_id = payload.partition(" ")
    if sender != _THIS_PROCESS:
        tell_listeners(table_id)


def _committed(table_id: str) -> None:
    if (held := _held.get()) is None:
        tell_listeners(table_id)
    else:
        held.add(table_id)


def tell_listeners(table_id: str) -> None:
    for listener in tuple(_listeners):
        listener(table_id)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """The listener is called from any thread, and must not block."""
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)


@contextmanager
def held_back() -> Iterator[Callable[[], None]]:
    """Keep changes quiet until the block ends, or until it calls the function that it is given.

    Rendering for viewers would otherwise compete for the interpreter with the actor's own reply.
    """
    held: set[str] = set()

    def release() -> None:
        while held:
            tell_listeners(held.pop())

    token = _held.set(held)
    try:
        yield release
    finally:
        _held.reset(token)
        release()
