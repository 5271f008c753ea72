"""How likely a die is to be the highest."""

from fractions import Fraction

from rulesets.bullet_poker.state import SIDES
from rulesets.bullet_poker.view import Seen, SeenPlayer


def unbeaten(die: int, others: int) -> Fraction:
    """The chance that none of so many fair dice shows more. A tie gains a Bullet too."""
    return Fraction(die, SIDES) ** others


def rivals(seen: Seen, seat_id: str) -> list[SeenPlayer]:
    """Those who have stood this round, or still may."""
    return [one for one in seen.players if one.id != seat_id and one.bullets and one.call != "fold"]
