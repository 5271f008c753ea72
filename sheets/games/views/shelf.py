"""Starting a game, and its ways in and out."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rulesets.engine import Refusal, Unknown, registry
from rulesets.engine.game_files import MAX_BYTES, STARTERS, starter
from sheets.base.http import account_of, download, go_to, uploaded
from sheets.core import tables
from sheets.games.services import shelf


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        user_id, name = account_of(request), request.POST.get("starter", "")
        if name not in STARTERS:
            raise Unknown(_("There is no such game."))
        return go_to(request, shelf.create(user_id, starter(name)).get_absolute_url())
    kinds = {
        "blank": _("A blank sheet"),
        "roll-under": _("Roll under a score"),
        "one-number": _("One number"),
        "two-d6": _("Two dice and moves"),
        "dice-pool": _("A pool of dice"),
    }
    starters = [(name, kinds[name], shelf.tried(starter(name)).ruleset) for name in STARTERS]
    return render(request, "games/start.html", {"starters": starters})


@require_POST
def import_file(request: HttpRequest) -> HttpResponse:
    """A file with mistakes opens where they can be mended."""
    user_id, text = account_of(request), shelf.text_in(uploaded(request, MAX_BYTES))
    game = shelf.create(user_id, text)
    if shelf.tried(text).mistakes:
        return go_to(request, reverse("builder", args=[game.id], query={"part": "file"}))
    shelf.publish(game)
    return go_to(request, game.get_absolute_url())


@require_safe
def export(request: HttpRequest, game_id: str) -> HttpResponse:
    game = shelf.find(account_of(request), game_id)
    return download(game.draft, game.name, "toml", "application/toml")


@require_POST
def play(request: HttpRequest, game_id: str) -> HttpResponse:
    """A new table of the game as it stands, or as last saved if that is asked for."""
    game = shelf.find(account_of(request), game_id)
    if not shelf.tried(game.draft).mistakes:
        version = shelf.publish(game)
    elif "or_as_saved" in request.POST and (saved := game.versions.first()):
        version = saved
    else:
        raise Refusal(_("%(game)s has mistakes. Mend them first.") % {"game": game.name})
    ruleset = registry.get_ruleset(version.source_id)
    seat = tables.create(game.owner_id, ruleset, tables.default_name(game.owner_id, ruleset.name))
    return go_to(request, reverse("table", args=[seat.table_id]))


@require_POST
def delete(request: HttpRequest, game_id: str) -> HttpResponse:
    shelf.delete(account_of(request), game_id)
    messages.success(request, _("The game is deleted. Its tables and characters play on."))
    return go_to(request, reverse("home"))
