"""Wandering rolls. A clock calls for one; the tables that say what comes are the site's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from django.utils.translation import gettext as _
from pydantic import Field

from rulesets.engine import GM_ONLY, Event, Model, Seat
from rulesets.engine.play import AnyPlay
from rulesets.engine.rpg.clocks import clock_named, roll_wandering
from sheets.core import log
from sheets.core.access import Sitting
from sheets.core.state import TableState
from sheets.core.writing import locked

ACTION = "wandering-roll"
Rule: TypeAlias = Callable[[AnyPlay], None]


@dataclass(frozen=True)
class Source:
    """Tables of one kind. A feature that has some appends one of these to `SOURCES`."""

    offered: Callable[[Sitting], Sequence[tuple[str, str]]]  # ids and names, without a query
    roll: Callable[[TableState, Seat, str], Rule]  # rolls on the one of that id, in secret


SOURCES: list[Source] = []


class WanderingRoll(Model):
    clock: str = Field(description="Its id or its name.")
    certain: bool = Field(False, description="Something comes: roll only on the table.")


def tables_for(sitting: Sitting) -> list[tuple[str, str]]:
    return [one for source in SOURCES for one in source.offered(sitting)]


def roll(table_id: str, seat_id: str, asked: WanderingRoll, *, key: str = "") -> list[Event]:
    """Whether something comes, and what, is one entry of the log, so one undo takes it back."""
    with locked(table_id) as writer:
        sitting = Sitting(writer.table, writer.host(seat_id))
        if earlier := writer.earlier(sitting.seat, ACTION, key):
            return log.events_for(sitting.seat, earlier)

        def rule(play: AnyPlay) -> None:
            clock = clock_named(play, asked.clock)
            comes = roll_wandering(play, clock, certain=asked.certain)
            if comes and clock.wandering and clock.wandering.table:
                _roll_on(play, sitting, clock.wandering.table)

        return log.events_for(sitting.seat, writer.run(sitting.seat, ACTION, rule, key))


def _roll_on(play: AnyPlay, sitting: Sitting, wanted: str) -> None:
    for source in SOURCES:
        if wanted in dict(source.offered(sitting)):
            source.roll(sitting.table, sitting.seat, wanted)(play)
            return
    text = _("Its table is gone. Choose another under Counters and clocks.")
    play.say("wandering", text, tone="quiet", to=GM_ONLY)
