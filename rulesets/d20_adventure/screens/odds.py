"""A number to reach, as it stands on a button."""

from functools import lru_cache

from rulesets.d20_adventure import numbers
from rulesets.d20_adventure.numbers import Seen, View
from rulesets.engine import Document, Look, percent
from rulesets.engine.things import Edge, looked_edge


@lru_cache(maxsize=256)
def odds(number: int, edge: Edge | None = None) -> Document:
    return {"number": number, "chance": percent(numbers.chance(number, edge))}


def number_against(roller: Seen, other: Seen | None, unopposed: int) -> int | None:
    """None where it would give away a foe's challenge."""
    if other and other.data is None and not (roller.npc or other.with_party):
        return None
    challenge = numbers.challenge_between(roller, other)
    return unopposed + numbers.against_challenge(roller.numbers()[0], challenge)


def attack_odds(view: View, number: int, edge: Edge | None) -> Document:
    if view.options.critical_hits or view.options.fumbles:
        return {"number": number, "chance": percent(numbers.hit_chance(number, view.options, edge))}
    return odds(number, edge)


def edge_picker(view: View, look: Look) -> Document:
    """For _difficulty.html, where the house rule of advantage is on."""
    return {"edges": True, "edge": looked_edge(view, look)} if view.options.advantage else {}
