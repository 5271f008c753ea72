"""The seats, and those who wait to be let in."""

from sheets.access import Sitting
from sheets.screens.fragments import Fragment


def seats_fragment(sitting: Sitting) -> Fragment:
    table = sitting.table
    context = {
        "table": table.id,
        "me": sitting.seat,
        "rpg": table.ruleset.is_rpg,
        "bots": table.ruleset.bot is not None,
        "seats": [
            {**vars(member.seat), "guest": member.user_id is None}
            for member in table.members.values()
        ],
    }
    return Fragment("seats", "tables/live/seats.html", context)


def lobby_fragments(sitting: Sitting) -> list[Fragment]:
    """For a microgame between games: who is here, and how to get more."""
    ruleset, view = sitting.table.ruleset, sitting.view
    if ruleset.players[1] == 1 or (ruleset.running and ruleset.running(view)):
        return []
    context = {
        "table": sitting.table.id,
        "host": sitting.seat.host,
        "bots": ruleset.bot is not None,
        "range": ruleset.players,
        "players": [seat for seat in view.seats.values() if seat.role == "player"],
    }
    return [Fragment("lobby", "tables/live/lobby.html", context, "part card")]
