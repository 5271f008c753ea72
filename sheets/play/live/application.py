"""The ASGI application: Django for HTTP, and beside it the sockets and their hub."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from typing import Any

from django.db import connection

from sheets.base import connections, workers
from sheets.core import changes
from sheets.play.live import bots, relay, socket
from sheets.play.live.hub import Hub

Application = Callable[[Any, Any, Any], Awaitable[None]]


def with_live_updates(django: Application) -> Application:
    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] == "http":
            await _http(django, scope, receive, send)
        elif scope["type"] == "websocket":
            await socket.serve(scope["state"]["hub"], scope, receive, send)
        else:
            await _lifespan(scope["state"], receive, send)

    return application


async def _http(django: Application, scope: dict[str, Any], receive: Any, send: Any) -> None:
    with changes.held_back() as release:

        async def send_then_release(message: dict[str, Any]) -> None:
            await send(message)
            if message["type"] == "http.response.body" and not message.get("more_body"):
                release()

        await django(scope, receive, send_then_release)


def _catch_up(hub: Hub) -> None:
    """Any table may have changed unheard."""
    hub.before_next_update(connections.discard_broken)
    for table_id in hub.watched_tables():
        changes.tell_listeners(table_id)


async def _lifespan(state: dict[str, Any], receive: Any, send: Any) -> None:
    await receive()
    async with AsyncExitStack() as running:
        running.enter_context(connections.for_serving())
        hub = state["hub"] = Hub()
        running.push_async_callback(hub.close)
        # While one connection stays open, SQLite need not rebuild its write-ahead log each request.
        await hub.in_thread(lambda: connection.ensure_connection())
        running.callback(workers.shutdown)
        running.enter_context(changes.listening(hub.table_changed))
        await running.enter_async_context(bots.playing())
        running.enter_context(relay.relaying(lambda: _catch_up(hub)))
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})
