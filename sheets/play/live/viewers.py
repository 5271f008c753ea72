"""Works out what each viewer of a table has not seen yet. It runs in the hub's one thread."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic_core import to_json

from rulesets.engine import Refusal, Seat
from sheets.core import expectations, log, state
from sheets.core.access import Sitting
from sheets.core.log import Logged
from sheets.core.screens.log import log_fragment
from sheets.core.state import TableState
from sheets.play.screens.catalog import SCREENS
from sheets.play.screens.tv import in_public


class Sent(NamedTuple):
    data: int
    markup: int


@dataclass(slots=True, eq=False)
class Viewer:
    table_id: str
    seat_id: str
    epoch: int
    screen: str
    look: dict[str, str] = field(default_factory=dict)
    look_number: int = 0
    # What was last sent. Hashes, not markup, so that an idle viewer costs little memory.
    fragments: dict[str, Sent] = field(default_factory=dict)
    slots: dict[str, int] = field(default_factory=dict)
    status: dict[str, Any] = field(default_factory=dict)
    log_number: int | None = None
    last_entry: str = ""


class Gone:
    """In place of an update: the viewer has to sign in again, if it still can."""


class _News:
    """The log's latest entries. Those who are told the same of one share its markup."""

    def __init__(self, entries: list[Logged]) -> None:
        self.entries = entries
        self._told: dict[object, str] = {}

    def html(self, entry: Logged) -> str:
        """For one of these entries, as a seat sees it."""
        told = (entry.key, entry.secrets, *map(id, entry.events))
        if told not in self._told:
            self._told[told] = log_fragment(entry).html()
        return self._told[told]


def updates(table_id: str, viewers: Sequence[Viewer]) -> list[str | Gone | None]:
    """One message for each viewer, or None where nothing that they can see has changed."""
    known = [viewer.log_number for viewer in viewers if viewer.log_number is not None]
    # The log is read first, so that no entry arrives before the state that it tells of.
    recent = log.since(table_id, min(known), log.PAGE_SIZE) if known else []
    try:
        table = state.load(table_id)
    except Refusal:
        return [Gone() for _ in viewers]
    news = _News(recent)
    return [_update(table, viewer, news) for viewer in viewers]


def _update(table: TableState, viewer: Viewer, news: _News) -> str | Gone | None:
    member = table.members.get(viewer.seat_id)
    if member is None or member.epoch != viewer.epoch:
        return Gone()
    sitting = Sitting(table, member.seat)
    look_number, look = viewer.look_number, viewer.look
    try:
        slots = SCREENS[viewer.screen](sitting, look)
    except Refusal:  # what the page shows has left the table, so its address now leads elsewhere
        return json.dumps({"outdated": True})

    message: dict[str, Any] = {"slots": {}, "fragments": {}}
    shown: dict[str, Sent] = {}
    for name, fragments in slots.items():
        ids = tuple([fragment.id for fragment in fragments])
        if viewer.slots.get(name) != hash(ids):
            viewer.slots[name], message["slots"][name] = hash(ids), ids
        for fragment in fragments:
            sent, data = viewer.fragments.get(fragment.id), fragment.digest()
            # The cache of markup cannot hold every busy table, so this does not lean on it.
            if sent is None or sent.data != data:
                html = fragment.html()
                if sent is None or sent.markup != hash(html):
                    message["fragments"][fragment.id] = html
                sent = Sent(data, hash(html))
            shown[fragment.id] = sent
    viewer.fragments = shown
    if viewer.screen == "tv":
        sitting = in_public(sitting)
    message |= _log_update(sitting, viewer, news)

    view = sitting.view
    active = view.characters.get(view.fight.active or "") if view.fight else None
    status = {
        "expect": expectations.expectation(view, viewer.last_entry),
        "myTurn": active is not None and view.controls(active),
        "fighting": view.fight is not None,
        "standing": standing(sitting),
        "game": table.ruleset_id,
        "look": look_number,
    }
    if status != viewer.status:
        viewer.status = message["status"] = status
    message = {name: value for name, value in message.items() if value}
    return to_json(message).decode() if message else None


def standing(sitting: Sitting) -> str:
    """When this changes, the page round the live regions is out of date too."""
    return f"{sitting.seat.role}{'-host' if sitting.seat.host else ''}"


def _log_reader(sitting: Sitting, screen: str) -> Seat:
    """A tablet is in everyone's hands, the GM's too, so it gets no player's whispers."""
    return log.ANYONE if screen == "tablet" else sitting.seat


def _log_update(sitting: Sitting, viewer: Viewer, news: _News) -> dict[str, Any]:
    table_id, seat = sitting.table.id, _log_reader(sitting, viewer.screen)
    afresh = viewer.log_number is None or len(news.entries) == log.PAGE_SIZE
    if afresh:
        number = log.last_number(table_id)
        entries = log.newest(table_id, seat, log.PAGE_SIZE)[::-1]
        viewer.log_number = max([number, *(entry.number for entry in entries)])
    else:
        new = [entry for entry in news.entries if entry.number > (viewer.log_number or 0)]
        entries = [seen for entry in new if (seen := entry.for_seat(seat))]
        viewer.log_number = new[-1].number if new else viewer.log_number
    if not entries:
        return {}
    viewer.last_entry = entries[-1].key
    markup = [log_fragment(one).html() if afresh else news.html(one) for one in entries]
    return {"log": markup, "wholeLog": afresh}
