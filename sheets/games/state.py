"""Whether a table's GM has a newer version of its game, in its cached state."""

from typing import NamedTuple

from rulesets.engine import registry
from sheets.core import state
from sheets.core.models import GameVersion, Seat, Table


class Newer(NamedTuple):
    id: str
    number: int


@state.part
def newer_version(table: Table) -> Newer | None:
    if not registry.is_from_file(table.ruleset):
        return None
    gms = Seat.objects.filter(table=table, role="gm", removed=False).values("user")
    family = registry.family_of(table.ruleset)
    newest = GameVersion.objects.filter(game__owner__in=gms, game__family=family).first()
    if newest is None or newest.source_id == table.ruleset:
        return None
    return Newer(newest.source_id, newest.number)
