"""Where the party stands as a night opens. It is made from what everyone may see."""

from collections.abc import Callable, Sequence

from django.utils.translation import gettext as _
from pydantic import BaseModel

from rulesets.engine.sharing import rules_of
from rulesets.engine.views import AnyCharacterView
from sheets.core.access import Sitting
from sheets.core.log import ANYONE
from sheets.core.state import TableState

WHEREABOUTS: list[Callable[[Sitting], Sequence[tuple[str, str]]]] = []
"""A feature that knows where the party is appends a function here, which gives labels and
texts, such as ("Place", "The crypt"). It gets an onlooker's seat, and must make no query."""
NAMED_FROM_THE_STASH = 8


class Standing(BaseModel):
    label: str
    text: str


def of_party(table: TableState) -> list[Standing]:
    public = Sitting(table, ANYONE)
    view = public.view
    lines = [line for tell in WHEREABOUTS for line in tell(public)]
    lines += [(one.name, _state_of(public, one)) for one in view.company]
    lines += [(_("Stash"), stash)] if (stash := _stash(public)) else []
    lines += [(one.name, one.reading) for one in view.clocks]
    return [Standing(label=label, text=text) for label, text in lines]


def _state_of(sitting: Sitting, one: AnyCharacterView) -> str:
    label = sitting.table.ruleset.character_rules.meter_label
    parts = [
        _("hireling") if one.hired else one.summary,
        f"{one.meter[0]}/{one.meter[1]} {label}" if one.meter else "",
        one.health if one.down or not one.meter else "",
        *(condition["name"] for condition in one.conditions),
    ]
    return ", ".join(filter(None, parts)) or _("ready")


def _stash(sitting: Sitting) -> str:
    stash, purse = sitting.view.stash, rules_of(sitting.table.ruleset).purse
    money = [purse.written(stash.money)] if purse and stash.money else []
    named = [one.label for one in stash.items[:NAMED_FROM_THE_STASH]]
    return ", ".join([*money, *named, *(["…"] if stash.items[NAMED_FROM_THE_STASH:] else [])])
