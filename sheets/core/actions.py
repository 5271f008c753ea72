"""Taking a ruleset's action."""

from collections.abc import Iterable

from rulesets.engine import Dice, Event, Request
from rulesets.engine.events import seen_by
from rulesets.engine.perform import perform
from sheets.core import expectations, log
from sheets.core.models import Entry
from sheets.core.writing import hashed_key, locked


def act(
    table_id: str, seat_id: str, request: Request, *, key: str = "", expect: str | None = None
) -> list[Event]:
    """Return the events that the seat may see. A repeated `key` repeats them, not the action."""
    with locked(table_id) as writer:
        table = writer.table
        seat = table.seat(seat_id)
        if earlier := writer.earlier(seat, request.action, key):
            return log.events_for(seat, earlier)
        if expect is not None:
            view, action = table.snapshot.view(seat), table.ruleset.action_named.get(request.action)
            # What others did meanwhile must not void the end of a turn, or an answer.
            ends_turn = action is not None and action.about_turn and table.ruleset.fights
            if ends_turn or request.action == "answer":
                expectations.check_turn(view, expect)
            else:
                expectations.check_nothing_happened(table_id, view, expect)
        outcome = perform(table.snapshot, seat, request, Dice())
        writer.record(seat, request.action, outcome, key)
        return seen_by(seat, outcome.events)


def was_done(table_id: str, seat_id: str, key: str) -> bool:
    """Whether a request with this key was carried out, for a page that never got the reply."""
    with locked(table_id):  # waits for it, if it is being carried out now
        return Entry.objects.filter(seat_id=seat_id, request_key=hashed_key(key)).exists()


def arrival_in(events: Iterable[Event]) -> str | None:
    arrivals = (key for event in events if event.kind == "arrive" for key in event.characters)
    return next(arrivals, None)
