"""A table as a file for its GM, so without what the GM may not read."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic_core import to_json

from rulesets.engine import Document, Event, Forbidden, Refusal, Seat
from rulesets.engine.documents import TABLE
from rulesets.engine.refusals import TooLarge
from rulesets.engine.registry import text_of
from sheets.archives.parsing import check_size
from sheets.archives.table_file import FORMAT, VERSION
from sheets.base.bulk import one_moment
from sheets.base.http import download
from sheets.characters.models import Portrait, Stay
from sheets.characters.services import stays
from sheets.core import log, models, recaps, state, undone_foes
from sheets.core.access import Sitting
from sheets.core.file_sections import SECTIONS, filled, in_base64
from sheets.core.models import Note
from sheets.core.state import TableState
from sheets.prep.services import library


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
    nights = row.nights.order_by("number").values_list(
        "number", "title", "first__key", "last__key", "written"
    )
    return {
        "format": FORMAT,
        "version": VERSION,
        "ruleset": row.ruleset,
        **filled(game_file=text_of(table.ruleset)),
        "name": row.name,
        "created": row.created,
        "game": json.loads(table.image[TABLE]),
        "seats": iter(
            seats.values(
                "id", "name", "role", "created", "tv", "real_dice", "heroes_only", "removed"
            )
        ),
        "characters": _characters(row, gm),
        "library": (library.exported(foe, table.ruleset) for foe in library.at_table(table, gm)),
        **{section.name: section.export(row) for section in SECTIONS},
        "nights": (
            {"number": number, "title": title, "first": first, "last": last, "written": written}
            for number, title, first, last, written in nights
        ),
        "log": _log(row, gm, kept=[key for night in nights for key in night[2:4]]),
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
        yield {"document": json.loads(row.document) | owner} | filled(
            archived=row.archived,
            notes=shared.get(row.id),
            private_notes=private.get(row.id),
            portrait=in_base64(portraits.get(row.id)),
            stays=[_stay(stay) for stay in left if stay.character_id == row.id],
        )


def _stay(stay: Stay) -> Document:
    changes = stays.CHANGES.dump_python(stays.changes(stay), exclude_defaults=True)
    return {"place": stay.place, "ended": stay.ended, "changes": changes}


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
            yield entry | filled(seat=seat, undone=undone, facts=facts)


def _no_secret_from(gm: Seat, events: list[Event]) -> list[Event]:
    """Also the players' wording, which the TV shows, and a seat's copy of what the GM heard."""
    known = [one for one in events if one.audience.others or one.audience.includes(gm)]
    if len(known) == len(events):
        return events
    contents = [_content(one) for one in known]
    return [one for one in events if _content(one) in contents]


def _content(event: Event) -> Document:
    return event.model_dump(exclude={"audience", "tone"})


def file_reply(sitting: Sitting) -> HttpResponse:
    name = f"{sitting.table.name} {timezone.now():%Y-%m-%d}"
    content = importable_file(sitting.table.id, sitting.seat.id)
    return download(content, name, "json", "application/json")
