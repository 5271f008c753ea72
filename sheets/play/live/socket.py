"""One viewer's WebSocket, held in plain ASGI so that it costs no thread or database connection.

No action comes up the socket. A page sends only what it is looking at, as
`{"number": 1, "look": {...}}`, and "ping", which is answered with `{}`.
"""

import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, Any

from django.conf import settings
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.db import DatabaseError, InterfaceError
from django.http import HttpResponse
from pydantic import BaseModel, Field, ValidationError

from rulesets.engine import Refusal
from sheets.base.ids import ID_PATTERN
from sheets.core import lending
from sheets.core.access import sitting_at
from sheets.play.live.hub import Hub
from sheets.play.live.viewers import Gone, Viewer
from sheets.play.screens.catalog import SCREENS

PATH = re.compile(f"/tables/({ID_PATTERN})/(?:tablet/({ID_PATTERN})/)?live/([a-z]+)")
SIGN_IN_AGAIN = 4001
NO_SEAT = 4404
WRONG_ADDRESS = "address"  # the reason given with NO_SEAT, when reloading the page cannot help
TRY_LATER = 1013
MAX_SOCKETS = 10_000  # in one process
MAX_SOCKETS_A_SEAT = 30  # tabs and devices, and those that have dropped unnoticed

_open: Counter[str] = Counter()  # by seat
_EVERY_SEAT = ""

_Short = Annotated[str, Field(max_length=200)]


class Looking(BaseModel):
    number: int = 0
    look: dict[_Short, _Short] = Field(default_factory=dict, max_length=30)


class WrongAddress(Exception):
    """The page is not at the address that the server knows itself by."""


def _authorise(
    scope: dict[str, Any], table_id: str, hero: str | None, screen: str
) -> Viewer | None:
    """Judge the handshake as the ordinary request that it is."""
    scheme = "https" if scope["scheme"] == "wss" else "http"
    request = ASGIRequest({**scope, "method": "GET", "scheme": scheme}, io.BytesIO())
    SessionMiddleware(lambda _: HttpResponse()).process_request(request)
    AuthenticationMiddleware(lambda _: HttpResponse()).process_request(request)
    try:
        # Browsers send cookies with a socket from any site, but cannot forge its origin.
        ours = [f"{scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS]
        if request.headers.get("Origin") not in ours:
            raise WrongAddress
        if (screen == "tablet") != bool(hero):
            return None
        sitting = (
            lending.sitting_of(request, table_id, hero) if hero else sitting_at(request, table_id)
        )
    except DisallowedHost:
        raise WrongAddress from None
    except (Refusal, ValueError):
        return None
    return Viewer(table_id, sitting.seat.id, sitting.table.members[sitting.seat.id].epoch, screen)


async def serve(hub: Hub, scope: dict[str, Any], receive: Any, send: Any) -> None:
    await receive()
    viewer, refusal, reason = None, NO_SEAT, ""
    if (match := PATH.fullmatch(scope["path"])) and match[3] in SCREENS:
        try:
            viewer = await hub.in_thread(_authorise, scope, *match.groups())
        except (DatabaseError, InterfaceError):
            refusal = TRY_LATER
        except WrongAddress:
            reason = WRONG_ADDRESS
    # Accepted even to be refused, since only a close code tells the page why.
    await send({"type": "websocket.accept"})
    if viewer is None:
        await send({"type": "websocket.close", "code": refusal, "reason": reason})
    elif _open[_EVERY_SEAT] >= MAX_SOCKETS or _open[viewer.seat_id] >= MAX_SOCKETS_A_SEAT:
        await send({"type": "websocket.close", "code": TRY_LATER, "reason": "Too many open pages."})
    else:
        with _counted(_EVERY_SEAT), _counted(viewer.seat_id):
            await _keep_up_to_date(hub, viewer, receive, send)


@contextmanager
def _counted(key: str) -> Iterator[None]:
    _open[key] += 1
    try:
        yield
    finally:
        _open[key] -= 1
        if not _open[key]:
            del _open[key]


async def _keep_up_to_date(hub: Hub, viewer: Viewer, receive: Any, send: Any) -> None:
    async def deliver(message: str | Gone) -> None:
        with suppress(OSError, RuntimeError):  # it has closed meanwhile
            if isinstance(message, Gone):
                await send({"type": "websocket.close", "code": SIGN_IN_AGAIN})
            else:
                await send({"type": "websocket.send", "text": message})

    try:
        while (event := await receive())["type"] == "websocket.receive":
            if event.get("text") == "ping":
                await deliver("{}")
                continue
            with suppress(ValidationError):
                looking = Looking.model_validate_json(event.get("text") or "")
                viewer.look, viewer.look_number = looking.look, looking.number
                hub.show(viewer, deliver)
    finally:
        hub.forget(viewer)
