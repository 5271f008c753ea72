"""Locking away a seat's private notes and whispers while somebody else may be sitting in it.

The text is taken from the seat where it is stored, so no page, export or socket has to know
about lockers. Call these while the table is locked.
"""

import json
from collections.abc import Callable, Iterable
from typing import TypeAlias

from django.db.models import QuerySet

from sheets.core import log
from sheets.core.models import Character, Entry, Note, Seat
from sheets.seats.models import Locker

Places: TypeAlias = dict[str, list[int]]  # of events, by the key of their log entry


def fill(seat: Seat, keys: Iterable[str]) -> None:
    """The seat's word will open the locker, and so will a key with one of these digests."""
    written = Note.objects.filter(author=seat)
    notes = dict(written.exclude(text="").values_list("character", "text"))
    # What is whispered to a seat that awaits its guest is meant for whoever comes.
    whispers = {} if seat.custody == Seat.Custody.OFFERED else _take_whispers(_secret(seat), seat)
    written.delete()
    if notes or whispers:
        seat.lockers.create(
            word=seat.word,
            keys=json.dumps(sorted(keys)),
            custody=seat.custody,
            notes=json.dumps(notes),
            whispers=json.dumps(whispers),
        )


def opened_by_keys(seat: Seat, digests: frozenset[str]) -> list[Locker]:
    lockers = seat.lockers.defer("notes", "whispers")
    return [locker for locker in lockers if digests.intersection(json.loads(locker.keys))]


def empty(seat: Seat, lockers: Iterable[Locker]) -> None:
    """Give the seat back what is in them, and the word that it had then."""
    for locker in lockers:
        notes = json.loads(locker.notes)
        for character in Character.objects.filter(pk__in=notes).only("id"):
            note, _new = Note.objects.get_or_create(character=character, author=seat)
            note.text = "\n\n".join(filter(None, [notes[character.id], note.text]))
            note.version += 1
            note.save()
        _give_whispers(seat, json.loads(locker.whispers))
        seat.word = locker.word or seat.word
        if locker.custody == Seat.Custody.OWN:
            seat.custody = Seat.Custody.OWN
        locker.delete()
    seat.save(update_fields=["word", "custody"])


def pass_whispers(old: Seat, new: Seat) -> None:
    """For two seats of one person."""
    _give_whispers(new, _take_whispers(_whispers_at(old), old))


def _whispers_at(seat: Seat) -> QuerySet[Entry]:
    return Entry.objects.filter(table_id=seat.table_id, action="whisper")


def _secret(seat: Seat) -> QuerySet[Entry]:
    """A guest with no word may never get them back, so those that the GM knows anyway stay."""
    if seat.word:
        return _whispers_at(seat)
    gm = Seat.objects.get(table=seat.table_id, host=True, removed=False)
    return _whispers_at(seat).exclude(readers__contains=f" {gm.id} ")


def _take_whispers(whispers: QuerySet[Entry], seat: Seat) -> Places:
    taken = {}
    for entry in whispers.filter(readers__contains=f" {seat.id} "):
        events = enumerate(log.load_events(entry.events))
        taken[entry.key] = [place for place, event in events if seat.id in event.audience.seats]
        _readdress(entry, taken[entry.key], lambda hearers: hearers - {seat.id})
    return taken


def _give_whispers(seat: Seat, places: Places) -> None:
    for key, entry in _whispers_at(seat).in_bulk(places, field_name="key").items():
        _readdress(entry, places[key], lambda hearers: hearers | {seat.id})


def _readdress(entry: Entry, places: list[int], change: Callable[[set[str]], set[str]]) -> None:
    events = log.load_events(entry.events)
    for event in (events[place] for place in places):
        hearers = tuple(sorted(change(set(event.audience.seats))))
        event.audience = event.audience.model_copy(update={"seats": hearers})
    entry.events, entry.readers = log.dump_events(events), log.readers_of(events)
    entry.save(update_fields=["events", "readers"])
