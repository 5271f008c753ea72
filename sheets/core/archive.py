"""The characters that have left the game, and can be brought back."""

from django.db.models import QuerySet

from rulesets.engine import Seat
from sheets.core import undone_foes
from sheets.core.models import Character


def archive_of(table_id: str, seat: Seat) -> QuerySet[Character]:
    archived = Character.objects.filter(table_id=table_id, archived=True).order_by("npc", "name")
    if seat.is_gm:
        return archived.exclude(pk__in=undone_foes.ids_at(table_id))
    return archived.filter(owner_id=seat.id, npc=False)
