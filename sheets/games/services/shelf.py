"""An account's games and their versions. A version never changes; the draft does."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from rulesets.engine import Malformed, Refusal, Ruleset, Unknown, registry
from rulesets.engine.game_files import MAX_BYTES, GameFileError, compile_game
from rulesets.engine.game_files.mistakes import Mistake
from rulesets.engine.game_files.reading import as_typed
from rulesets.engine.refusals import TooLarge
from sheets.base import text_files
from sheets.core import games
from sheets.core.models import GameText, GameVersion, OwnGame, Table
from sheets.core.writing import atomic, reload_another
from sheets.prep.models import LibraryFoe

MAX_GAMES = 100  # for each account
KEPT_VERSIONS = 100  # of each game, beside any that is still played


class Tried(NamedTuple):
    ruleset: Ruleset | None
    mistakes: list[Mistake]


@lru_cache(maxsize=16)
def tried(text: str) -> Tried:
    """Apart from the registry, so that drafts never push out the games that are being played."""
    try:
        return Tried(compile_game(text, f"game-{registry.digest_of(text)}"), [])
    except GameFileError as error:
        return Tried(None, error.mistakes)


def text_in(content: bytes) -> str:
    _check_size(content)
    if not content.strip():
        raise Malformed(_("The file is empty."), field="file")
    return cleaned(text_files.decode(content).text)


def cleaned(text: str) -> str:
    text = as_typed(text).replace("\0", "\ufffd")
    _check_size(text.encode())
    return text


def _check_size(content: bytes) -> None:
    if len(content) > MAX_BYTES:
        reason = _("A game file can be %(limit)s KB at most.") % {"limit": MAX_BYTES // 1000}
        raise TooLarge(reason, field="file")


def find(user_id: int, game_id: str) -> OwnGame:
    return _the(OwnGame.objects.filter(owner=user_id, pk=game_id))


def with_version(user_id: int, ruleset_id: str) -> OwnGame:
    return _the(OwnGame.objects.filter(owner=user_id, family=registry.family_of(ruleset_id)))


def _the(found: QuerySet[OwnGame]) -> OwnGame:
    if (game := found.first()) is None:
        raise Unknown(_("There is no such game."))
    return game


@contextmanager
def editing(user_id: int, game_id: str) -> Iterator[OwnGame]:
    with atomic():
        yield _the(OwnGame.objects.select_for_update().filter(owner=user_id, pk=game_id))


def create(user_id: int, text: str) -> OwnGame:
    """A draft, which may have mistakes. The same text again gives the same game."""
    tried(text)  # before the lock
    with atomic():
        mine = OwnGame.objects.filter(owner=user_id)
        if same := mine.filter(draft=text).first():
            return same
        if mine.count() >= MAX_GAMES:
            raise Refusal(
                _("An account holds %(limit)s games. Delete some first.") % {"limit": MAX_GAMES}
            )
        game = OwnGame(owner_id=user_id, family=f"game-{secrets.token_hex(8)}", name=_("My game"))
        write(game, text)
        return game


def write(game: OwnGame, text: str) -> None:
    game.draft = text
    if ruleset := tried(text).ruleset:
        for name, value in games.looks_of(ruleset).items():
            setattr(game, name, value)
    game.save()


def check(text: str) -> None:
    if mistakes := tried(text).mistakes:
        raise GameFileError(mistakes)


def id_of_draft(game: OwnGame) -> str:
    digest = registry.digest_of(game.draft)
    known = game.versions.filter(source__id__endswith=digest).values_list("source", flat=True)
    return known.first() or f"{game.family}-{digest}"


def publish(game: OwnGame, text: str | None = None) -> GameVersion:
    """Make the draft, or else this text, the newest version. No table takes it by itself."""
    text = game.draft if text is None else text
    check(text)
    draft, game.draft = game.draft, text
    ruleset = registry.game_from_text(text, id_of_draft(game))
    with editing(game.owner_id, game.id) as game:
        if text != draft:
            write(game, text)
        newest = game.versions.first()
        if newest and newest.source_id == ruleset.id:
            return newest
        games.keep_text(ruleset)
        number = newest.number + 1 if newest else 1
        version = game.versions.create(source_id=ruleset.id, number=number)
        if game.versions.filter(number__lte=number - KEPT_VERSIONS).delete()[0]:
            sweep(game.family)
        _tell_tables(game)
        return version


def tables_of(game: OwnGame) -> QuerySet[Table]:
    """Those that its owner runs."""
    run = Table.objects.filter(seats__user=game.owner_id, seats__role="gm", seats__removed=False)
    return run.filter(games.any_version("ruleset", game.family)).defer("document")


def _tell_tables(game: OwnGame) -> None:
    for table_id in tables_of(game).values_list("id", flat=True):
        reload_another(table_id)


def delete(user_id: int, game_id: str) -> None:
    """Its tables, characters and foes play on with the versions that they have."""
    with editing(user_id, game_id) as game:
        game.delete()
        _tell_tables(game)


def sweep(family: str) -> None:
    """Forget the versions of a game that nothing uses any more."""
    with atomic():
        unowned = GameText.objects.filter(games.any_version("id", family), versions=None)
        unplayed = unowned.exclude(pk__in=Table.with_deleted.values("ruleset"))
        for key in list(unplayed.values_list("id", flat=True)):
            if not LibraryFoe.objects.filter(ruleset=family, document__contains=key).exists():
                GameText.objects.filter(pk=key).delete()
