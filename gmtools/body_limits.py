"""Stops reading a request that is too large. Django would first spool all of it to disk.

These are outer bounds. Whatever reads a file has a tighter limit, and a better message.
"""

import asyncio
import re
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from gmtools.gate import Gate
from rulesets.engine import files
from sheets import uploads
from sheets.archives import limits as table_limits
from sheets.decks import limits as deck_limits
from sheets.live.application import Application
from sheets.views.errors import failure, out_of_order
from sheets.views.outages import NO_ROOM

MAX_BODY_BYTES = 16_000_000
MAX_TABLE_IMPORT_BYTES = 128_000_000
_TABLE_IMPORT = re.compile(r"/tables/import/?$")
# So that a refusal names the limit to keep to, and not the outer bound.
_FILE_LIMITS = {
    _TABLE_IMPORT: table_limits.MAX_FILE_BYTES,
    re.compile(r"/(portrait|handouts|prepare/library/\w+)(/|$)"): uploads.MAX_BYTES,
    re.compile(r"/decks(/|$)"): deck_limits.MAX_FILE_BYTES,
    re.compile(r"/(characters(/import)?|library|v1/foes(/\w+)?)/?$"): files.MAX_FILE_BYTES,
}
_UNREAD = "gmtools.body_unread"  # in the scope: the limit that was passed, or the disk's error


def with_body_limits(application: Application) -> Application:
    """Cuts the body short and marks the request, which the middleware below then refuses."""

    async def limited(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            return await application(scope, receive, send)
        limit = MAX_TABLE_IMPORT_BYTES if _TABLE_IMPORT.search(scope["path"]) else MAX_BODY_BYTES
        headers = dict(scope["headers"])
        declared = int(headers.get(b"content-length", 0))
        received, cut_short = 0, False
        if declared > limit:
            scope[_UNREAD] = limit
            # A proxy that is cut off while it sends may answer 502 in place of our refusal.
            if b"x-forwarded-for" in headers and declared <= MAX_TABLE_IMPORT_BYTES:
                while (await receive()).get("more_body"):
                    pass

        async def receive_within_limit() -> Any:
            nonlocal received, cut_short
            if cut_short:
                await asyncio.Future()  # Django awaits a disconnect, until it has replied
            if _UNREAD not in scope:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= limit:
                    return message
                scope[_UNREAD] = limit
            cut_short = True
            return {"type": "http.request"}

        try:
            await application(scope, receive_within_limit, send)
        except OSError as error:
            # Django spools a large body to disk before any of its error handling is in place.
            if error.errno not in NO_ROOM or received <= settings.FILE_UPLOAD_MAX_MEMORY_SIZE:
                raise
            scope[_UNREAD] = error
            await application(scope, receive_within_limit, send)

    return limited


def _too_large(path: str, outer_bound: int) -> str:
    limits = (limit for paths, limit in _FILE_LIMITS.items() if paths.search(path))
    sentence = _("That is larger than the %(megabytes)s MB that the server takes here.")
    return sentence % {"megabytes": next(limits, outer_bound) // 10**6}


class BodyLimitMiddleware(Gate):
    def refusal(self, request: HttpRequest) -> HttpResponse | None:
        match getattr(request, "scope", {}).get(_UNREAD):
            case int(limit):
                return failure(request, 413, _too_large(request.path, limit))
            case OSError() as error:
                return out_of_order(request, error)
        return None
