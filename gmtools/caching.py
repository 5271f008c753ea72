"""Nearly every reply depends on who asks, so none is kept unless its view says otherwise."""

from collections.abc import Callable
from typing import Any

from asgiref.sync import iscoroutinefunction
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import sync_and_async_middleware


def _marked(response: HttpResponse) -> HttpResponse:
    response.setdefault("Cache-Control", "private, no-store")
    return response


@sync_and_async_middleware
def uncached(get_response: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    async def without_a_thread(request: HttpRequest) -> HttpResponse:
        return _marked(await get_response(request))

    if iscoroutinefunction(get_response):
        return without_a_thread
    return lambda request: _marked(get_response(request))
