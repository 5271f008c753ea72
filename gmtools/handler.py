"""Runs Django synchronously on a fixed pool of threads, which keep their database connections.

Django's own ASGI handler starts a thread and a connection for each request, and moves between
that thread and the event loop for every middleware. That costs more than an action does.
"""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from contextvars import copy_context
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.http import HttpResponseBadRequest, HttpResponseBase
from django.utils.translation import gettext as _

from gmtools.bodies import read_body
from sheets.base import connections
from sheets.base.errors import try_later

THREADS = 64  # well above the number of requests that may be waiting for a worker
MAX_REQUESTS = 300  # running or waiting for a thread, in one process

Messages = tuple[dict[str, Any], dict[str, Any]]


class Handler(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware()
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")
        self._under_way = 0

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        body = SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE)  # noqa: SIM115
        try:
            # Read here, so that a slow upload holds no thread.
            if await read_body(scope, receive, body):
                for message in await self._reply(scope, body):
                    await send(message)
        finally:
            with suppress(OSError):  # closing flushes, which a full disk refuses again
                body.close()

    async def _reply(self, scope: dict[str, Any], body: IO[bytes]) -> Messages:
        if self._under_way >= MAX_REQUESTS:
            request = ASGIRequest({**scope, "query_string": b""}, io.BytesIO())
            sentence = _("The server is overloaded. Try again in a moment.")
            return _as_messages(try_later(request, 503, sentence))
        self._under_way += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._threads, copy_context().run, self._answer, scope, body
            )
        finally:
            self._under_way -= 1

    def _answer(self, scope: dict[str, Any], body: IO[bytes]) -> Messages:
        try:
            request = ASGIRequest(scope, body)
        except UnicodeDecodeError:
            return _as_messages(HttpResponseBadRequest())
        connections.drop_if_file_changed()
        signals.request_started.send(sender=type(self), scope=scope)
        with closing(self.get_response(request)) as response:
            return _as_messages(response)


def _as_messages(response: HttpResponseBase) -> Messages:
    """In one piece: the only streams are static files, which are small."""
    content = b"".join(response)
    if response.status_code not in (204, 304):
        response.setdefault("Content-Length", str(len(content)))
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    headers = [(k.encode(), v.encode("latin-1")) for k, v in (*response.items(), *cookies)]
    return (
        {"type": "http.response.start", "status": response.status_code, "headers": headers},
        {"type": "http.response.body", "body": content},
    )
