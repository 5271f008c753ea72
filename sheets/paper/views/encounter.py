from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from sheets.core.access import sitting_at
from sheets.paper.encounter_job import encounter_pdf
from sheets.paper.views.choices import choices_of
from sheets.pdf.pages import Options


@require_safe
def encounter(request: HttpRequest, table_id: str, item_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    return encounter_pdf(sitting, item_id, Options(choices_of(request).paper))
