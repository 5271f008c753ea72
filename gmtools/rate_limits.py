"""How often one address may do what is costly or can be guessed at. Play itself has no limit.

A table's players often share one router, so each allowance is many times what a table uses.
"""

import math
import re
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network, ip_address
from threading import Lock

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from sheets.base.errors import try_later

REMEMBERED = 50_000  # allowances in use; the longest idle is forgotten first


@dataclass(frozen=True)
class Limit:
    """`count` requests at once, and as many again in every `seconds`."""

    what: str
    paths: str
    count: int
    seconds: int
    methods: tuple[str, ...] = ()  # none stands for all
    only_status: int | None = None  # other replies are free

    def covers(self, request: HttpRequest) -> bool:
        by_method = not self.methods or request.method in self.methods
        return by_method and bool(re.search(self.paths, request.path))


_WRITES = ("POST", "PUT")
_JOINING = r"^/(join/|api/v1/join(/|$))"
_PASSWORDS = r"^/accounts/(login|sign-up|setup|invitation|password|email|reset|delete)/"
_CODES = rf"{_JOINING}|^/(seat|tv)/|^/accounts/(setup|invitation)/"
_FILES = r"/(import|export|download)/?$|/deck\.\w+$"
_PICTURES = r"/(portrait|portrait/save|picture)/?$"

LIMITS = [
    Limit(gettext_noop("tries at a password"), _PASSWORDS, 60, 300, methods=_WRITES),
    Limit(gettext_noop("requests for mail"), r"^/accounts/reset/$", 10, 3600, methods=_WRITES),
    Limit(gettext_noop("wrong codes and links"), _CODES, 60, 300, only_status=404),
    Limit(gettext_noop("new seats"), _JOINING, 1000, 3600, methods=_WRITES),
    Limit(gettext_noop("print jobs"), r"\.pdf$", 120, 120),
    Limit(gettext_noop("previews and odds"), r"/(preview|odds)/?$", 1200, 120),
    Limit(gettext_noop("imports and exports"), _FILES, 120, 120),
    Limit(gettext_noop("pictures"), _PICTURES, 120, 120, methods=_WRITES),
    # A page asks for a long forecast in parts, each of about a second.
    Limit(gettext_noop("forecasts"), r"/forecast/?$", 240, 120),
]


class Allowances:
    """Leaky buckets, each kept as the time at which it will be empty again."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._empty_at: OrderedDict[tuple[Limit, str], float] = OrderedDict()
        self._lock = Lock()

    def wait(self, limit: Limit, who: str) -> float:
        """The seconds until there is room for one more."""
        backlog = self._empty_at.get((limit, who), -math.inf) - self._clock()
        return max(0, round(backlog + limit.seconds / limit.count - limit.seconds, 3))

    def spend(self, limit: Limit, who: str) -> None:
        with self._lock:
            start = max(self._empty_at.pop((limit, who), -math.inf), self._clock())
            self._empty_at[limit, who] = start + limit.seconds / limit.count
            if len(self._empty_at) > REMEMBERED:
                self._empty_at.popitem(last=False)


allowances = Allowances()


def household(request: HttpRequest) -> str:
    """The caller's address. Under IPv6 one household has a whole /64 to choose from."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return ""
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


def _limits_on(request: HttpRequest) -> list[Limit]:
    return [limit for limit in LIMITS if limit.covers(request)] if settings.RATE_LIMITS else []


class RateLimitMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        limits = _limits_on(request)
        for limit in limits:
            if seconds := math.ceil(allowances.wait(limit, household(request))):
                sentence = _("Too many %(what)s from your address. Try again in %(seconds)d s.")
                detail = sentence % {"what": _(limit.what), "seconds": seconds}
                return try_later(request, 429, detail, seconds)
        for limit in limits:
            if limit.only_status is None:
                allowances.spend(limit, household(request))
        response = self.get_response(request)
        for limit in limits:
            if limit.only_status == response.status_code:
                allowances.spend(limit, household(request))
        return response
