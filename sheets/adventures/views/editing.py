"""What was found in an adventure, with the means to correct it and to change its text."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import trigger_client_event

from rulesets.engine import Document, bestiary, validated
from sheets.adventures import rendering, texts
from sheets.adventures.models import TableAdventure
from sheets.adventures.reader import Place, Section
from sheets.adventures.running import foes
from sheets.adventures.screens.drawing import Correcting
from sheets.adventures.screens.section import found_in
from sheets.adventures.services import editing, storing
from sheets.adventures.texts import Text
from sheets.base import uploads
from sheets.base.http import done, go_to, posted_params, uploaded
from sheets.core.access import Sitting, sitting_at
from sheets.core.pages import game_context
from sheets.monsters import screens as monsters
from sheets.monsters.matching import Matcher
from sheets.prep.services import prepared
from sheets.prep.views.cards import words_in

EDITOR = "adventures/editor.html"
reads_or_writes = require_http_methods(["GET", "HEAD", "POST"])


def _shown(sitting: Sitting, text: Text, section: Section) -> Document:
    place = section if isinstance(section, Place) else None
    return {
        "key": section.key,
        "name": None if section.key == texts.INTRODUCTION else section.name,
        "heading": text.name if section.key == texts.INTRODUCTION else section.heading,
        "text": section.text,
        "stamp": editing.stamp_of(section),
        "is_place": place is not None,
        "exits": place.exits if place else (),
        "html": rendering.html_of(section.passage, Correcting(sitting, text, section)),
    }


@require_safe
def review(request: HttpRequest, table_id: str, text_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    text = texts.find_adventure(sitting, text_id)
    context = {
        **game_context(sitting.table.ruleset),
        "table": sitting.table,
        "text": text,
        "found": found_in(text),
        "sections": [_shown(sitting, text, one) for one in text.read.sections.values()],
    }
    return render(request, "adventures/review.html", context)


@reads_or_writes
def whole_text(request: HttpRequest, table_id: str, text_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    stored = prepared.find(TableAdventure, sitting.table, sitting.seat, text_id)
    context: Document = {"table": sitting.table, "stored": stored}
    if request.method == "POST":
        name, text, version = words_in(request)
        try:
            storing.save(table_id, sitting.seat.id, text_id, name, text, version)
        except prepared.Outdated as clash:
            context |= {"stored": clash.theirs, "mine": {"name": name, "text": text}}
        else:
            if "from_prepare" in request.POST:
                return go_to(request, reverse("adventure", args=[table_id, text_id]))
            return trigger_client_event(done(), "adventure-edited", {})
    return render(request, f"{EDITOR}#whole", context)


@reads_or_writes
def section(request: HttpRequest, table_id: str, text_id: str) -> HttpResponse:
    """One section's editor. A change is answered with it as it now stands."""
    sitting, key = sitting_at(request, table_id), request.GET.get("key", texts.INTRODUCTION)
    before = texts.find(sitting, text_id)
    context: Document = {"table": sitting.table, "writing": "write" in request.GET}
    if request.method == "POST":
        try:
            _change(request, sitting, text_id, key)
        except editing.Outdated:
            context |= {"outdated": True, "mine": request.POST.get("text")}
        sitting = sitting_at(request, table_id)
    text = texts.find(sitting, text_id)
    reshaped = text.read.sections.keys() != before.read.sections.keys()
    if reshaped and key not in text.read.sections:
        return trigger_client_event(done(), "adventure-edited", {"reshaped": True})
    context |= {"text": text, "one": _shown(sitting, text, text.section(key))}
    reply = render(request, f"{EDITOR}#section", context)
    if ("text" in request.POST or reshaped) and "outdated" not in context:
        trigger_client_event(reply, "adventure-edited", {"reshaped": reshaped}, after="settle")
    return reply


def _change(request: HttpRequest, sitting: Sitting, text_id: str, key: str) -> None:
    form = request.POST
    # The page calls it a version, so that a draft which comes back keeps its own.
    stamp = {"stamp": form.get("version")}

    def given(*names: str) -> Document:
        return stamp | {name: form[name] for name in names if name in form}

    if "unmark" in form:
        editing.unmark(
            sitting, text_id, key, validated(editing.Unmarking, stamp | {"id": form["unmark"]})
        )
    elif "kind" in form:
        asked = validated(editing.Marking, given("kind", "words", "meaning", "occurrence"))
        editing.mark(sitting, text_id, key, asked)
    else:
        upload = uploaded(request, uploads.MAX_BYTES) if "file" in request.FILES else None
        rewriting = validated(editing.Rewriting, given("text", "name"))
        editing.rewrite(sitting, text_id, key, rewriting, upload)


@reads_or_writes
def foe(request: HttpRequest, table_id: str, text_id: str) -> HttpResponse:
    """A stat block beside the foe that was made of it."""
    sitting = sitting_at(request, table_id)
    block = foes.block_of(texts.find(sitting, text_id), request.GET.get("button", ""))
    if request.method == "POST":
        edits = validated(bestiary.FoeEdits, posted_params(request))
        foes.adjust(sitting, block, edits, replace="replace" in request.POST)
        return trigger_client_event(done(), "adventure-edited", {})
    file, warnings = foes.converted(
        sitting.table.ruleset, Matcher(sitting.table, sitting.seat), block
    )
    context = {"editor": monsters.editor(file, warnings), "url": request.get_full_path()}
    return render(request, f"{EDITOR}#foe", context)
