from collections.abc import Callable

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field, StrictInt

from rulesets.engine import Document, Event, Model, Request
from sheets.core import actions, log, undo
from sheets.core.access import sitting_at
from sheets.core.api_base import replies, request_key
from sheets.core.api_shapes import Events, LogEntry

router = Router(tags=["play"])


class Expecting(Model):
    expect: str | None = Field(None, description="From the view. 409 when it is out of date.")


class Acting(Expecting):
    actor: str | None = None
    params: Document | None = None
    dice: list[StrictInt] | None = Field(None, max_length=2000, description="Real dice, in order.")
    override: bool = False


class LogPage(BaseModel):
    entries: list[LogEntry]
    next: str | None = Field(description="Pass it as `before` for the page of older entries.")


@router.post("tables/{id:table_id}/actions/{name}", response=replies(Events))
def act(request: HttpRequest, table_id: str, name: str, body: Acting | None = None) -> Events:
    seat, body = sitting_at(request, table_id).seat, body or Acting()
    asked = Request(
        action=name,
        actor=body.actor,
        params=body.params or {},
        faces=body.dice,
        override=body.override,
    )
    return Events.of(
        actions.act(table_id, seat.id, asked, key=request_key(request), expect=body.expect)
    )


@router.post("tables/{id:table_id}/undo", response=replies(Events))
def undo_latest(request: HttpRequest, table_id: str, body: Expecting | None = None) -> Events:
    return _step(undo.undo, request, table_id, body)


@router.post("tables/{id:table_id}/redo", response=replies(Events))
def redo_latest(request: HttpRequest, table_id: str, body: Expecting | None = None) -> Events:
    return _step(undo.redo, request, table_id, body)


def _step(
    take: Callable[..., list[Event]], request: HttpRequest, table_id: str, body: Expecting | None
) -> Events:
    seat, expect = sitting_at(request, table_id).seat, body.expect if body else None
    return Events.of(take(table_id, seat.id, key=request_key(request), expect=expect))


class Paging(BaseModel):
    before: str | None = None
    limit: int = Field(50, ge=1, le=200)


@router.get("tables/{id:table_id}/log", response=replies(LogPage))
def read_log(request: HttpRequest, table_id: str, paging: Query[Paging]) -> LogPage:
    seat = sitting_at(request, table_id).seat
    found = log.newest(table_id, seat, paging.limit + 1, paging.before)
    page = [LogEntry(**entry.told()) for entry in found[: paging.limit]]
    return LogPage(entries=page, next=page[-1].id if len(found) > paging.limit else None)
