"""Brings this process the changes that other processes make, by PostgreSQL's LISTEN."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from django.db import connection

from sheets.core import changes

logger = logging.getLogger(__name__)

RETRY_SECONDS = 0.5


@contextmanager
def relaying(catch_up: Callable[[], None]) -> Iterator[None]:
    """`catch_up` is called whenever listening begins, since PostgreSQL keeps no missed word."""
    stopped = Event()
    if connection.vendor == "postgresql":
        Thread(target=_listen, args=[catch_up, stopped], name="relay", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()


def _listen(catch_up: Callable[[], None], stopped: Event) -> None:
    import psycopg  # an optional dependency

    reported = False
    while not stopped.is_set():
        try:
            with psycopg.connect(**connection.get_connection_params(), autocommit=True) as line:
                line.execute(f"LISTEN {changes.CHANNEL}")
                if reported:
                    logger.warning("The database is back.")
                reported = False
                catch_up()
                while not stopped.is_set():
                    for notice in line.notifies(timeout=1):
                        changes.heard(notice.payload)
        except psycopg.Error as error:
            if not reported:
                logger.warning(
                    "The database is lost, and will be tried until it is back: %s", error
                )
            reported = True
            stopped.wait(RETRY_SECONDS)
