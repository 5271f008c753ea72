"""A PDF as a reply, for pages and the API alike."""

import json

from django.http import HttpResponse
from django.utils.cache import add_never_cache_headers

from sheets.base.http import download
from sheets.pdf.document import Printed

WARNINGS_HEADER = "Print-Warnings"
# Proxies refuse a reply whose headers pass a few kilobytes.
_MOST_HEADER_BYTES = 3_000
_LONGEST_WARNING = 1_000


def pdf_reply(printed: Printed, name: str) -> HttpResponse:
    response = download(printed.pdf, name, "pdf", "application/pdf")
    if printed.warnings:
        response[WARNINGS_HEADER] = _as_header(printed.warnings)
    add_never_cache_headers(response)
    return response


def _as_header(warnings: list[str]) -> str:
    """The earliest are dropped first, since missing characters are named last."""
    kept = [warning[:_LONGEST_WARNING] for warning in warnings]
    while len(header := json.dumps(kept)) > _MOST_HEADER_BYTES:
        kept = kept[1:] or [kept[0][: len(kept[0]) // 2]]
    return header
