"""A table as a file for its GM, so without what the GM may not read."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.utils.translation import gettext as _
from pydantic_core import to_json

from rulesets.engine import Document, Event, Forbidden, Refusal, Seat
from rulesets.engine.documents import TABLE
from rulesets.engine.refusals import TooLarge
from sheets.archives.parsing import check_size
from sheets.archives.table_file import FORMAT, VERSION
from sheets.base.bulk import one_moment
from sheets.characters.models import Note, Portrait, Stay
from sheets.characters.services import stays
from sheets.core import log, models, recaps, state, undone_foes
from sheets.core.state import TableState
from sheets.handouts.models import Handout
from sheets.prep.models import Encounter, GmNote, Prepared
from sheets.prep.services import library
from sheets.random_tables.models import RandomTable


def importable_file(table_id: str, seat_id: str) -> bytes:
    """Better refused now than on the day when the file is all that is left."""
    content = table_as_file(table_id, seat_id)
    try:
        check_size(content)
    except TooLarge as error:
        raise Refusal(
            _(
                "This table’s file could not be imported again. %(error)s Remove some pictures, "
                "or keep the table with “Download my data” or `gmtools backup`."
            )
            % {"error": error}
        ) from None
    return content


def table_as_file(table_id: str, seat_id: str) -> bytes:
    with one_moment():
        table = state.read(table_id)
        seat = table.seat(seat_id)
        if not table.ruleset.is_rpg:
            raise Forbidden(
                _("%(game)s has no GM, so it cannot be exported.") % {"game": table.ruleset.name}
            )
        if not seat.is_gm:
            raise Forbidden(_("Only the GM can export the table."))
        return b"".join(_lines(_parts(table, seat)))


def _lines(parts: Mapping[str, Any]) -> Iterator[bytes]:
    """One record a line: as small as compact JSON, and an editor can open it."""
    for place, (name, part) in enumerate(parts.items()):
        yield (b",\n" if place else b"{\n") + to_json(name) + b": "
        if isinstance(part, Iterator):
            yield b"["
            for number, record in enumerate(part):
                yield (b",\n  " if number else b"\n  ") + to_json(record)
            yield b"]"
        else:
            yield to_json(part)
    yield b"\n}\n"


def _parts(table: TableState, gm: Seat) -> dict[str, Any]:
    row = models.Table.objects.get(pk=table.id)
    seats = row.seats.order_by("created", "id")
    nights = row.nights.order_by("number").values_list("number", "title", "first__key", "last__key")
    return {
        "format": FORMAT,
        "version": VERSION,
        "ruleset": row.ruleset,
        "name": row.name,
        "created": row.created,
        "game": json.loads(table.image[TABLE]),
        "seats": iter(seats.values("id", "name", "role", "created", "tv", "real_dice", "removed")),
        "characters": _characters(row, gm),
        "library": (json.loads(foe.document) for foe in library.at_table(table, gm)),
        "encounters": (
            _text(one) | {"id": one.id, "foes": json.loads(one.foes)}
            for one in Encounter.objects.filter(table=row)
        ),
        "random_tables": (
            _text(one) | {"notice": one.notice} for one in RandomTable.objects.filter(table=row)
        ),
        "handouts": _handouts(row),
        "gm_notes": map(_text, GmNote.objects.filter(table=row)),
        "nights": (
            {"number": number, "title": title, "first": first, "last": last}
            for number, title, first, last in nights
        ),
        "log": _log(row, gm, kept=[key for night in nights for key in night[2:]]),
    }


def _characters(table: models.Table, gm: Seat) -> Iterator[Document]:
    notes = Note.objects.filter(character__table=table).values_list("character", "text")
    shared, private = dict(notes.filter(author=None)), dict(notes.filter(author=gm.id))
    portraits = dict(
        Portrait.objects.filter(character__table=table).values_list("character", "image")
    )
    left = Stay.objects.filter(character__table=table).exclude(table=table).order_by("ended")
    rows = table.characters.exclude(pk__in=undone_foes.ids_at(table.id))
    for row in rows.order_by("archived", "npc", "name", "id"):
        # An archived character can change tables without its document being written.
        owner = {"owner": row.owner_id} if row.archived else {}
        yield {"document": json.loads(row.document) | owner} | _filled(
            archived=row.archived,
            notes=shared.get(row.id),
            private_notes=private.get(row.id),
            portrait=_base64(portraits.get(row.id)),
            stays=[_stay(stay) for stay in left if stay.character_id == row.id],
        )


def _stay(stay: Stay) -> Document:
    changes = stays.CHANGES.dump_python(stays.changes(stay), exclude_defaults=True)
    return {"place": stay.place, "ended": stay.ended, "changes": changes}


def _text(item: Prepared) -> Document:
    return {"name": item.name, "text": item.text, "created": item.created}


def _handouts(table: models.Table) -> Iterator[Document]:
    for handout in Handout.objects.filter(table=table).prefetch_related("shown_to"):
        yield _text(handout) | _filled(
            shown_to_all=handout.shown_to_all,
            shown_to=[seat.id for seat in handout.shown_to.all()],
            shown_at=handout.shown_at,
            picture=_base64(handout.image),
        )


def _log(table: models.Table, gm: Seat, kept: Iterable[str | None]) -> Iterator[Document]:
    """`kept` names entries that stay even if nothing in them does."""
    kept = set(kept)
    rows = table.entries.order_by("id").values_list(
        "key", "seat", "action", "created", "undone", "events", "facts"
    )
    for key, seat, action, time, undone, text, recorded in rows.iterator():
        told = _no_secret_from(gm, log.load_events(text))
        if told or key in kept:
            events = [event.model_dump(exclude_defaults=True) for event in told]
            entry = {"id": key, "time": time, "action": action, "events": events}
            facts = [
                fact.model_dump(exclude_defaults=True)
                for fact in recaps.load_facts(recorded)
                if fact.audience.others or fact.audience.includes(gm)
            ]
            yield entry | _filled(seat=seat, undone=undone, facts=facts)


def _no_secret_from(gm: Seat, events: list[Event]) -> list[Event]:
    """Also the players' wording, which the TV shows, and a seat's copy of what the GM heard."""
    known = [one for one in events if one.audience.others or one.audience.includes(gm)]
    if len(known) == len(events):
        return events
    contents = [_content(one) for one in known]
    return [one for one in events if _content(one) in contents]


def _content(event: Event) -> Document:
    return event.model_dump(exclude={"audience", "tone"})


def _filled(**fields: object) -> Document:
    return {name: value for name, value in fields.items() if value}


def _base64(image: bytes | memoryview | None) -> str | None:
    return b64encode(image).decode() if image else None
