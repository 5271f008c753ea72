"""Stops reading a request that is too large. Django would first spool all of it to disk.

These are outer bounds. Whatever reads a file has a tighter limit, and a better message.
"""

import asyncio
import re
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from gmtools.gate import Gate
from sheets.live.application import Application
from sheets.views.errors import failure

MAX_BODY_BYTES = 16_000_000
MAX_TABLE_IMPORT_BYTES = 128_000_000
_TABLE_IMPORT = re.compile(r"/tables/import/?$")
_EXCEEDED = "gmtools.body_limit_exceeded"


def with_body_limits(application: Application) -> Application:
    """Cuts the body short and marks the request, which the middleware below then refuses."""

    async def limited(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            return await application(scope, receive, send)
        limit = MAX_TABLE_IMPORT_BYTES if _TABLE_IMPORT.search(scope["path"]) else MAX_BODY_BYTES
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        received = 0

        async def receive_within_limit() -> Any:
            nonlocal received
            if _EXCEEDED in scope:
                await asyncio.Future()  # Django awaits a disconnect, until it has replied
            if declared <= limit:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= limit:
                    return message
            scope[_EXCEEDED] = limit
            return {"type": "http.request"}

        await application(scope, receive_within_limit, send)

    return limited


class BodyLimitMiddleware(Gate):
    def refusal(self, request: HttpRequest) -> HttpResponse | None:
        if limit := getattr(request, "scope", {}).get(_EXCEEDED):
            sentence = _("That is larger than the %d MB that the server takes here.")
            return failure(request, 413, sentence % (limit // 1_000_000))
        return None
