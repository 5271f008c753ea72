from collections.abc import Callable
from typing import Any

from asgiref.sync import iscoroutinefunction, markcoroutinefunction
from django.http import HttpRequest, HttpResponse


class Gate:
    """Middleware that may turn a request away. It must not block or use the database.

    Django's own mixin would move to a thread and back for each hook, on every action.
    """

    sync_capable = async_capable = True

    def __init__(self, get_response: Callable[[HttpRequest], Any]) -> None:
        self.get_response = get_response
        self._is_async = iscoroutinefunction(get_response)
        if self._is_async:
            markcoroutinefunction(self)

    def refusal(self, request: HttpRequest) -> HttpResponse | None:
        raise NotImplementedError

    def ended(self, request: HttpRequest, response: HttpResponse | None) -> None:
        """Hears of each request that was let through. One whose caller left has no response."""

    def __call__(self, request: HttpRequest) -> Any:
        if self._is_async:
            return self._call_async(request)
        if (response := self.refusal(request)) is None:
            try:
                response = self.get_response(request)
            finally:
                self.ended(request, response)
        return response

    async def _call_async(self, request: HttpRequest) -> Any:
        if (response := self.refusal(request)) is None:
            try:
                response = await self.get_response(request)
            finally:
                self.ended(request, response)
        return response
