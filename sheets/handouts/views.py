from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from sheets.base.http import picture_response
from sheets.core.access import sitting_at
from sheets.handouts import services as handouts


@require_safe
def handout(request: HttpRequest, table_id: str, item_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    return picture_response(handouts.picture(sitting.table, sitting.seat, item_id))
