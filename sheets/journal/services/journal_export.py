"""The log and its recaps as Markdown."""

from collections.abc import Iterator
from datetime import UTC, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils.translation import gettext as _

from rulesets.engine import Event, Roll, Seat
from sheets.core.state import TableState
from sheets.journal.models import Night
from sheets.journal.services import journal, nights, recaps
from sheets.journal.services.journal import Search
from sheets.journal.services.plain_text import as_text

CONTENT_TYPE = "text/markdown; charset=utf-8"
_zones = cache(available_timezones)


def zone_named(name: str) -> tzinfo:
    return ZoneInfo(name) if name and name in _zones() else UTC


def recap_markdown(table: TableState, seat: Seat, night: Night, zone: tzinfo) -> str:
    blocks = [f"# {as_text(table.name)}", _heading(night, zone), *_recap(seat, night)]
    return "\n\n".join(blocks) + "\n"


def log_markdown(table: TableState, seat: Seat, search: Search, zone: tzinfo) -> str:
    """Oldest first, without what was undone. A night that is not filtered has its recap."""
    found = journal.matching(table.id, seat, search)
    kept = (one for one in found if not one.undone and one.action not in ("undo", "redo"))
    parts = []
    # Only the text is kept, since a long log is many times larger as events.
    for stretch in journal.by_night(table.id, kept):
        blocks = [
            f"## {as_text(stretch.place)}" if stretch.place else _heading(stretch.night, zone)
        ]
        if stretch.night and not (search.q or search.character):
            blocks += [*_recap(seat, stretch.night), "### " + _("Log")]
        clock = "%H:%M" if stretch.night else "%Y-%m-%d %H:%M"
        lines = [
            f"- {entry.created.astimezone(zone):{clock}} {_line(event)}"
            for entry in stretch.entries
            for event in reversed(entry.events)
        ]
        parts.append("\n\n".join([*blocks, "\n".join(reversed(lines))]))
    return "\n\n".join([f"# {as_text(table.name)}", *reversed(parts)]) + "\n"


def _heading(night: Night | None, zone: tzinfo) -> str:
    if night is None:
        return "## " + _("Outside game nights")
    return f"## {as_text(nights.name_of(night))} ({night.first.created.astimezone(zone):%Y-%m-%d})"


def _recap(seat: Seat, night: Night) -> Iterator[str]:
    """The GM's own words take the place of the gathered ones, except in the GM's copy."""
    if night.written:
        yield night.written
    if seat.is_gm or not night.written:
        yield from recaps.blocks(night, seat)


def _line(event: Event) -> str:
    notes = "; ".join(filter(None, [*map(_roll, event.rolls), event.detail]))
    return as_text(f"{event.text} ({notes})" if notes else event.text)


def _roll(roll: Roll) -> str:
    shown = roll.arithmetic not in ("", str(roll.total))
    result = f"{roll.arithmetic} = {roll.total}" if shown else str(roll.total)
    return f"{roll.label}: {result}" if roll.label else result
