"""Picking things from the compendium: the GM gives them, and players buy them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rulesets.engine import Event, validated
from sheets.base.ids import new_id
from sheets.compendium.screens import row_of
from sheets.compendium.services import entries, giving
from sheets.compendium.views.replies import changed
from sheets.core import checks
from sheets.core.access import sitting_at

MOST_SHOWN = 60


@require_safe
def shop(request: HttpRequest, table_id: str) -> HttpResponse:
    """For one character or, with none, for the stash."""
    sitting, search = sitting_at(request, table_id), request.GET.get("search", "")
    table, seat = sitting.table, sitting.seat
    found = entries.listed(table, seat, search)
    context = {"table": table, "gm": seat.is_gm, "key": new_id(), "search": search}
    if holder_id := request.GET.get("holder"):
        if not sitting.view.controls(holder := sitting.character(holder_id)):
            raise checks.not_yours(holder)
        money = giving.money_in(table.ruleset, holder.data, list(holder.things))
        if request.GET.get("shown") == str(money):  # an open shop asks after every update
            return HttpResponse(status=204)
        context |= {"holder": holder, "money": money, "unit": giving.unit_of(table.ruleset)}
    else:
        checks.require_gm(seat)
        found = [one for one in found if one.thing.kind != "condition"]
    context["rows"] = [row_of(sitting, one) for one in found[:MOST_SHOWN]]
    context["more"] = len(found[MOST_SHOWN:])
    part = "#wares" if request.headers.get("HX-Target") == "wares" else ""
    return render(request, f"compendium/shop.html{part}", context)


def _filled(request: HttpRequest, *names: str) -> dict[str, str]:
    return {name: value for name in names if (value := request.POST.get(name))}


def _told(events: list[Event]) -> HttpResponse:
    return changed(events[0].text if events else "")


@require_http_methods(["GET", "POST"])
def give(request: HttpRequest, table_id: str, entry_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    entry = entries.for_change(sitting.table, sitting.seat, entry_id)
    if request.method == "POST":
        gift, key = (
            validated(giving.Gift, _filled(request, "to", "quantity")),
            request.POST.get("key", ""),
        )
        return _told(giving.give(table_id, sitting.seat.id, entry_id, gift, key))
    takers = sorted(sitting.view.characters.values(), key=lambda one: not one.with_party)
    context = {"table": sitting.table, "takers": takers, "key": new_id(), **row_of(sitting, entry)}
    return render(request, "compendium/give.html", context)


@require_POST
def buy(request: HttpRequest, table_id: str, entry_id: str) -> HttpResponse:
    seat = sitting_at(request, table_id).seat
    order = validated(giving.Purchase, _filled(request, "buyer", "price"))
    return _told(giving.buy(table_id, seat.id, entry_id, order, request.POST.get("key", "")))
