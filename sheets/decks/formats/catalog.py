"""The decks that come with the installed rulesets, each under a key such as `my-game/spells`."""

from functools import cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from rulesets.engine.cards import Deck
from rulesets.engine.files import CharacterFile
from rulesets.engine.registry import all_rulesets
from rulesets.engine.ruleset import Ruleset
from sheets.decks.formats.limits import DeckError


class Entry(NamedTuple):
    ruleset: Ruleset
    deck: Deck


@cache
def catalog() -> dict[str, Entry]:
    """The standard deck comes first."""
    entries = [Entry(ruleset, deck) for ruleset in all_rulesets() for deck in ruleset.decks()]
    entries.sort(key=lambda entry: not entry.deck.standard)
    return {f"{entry.ruleset.id}/{entry.deck.id}": entry for entry in entries}


def find_deck(key: str | None = None) -> Deck:
    """By its key, or by its own id if that is unique. With no key, the standard deck."""
    if not catalog():
        raise DeckError(_("No installed ruleset has a deck. Give a deck file."))
    if key is None:
        return next(iter(catalog().values())).deck
    found = [entry.deck for name, entry in catalog().items() if key in (name, entry.deck.id)]
    if len(found) != 1:
        reason = _("There is no one deck called “%(key)s”. Choose %(keys)s.")
        raise DeckError(reason % {"key": key, "keys": ", ".join(catalog())})
    return found[0]


def hand_of(file: CharacterFile) -> Deck:
    if not (hand := file.ruleset.character_rules.hand):
        raise DeckError(_("Characters in %(game)s have no cards.") % {"game": file.ruleset.name})
    return file.ruleset.at_table(None, hand, file.character)
