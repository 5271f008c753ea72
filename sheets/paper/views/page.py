"""The print page: choose, look, download."""

import secrets

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulesets.engine import Refusal, Unknown
from rulesets.engine.registry import all_rulesets
from sheets.base.addresses import reachable_by_others
from sheets.core import held_seats
from sheets.core.access import caller_of
from sheets.paper import jobs
from sheets.paper.views.choices import Subject, choices_of
from sheets.pdf.pages import MAX_SHEETS
from sheets.pdf.pages.preview import preview as preview_of
from sheets.pdf.paper_size import remembering


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    choices = choices_of(request)
    subject = Subject.of(request, choices)
    games = {game.id: game for game in all_rulesets() if jobs.kinds_of(game)}
    # A GM prints blanks and references with the table's settings before anyone has a character.
    with_characters = Q(table__characters__archived=False, table__characters__npc=False)
    worth_listing = held_seats.of_caller(caller_of(request)).filter(
        with_characters | Q(role="gm", table__private=False), table__ruleset__in=games
    )
    held = worth_listing.distinct().select_related("table").defer("table__document")
    seen = subject.sitting.view.characters.values() if subject.sitting else ()
    context = {
        "choices": choices,
        "ruleset": subject.ruleset,
        "games": games.values(),
        "tables": [(s.table, games[s.table.ruleset]) for s in held.order_by("-table__updated")],
        "at": subject.sitting.table if subject.sitting else None,
        "characters": [one for one in seen if one.data is not None],
        "kinds": jobs.kinds_of(subject.ruleset),
        "kind": subject.kind(choices),
        "extras": ", ".join(subject.ruleset.printables),
        "seed": choices.seed,
        "most": MAX_SHEETS,
        "phones_can_reach": reachable_by_others(request),
    }
    return render(request, "paper/print.html", context)


@require_safe
@never_cache
def preview(request: HttpRequest) -> HttpResponse:
    choices = choices_of(request)
    if choices.seed is None:
        # It goes back in the form, so that the download holds the characters that were shown.
        choices.seed = secrets.randbelow(jobs.MAX_SEED)
    subject = Subject.of(request, choices)
    context: dict[str, object] = {
        "seed": choices.seed,
        "random": choices.kind == "random",
    }
    try:
        job = subject.job(request, choices)
        context["preview"] = jobs.in_worker(preview_of, job.sheets, job.options, choices.page)
    except Unknown:
        raise
    except Refusal as refusal:
        context["problem"] = str(refusal)
    return remembering(choices.paper, render(request, "paper/print.html#preview", context))
