"""Takes out of a request's headers what Django would fail on, some of it before any middleware."""

from typing import Any

from sheets.play.live.application import Application


def with_plain_headers(application: Application) -> Application:
    async def cleaned(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if "headers" in scope:
            headers = [(name, _plain(name, value)) for name, value in scope["headers"]]
            scope = {**scope, "headers": headers}
        await application(scope, receive, send)

    return cleaned


def _plain(name: bytes, value: bytes) -> bytes:
    if name == b"content-type":
        # Forms and queries are UTF-8. Django would decode them with any codec named as `charset`,
        # of which some raise and some give lone surrogates.
        kind, *options = value.split(b";")
        boundary = [one for one in options if one.strip().lower().startswith(b"boundary=")]
        return b";".join([kind, *boundary])
    if name == b"cookie":
        # An escaped NUL in a session's key would reach PostgreSQL, which takes none.
        return b";".join(one for one in value.split(b";") if b"\\000" not in one)
    return value
