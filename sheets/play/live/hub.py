"""Sends each viewer of a changed table what is new to them. Bursts of changes merge."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db import DatabaseError, InterfaceError, connection

from sheets.base.outages import outage
from sheets.play.live.viewers import Gone, Viewer, updates

logger = logging.getLogger(__name__)
T = TypeVar("T")
Deliver = Callable[[str | Gone], Awaitable[None]]


@dataclass
class Room:
    viewers: dict[Viewer, Deliver] = field(default_factory=dict)
    stale: set[Viewer] = field(default_factory=set)
    receiving: set[Viewer] = field(default_factory=set)  # a slow phone must hold up nobody else
    refreshing: bool = False


class Hub:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._rooms: dict[str, Room] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        # One thread, and so one database connection, serves every viewer.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="live")

    async def in_thread(self, function: Callable[..., T], *arguments: Any) -> T:
        def call() -> T:
            try:
                return function(*arguments)
            except (DatabaseError, InterfaceError):
                connection.close()  # the next call connects anew
                raise

        return await self._loop.run_in_executor(self._thread, call)

    def before_next_update(self, function: Callable[[], None]) -> None:
        """Queue work for the hub's thread. Safe to call from any thread."""
        self._thread.submit(function)

    def table_changed(self, table_id: str) -> None:
        """Safe to call from any thread."""
        if table_id in self._rooms:
            self._loop.call_soon_threadsafe(self._wake_all, table_id)

    def watched_tables(self) -> list[str]:
        return list(self._rooms)

    def show(self, viewer: Viewer, deliver: Deliver) -> None:
        """Add a viewer, or bring one up to date."""
        room = self._rooms.setdefault(viewer.table_id, Room())
        room.viewers[viewer] = deliver
        room.stale.add(viewer)
        self._wake(viewer.table_id, room)

    def forget(self, viewer: Viewer) -> None:
        if room := self._rooms.get(viewer.table_id):
            room.viewers.pop(viewer, None)
            room.stale.discard(viewer)
            if not room.viewers:
                del self._rooms[viewer.table_id]

    async def close(self) -> None:
        await self.in_thread(lambda: connection.close())
        self._thread.shutdown(wait=False)

    def _wake_all(self, table_id: str) -> None:
        if room := self._rooms.get(table_id):
            room.stale.update(room.viewers)
            self._wake(table_id, room)

    def _wake(self, table_id: str, room: Room) -> None:
        if not room.refreshing and room.stale - room.receiving:
            room.refreshing = True
            self._start(self._refresh(table_id, room))

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = self._loop.create_task(work)
        self._tasks.add(task)  # the loop itself keeps only a weak reference
        task.add_done_callback(self._tasks.discard)

    async def _refresh(self, table_id: str, room: Room) -> None:
        viewers = list(room.stale - room.receiving)
        room.stale.difference_update(viewers)
        try:
            messages = await self.in_thread(updates, table_id, viewers)
        except Exception as error:
            unforeseen = outage(error) is None
            logger.error("Could not update a table's viewers: %s", error, exc_info=unforeseen)
            messages = [Gone() for _ in viewers]
        for viewer, message in zip(viewers, messages, strict=True):
            if message is not None and viewer in room.viewers:
                room.receiving.add(viewer)
                self._start(self._send(room, viewer, room.viewers[viewer], message))
        room.refreshing = False
        self._wake(table_id, room)

    async def _send(
        self, room: Room, viewer: Viewer, deliver: Deliver, message: str | Gone
    ) -> None:
        try:
            await deliver(message)
        finally:
            room.receiving.discard(viewer)
            self._wake(viewer.table_id, room)
