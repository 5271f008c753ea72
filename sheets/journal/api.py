"""Game nights, their recaps, and searching the log."""

from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import Query, Router
from pydantic import BaseModel, Field

from rulesets.engine import Model, Unknown
from rulesets.engine.rpg.recap import Recap
from sheets.base.http import download
from sheets.core.access import sitting_at
from sheets.core.api_base import replies
from sheets.core.api_shapes import BINARY, Done, LogEntry, sends
from sheets.core.log import ANYONE
from sheets.journal.models import Night
from sheets.journal.services import journal, journal_export, nights, recaps
from sheets.journal.standing import Standing, of_party
from sheets.journal.state import last_time_before, opening_at

router = Router(tags=["journal"])


class NightTitle(Model):
    title: str = ""
    with_earlier: bool = Field(
        False, description="Count the play since the latest night as part of this one."
    )


class NightChanges(Model):
    """What is left out stays as it is."""

    title: str | None = None
    written: str | None = Field(None, description="The GM's own recap. An empty one removes it.")


class GameNight(BaseModel):
    number: int
    title: str
    started: datetime
    ended: datetime | None


class RecappedNight(GameNight):
    recap: Recap
    markdown: str
    written: str = Field(description="The GM's own recap, in Markdown, if there is one.")
    draft: str = Field(description="The recap without secrets, in Markdown, to start one from.")


class LastTime(BaseModel):
    number: int = Field(description="Of the night that it tells of.")
    title: str
    text: str = Field(description="Markdown, without secrets.")
    standing: list[Standing]
    showing: bool = Field(description="Whether it is on everyone's screens.")


class JournalEntry(LogEntry):
    night: int | None


class JournalPage(BaseModel):
    entries: list[JournalEntry]
    next: str | None = Field(description="Pass it as `before` for the page of older entries.")


class PagedSearch(journal.Search):
    limit: int = Field(50, ge=1, le=200)


class ExportedSearch(journal.Search):
    zone: str = Field("", description="Such as Europe/Oslo. UTC by default.")


def _told(night: Night) -> GameNight:
    ended = night.last.created if night.last else None
    return GameNight(
        number=night.number, title=night.title, started=night.first.created, ended=ended
    )


@router.get("tables/{id:table_id}/nights", response=replies(list[GameNight]))
def list_nights(request: HttpRequest, table_id: str) -> list[GameNight]:
    sitting_at(request, table_id)
    return [_told(night) for night in nights.of_table(table_id)]


@router.post("tables/{id:table_id}/nights", response=replies(GameNight))
def start_night(request: HttpRequest, table_id: str, body: NightTitle | None = None) -> GameNight:
    seat = sitting_at(request, table_id).seat
    asked = body or NightTitle()
    return _told(nights.start(table_id, seat.id, asked.title, with_earlier=asked.with_earlier))


@router.post("tables/{id:table_id}/nights/end", response=replies(GameNight))
def end_night(request: HttpRequest, table_id: str) -> GameNight:
    return _told(nights.end(table_id, sitting_at(request, table_id).seat.id))


@router.post("tables/{id:table_id}/nights/reopen", response=replies(GameNight))
def reopen_night(request: HttpRequest, table_id: str) -> GameNight:
    """The latest night goes on."""
    return _told(nights.reopen(table_id, sitting_at(request, table_id).seat.id))


@router.get("tables/{id:table_id}/nights/{int:number}", response=replies(RecappedNight))
def read_night(
    request: HttpRequest, table_id: str, number: int, zone: str = "", public: bool = False
) -> RecappedNight:
    """With `public`, the recap holds only what the whole table saw."""
    sitting = sitting_at(request, table_id)
    reader = ANYONE if public else sitting.seat
    night, local = nights.numbered(table_id, number), journal_export.zone_named(zone)
    return RecappedNight(
        **dict(_told(night)),
        recap=recaps.of_night(night, reader),
        markdown=journal_export.recap_markdown(sitting.table, reader, night, local),
        written=night.written,
        draft=recaps.draft(night),
    )


@router.patch("tables/{id:table_id}/nights/{int:number}", response=replies(GameNight))
def rename_night(request: HttpRequest, table_id: str, number: int, body: NightChanges) -> GameNight:
    seat = sitting_at(request, table_id).seat
    return _told(nights.edit(table_id, seat.id, number, title=body.title, written=body.written))


@router.get("tables/{id:table_id}/last-time", response=replies(LastTime))
def read_last_time(request: HttpRequest, table_id: str) -> LastTime:
    """The latest night that has ended, and where the party stands now."""
    table = sitting_at(request, table_id).table
    latest = nights.of_table(table_id).first()
    last = latest and last_time_before(table_id, latest.number + bool(latest.last_id))
    if not last:
        raise Unknown(_("No game night has ended yet."))
    showing = opening_at(table) is not None
    return LastTime(**last._asdict(), standing=of_party(table), showing=showing)


@router.delete("tables/{id:table_id}/last-time", response=replies(Done))
def play_on(request: HttpRequest, table_id: str) -> Done:
    """Takes it off the screens."""
    nights.play_on(table_id, sitting_at(request, table_id).seat.id)
    return Done()


@router.get("tables/{id:table_id}/journal", response=replies(JournalPage))
def search_log(request: HttpRequest, table_id: str, search: Query[PagedSearch]) -> JournalPage:
    seat = sitting_at(request, table_id).seat
    found, older = journal.page(table_id, seat, search, search.limit)
    entries = [
        JournalEntry(**entry.told(), night=stretch.night.number if stretch.night else None)
        for stretch in journal.by_night(table_id, found)
        for entry in stretch.entries
    ]
    return JournalPage(entries=entries, next=older)


@router.get(
    "tables/{id:table_id}/journal/export",
    response=replies(None),
    openapi_extra=sends({"text/markdown": BINARY}),
)
def export_log(request: HttpRequest, table_id: str, search: Query[ExportedSearch]) -> HttpResponse:
    sitting, zone = sitting_at(request, table_id), journal_export.zone_named(search.zone)
    text = journal_export.log_markdown(sitting.table, sitting.seat, search, zone)
    return download(text, f"{sitting.table.name} log", "md", journal_export.CONTENT_TYPE)
