"""Taking a seat by a table's code."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from rulesets.engine import Refusal, Unknown
from sheets.core import tokens
from sheets.core.models import Seat, Table
from sheets.core.tables import clean_name
from sheets.core.writing import Writer, locked
from sheets.seats.services import seats


class Namesake(Refusal):
    pass


def table_with_code(code: str) -> Table:
    """A code as people type it: in any case, with spaces or dashes."""
    plain = re.sub("[^a-z0-9]", "", code.lower())
    if (table := Table.objects.filter(join_code=plain, private=False).first()) is None:
        raise _bad_code()
    return table


@contextmanager
def locked_by_code(code: str) -> Iterator[Writer]:
    table = table_with_code(code)
    with locked(table.id) as writer:
        if writer.table.join_code != table.join_code:
            raise _bad_code()
        yield writer


def join(
    code: str,
    name: str,
    *,
    user_id: int | None = None,
    onlooker: bool = False,
    asker: str = "",
    unless_named: Collection[str] = (),
) -> tuple[Seat, str | None]:
    """Take a seat. A guest gets the key to it; someone with an account needs none.

    A guest who asks twice gets the same seat. See `tokens.repeatable` for `asker`. Anyone
    else whose name is in `unless_named` gets a `Namesake`, since they may be that guest.
    """
    with locked_by_code(code) as writer:
        table, name = writer.table, clean_name(name)
        if held := table.seat_of_user(user_id):
            return Seat.objects.get(pk=held.id), None
        key = None
        if user_id is None:
            # Counted in, so that leaving and joining again does not revive an old key.
            left = Seat.objects.filter(table=table.id, removed=True).count()
            key = tokens.repeatable(asker, "join", table.id, name, left)
            if taken := table.guest_seats.get(tokens.digest(key)):
                return Seat.objects.get(pk=taken), key
        if name.casefold() in map(str.casefold, unless_named):
            sentence = _(
                "%(name)s has a seat already. If that is you, tap the name above. "
                "If you are somebody else, take a seat."
            )
            raise Namesake(sentence % {"name": name}, field="name")
        watches = onlooker or not seats.has_room_for_a_player(table)
        role = Seat.Role.ONLOOKER if watches else Seat.Role.PLAYER
        seat = seats.add(writer, name, role=role, user_id=user_id)
        if key:
            tokens.issue_for_seat(seat.id, key)
        writer.reload()
        return seat, key


def _bad_code() -> Unknown:
    return Unknown(_("No table has that code. The GM may have replaced the link."), field="code")
