"""The stored pictures of a deck. Whoever writes them holds the deck's lock."""

from collections.abc import Collection

from django.db.models import Count, Sum
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from rulesets.engine import Malformed
from rulesets.engine.cards import Deck, Picture
from sheets.core import picture_quota
from sheets.decks.formats import pictures
from sheets.decks.formats.limits import check_pictures
from sheets.decks.models import DeckPicture, SavedDeck

MOST_WAITING = 8  # for editors in several tabs


def names(deck_id: str) -> set[str]:
    return set(DeckPicture.objects.filter(deck_id=deck_id).values_list("name", flat=True))


def read(deck_id: str, wanted: Collection[str]) -> tuple[Picture, ...]:
    rows = DeckPicture.objects.filter(deck_id=deck_id, name__in=wanted).order_by("pk")
    return tuple(Picture(name, bytes(image)) for name, image in rows.values_list("name", "image"))


def set_aside(row: SavedDeck, picture: Picture) -> None:
    """Keeps a picture until the card that it was chosen for is saved."""
    waiting = row.pictures.filter(waiting=True)
    waiting.filter(name=picture.name).delete()
    row.pictures.get_or_create(
        name=picture.name, defaults={"image": picture.content, "waiting": True}
    )
    oldest = waiting.order_by("-pk").values_list("pk", flat=True)[MOST_WAITING:]
    waiting.filter(pk__in=list(oldest)).delete()
    picture_quota.check_account(row.owner_id)


def match(row: SavedDeck, deck: Deck) -> None:
    """Stores the pictures that the cards name, and deletes those that no card has any more."""
    wanted, stored = set(pictures.names_in(deck)), names(row.id)
    new = [one for one in pictures.in_use(deck) if one.name not in stored]
    if wanted - stored - {one.name for one in new}:
        raise Malformed(_("That picture is no longer kept. Choose it again."), field="file")
    if not (wanted or stored):
        return
    in_use = row.pictures.filter(waiting=False)
    in_use.exclude(name__in=wanted).delete()
    taken_up = row.pictures.filter(name__in=wanted, waiting=True).update(waiting=False)
    DeckPicture.objects.bulk_create(
        (DeckPicture(deck=row, name=name, image=image) for name, image in new), batch_size=50
    )
    if new or taken_up:
        check_pictures(**in_use.aggregate(count=Count("pk"), size=Sum(Length("image"))))
    if new:
        picture_quota.check_account(row.owner_id)
