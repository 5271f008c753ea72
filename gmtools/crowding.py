"""Django gives each request under way a thread, and sets no bound on how many."""

from collections.abc import Callable
from threading import BoundedSemaphore
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from gmtools.gate import Gate
from sheets.views.errors import try_later

MAX_REQUESTS = 300  # at once, in one process


class CrowdingMiddleware(Gate):
    def __init__(self, get_response: Callable[[HttpRequest], Any]) -> None:
        super().__init__(get_response)
        self._places = BoundedSemaphore(MAX_REQUESTS)

    def refusal(self, request: HttpRequest) -> HttpResponse | None:
        if self._places.acquire(blocking=False):
            return None
        return try_later(request, 503, _("The server is overloaded. Try again in a moment."))

    def ended(self, request: HttpRequest, response: HttpResponse | None) -> None:
        self._places.release()
