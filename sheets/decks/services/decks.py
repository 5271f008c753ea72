"""People's own decks. Each is seen by its owner alone."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, count

from django.db.models import QuerySet
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from rulesets.engine import Malformed, Refusal, Unknown
from rulesets.engine.cards import Card, Deck, Picture
from rulesets.engine.refusals import TooLarge
from sheets.base import uploads, workers
from sheets.core.writing import atomic
from sheets.decks.formats import pictures
from sheets.decks.formats.document import from_document, to_document
from sheets.decks.formats.files import Reading, read_deck
from sheets.decks.formats.limits import (
    MAX_FILE_BYTES,
    PICTURE_SIDE,
    DeckError,
    DeckTooLarge,
    check_card_count,
)
from sheets.decks.models import SavedDeck
from sheets.decks.services import picture_rows
from sheets.pdf.document import PrintError

MAX_DECKS = 200
_NUMBERED_LENGTH = 190  # leaves room in a name for the number


@dataclass(frozen=True)
class Saved:
    id: str
    version: int
    deck: Deck  # its cards name their pictures, which `with_pictures` reads

    def with_pictures(self) -> Deck:
        found = picture_rows.read(self.id, pictures.names_in(self.deck))
        return self.deck.model_copy(update={"pictures": found})


@contextmanager
def as_refusals(field: str = "") -> Iterator[None]:
    """Gives the errors of deck files and printing the form that pages and the API report."""
    try:
        yield
    except DeckTooLarge as error:
        raise TooLarge(str(error), field=field) from None
    except (DeckError, PrintError) as error:
        # An error about one value is half a sentence, made to follow a row's number.
        sentence = capfirst(str(error)) + ("" if str(error).endswith((".", "?")) else ".")
        raise Malformed(sentence, field=field or getattr(error, "field", "")) from None
    except workers.WorkerError as error:
        raise Refusal(str(error)) from None


def owned_by(user_id: int | None) -> QuerySet[SavedDeck]:
    decks = SavedDeck.objects.order_by("name", "id")
    return decks.none() if user_id is None else decks.filter(owner_id=user_id)


def load(user_id: int | None, deck_id: str) -> Saved:
    return _saved(_row(owned_by(user_id), deck_id))


def as_json(row: SavedDeck) -> str:
    """The deck's file, with its pictures."""
    return json.dumps(to_document(_saved(row).with_pictures()), indent=2, ensure_ascii=False)


def read_file(content: bytes, name: str, kept: Collection[str] = ()) -> Reading:
    with as_refusals("file"):
        return workers.run(read_deck, content, name, None, kept)  # a workbook can take seconds


def create(user_id: int, deck: Deck) -> str:
    with atomic():
        names = list(owned_by(user_id).values_list("name", flat=True))
        if len(names) >= MAX_DECKS:
            reason = _("An account can keep %(limit)d decks. Delete one first.")
            raise Refusal(reason % {"limit": MAX_DECKS})
        deck = deck.model_copy(update={"name": _unlike(names, deck.name)})
        row = SavedDeck.objects.create(owner_id=user_id, name=deck.name, document=_stored(deck))
        with as_refusals("file"):
            picture_rows.match(row, deck)
        return row.id


def _unlike(taken: Collection[str], name: str) -> str:
    """Lists and tabs show a deck by its name alone, so a second of one name is numbered."""
    numbered = (f"{name[:_NUMBERED_LENGTH]} ({number})" for number in count(2))
    return next(one for one in chain([name], numbered) if one not in taken)


def replace(user_id: int, deck_id: str, deck: Deck, version: int) -> int:
    with _locked(user_id, deck_id) as row:
        if row.version != version:
            reason = _("This deck is at version %(version)d now. Read it again first.")
            raise Refusal(reason % {"version": row.version})
        _store(row, deck)
        return row.version


def describe(user_id: int, deck_id: str, about: Deck) -> None:
    """Takes everything from `about` but its cards."""
    with _locked(user_id, deck_id) as row:
        _store(row, about.model_copy(update={"cards": _saved(row).deck.cards}))


def delete(user_id: int, deck_id: str) -> None:
    with _locked(user_id, deck_id) as row:
        row.delete()


def _picture_from(user_id: int, deck_id: str, upload: bytes) -> Picture:
    _row(owned_by(user_id).defer("document"), deck_id)  # before the slow work
    return pictures.named(uploads.picture_from(upload, PICTURE_SIDE))


def set_picture_aside(user_id: int, deck_id: str, upload: bytes) -> str:
    """Gives the name by which a card that is being edited can take it."""
    picture = _picture_from(user_id, deck_id, upload)
    with _locked(user_id, deck_id) as row:
        picture_rows.set_aside(row, picture)
    return picture.name


def set_picture(user_id: int, deck_id: str, place: int, upload: bytes | None) -> int:
    """Gives the deck's new version. With no upload, the card loses its picture."""
    new = () if upload is None else (_picture_from(user_id, deck_id, upload),)
    with _locked(user_id, deck_id) as row:
        deck = _saved(row).deck
        cards, card = list(deck.cards), _card_at(deck, place)
        cards[place] = card.model_copy(update={"picture": new[0].name if new else ""})
        if cards[place] != card:
            _store(row, deck.model_copy(update={"cards": tuple(cards), "pictures": new}))
        return row.version


def picture_of(user_id: int, deck_id: str, place: int) -> bytes:
    card = _card_at(load(user_id, deck_id).deck, place)
    for picture in picture_rows.read(deck_id, [card.picture]):
        return picture.content
    raise Unknown(_("This card has no picture."))


def _card_at(deck: Deck, place: int) -> Card:
    if not 0 <= place < len(deck.cards):
        raise Unknown(_("There is no such card."))
    return deck.cards[place]


@contextmanager
def changing_cards(user_id: int, deck_id: str) -> Iterator[list[Card]]:
    """A list to change, which is then stored."""
    with _locked(user_id, deck_id) as row:
        deck = _saved(row).deck
        yield (cards := list(deck.cards))
        if tuple(cards) != deck.cards:
            _store(row, deck.model_copy(update={"cards": tuple(cards)}))


def _row(rows: QuerySet[SavedDeck], deck_id: str) -> SavedDeck:
    if not deck_id.isalnum() or (row := rows.filter(pk=deck_id).first()) is None:
        raise Unknown(_("There is no such deck."))
    return row


@contextmanager
def _locked(user_id: int, deck_id: str) -> Iterator[SavedDeck]:
    with atomic():
        yield _row(owned_by(user_id).select_for_update(), deck_id)


def _saved(row: SavedDeck) -> Saved:
    with as_refusals():
        return Saved(row.id, row.version, from_document(json.loads(row.document)))


def _stored(deck: Deck) -> str:
    with as_refusals():
        check_card_count(len(deck.cards))
    words = to_document(deck.model_copy(update={"pictures": ()}))
    document = json.dumps(words, ensure_ascii=False, separators=(",", ":"))
    if len(document.encode()) > MAX_FILE_BYTES:
        reason = _("A deck can take %(limit)d MB at most. Split this one.")
        raise TooLarge(reason % {"limit": MAX_FILE_BYTES // 10**6})
    return document


def _store(row: SavedDeck, deck: Deck) -> None:
    row.name, row.document, row.version = deck.name, _stored(deck), row.version + 1
    row.save()
    with as_refusals("file"):
        picture_rows.match(row, deck)
