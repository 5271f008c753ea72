"""Numbers for foes of one kind. A gap in the visible ones would betray a hidden one."""

import re
from collections.abc import Iterable

from rulesets.engine.game import AnyCharacter, AnyGame

MAX_KIND_LENGTH = 75  # leaves room in a name for the number
_NUMBERED = re.compile(r"(.+) ([0-9]{1,4})")


def split_number(name: str) -> tuple[str, int | None]:
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, None)


def next_number(kind: str, others: Iterable[AnyCharacter]) -> int:
    named = (split_number(one.name) for one in others if one.npc)
    return 1 + max((number or 1 for name, number in named if name == kind), default=0)


def number_among_visible(game: AnyGame, newcomer: AnyCharacter) -> None:
    """Give a foe that comes into sight the next visible number, swapping with a hidden holder."""
    kind, number = split_number(newcomer.name)
    others = [one for one in game.characters.values() if one is not newcomer]
    visible = [one for one in others if not one.hidden]
    following = next_number(kind, visible)
    taken = any(one.npc and one.name == newcomer.name for one in visible)
    # "Agent 47" has no fellows to be counted among, and one that was seen before leaves no gap.
    if not taken and (number is None or number < following or next_number(kind, others) == 1):
        return
    name = f"{kind[:MAX_KIND_LENGTH]} {following}"
    for holder in others:
        if holder.hidden and holder.name == name:
            holder.name = newcomer.name
    newcomer.name = name
