"""A whole table as a file, out and in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from rulesets.engine import Malformed
from sheets.archives import imports
from sheets.archives.export import file_reply
from sheets.base.http import account_of, go_to
from sheets.core.access import sitting_at


@require_safe
def export(request: HttpRequest, table_id: str) -> HttpResponse:
    return file_reply(sitting_at(request, table_id))


@require_POST
def import_table(request: HttpRequest) -> HttpResponse:
    user_id = account_of(request)
    if (file := request.FILES.get("file")) is None:
        raise Malformed(_("Choose a file first."), field="file")
    table = imports.import_table(user_id, file)
    text = _("%(name)s is imported. Under Invite, give each player their seat back.")
    messages.success(request, text % {"name": table.name})
    return go_to(request, table.get_absolute_url())
