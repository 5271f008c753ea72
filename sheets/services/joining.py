"""Taking a seat by a table's code."""

import re

from django.utils.translation import gettext as _

from rulesets.engine import Unknown
from sheets.models import Seat, Table
from sheets.services import seats, tokens
from sheets.services.tables import clean_name
from sheets.services.writing import locked


def table_with_code(code: str) -> Table:
    """A code as people type it: in any case, with spaces or dashes."""
    plain = re.sub("[^a-z0-9]", "", code.lower())
    if (table := Table.objects.filter(join_code=plain, private=False).first()) is None:
        raise _bad_code()
    return table


def join(
    code: str, name: str, *, user_id: int | None = None, onlooker: bool = False
) -> tuple[Seat, str | None]:
    """Take a seat. A guest gets the key to it; someone with an account needs none."""
    table = table_with_code(code)
    with locked(table.id) as writer:
        if writer.table.join_code != table.join_code:
            raise _bad_code()
        if held := writer.table.seat_of_user(user_id):
            return Seat.objects.get(pk=held.id), None
        full = not writer.table.ruleset.is_rpg and not seats.has_room_for_a_player(writer)
        role = Seat.Role.ONLOOKER if onlooker or full else Seat.Role.PLAYER
        seat = seats.add(writer, clean_name(name), role=role, user_id=user_id)
        key = tokens.issue_for_seat(seat.id) if user_id is None else None
        writer.reload()
        return seat, key


def _bad_code() -> Unknown:
    return Unknown(_("No table has that code. The GM may have replaced the link."), field="code")
