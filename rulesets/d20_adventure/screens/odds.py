"""A number to reach, as it stands on a button."""

from functools import lru_cache

from rulesets.d20_adventure import numbers
from rulesets.d20_adventure.numbers import Seen
from rulesets.engine import Document, percent


@lru_cache(maxsize=256)
def odds(number: int) -> Document:
    return {"number": number, "chance": percent(numbers.chance(number))}


def odds_against(roller: Seen, other: Seen | None, unopposed: int) -> Document | None:
    """None where it would give away a foe's challenge."""
    if other and other.data is None and not (roller.npc or other.with_party):
        return None
    challenge = numbers.challenge_between(roller, other)
    return odds(unopposed + numbers.against_challenge(roller.numbers()[0], challenge))
