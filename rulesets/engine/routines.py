"""Attacks in a game whose turn is one deed: which go together, and whom they strike."""

from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from typing import TypeVar

from rulesets.engine.thing import Thing, Use

T = TypeVar("T")
_QUICK = "quick"
_TOGETHER = "together:"


def turn_mark(thing: Thing, usual: str) -> str:
    """What using the thing spends of a turn."""
    use = thing.use or Use()
    return _QUICK if use.quick else f"{_TOGETHER}{thing.id}" if use.together else usual


def deeds(spent: Iterable[str]) -> list[str]:
    """What has taken up a turn. One quick thing does not."""
    return [mark for mark in spent if mark != _QUICK]


def may_follow(thing: Thing, spent: Sequence[str] | None) -> bool:
    """Whether the thing fits in an open turn, beside what that has been spent on."""
    mark = turn_mark(thing, "")
    if spent is None or not mark or mark in spent:
        return False
    return mark == _QUICK or all(one.startswith(_TOGETHER) for one in deeds(spent))


def victims(use: Use, targets: Sequence[T]) -> list[T]:
    """One for each blow. Several blows at one target each are shared among those named."""
    blows = use.times * (len(targets) if use.targets == "several" else 1)
    return list(islice(cycle(targets), blows))


def routines(held: Iterable[Thing]) -> list[list[Thing]]:
    """The attacks that can be made without limit, grouped as they fit in one turn."""
    ready = [one for one in held if one.equipped or not one.can_be_equipped]
    attacks = [(one, one.use) for one in ready if one.use and one.use.attack and one.uses is None]
    joint = [thing for thing, use in attacks if use.together]
    return [*([joint] if joint else []), *([thing] for thing, use in attacks if not use.together)]


def unplayed(held: Iterable[Thing], played: Iterable[Thing]) -> list[str]:
    """For `Tactics.left_out`, where tactics play bonuses and the damage of these attacks."""
    ids = {one.id for one in played}

    def is_missed(thing: Thing) -> bool:
        if (use := thing.use) and thing.id in ids:
            return bool(use.save or use.condition or use.healing or use.targets == "several")
        return thing.is_usable or (thing.kind == "ability" and not thing.bonuses)

    return [one.name for one in held if is_missed(one)]
