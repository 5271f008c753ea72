"""What features add to pages that they do not own: live fragments, and plain markup."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import TypeAlias

from django.template import Engine, Template, TemplateDoesNotExist

from rulesets.engine import Look
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Fragment, Slots
from sheets.features import FEATURES

Filler: TypeAlias = Callable[[Sitting, Look], list[Fragment]]

_FILLERS: dict[str, list[tuple[int, str, Filler]]] = defaultdict(list)


def fills(slot: str, screen: str, filler: Filler, rank: int = 50) -> None:
    """Put a function's fragments into a slot of an RPG's screen. The lowest rank comes first."""
    _FILLERS[screen].append((rank, slot, filler))
    _FILLERS[screen].sort(key=lambda one: one[0])


def with_additions(slots: Slots, screen: str, sitting: Sitting, look: Look) -> Slots:
    for _rank, slot, filler in _FILLERS[screen]:
        slots.setdefault(slot, []).extend(filler(sitting, look))
    return slots


@cache
def templates_for(place: str) -> list[Template]:
    """The partial of this name in each feature's `additions.html`."""
    found = []
    for feature in FEATURES:
        try:
            found.append(Engine.get_default().get_template(f"{feature}/additions.html#{place}"))
        except TemplateDoesNotExist:
            continue
    return found
