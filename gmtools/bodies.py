"""Takes in a request's body, and stops reading one that is too large.

These are outer bounds. Whatever reads a file has a tighter limit, and a better message.
"""

from collections.abc import Callable
from typing import IO, Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from sheets.base import body_limits
from sheets.base.errors import failure, out_of_order
from sheets.base.outages import NO_ROOM

_UNREAD = "gmtools.body_unread"  # in the scope: the limit that was passed, or the disk's error


async def read_body(scope: dict[str, Any], receive: Any, body: IO[bytes]) -> bool:
    """False if the caller has left. One that is cut short is marked for `refuse_unread`."""
    limit = body_limits.at(scope["path"]).outer
    headers = dict(scope["headers"])
    if (declared := int(headers.get(b"content-length", 0))) > limit:
        scope[_UNREAD] = limit
        # A proxy that is cut off while it sends may answer 502 in place of our refusal.
        if b"x-forwarded-for" in headers and declared <= body_limits.largest():
            while (await receive()).get("more_body"):
                pass
        return True
    try:
        while (message := await receive())["type"] == "http.request":
            body.write(message.get("body", b""))
            if body.tell() > limit:
                scope[_UNREAD] = limit
            if _UNREAD in scope or not message.get("more_body"):
                body.seek(0)
                return True
    except OSError as error:
        if error.errno not in NO_ROOM:
            raise
        scope[_UNREAD] = error
        return True
    return False


def _too_large(path: str) -> str:
    sentence = _("That is larger than the %(megabytes)s MB that the server takes here.")
    return sentence % {"megabytes": body_limits.at(path).stated // 10**6}


def refuse_unread(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse | None]:
    def middleware(request: HttpRequest) -> HttpResponse | None:
        match getattr(request, "scope", {}).get(_UNREAD):
            case int():
                return failure(request, 413, _too_large(request.path))
            case OSError() as error:
                return out_of_order(request, error)
        return get_response(request)

    return middleware
