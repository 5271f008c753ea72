"""Who may see and start which game, and how a character passes between a game's versions.

An installed game is for everyone. One from a game file is private, and each of its versions is a
ruleset with an id of its own.
"""

import json
from contextlib import suppress
from dataclasses import replace

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from rulesets.engine import Malformed, Refusal, Ruleset, Unknown, registry
from rulesets.engine.documents import dump, load_character, parse_json
from rulesets.engine.files import CharacterFile
from rulesets.engine.game import AnyCharacter
from rulesets.engine.game_files import carry_character
from sheets.core import held_seats
from sheets.core.access import caller_of
from sheets.core.models import GameText, GameVersion, OwnGame
from sheets.core.tokens import Caller


def stored_text(ruleset_id: str) -> str | None:
    return GameText.objects.filter(pk=ruleset_id).values_list("text", flat=True).first()


def keep_text(ruleset: Ruleset) -> None:
    """Call it when storing anything that names the ruleset."""
    if text := registry.text_of(ruleset):
        GameText.objects.bulk_create([GameText(ruleset.id, text)], ignore_conflicts=True)


def looks_of(ruleset: Ruleset) -> dict[str, object]:
    return {name: getattr(ruleset, name) for name in ("name", "blurb", "icon", "hue")}


def adopt(user_id: int, ruleset: Ruleset) -> None:
    """Make a game that came in a table file the user's own, unless they have a version of it."""
    if text := registry.text_of(ruleset):
        keep_text(ruleset)
        game, is_new = OwnGame.objects.get_or_create(
            owner_id=user_id,
            family=registry.family_of(ruleset.id),
            defaults={"draft": text, **looks_of(ruleset)},
        )
        if is_new:
            game.versions.create(source_id=ruleset.id, number=1)


def versions_of(user_id: int | None) -> QuerySet[GameVersion]:
    """The newest first."""
    return GameVersion.objects.filter(game__owner=user_id)


def on_offer(user_id: int | None) -> list[Ruleset]:
    """The installed games, and then the newest version of each of the user's own."""
    newest = dict(versions_of(user_id).order_by("number").values_list("game", "source"))
    return [*registry.all_rulesets(), *filter(None, map(readable, newest.values()))]


def readable(ruleset_id: str) -> Ruleset | None:
    with suppress(Refusal):
        return registry.get_ruleset(ruleset_id)
    return None


def may_see(caller: Caller, ruleset_id: str) -> bool:
    return (
        not registry.is_from_file(ruleset_id)
        or versions_of(caller.user_id).filter(source=ruleset_id).exists()
        or held_seats.of_caller(caller).filter(table__ruleset=ruleset_id).exists()
    )


def seen_by(request: HttpRequest, ruleset_id: str) -> Ruleset:
    """For its rules and blank sheets."""
    found = may_see(caller_of(request), ruleset_id) and readable(ruleset_id)
    if not found or found.id != ruleset_id:
        raise Unknown(_("There is no such game."))
    return found


def started_by(user_id: int, ruleset_id: object) -> Ruleset:
    """For a new table, character or foe."""
    wanted = str(ruleset_id).strip().lower()
    if registry.is_from_file(wanted) and not versions_of(user_id).filter(source=wanted).exists():
        raise registry.missing(ruleset_id)
    return registry.get_ruleset(ruleset_id)


def check_known(user_id: int, file: CharacterFile) -> None:
    """Whoever keeps a character can read its game, so naming a private game is not enough."""
    if not file.brought_game and not may_see(Caller(user_id, frozenset()), file.ruleset.id):
        raise registry.missing(file.ruleset.id)


def any_version(column: str, ruleset_id: str) -> Q:
    family = registry.family_of(ruleset_id)
    return Q(**{f"{column}__startswith" if registry.is_from_file(family) else column: family})


def are_one_game(first_id: str, second_id: str) -> bool:
    """Also where a game was handed on as a file, so that two accounts' copies share a version."""
    if registry.family_of(first_id) == registry.family_of(second_id):
        return True
    if not (registry.is_from_file(first_id) and registry.is_from_file(second_id)):
        return False
    known = GameText.objects.filter(any_version("id", second_id))
    return known.filter(id__endswith=registry.digest_in(first_id)).exists()


def another_game(wording: str, its_game: Ruleset, game: Ruleset) -> Malformed:
    name = its_game.name
    if name == game.name:
        name = _("another game called %(name)s") % {"name": name}
    return Malformed(wording % {"its_game": name, "game": game.name}, field="ruleset")


def carried(old: Ruleset, new: Ruleset, character: AnyCharacter) -> AnyCharacter:
    if old.id == new.id:
        return character
    document = carry_character(old, new, parse_json(dump(old, character))).document
    return load_character(new, json.dumps(document))


def in_version(file: CharacterFile, ruleset: Ruleset) -> CharacterFile:
    return replace(file, ruleset=ruleset, character=carried(file.ruleset, ruleset, file.character))
