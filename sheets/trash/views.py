from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from sheets.base.http import go_to
from sheets.core.access import caller_of
from sheets.trash.services import deleted_tables, undeleting


@require_POST
def restore(request: HttpRequest, table_id: str) -> HttpResponse:
    restored = undeleting.restore(caller_of(request), table_id)
    news = _("%(name)s is back.") % {"name": restored.name}
    if restored.stayed_away:
        absent = _("These characters are elsewhere, and their players can bring them: %(names)s.")
        news += " " + absent % {"names": ", ".join(restored.stayed_away)}
    messages.success(request, news)
    return go_to(request, reverse("table", args=[table_id]))


@require_POST
def delete_for_good(request: HttpRequest, table_id: str) -> HttpResponse:
    table = deleted_tables.give_up(caller_of(request), table_id)
    messages.success(request, _("%(name)s is deleted for good.") % {"name": table.name})
    return go_to(request, reverse("home"))
