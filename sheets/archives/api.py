from django.http import HttpRequest, HttpResponse
from ninja import Router

from rulesets.engine import Document
from sheets.archives import imports
from sheets.archives.export import file_reply
from sheets.core.access import sitting_at
from sheets.core.api_base import account_of, replies
from sheets.core.api_shapes import Created

router = Router(tags=["tables"])

_A_TABLE_FILE = {
    "required": True,
    "description": "A table file, as the export gives it.",
    "content": {"application/json": {"schema": {"type": "object"}}},
}


@router.get("tables/{id:table_id}/export", response=replies(Document))
def export_table(request: HttpRequest, table_id: str) -> HttpResponse:
    """The whole table as one file, for its GM. Players' private notes are left out."""
    return file_reply(sitting_at(request, table_id))


@router.post(
    "tables/import", response=replies(Created), openapi_extra={"requestBody": _A_TABLE_FILE}
)
def import_table(request: HttpRequest) -> Created:
    """A new table with the caller as GM. The other seats become guests' seats to give back."""
    # Read as a stream: a year's table is larger than other bodies may be.
    return Created(id=imports.import_table(account_of(request), request).id)
