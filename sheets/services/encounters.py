"""Saved encounters. Each holds copies of its foes, so the library can change without it."""

import json
import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from rulesets.engine import Event, Malformed, Refusal, Seat
from rulesets.engine.fields import clean_line
from rulesets.engine.files import character_from_document
from rulesets.engine.rpg.foes import MAX_HANDFUL, split_count
from sheets.models import Encounter
from sheets.services import foes, library, log, prepared
from sheets.services.foes import Handful
from sheets.services.state import TableState
from sheets.services.writing import locked

MAX_KINDS = 10
MAX_FOES = 60
_HIDDEN = re.compile(r"^hidden |\(hidden\)| hidden$", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(.+?) ?(?:\b[xX]|×|\() ?([0-9]{1,9})\)?")
_ONE = re.compile(r"^(?:an?|the|one) ", re.IGNORECASE)


def foes_of(encounter: Encounter) -> list[Handful]:
    """(character file, how many, hidden) for each kind of foe."""
    return [
        Handful(character_from_document(one["file"]), one["count"], one["hidden"])
        for one in json.loads(encounter.foes)
    ]


def read_foes(table: TableState, seat: Seat, typed: str) -> list[Handful]:
    """A line such as "4 goblins, an ogre and 2 hidden wolves"."""
    if len(typed) > prepared.MAX_TEXT[Encounter]:
        raise Malformed(
            _("An encounter holds %(limit)s kinds of foe.") % {"limit": MAX_KINDS}, field="foes"
        )

    def read(words: str, separators: Sequence[str]) -> list[Handful]:
        # A name may itself hold a comma or "and", so the whole is tried before its parts.
        if found := _handful(table, seat, words):
            return [found]
        if not separators:
            raise no_such_foe(words)
        parts = filter(None, map(clean_line, re.split(separators[0], words)))
        return [one for part in parts for one in read(part, separators[1:])]

    return read(typed, [r"[\n;]", ",", r"(?:^| )(?:and|&|\+) "]) if typed.strip() else []


def no_such_foe(name: str) -> Malformed:
    return Malformed(
        _("“%(name)s” is neither in your library nor a starter foe.") % {"name": f"{name:.80}"},
        field="foes",
    )


def _handful(table: TableState, seat: Seat, words: str) -> Handful | None:
    words = clean_line(words)
    if file := library.named(table, seat, words):
        return Handful(file, 1, False)
    try:
        number, name = split_count(_ONE.sub("1 ", words))
    except Malformed as error:
        raise Malformed(str(error), field="foes") from None
    if file := library.named(table, seat, name):
        return Handful(file, number or 1, False)
    name, hidden = _HIDDEN.subn("", name)
    if number is None and (counted := _COUNT_LAST.fullmatch(name.strip())):
        name, number = counted[1], int(counted[2])
    file = library.named(table, seat, name.strip())
    return Handful(file, 1 if number is None else number, bool(hidden)) if file else None


def save(
    table_id: str,
    seat_id: str,
    encounter_id: str | None,
    name: str,
    text: str,
    version: int | None = None,
    handfuls: Sequence[Handful] | None = None,
) -> Encounter:
    """Without `handfuls`, its foes stay as they are."""
    with prepared.editing(Encounter, table_id, seat_id, encounter_id, version) as (writer, item):
        prepared.write(item, name, text)
        if handfuls is not None:
            _store(writer.table, item, handfuls)
    return item


def add_foes(
    table_id: str, seat_id: str, encounter_id: str, typed: str, version: int | None = None
) -> Encounter:
    with prepared.editing(Encounter, table_id, seat_id, encounter_id, version) as (writer, item):
        more = read_foes(writer.table, writer.table.seat(seat_id), typed)
        _store(writer.table, item, foes_of(item) + more)
    return item


def save_counts(
    table_id: str,
    seat_id: str,
    encounter_id: str,
    counts: Sequence[int],
    *,
    hidden: Sequence[bool] | None = None,
    version: int | None = None,
) -> Encounter:
    """One count for each kind, in the order of `foes_of`. A count of 0 takes the kind out."""
    with prepared.editing(Encounter, table_id, seat_id, encounter_id, version) as (writer, item):
        present = foes_of(item)
        hidden = [one.hidden for one in present] if hidden is None else hidden
        if not len(counts) == len(hidden) == len(present):
            raise Malformed(
                _("Give a count for each of its %(count)s kinds.") % {"count": len(present)},
                field="counts",
            )
        changed = map(Handful, (one.file for one in present), counts, hidden)
        _store(writer.table, item, [one for one in changed if one.number != 0])
    return item


def _store(table: TableState, encounter: Encounter, handfuls: Sequence[Handful]) -> None:
    counts: dict[tuple[str, bool], int] = {}
    for file, number, hidden in handfuls:
        library.check_game(file, table.ruleset)
        kind = json.dumps(library.as_foe(file).as_document()), hidden
        counts[kind] = counts.get(kind, 0) + number
        if number < 1 or counts[kind] > MAX_HANDFUL:
            raise Malformed(
                _("An encounter holds from 1 to %(limit)s of a kind.") % {"limit": MAX_HANDFUL},
                field="foes",
            )
    if len(counts) > MAX_KINDS or sum(counts.values()) > MAX_FOES:
        raise Malformed(
            _("An encounter holds %(foes)s foes of %(kinds)s kinds at most.")
            % {"foes": MAX_FOES, "kinds": MAX_KINDS},
            field="foes",
        )
    encounter.foes = json.dumps(
        [
            {"file": json.loads(document), "count": count, "hidden": hidden}
            for (document, hidden), count in counts.items()
        ]
    )


def start(
    table_id: str, seat_id: str, encounter_id: str, *, fight: bool = True, key: str = ""
) -> list[Event]:
    """Bring its foes on and, if the game has fights, start one or join the one that is running."""
    with locked(table_id) as writer:
        seat = writer.table.seat(seat_id)
        encounter = prepared.find(Encounter, writer.table, seat, encounter_id)
        if earlier := writer.earlier(seat, "start-encounter", key):
            return log.events_for(seat, earlier)
        if not (handfuls := foes_of(encounter)):
            raise Refusal(_("%(name)s has no foes yet.") % {"name": encounter.name})
        return foes.bring_on(
            writer,
            seat,
            "start-encounter",
            handfuls,
            key,
            headline=f"Encounter: {encounter.name}.",
            join=fight,
            start_fight=fight,
        )
