"""Which deck a request means: a ruleset's, a table's, the caller's own, or a character's hand."""

from collections.abc import Mapping
from typing import NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext as _

from rulesets.engine import Forbidden, Unknown
from rulesets.engine.cards import Deck
from rulesets.engine.ruleset import Ruleset
from sheets.core import checks
from sheets.core.access import caller_of, sitting_at, sitting_with
from sheets.decks.formats.catalog import catalog
from sheets.decks.services import decks

OWN = "own:"
HAND = "hand:"
TABLE = "table:"


class Source(NamedTuple):
    key: str
    deck: Deck
    ruleset: Ruleset | None = None
    saved_id: str = ""
    character_id: str = ""
    table_id: str = ""
    siblings: Mapping[str, Deck] = {}  # all the decks of that table, by key


def source_of(request: HttpRequest, key: str) -> Source:
    """An empty key is the standard deck."""
    if key.startswith(OWN):
        saved = decks.load(caller_of(request).user_id, key.removeprefix(OWN))
        return Source(key, saved.with_pictures(), saved_id=saved.id)
    if key.startswith(HAND):
        return _hand(request, key.removeprefix(HAND))
    if key.startswith(TABLE):
        return _of_table(request, *key.removeprefix(TABLE).split("/", 1))
    key = key or next(iter(catalog()), "")
    if key not in catalog():
        raise Unknown(_("There is no such deck."))
    return Source(key, catalog()[key].deck, catalog()[key].ruleset)


def _of_table(request: HttpRequest, table_id: str, deck_id: str = "") -> Source:
    """With no deck named, the table's first."""
    if not table_id.isalnum():
        raise Unknown(_("There is no such deck."))
    sitting = sitting_at(request, table_id)
    ruleset, prefix = sitting.table.ruleset, f"{TABLE}{table_id}/"
    made = ruleset.table_decks(sitting.view) if ruleset.table_decks else []
    found = {prefix + deck.id: deck for deck in made}
    key = prefix + deck_id if deck_id else next(iter(found), "")
    if key not in found:
        raise Unknown(_("There is no such deck."))
    return Source(key, found[key], ruleset, table_id=table_id, siblings=found)


def _hand(request: HttpRequest, character_id: str) -> Source:
    if not character_id.isalnum():
        raise checks.no_such_character()
    sitting = sitting_with(request, character_id)
    ruleset, seen = sitting.table.ruleset, sitting.character(character_id)
    if not (hand := ruleset.character_rules.hand):
        raise Unknown(_("Characters in this game have no cards."))
    if seen.data is None:
        raise Forbidden(_("The GM keeps this character’s cards secret."))
    character = ruleset.character_model(id=seen.id, name=seen.name, npc=seen.npc, data=seen.data)
    deck = ruleset.at_table(sitting.view.options, hand, character, state=sitting.view.state)
    return Source(HAND + character_id, deck, ruleset, character_id=character_id)
