"""A guest's secret word, which unlocks their private text after their seat was handed back."""

import hashlib
import unicodedata
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from rulesets.engine import Forbidden, Malformed, Refusal
from sheets.core.models import Seat
from sheets.core.state import TableState
from sheets.core.writing import Writer, locked
from sheets.seats.services import lockers, seat_keys
from sheets.seats.state import locked_seats

MIN_LENGTH = 4
MAX_LENGTH = 80
MAX_TRIES = 5
WAIT = timedelta(hours=1)
HASH_COST = 2**14  # stored hashes depend on it


def wanted(table: TableState, seat_id: str) -> bool:
    member = table.members[seat_id]
    return member.user_id is None and not member.has_word


def choose(table_id: str, seat_id: str, word: str) -> str | None:
    """Gives the seat's new key, if somebody else may have known the old one."""
    hashed = hash_of(word, seat_id)
    with locked(table_id) as writer:
        seat = _own(writer, seat_id)
        if seat.user_id is not None:
            raise Refusal(_("Your password guards this seat, so it needs no word."))
        seat.word = hashed
        seat.save(update_fields=["word"])
        key = None if seat.custody == Seat.Custody.OWN else seat_keys.make_private(seat)
        writer.reload()
        return key


def unlock(table_id: str, seat_id: str, word: str) -> str | None:
    """Gives a guest's new key, since whoever shares the old one has not shown the word."""
    hashed = hash_of(word, seat_id)
    with locked(table_id) as writer:
        seat = _own(writer, seat_id)
        if seat.word_tried is None or timezone.now() - seat.word_tried > WAIT:
            seat.word_tries = 0
        if seat.word_tries >= MAX_TRIES:
            raise Refusal(
                _("That was too many wrong words. Try again in an hour; nothing is lost."),
                field="word",
            )
        if opened := list(seat.lockers.filter(word=hashed)):
            lockers.empty(seat, opened)
            if seat.user_id is None:
                key = seat_keys.make_private(seat)
            else:
                key = None
                seat_keys.revoke(seat)  # it has no keys, but its open pages need the whole log
            writer.reload()
            return key
        if seat.word == hashed and seat.id not in locked_seats(writer.table):
            return None  # the same request has been here already
        seat.word_tries, seat.word_tried = seat.word_tries + 1, timezone.now()
        seat.save(update_fields=["word_tries", "word_tried"])
        if seat.word_tries == MAX_TRIES:
            seat_keys.announce(writer, f"{MAX_TRIES} wrong words were tried at {seat.name}’s seat.")
    # Raised only now, so that the try is not rolled back.
    raise Refusal(_("That word unlocks nothing at this seat."), field="word")


def _own(writer: Writer, seat_id: str) -> Seat:
    if writer.table.is_tv(seat_id):
        raise Forbidden(_("The TV only watches."))
    return Seat.objects.get(pk=writer.table.seat(seat_id).id)


def hash_of(word: str, seat_id: str) -> str:
    """Phones add capitals and spaces. The seat is the salt, so one hash serves all its lockers."""
    plain = " ".join(unicodedata.normalize("NFKC", word).casefold().split())
    if len(plain) < MIN_LENGTH or len(word) > MAX_LENGTH:
        raise Malformed(
            _("A secret word has %(least)s to %(most)s characters.")
            % {"least": MIN_LENGTH, "most": MAX_LENGTH},
            field="word",
        )
    secret = plain.encode(errors="replace")
    return hashlib.scrypt(secret, salt=seat_id.encode(), n=HASH_COST, r=8, p=1, dklen=32).hex()
