"""The names of what is prepared, in a table's cached state. They are for the GM's eyes alone."""

from typing import NamedTuple

from sheets.core import state
from sheets.core.models import Table
from sheets.prep.kinds import KINDS
from sheets.prep.models import Prepared


class Listed(NamedTuple):
    """Something that the GM has prepared."""

    id: str
    name: str
    version: int


@state.part
def listed_at(table: Table) -> dict[type[Prepared], list[Listed]]:
    return {model: _listed(model, table) for model in KINDS}


def _listed(model: type[Prepared], table: Table) -> list[Listed]:
    rows = model._default_manager.filter(table=table)
    return [Listed(*one) for one in rows.values_list("id", "name", "version")]
