"""The print page: choose, look, download."""

import secrets

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulesets.engine import Refusal, Unknown
from sheets.base.addresses import reachable_by_others
from sheets.core import held_seats
from sheets.core.access import caller_of
from sheets.core.games import on_offer, readable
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
    # A GM prints blanks and references with the table's settings before anyone has a character.
    with_characters = Q(table__characters__archived=False, table__characters__npc=False)
    worth_listing = held_seats.of_caller(caller_of(request)).filter(
        with_characters | Q(role="gm", table__private=False)
    )
    held = worth_listing.distinct().select_related("table").defer("table__document")
    tables = [(one.table, readable(one.table.ruleset)) for one in held.order_by("-table__updated")]
    seen = subject.sitting.view.characters.values() if subject.sitting else ()
    context = {
        "choices": choices,
        "ruleset": subject.ruleset,
        "games": [game for game in on_offer(request.user.pk) if jobs.kinds_of(game)],
        "tables": [(table, game) for table, game in tables if game and jobs.kinds_of(game)],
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
