"""Gives bots their turns. It keeps nothing that a restart could lose: the table says who is due."""

import asyncio
import logging
import random
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import NamedTuple

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection

from rulesets.engine import Unknown
from sheets.core import changes, state
from sheets.play.services import bots

logger = logging.getLogger(__name__)

RETRY_SECONDS = 5.0
REMEMBERED_TABLES = 10_000
ALL_TABLES = ""  # stands in for a table's id


class Plan(NamedTuple):
    at: float
    revision: str | None = None  # without one, only look at the table again


def pause() -> float:
    """Drawn with no regard to the move, so that its length tells nothing about a hand."""
    return float(settings.BOT_PAUSE) * random.uniform(2 / 3, 4 / 3)


class Runner(Thread):
    """One thread, and so one database connection, plays every bot."""

    def __init__(self) -> None:
        super().__init__(name="bots", daemon=True)
        self._changed: SimpleQueue[str | None] = SimpleQueue()
        self._plans = {ALL_TABLES: Plan(time.monotonic())}
        self._botless: set[str] = set()  # tables whose game has no bots, and so never will

    def table_changed(self, table_id: str) -> None:
        """Safe to call from any thread."""
        if table_id not in self._botless:
            self._changed.put(table_id)

    def stop(self) -> None:
        self._changed.put(None)
        self.join()

    def run(self) -> None:
        while True:
            soonest = min((plan.at for plan in self._plans.values()), default=None)
            timeout = None if soonest is None else max(0, soonest - time.monotonic())
            with suppress(Empty):
                if (changed := self._changed.get(timeout=timeout)) is None:
                    break
                self._guarded(self._look, changed)
            now = time.monotonic()
            for table_id in [key for key, plan in self._plans.items() if plan.at <= now]:
                self._guarded(self._carry_out, table_id)
        connection.close()

    def _look(self, table_id: str) -> None:
        table, plan = state.load(table_id), self._plans.pop(table_id, None)
        if table.ruleset.bot is None:
            if len(self._botless) >= REMEMBERED_TABLES:
                self._botless.clear()
            self._botless.add(table_id)
        elif plan and plan.revision == table.revision:
            self._plans[table_id] = plan
        elif bots.ready(table):
            self._plans[table_id] = Plan(time.monotonic() + pause(), table.revision)

    def _carry_out(self, table_id: str) -> None:
        revision = self._plans.pop(table_id).revision
        if table_id == ALL_TABLES:
            for found in bots.tables_with_bots():
                self._changed.put(found)
            return
        if revision:
            bots.move(table_id, revision)
        self._look(table_id)

    def _guarded(self, step: Callable[[str], None], table_id: str) -> None:
        """Trouble at one table must not stop the bots at the others."""
        try:
            step(table_id)
        except Unknown:  # the table was deleted
            self._plans.pop(table_id, None)
        except (DatabaseError, InterfaceError) as error:
            logger.error("Bots could not use the database, and will try again: %s", error)
            connection.close()
            self._plans[table_id] = Plan(time.monotonic() + RETRY_SECONDS)
        except Exception:
            logger.exception("A bot could not move, and waits for its table to change")


@asynccontextmanager
async def playing() -> AsyncIterator[None]:
    """Open for as long as the server runs."""
    runner = Runner()
    with changes.listening(runner.table_changed):
        runner.start()
        try:
            yield
        finally:
            await asyncio.to_thread(runner.stop)
