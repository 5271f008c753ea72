"""What all that the GM does with a text has in common: it is one entry of the log."""

from collections.abc import Callable
from typing import TypeAlias

from rulesets.engine import Dice, Event
from rulesets.engine.exploration import DRAWN, Progress
from rulesets.engine.perform import Outcome, change
from rulesets.engine.play import AnyPlay
from sheets.adventures import texts
from sheets.core import log
from sheets.core.access import Sitting
from sheets.core.writing import Writer, locked
from sheets.prep.services import prepared
from sheets.prep.state import listed_at

Rule: TypeAlias = Callable[[AnyPlay], None]
VISITED, TICKED = "visited", "ticked"


class Doing:
    """The GM at a locked table."""

    def __init__(self, writer: Writer, seat_id: str, action: str, key: str) -> None:
        self.writer, self.action, self.key = writer, action, key
        self.table, self.seat = writer.table, writer.table.seat(seat_id)
        self.sitting = Sitting(self.table, self.seat)

    def run(self, rule: Rule, *, only_if_changed: bool = False) -> list[Event]:
        outcome = change(self.table.snapshot, self.seat, rule, Dice())
        return [] if only_if_changed and not outcome.changes else self.record(outcome)

    def record(self, outcome: Outcome) -> list[Event]:
        entry = self.writer.record(self.seat, self.action, outcome, self.key)
        return log.events_for(self.seat, entry)

    def progress(self, play: AnyPlay, text_id: str) -> Progress:
        """To mark. What was marked in texts that are gone is dropped."""
        listed = listed_at(self.table)
        present = {one.id for model in texts.MODELS.values() for one in listed[model]}
        play.game.exploration.keep_only({DRAWN, *present})
        return play.game.exploration.marking(text_id)


def do(
    table_id: str, seat_id: str, action: str, key: str, deed: Callable[[Doing], list[Event]]
) -> list[Event]:
    """A repeated `key` repeats the events, not the deed."""
    with locked(table_id) as writer:
        doing = Doing(writer, seat_id, action, key)
        prepared.check_gm(doing.table, doing.seat)
        if earlier := writer.earlier(doing.seat, action, key):
            return log.events_for(doing.seat, earlier)
        return deed(doing)
