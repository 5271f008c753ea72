"""Game nights, their recaps, and searching the log."""

from datetime import datetime

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import BaseModel, Field

from rulesets.engine import Model
from rulesets.engine.rpg.recap import Recap
from sheets.base.http import download
from sheets.core.access import sitting_at
from sheets.core.api_base import replies
from sheets.core.api_shapes import BINARY, LogEntry, sends
from sheets.core.log import ANYONE
from sheets.journal.models import Night
from sheets.journal.services import journal, journal_export, nights, recaps

router = Router(tags=["journal"])


class NightTitle(Model):
    title: str = ""


class GameNight(BaseModel):
    number: int
    title: str
    started: datetime
    ended: datetime | None


class RecappedNight(GameNight):
    recap: Recap
    markdown: str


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
    return _told(nights.start(table_id, seat.id, body.title if body else ""))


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
    )


@router.patch("tables/{id:table_id}/nights/{int:number}", response=replies(GameNight))
def rename_night(request: HttpRequest, table_id: str, number: int, body: NightTitle) -> GameNight:
    return _told(nights.rename(table_id, sitting_at(request, table_id).seat.id, number, body.title))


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
