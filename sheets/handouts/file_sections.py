"""Handouts in a table file."""

from collections.abc import Iterator

from django.db.models import Model
from pydantic import Field

from rulesets.engine import Document
from sheets.core.file_sections import (
    MAX_ALL_SEATS,
    Id,
    Importing,
    Picture,
    Section,
    Time,
    filled,
    in_base64,
)
from sheets.core.models import Table
from sheets.handouts.models import Handout
from sheets.handouts.services import PICTURE_SIDE
from sheets.prep.file_sections import SavedText, text_of, written
from sheets.prep.services.prepared import MAX_OF_A_KIND


class SavedHandout(SavedText):
    picture: Picture = None
    shown_to_all: bool = False
    shown_to: list[Id] = Field([], max_length=MAX_ALL_SEATS)
    shown_at: Time | None = None


def _export(table: Table) -> Iterator[Document]:
    for handout in Handout.objects.filter(table=table).prefetch_related("shown_to"):
        yield text_of(handout) | filled(
            shown_to_all=handout.shown_to_all,
            shown_to=[seat.id for seat in handout.shown_to.all()],
            shown_at=handout.shown_at,
            picture=in_base64(handout.image),
        )


def _rows(importing: Importing, saved: SavedHandout) -> Iterator[Model]:
    shown = saved.shown_to_all or saved.shown_to
    handout = Handout(
        image=importing.pictures.read(saved.picture, PICTURE_SIDE),
        shown_to_all=saved.shown_to_all,
        shown_at=(saved.shown_at or saved.created) if shown else None,
    )
    yield written(importing, handout, saved)
    for seat_id in set(map(importing.seat, saved.shown_to)):
        yield Handout.shown_to.through(handout_id=handout.id, seat_id=seat_id)


HANDOUTS = Section(
    name="handouts", record=SavedHandout, limit=MAX_OF_A_KIND, export=_export, rows=_rows
)
