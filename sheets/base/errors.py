"""Every failure as a sentence: JSON for the API, an event for htmx, else a page."""

import logging
import sys

from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.http import trigger_client_event

from rulesets.engine import Forbidden, Malformed, Refusal, Unknown
from rulesets.engine.refusals import TooLarge
from sheets.base.outages import outage
from sheets.base.workers import Busy

logger = logging.getLogger(__name__)

RETRY_SECONDS = 5
_STATUSES = [(TooLarge, 413), (Malformed, 422), (Unknown, 404), (Forbidden, 403), (Refusal, 409)]


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    status = next(code for kind, code in _STATUSES if isinstance(refusal, kind))
    extras = {"field": refusal.field, "overridable": refusal.overridable}
    return failure(request, status, str(refusal), **{k: v for k, v in extras.items() if v})


def failure(request: HttpRequest, status: int, detail: str, **extras: object) -> HttpResponse:
    body = {"detail": detail, **extras}
    if request.path.startswith("/api/"):
        return JsonResponse(body, status=status)
    if request.headers.get("HX-Request"):
        return trigger_client_event(HttpResponse(status=status), "refused", body)
    # A failing site may not be able to look the user up.
    page = render_to_string(
        "error.html", {"status": status, **body}, request if status < 500 else None
    )
    return HttpResponse(page, status=status)


def try_later(
    request: HttpRequest, status: int, detail: str, seconds: int = RETRY_SECONDS
) -> HttpResponse:
    response = failure(request, status, detail)
    response["Retry-After"] = seconds
    return response


def out_of_order(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """The reply, if the error is trouble with the disk or the database."""
    if (sentence := outage(error)) is None:
        return None
    logger.error("%s (%s)", sentence, error)
    return try_later(request, 503, sentence)


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Busy):
            return try_later(request, 429, str(error))
        if isinstance(error, Refusal):
            return refused(request, error)
        return out_of_order(request, error)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return failure(request, 413, _("That is more than the server takes in one request."))
    if isinstance(exception, DisallowedHost):
        hint = _(
            "This server does not answer to that name. Start it with --lan, or set GMTOOLS_URL."
        )
        return HttpResponse(hint, content_type="text/plain", status=400)
    return failure(request, 400, _("The server could not read that request."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return failure(request, 404, _("There is nothing at this address."))


def server_error(request: HttpRequest) -> HttpResponse:
    if reply := out_of_order(request, sys.exception()):  # met outside a view, as in a session
        return reply
    return failure(request, 500, _("Something went wrong on the server. Its log has the cause."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith("Origin check"):
        hint = _(
            "This page is not at the address that the server knows itself by. If it is behind a "
            "proxy, whoever runs it must set GMTOOLS_URL to the page’s address."
        )
        return failure(request, 403, hint)
    return failure(request, 403, _("This page is out of date, or cookies are off. Reload it."))
