"""The pictures that come with a deck file, which are as untrusted as any upload."""

import hashlib
from base64 import b64encode
from collections.abc import Collection

from django.utils.translation import gettext as _

from rulesets.engine import Refusal
from rulesets.engine.cards import Deck, Picture
from rulesets.engine.refusals import TooLarge
from sheets.base.encoded_pictures import PictureReader
from sheets.decks.formats import fields
from sheets.decks.formats.limits import PICTURE_SIDE, DeckError, DeckTooLarge, check_pictures
from sheets.pdf.wording import first_of

_NAMED_IN_NOTE = 8


def named(content: bytes) -> Picture:
    """Named by its content, so that cards with the same picture share one copy."""
    return Picture(f"{hashlib.sha256(content).hexdigest()[:16]}.webp", content)


def names_in(deck: Deck) -> list[str]:
    return list(dict.fromkeys(card.picture for card in deck.cards if card.picture))


def in_use(deck: Deck) -> list[Picture]:
    names = set(names_in(deck))
    return [picture for picture in deck.pictures if picture.name in names]


def checked(deck: Deck, notes: list[str], kept: Collection[str] = ()) -> Deck:
    """With its pictures as we store them. `kept` names those that its reader has already."""
    if not names_in(deck):
        return deck.model_copy(update={"pictures": ()})
    given, reader, size = in_use(deck), PictureReader(), 0
    check_pictures(len(given))
    found: dict[str, Picture] = {}
    for name, content in given:
        try:
            image = reader.read(b64encode(content).decode(), PICTURE_SIDE)
        except Refusal as refusal:
            error = DeckTooLarge if isinstance(refusal, TooLarge) else DeckError
            raise error(fault_in(name, refusal)) from None
        if image:
            found[name], size = named(image), size + len(image)
            check_pictures(len(found), size)
    names = {name: name for name in kept} | {name: one.name for name, one in found.items()}
    if missing := [fields.quoted(name) for name in names_in(deck) if name not in names]:
        note = _(
            "These pictures are not in the file, so their cards have none: %(names)s. "
            "To bring them, import a zip of the spreadsheet and its pictures."
        )
        notes.append(note % {"names": first_of(missing, _NAMED_IN_NOTE)})
    cards = (one.model_copy(update={"picture": names.get(one.picture, "")}) for one in deck.cards)
    pictures = tuple(dict.fromkeys(found.values()))
    return deck.model_copy(update={"cards": tuple(cards), "pictures": pictures})


def fault_in(name: str, fault: object) -> str:
    return _("Picture %(name)s: %(fault)s") % {"name": fields.quoted(name), "fault": fault}
