"""The builder: one page, whose script sends each edit and gets the page's new state."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from rulesets.engine import Document, Refusal, registry, validated
from sheets.base.http import account_of, posted_params
from sheets.core.models import OwnGame
from sheets.games import previews
from sheets.games.editing import edits, parts
from sheets.games.services import drafts, shelf
from sheets.paper import jobs
from sheets.pdf.icons import icon_names
from sheets.pdf.paper_size import given_in


def _bench(game: OwnGame, part: str, opened: str) -> Document:
    newest = game.versions.first()
    behind = shelf.tables_of(game).exclude(ruleset=newest.source_id) if newest else ()
    return {
        **parts.drawn(game.draft, shelf.tried(game.draft).mistakes, part, opened),
        "game": game,
        "revision": registry.digest_of(game.draft),
        "newest": newest,
        "is_saved": newest and newest.source_id == shelf.id_of_draft(game),
        "behind": behind,
    }


@require_safe
@never_cache
def page(request: HttpRequest, game_id: str) -> HttpResponse:
    game = shelf.find(account_of(request), game_id)
    bench = _bench(game, request.GET.get("part", ""), request.GET.get("open", ""))
    return render(request, "games/builder.html", bench | {"icons": sorted(icon_names())})


@require_POST
def edit(request: HttpRequest, game_id: str) -> HttpResponse:
    game = shelf.find(account_of(request), game_id)
    asked = validated(edits.Edit, posted_params(request))
    reply: Document = {}
    try:
        game, before, entry = drafts.apply(game, asked)
    except Refusal as refusal:
        reply = {"problem": str(refusal), "conflict": isinstance(refusal, edits.Clash)}
    else:
        reply = {"before": before if before != game.draft else None}
        if entry and len(entry) == 2:
            asked.open = f"{entry[0]}.{entry[1]}"
        if entry and asked.op != "add":
            reply["moved"] = [asked.path, entry]
    bench = _bench(game, asked.part, asked.open)
    return JsonResponse(reply | {"html": render_to_string("games/bench.html", bench, request)})


@require_safe
@never_cache
def preview(request: HttpRequest, game_id: str) -> HttpResponse:
    """Nothing, while the draft has mistakes, so that the page keeps the last good one."""
    game = shelf.find(account_of(request), game_id)
    if (ruleset := shelf.tried(game.draft).ruleset) is None:
        return HttpResponse(status=204)
    seed = 1
    with suppress(ValueError):
        seed = int(request.GET.get("seed", "")[:9])
    show = request.GET.get("show", "")
    try:
        context = previews.of(ruleset, show, seed, _finish(request).options)
    except Refusal as refusal:
        context = {"problem": str(refusal)}
    return render(request, "games/preview.html", context)


@require_safe
def blank(request: HttpRequest, game_id: str) -> HttpResponse:
    game = shelf.find(account_of(request), game_id)
    if (ruleset := shelf.tried(game.draft).ruleset) is None:
        raise Refusal(_("%(game)s has mistakes. Mend them first.") % {"game": game.name})
    return jobs.pdf_response(
        jobs.game_job(ruleset, "blank", _finish(request))._replace(name=game.name)
    )


def _finish(request: HttpRequest) -> jobs.ForGame:
    return validated(jobs.ForGame, {"paper": given_in(request).get("paper", "a4")})
