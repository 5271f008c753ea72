from rulesets.engine import Refusal, Ruleset
from sheets.models import Seat
from sheets.services import actions, seats, tables
from sheets.services.writing import atomic


def create_demo(user_id: int, ruleset: Ruleset) -> Seat:
    """A table that is ready to play, made by the same actions that a GM would take."""
    if not ruleset.demo:
        raise Refusal(f"{ruleset.name} has no demo table.")
    with atomic():
        seat = tables.create(user_id, ruleset, f"{ruleset.name[:70]} demo")
        for _ in range(ruleset.players[0] if ruleset.bot else 0):
            seats.add_bot(seat.table_id, seat.id)
        for request in ruleset.demo:
            actions.act(seat.table_id, seat.id, request)
        return seat
