"""A bot's move, through the same write path as a person's."""

from rulesets.engine import Dice, Request
from sheets.core import actions, models, state
from sheets.core.state import TableState
from sheets.core.writing import locked


def tables_with_bots() -> list[str]:
    seats = models.Seat.objects.filter(bot=True, removed=False, table__deleted=None)
    return list(seats.values_list("table_id", flat=True).distinct())


def wish(table: TableState, seat_id: str) -> Request | None:
    """What the seat's bot would do, going by that seat's view alone."""
    bot, seat = table.ruleset.bot, table.seat(seat_id)
    if bot is None or not seat.bot or seat.role != "player":
        return None
    return bot(table.snapshot.view(seat), Dice())


def ready(table: TableState) -> list[str]:
    """The seats whose bots have a move."""
    return [seat_id for seat_id in table.members if wish(table, seat_id)]


def move(table_id: str, revision: str) -> None:
    """Make one move for each bot that is ready, unless the table has changed since `revision`.

    So of several server processes that wait for the same move, only the first makes it.
    """
    with locked(table_id) as writer:
        if writer.table.revision != revision:
            return
        for seat_id in ready(writer.table):
            if request := wish(state.load(table_id), seat_id):
                actions.act(table_id, seat_id, request)
