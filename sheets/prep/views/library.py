"""The GM's foe library, on the Prepare page and at the table."""

import json
from zlib import crc32

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import trigger_client_event

from rulesets.engine import Document, Refusal, Ruleset, validated
from rulesets.engine.files import MAX_FILE_BYTES, CharacterFile
from rulesets.engine.rpg.foe_kinds import stats_of
from rulesets.engine.rpg.foes import starters
from sheets.base import uploads
from sheets.base.http import account_of, done, download, picture_response, posted_params, uploaded
from sheets.core.access import Sitting, sitting_at, sitting_with
from sheets.core.screens.forms import fields_of
from sheets.core.screens.fragments import own_template
from sheets.prep.models import LibraryFoe
from sheets.prep.services import library, prepared
from sheets.prep.views.cards import glance


def foe_form(ruleset: Ruleset) -> Document:
    """What a form for a new foe needs."""
    rules = ruleset.character_rules
    return {
        "foe_template": own_template(ruleset, "foe"),
        "foe_fields": fields_of(rules.quick_foe[0], prefix="stats.") if rules.quick_foe else [],
        "starter_foes": rules.foes,
    }


def library_context(sitting: Sitting) -> Document:
    table = sitting.table
    files = [load() for load in starters(table.ruleset).values()]
    return {
        "table": table,
        "own_foes": [_row(foe, table.ruleset) for foe in library.at_table(table, sitting.seat)],
        "starters": [{**glance(file), "notes": file.notes} for file in files],
    }


def _row(foe: LibraryFoe, ruleset: Ruleset) -> Document:
    try:
        file = library.file_of(foe, ruleset)
    except Refusal as problem:  # saved under newer rules, perhaps; it can still be exported
        return {"id": foe.id, "name": foe.name, "facts": str(problem)}
    portrait = file.portrait and crc32(file.portrait.encode())
    return {"id": foe.id, **glance(file), "notes": file.notes, "portrait": portrait}


def _list(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    return render(request, "prep/_library.html#list", library_context(sitting))


@require_POST
def save(request: HttpRequest, table_id: str) -> HttpResponse:
    """A foe from a file, or from the few numbers of a quick foe."""
    sitting = sitting_at(request, table_id)
    ruleset = sitting.table.ruleset
    prepared.check_gm(sitting.table, sitting.seat)
    if "params" in request.POST:
        typed = validated(library.QuickFoe, posted_params(request))
        file = library.from_numbers(ruleset, typed)
    else:
        file = library.for_game(library.read_foe(uploaded(request, MAX_FILE_BYTES)), ruleset)
    library.save(account_of(request), file, replace="replace" in request.POST)
    return _list(request, sitting)


@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, table_id: str, foe_id: str) -> HttpResponse:
    """A GET gives the form."""
    sitting = sitting_at(request, table_id)
    foe = library.find(library.at_table(sitting.table, sitting.seat), foe_id)
    ruleset = sitting.table.ruleset
    if request.method == "GET":
        file = library.file_of(foe, ruleset)
        quick_foe = file.ruleset.character_rules.quick_foe
        numbers = (
            fields_of(quick_foe[0], values=stats_of(file), prefix="stats.") if quick_foe else []
        )
        context = {"table": sitting.table, "foe": _row(foe, ruleset), "minor": file.character.minor}
        return render(request, "prep/_library.html#editor", {**context, "fields": numbers})
    user_id, changes = account_of(request), validated(library.FoeChanges, posted_params(request))
    if changes.stats:
        changes.stats = _with_cleared_texts(library.file_of(foe, ruleset), changes.stats)
    if "file" in request.FILES:
        library.set_portrait(user_id, foe_id, uploaded(request, uploads.MAX_BYTES))
    elif "drop_picture" in request.POST:
        library.set_portrait(user_id, foe_id, None)
    library.edit(user_id, foe_id, changes, ruleset)
    return _list(request, sitting)


def _with_cleared_texts(file: CharacterFile, typed: Document) -> Document:
    """A form sends nothing for an empty box, such as that of a foe's last power."""
    texts = [name for name, now in stats_of(file).items() if isinstance(now, str)]
    return dict.fromkeys(texts, "") | typed


@require_safe
def portrait(request: HttpRequest, table_id: str, foe_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    library.find(library.at_table(sitting.table, sitting.seat), foe_id)
    return picture_response(library.portrait(account_of(request), foe_id), kept=True)


@require_POST
def delete(request: HttpRequest, table_id: str, foe_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    prepared.check_gm(sitting.table, sitting.seat)
    library.delete(account_of(request), foe_id)
    return _list(request, sitting)


@require_safe
def export(request: HttpRequest, foe_id: str) -> HttpResponse:
    foe = library.find(library.of_user(account_of(request)), foe_id)
    return download(json.dumps(library.exported(foe)), foe.name, "json", "application/json")


@require_safe
def buttons(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    foes = library.at_table(sitting.table, sitting.seat).defer("document")
    return render(request, "prep/_library.html#buttons", {"own_foes": foes})


@require_POST
def save_character(request: HttpRequest, character_id: str) -> HttpResponse:
    sitting = sitting_with(request, character_id)
    sitting.character(character_id)
    file = library.from_table(sitting.table, sitting.seat, character_id)
    foe = library.save(account_of(request), file, replace="replace" in request.POST)
    text = _("%(name)s is in your library.") % {"name": foe.name}
    return trigger_client_event(done(), "saved", {"text": text})
