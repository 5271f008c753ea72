from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from sheets.base.http import go_to
from sheets.core.access import sitting_at
from sheets.games.services import upgrades


@require_http_methods(["GET", "HEAD", "POST"])
def version(request: HttpRequest, table_id: str) -> HttpResponse:
    """A GET shows what the newest version would change, and a POST takes it."""
    sitting = sitting_at(request, table_id)
    if request.method == "POST":
        upgrades.take(table_id, sitting.seat.id, request.POST.get("ruleset", ""))
        return go_to(request, reverse("table", args=[table_id]))
    offer = upgrades.offer(sitting.table, sitting.seat)
    context = {"table": sitting.table, "ruleset": sitting.table.ruleset, "offer": offer}
    return render(request, "games/version.html", context)
