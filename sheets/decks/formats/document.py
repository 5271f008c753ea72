"""Our JSON: the file that people exchange, and the document that the site stores."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from pydantic import ValidationError

from rulesets.engine.cards import Card, Deck, Picture
from sheets.decks.formats import fields, pictures, rpg_cards
from sheets.decks.formats.limits import DeckError, check_card_count

FORMAT = "gmtools-deck"
VERSION = 1
_DECK_FIELDS = ("description", "back_title", "back_icon")


def to_document(deck: Deck) -> dict[str, Any]:
    content = deck.model_dump(mode="json", exclude_defaults=True, exclude={"id", "standard"})
    cards = content.pop("cards", [])
    document = {"format": FORMAT, "version": VERSION, **content, "cards": cards}
    if encoded := {name: b64encode(image).decode() for name, image in pictures.in_use(deck)}:
        document["pictures"] = encoded
    return document


def from_document(document: object, name: str = "Deck", notes: list[str] | None = None) -> Deck:
    """Reads our document, a bare list of our cards, or a list from rpg-cards."""
    notes = [] if notes is None else notes
    if isinstance(document, list):
        document = {"cards": document}
    if not isinstance(document, dict):
        raise DeckError(_("This JSON is not a deck: it should be an object or a list of cards."))
    _check_format(document)
    if not isinstance(entries := document.get("cards"), list):
        raise DeckError(_("This JSON is not a deck: it has no list of “cards”."))
    deck = make_deck(document, name, _cards(entries, notes))
    if isinstance(encoded := document.get("pictures"), dict):
        found = tuple(_picture(*one) for one in encoded.items())
        return deck.model_copy(update={"pictures": found})
    return deck


def _picture(name: str, encoded: object) -> Picture:
    """Base64, bare or as a `data:` address."""
    try:
        if isinstance(encoded, str):
            letters = "".join(encoded.rpartition(",")[2].split())
            return Picture(fields.label(name), b64decode(letters, validate=True))
    except ValueError:
        pass
    raise DeckError(pictures.fault_in(name, _("The picture is not in Base64.")))


def make_deck(about: Mapping[str, Any], name: str, cards: list[Card]) -> Deck:
    """`name` serves if `about` holds none."""
    try:
        given: dict[str, Any] = {key: fields.label(about.get(key)) for key in _DECK_FIELDS}
        return Deck(name=fields.label(about.get("name")) or name, cards=cards, **given)
    except (ValidationError, DeckError) as error:
        fault = fields.explained(error) if isinstance(error, ValidationError) else error
        raise DeckError(_("In the deck, %(fault)s.") % {"fault": fault}) from None


def _check_format(document: Mapping[str, Any]) -> None:
    if (found := document.get("format", FORMAT)) != FORMAT:
        reason = _("This is a %(found)s file, not a deck (%(format)s).")
        raise DeckError(reason % {"found": fields.quoted(found), "format": FORMAT})
    version = document.get("version", VERSION)
    if isinstance(version, int) and version > VERSION:
        reason = _("This deck is version %(version)d, from a newer gmtools. Upgrade to read it.")
        raise DeckError(reason % {"version": version})
    if version not in (VERSION, str(VERSION)):
        reason = _("The deck’s version %(found)s should be %(version)d.")
        raise DeckError(reason % {"found": fields.quoted(version), "version": VERSION})


def _cards(entries: list[Any], notes: list[str]) -> list[Card]:
    check_card_count(len(entries))
    cards: list[Card] = []
    losses: set[str] = set()
    for number, entry in enumerate(entries, 1):
        try:
            if not isinstance(entry, dict):
                raise DeckError(_("it should be an object with a title"))
            entry = {key.strip().lower(): value for key, value in entry.items()}
            if "contents" in entry or "color_front" in entry:
                cards.append(rpg_cards.card_from(entry, losses))
            else:
                cards.append(fields.make_card(entry))
                unknown = entry.keys() - Card.model_fields.keys()
                losses.update(map(rpg_cards.lost_setting, unknown))
        except DeckError as error:
            reason = _("Card %(number)d: %(fault)s.")
            raise DeckError(reason % {"number": number, "fault": error}) from None
    if losses:
        notes.append(
            _("Not carried over: %(losses)s.") % {"losses": "; ".join(sorted(losses)[:30])}
        )
    return cards
