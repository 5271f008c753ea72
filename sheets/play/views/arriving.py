"""Opening a table’s page, which is also where a returning guest comes in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rulesets.engine import Unknown
from sheets.core import access, tokens
from sheets.core.access import LINK, NEXT, remember_guest, remembered
from sheets.core.models import Token
from sheets.play.views import tables
from sheets.seats import passing


@require_safe
def arrive(request: HttpRequest, table_id: str) -> HttpResponse:
    """The table's page, where a seat that is passing to this browser becomes its own."""
    key = passing.take_up_seat(request, table_id)
    try:
        response = tables.table(request, table_id)
    except Unknown:
        if not remembered(request, table_id):
            raise
        # Only a true key learns of the deletion, so that no cookie tells of such a table.
        keys = Token.objects.filter(digest=tokens.digest(remembered(request, table_id)))
        deleted = keys.filter(seat__table=table_id, seat__table__deleted__isnull=False).exists()
        return render(request, f"seats/{'deleted' if deleted else 'moved'}.html", status=404)
    if key:
        remember_guest(response, table_id, key)
        access.forget_guest(response, table_id, LINK)
        access.forget_guest(response, table_id, NEXT)
    return response
