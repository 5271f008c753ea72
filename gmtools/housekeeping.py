"""What a running server does unasked: it backs up, and purges tables that were deleted long ago."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread

from django.db import DatabaseError, InterfaceError, connection
from filelock import FileLock, Timeout

from gmtools import data_folder
from gmtools.backups import automatic, contents
from sheets.base.worker_process import Died, Worker
from sheets.trash.services import deleted_tables

logger = logging.getLogger(__name__)

ROUND_SECONDS = 60
RETRY_SECONDS = 15 * 60


class Housekeeper(Thread):
    def __init__(self, *, backups: bool, ready: Callable[[], bool] = lambda: True) -> None:
        """It leaves the database alone until `ready`, since a starting server sets up its pool."""
        super().__init__(name="housekeeping", daemon=True)
        self._backups, self._ready = backups, ready
        self._stopping = Event()
        self._retry_at: dict[str, float] = {}

    def run(self) -> None:
        while not self._ready() and not self._stopping.wait(0.1):
            pass
        while not self._stopping.is_set():
            self.do_a_round()
            connection.close()
            self._stopping.wait(ROUND_SECONDS)

    def stop(self) -> None:
        self._stopping.set()
        self.join(5)

    def do_a_round(self) -> None:
        if self._backups:
            self._attempt("The automatic backup", self._back_up_if_due)
        self._attempt("Purging deleted tables", lambda: deleted_tables.purge(self._stopping.is_set))

    def back_up_at_the_end(self) -> None:
        """A laptop's server may not run again for weeks."""
        if self._backups:
            self._attempt("The last backup", _back_up_here)

    def _attempt(self, what: str, chore: Callable[[], None]) -> None:
        if time.monotonic() < self._retry_at.get(what, 0):
            return
        try:
            chore()
        except Exception as error:
            foreseen = isinstance(error, OSError | DatabaseError | InterfaceError | Died)
            logger.error("%s failed: %s", what, error, exc_info=not foreseen)
            self._retry_at[what] = time.monotonic() + RETRY_SECONDS

    def _back_up_if_due(self) -> None:
        # Servers on one PostgreSQL may share a folder. Whichever has the lock does it for all.
        lock = FileLock(data_folder.backups().with_suffix(".lock"), timeout=0, mode=0o600)
        if database := data_folder.sqlite_file():
            database.stat()  # locking would make an empty folder in the place of a lost one
        with suppress(Timeout), lock:
            if automatic.is_due():
                connection.close()
                self._back_up_elsewhere()

    def _back_up_elsewhere(self) -> None:
        """In a process of low priority, since here it would take the interpreter from play."""
        worker = Worker()
        try:
            worker.begin(automatic.make)
            while not self._stopping.is_set():
                if reply := worker.reply_within(0.2):
                    reply.unwrap()
                    return
        finally:
            worker.close()


def _back_up_here() -> None:
    database = data_folder.sqlite_file()
    if (database is None or database.exists()) and contents.holds_data():
        print("Saving a backup. Press Ctrl-C again to skip it.", flush=True)
        automatic.make()
