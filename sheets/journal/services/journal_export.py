"""The log and its recaps as Markdown."""

import re
from collections.abc import Iterator
from datetime import UTC, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils.translation import gettext as _

from rulesets.engine import Event, Roll, Seat
from rulesets.engine.rpg.recap import Recap
from sheets.core.state import TableState
from sheets.journal.models import Night
from sheets.journal.services import journal, nights, recaps
from sheets.journal.services.journal import Search

CONTENT_TYPE = "text/markdown; charset=utf-8"
# Marks that work anywhere, then those that work at the start of a line, then bare addresses.
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$@]|^[-+=]|:(?=//)|(?<=www)\.", re.I)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_zones = cache(available_timezones)


def as_text(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _LIST_NUMBER.sub(r"\1\\\2", escaped)


def zone_named(name: str) -> tzinfo:
    return ZoneInfo(name) if name and name in _zones() else UTC


def sections(recap: Recap) -> list[tuple[str, list[str]]]:
    titled = [
        (_("Fights"), recap.fights),
        (_("Who fell"), recap.fell),
        (_("Loot"), recap.loot),
        (_("Levels and XP"), recap.levels),
        (_("Cards spent"), recap.cards),
        (_("Deeds"), recap.deeds),
    ]
    return [(title, lines) for title, lines in titled if lines]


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
    for title, lines in sections(recaps.of_night(night, seat)):
        yield f"### {title}"
        yield "\n".join(f"- {as_text(line)}" for line in lines)


def _line(event: Event) -> str:
    notes = "; ".join(filter(None, [*map(_roll, event.rolls), event.detail]))
    return as_text(f"{event.text} ({notes})" if notes else event.text)


def _roll(roll: Roll) -> str:
    shown = roll.arithmetic not in ("", str(roll.total))
    result = f"{roll.arithmetic} = {roll.total}" if shown else str(roll.total)
    return f"{roll.label}: {result}" if roll.label else result
