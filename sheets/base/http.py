"""Small things that several views need."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from rulesets.engine import Forbidden, Malformed
from rulesets.engine.documents import parse_json
from sheets.base import uploads
from sheets.base.file_names import file_stem


def account_of(request: HttpRequest) -> int:
    if request.user.pk is None:
        raise Forbidden(_("Sign in first: this needs an account."))
    return int(request.user.pk)


def done() -> HttpResponse:
    """The reply to a change that the page will hear of through its socket."""
    return HttpResponse(status=204)


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if request.headers.get("HX-Request") else redirect(url)


def uploaded(request: HttpRequest, limit: int, field: str = "file") -> bytes:
    """An uploaded file's first bytes: one more than `limit`, so that its reader can refuse it."""
    if (file := request.FILES.get(field)) is None:
        raise Malformed(_("Choose a file first."), field=field)
    content: bytes = file.read(limit + 1)
    return content


def download(content: str | bytes, name: str, extension: str, content_type: str) -> HttpResponse:
    filename = f"{file_stem(name) or 'gmtools'}.{extension}"
    response = HttpResponse(content, content_type=content_type)
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response


def posted_params(request: HttpRequest) -> Any:
    """What a form or button sends as JSON, since form fields have no types."""
    return parse_json(request.POST.get("params", "{}"))


KEPT_FOR_SECONDS = 24 * 60 * 60


def picture_response(image: bytes, *, kept: bool = False) -> HttpResponse:
    """A browser may keep a picture whose address changes with it. No shared cache may."""
    response = HttpResponse(image, content_type=uploads.CONTENT_TYPE)
    how_long = {"max_age": KEPT_FOR_SECONDS} if kept else {"no_store": True}
    patch_cache_control(response, private=True, **how_long)
    patch_vary_headers(response, ["Cookie"])  # nor may whoever has this browser next
    return response
