from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from rulesets.engine import Look, registry
from rulesets.engine.game_files import MAX_BYTES
from sheets.base import body_limits
from sheets.core import games
from sheets.core.access import Sitting
from sheets.core.models import OwnGame, Table
from sheets.core.screens.additions import fills
from sheets.core.screens.fragments import Fragment
from sheets.games.services import shelf
from sheets.games.state import newer_version
from sheets.prep.models import LibraryFoe


def _news_of_a_version(sitting: Sitting, look: Look) -> list[Fragment]:
    if not sitting.seat.is_gm or (newer := newer_version(sitting.table)) is None:
        return []
    context = {"table": sitting.table.id, "number": newer.number}
    return [Fragment("newer-version", "games/newer.html", context)]


# Before the row goes, since a purge loads only keys and the game's name has yet to be read.
@receiver(pre_delete, sender=OwnGame)
@receiver(pre_delete, sender=Table)
@receiver(pre_delete, sender=LibraryFoe)
def _let_go(instance: OwnGame | Table | LibraryFoe, **signal: Any) -> None:
    named = instance.family if isinstance(instance, OwnGame) else instance.ruleset
    if registry.is_from_file(named):
        transaction.on_commit(partial(shelf.sweep, registry.family_of(named)))


registry.find_texts_with(games.stored_text)
fills("shown", "table", _news_of_a_version)
fills("shown", "character", _news_of_a_version)
body_limits.expect(r"/(rulesets(/[\w-]+)?|own-games/import/)$", MAX_BYTES)
