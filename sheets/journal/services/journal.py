"""Looking back through the log. Only what the asking seat saw is ever matched or counted."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import dropwhile, groupby, islice
from typing import NamedTuple

from django.db.models import Q
from pydantic import BaseModel, Field

from rulesets.engine import Event, Line, Seat
from rulesets.engine.rpg.history import changes_to
from sheets.base.ids import ID_LENGTH
from sheets.characters.services import stays
from sheets.core import log, undone_foes
from sheets.core.log import Logged
from sheets.core.models import Character, Entry
from sheets.journal.models import Night
from sheets.journal.services import nights

FIRST_BATCH, LARGEST_BATCH = 60, 500
# The log is typeset, and keyboards are not.
_AS_TYPED = str.maketrans("‘’“”„«»−–—×\N{NO-BREAK SPACE}", "''" + '"' * 5 + "---x ")


class Search(BaseModel):
    q: Line = Field("", description="Words that must all be in an entry, in any case.")
    character: str = Field("", pattern="^[A-Za-z0-9]{0,40}$")
    changes: bool = Field(False, description="Only what changed `character`: its history.")
    night: int | None = Field(None, ge=1, le=10**9, description="A game night’s number.")
    before: str | None = Field(None, description="The `next` of the page before.")


class Known(NamedTuple):
    id: str
    name: str
    npc: bool
    archived: bool


@dataclass(frozen=True)
class Stretch:
    night: Night | None
    entries: Iterator[Logged]  # to be read before the next stretch
    place: str = ""  # if they are from a table that the character has left


def matching(table_id: str, seat: Seat, search: Search) -> Iterator[Logged]:
    """Newest first. A character's history goes on into the tables that it has left."""
    is_history = search.character and search.changes and search.night is None
    elsewhere = stays.elsewhere(table_id, seat, search.character) if is_history else iter(())
    if is_history and search.before and len(search.before) > ID_LENGTH:
        elsewhere = islice(dropwhile(lambda entry: entry.key != search.before, elsewhere), 1, None)
    else:
        yield from _at_this_table(table_id, seat, search)
    yield from (entry for entry in elsewhere if _has_words(entry, search.q))


def _at_this_table(table_id: str, seat: Seat, search: Search) -> Iterator[Logged]:
    entries = Entry.objects.filter(log.readable_by(seat), table_id=table_id).order_by("-id")
    if search.before is not None:
        entries = entries.filter(id__lt=log.number_of(entries, search.before))
    if search.night is not None:
        night = nights.numbered(table_id, search.night)
        entries = entries.filter(id__gte=night.first_id)
        entries = entries.filter(id__lte=night.last_id) if night.last_id else entries
    if search.character:
        entries = entries.filter(characters__contains=f" {search.character} ")
    entries = older = entries.filter(*_likely(search.q))
    size = FIRST_BATCH
    while batch := log.as_logged(older[:size]):
        size = min(2 * size, LARGEST_BATCH)
        yield from filter(None, (_match(entry, seat, search) for entry in batch))
        older = entries.filter(id__lt=batch[-1].number)


def _likely(words: str) -> list[Q]:
    """Lets the database pass over most entries unread. `_match` has the last word."""
    # SQLite, and PostgreSQL in some locales, know the case of ASCII letters only.
    # An x may stand for the log's ×.
    return [
        Q(events__icontains=run) if run.isascii() else Q(events__regex=_in_any_case(run))
        for run in set(re.findall(r"[^\W_xX]+", words))
    ]


def _in_any_case(letters: str) -> str:
    return "".join(f"[{one}{one.lower()}{one.upper()}]" for one in letters)


def _match(whole: Logged, seat: Seat, search: Search) -> Logged | None:
    if (entry := whole.for_seat(seat)) is None:
        return None
    if search.character:
        about = [event for event in entry.events if search.character in event.characters]
        if search.changes:
            # A player's copy of a foe's blow has the same words, but lacks its data.
            changed = set() if whole.undone else changes_to(search.character, whole.events)
            about = [event for event in about if event.text in changed]
        if not about:
            return None
        entry = replace(entry, events=about)
    return entry if _has_words(entry, search.q) else None


def _has_words(entry: Logged, query: str) -> bool:
    written = " ".join(map(_words, entry.events)) if query else ""
    return all(word in written for word in _wanted(query))


def _words(event: Event) -> str:
    return _plain(" ".join([event.text, event.detail, *(roll.label for roll in event.rolls)]))


def _plain(text: str) -> str:
    return text.translate(_AS_TYPED).replace("…", "...").casefold()


def _wanted(query: str) -> list[str]:
    """Words in double quotes must stand together, whether or not the log has quotes round them."""
    parts = re.findall(r'"([^"]*)"|([^\s"]+)', _plain(query))
    # The log writes both "× 2" and "×2".
    return [
        piece
        for phrase, word in parts
        for piece in ([" ".join(phrase.split())] if phrase else re.split(r"(?<=^x)(?=\d)", word))
    ]


def page(table_id: str, seat: Seat, search: Search, size: int) -> tuple[list[Logged], str | None]:
    """Some entries, and the `before` that gives older ones if there are any."""
    found = list(islice(matching(table_id, seat, search), size + 1))
    return found[:size], found[size - 1].key if len(found) > size else None


def by_night(table_id: str, entries: Iterable[Logged]) -> Iterator[Stretch]:
    """`entries` come newest first."""
    known = list(nights.of_table(table_id))

    def night_of(entry: Logged) -> Night | None:
        while known and known[0].first_id > entry.number:
            known.pop(0)
        return known[0] if known and nights.holds(known[0], entry.number) else None

    stretches = groupby(entries, lambda entry: (night_of(entry), entry.place))
    return (Stretch(night, group, place) for (night, place), group in stretches)


def characters_known(table_id: str, seat: Seat) -> list[Known]:
    """Archived ones too, since the log outlasts them."""
    rows = Character.objects.filter(table_id=table_id).order_by("archived", "npc", "name")
    listed = rows.exclude(pk__in=undone_foes.ids_at(table_id)).values_list(
        "id", "name", "npc", "archived", "document"
    )
    return [
        Known(key, name, npc, archived)
        for key, name, npc, archived, document in listed
        if seat.is_gm or not json.loads(document).get("hidden")
    ]
