"""Links and codes as people pass them on."""

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rulesets.engine import Forbidden
from sheets.base import addresses
from sheets.core.access import sitting_at


def qr_code(url: str) -> SafeString:
    drawing = segno.make(url, error="m").svg_inline(omitsize=True, border=2, light="#fff")
    return mark_safe(drawing)


def readable_code(join_code: str) -> str:
    return f"{join_code[:5]}-{join_code[5:]}"


@require_POST
def choose_address(request: HttpRequest, table_id: str) -> HttpResponse:
    if not sitting_at(request, table_id).seat.host:
        raise Forbidden(_("Only whoever runs a group’s table can invite to it."))
    addresses.choose(request, request.POST.get("address", ""))
    return redirect("invite", table_id)
