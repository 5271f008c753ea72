from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from rulesets.engine import Document
from rulesets.engine.rpg import typing_in
from sheets.base.http import account_of, go_to
from sheets.core import games, lending, tables
from sheets.core.access import Sitting, sitting_at
from sheets.core.archive import archive_of
from sheets.core.pages import game_context
from sheets.core.screens.forms import fields_of
from sheets.core.screens.fragments import own_template
from sheets.play.services import demos
from sheets.play.views.live_page import live_context
from sheets.prep.views.library import foe_form
from sheets.trash.services import deleting

ARCHIVE_SHOWN = 100


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    user_id = account_of(request)
    ruleset = games.started_by(user_id, request.POST.get("ruleset"))
    if "demo" in request.POST:
        seat = demos.create_demo(user_id, ruleset)
    else:
        name = request.POST.get("name", "").strip() or tables.default_name(user_id, ruleset.name)
        seat = tables.create(user_id, ruleset, name)
    return go_to(request, reverse("table", args=[seat.table_id]))


@require_safe
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    context = live_context(sitting, "table", {})
    if sitting.table.ruleset.is_rpg:
        context |= _dialogs(sitting)
        lends = sitting.seat.is_gm and not sitting.table.private
        context["has_pin"] = lends and lending.PIN in request.session
    return render(request, "play/table.html", context)


def _dialogs(sitting: Sitting) -> Document:
    ruleset = sitting.table.ruleset
    typed_in = ruleset.action_named.get(typing_in.NAME) if sitting.seat.is_gm else None
    return {
        "typed_in": fields_of(typed_in.params) if typed_in else [],
        "create_template": own_template(ruleset, "create"),
        **foe_form(ruleset),
        "has_foes": sitting.seat.is_gm and "add-foes" in ruleset.action_named,
    }


@require_safe
def settings(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    ruleset = sitting.table.ruleset
    options = sitting.view.options.model_dump(mode="json")
    context = {
        **game_context(ruleset),
        "table": sitting.table,
        "seat": sitting.seat,
        "live": {"table": reverse("table", args=[table_id])},
        "options": fields_of(ruleset.options, values=options) if ruleset.is_rpg else [],
        "archive": archive_of(table_id, sitting.seat).defer("document")[:ARCHIVE_SHOWN],
    }
    return render(request, "play/settings.html", context)


@require_POST
def rename(request: HttpRequest, table_id: str) -> HttpResponse:
    tables.rename(table_id, sitting_at(request, table_id).seat.id, request.POST.get("name", ""))
    if request.headers.get("HX-Request"):  # the page stays, with the options ticked on it
        return render(
            request, "play/settings.html#name", {"table": sitting_at(request, table_id).table}
        )
    return go_to(request, reverse("table", args=[table_id]))


@require_POST
def delete(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    deleting.delete_table(table_id, sitting.seat.id)
    news = _("%(name)s is deleted. You can bring it back for 30 days.")
    messages.success(request, news % {"name": sitting.table.name})
    return go_to(request, reverse("home", query={"deleted": 1}))
