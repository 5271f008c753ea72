"""A bot that weighs its die against the calls so far, and against what a loss would cost."""

from rulesets.bullet_poker.odds import rivals
from rulesets.bullet_poker.state import SIDES
from rulesets.bullet_poker.view import SeenPlayer, View
from rulesets.engine import Dice, Request

# How often the bot supposes that somebody else stands with each face.
STANDS_WITH = {1: 0.15, 2: 0.2, 3: 0.3, 4: 0.5, 5: 0.8, 6: 1.0}
NERVE = 0.15  # how far its mood moves the bar, so that a call does not name its die


def choose(view: View, dice: Dice) -> Request | None:
    seen = view.state
    if seen.active != view.seat.id:
        return None
    if seen.phase == "showdown":
        return Request(action="deal")
    me = seen.player(view.seat.id)
    assert me is not None and seen.die is not None
    others = rivals(seen, me.id)
    chance = 1.0
    for rival in others:
        chance *= 1 - _beats(rival, seen.die)
    mood = NERVE * (dice.below(201) / 100 - 1)
    bar = _bar(me, others, view.options.goal) + mood
    return Request(action="stand" if chance >= bar else "fold")


def _beats(rival: SeenPlayer, die: int) -> float:
    """The chance that the rival ends up standing with a higher die."""
    higher = sum(rate for face, rate in STANDS_WITH.items() if face > die)
    return higher / (sum(STANDS_WITH.values()) if rival.call == "stand" else SIDES)


def _bar(me: SeenPlayer, others: list[SeenPlayer], goal: int) -> float:
    """The chance at which standing is worth the risk."""
    if any(one.call == "stand" and one.bullets == goal - 1 for one in others):
        return 0.2  # folding may well hand over the game
    return 0.5 if me.bullets == 1 else 0.4
