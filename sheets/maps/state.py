"""A table's maps in its cached state, and their plans."""

from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from rulesets.engine import Unknown
from sheets.cartography.level import Level
from sheets.cartography.plan import Plan
from sheets.core import state
from sheets.core.access import Sitting
from sheets.core.models import Table
from sheets.maps.models import TableMap
from sheets.prep.services import prepared


class Pointer(NamedTuple):
    x: float
    y: float
    who: str
    at: str  # a time


class Listed(NamedTuple):
    id: str
    adventure: str
    tag: str
    version: int
    pointer: Pointer | None

    @property
    def plan(self) -> Plan:
        return plan_of(self.id, self.version)


@state.part
def maps_at(table: Table) -> tuple[Listed, ...]:
    rows = TableMap.objects.filter(adventure__table=table)
    return tuple(
        Listed(key, adventure, tag, version, Pointer(*pointer) if pointer else None)
        for key, adventure, tag, version, pointer in rows.values_list(
            "id", "adventure", "tag", "version", "pointer"
        )
    )


def maps_of(table: state.TableState, adventure_id: str) -> list[Listed]:
    return [one for one in maps_at(table) if one.adventure == adventure_id]


def find(sitting: Sitting, map_id: str) -> Listed:
    """For the GM."""
    prepared.check_gm(sitting.table, sitting.seat)
    for one in maps_at(sitting.table):
        if one.id == map_id:
            return one
    raise no_such_map()


def no_such_map() -> Unknown:
    return Unknown(_("There is no such map."))


@lru_cache(maxsize=64)
def plan_of(map_id: str, version: int) -> Plan:
    level = TableMap.objects.filter(pk=map_id).values_list("level", flat=True).first()
    # It may have just been deleted.
    return Plan(Level.model_validate_json(level) if level else Level(pixels=(1, 1)))
