"""Deleting a table sends its characters home, and puts it away."""

from sheets.characters.services.moves import send_home
from sheets.core import models
from sheets.core.writing import locked, reload_another
from sheets.trash.services import deleted_tables


def delete_table(table_id: str, seat_id: str) -> None:
    with locked(table_id) as group:
        group.host(seat_id)
        before = group.table.image
        for member in list(group.table.members.values()):
            send_home(group, member.seat)
        offered = models.Character.objects.filter(table_id=table_id, offered_to__isnull=False)
        homes = models.Character.objects.filter(offered_to=table_id).values_list("table", flat=True)
        others = {*offered.values_list("offered_to", flat=True), *homes}
        deleted_tables.put_away(group, before)
        for other_id in others:
            reload_another(other_id)
