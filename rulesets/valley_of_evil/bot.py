"""A bot for either side. It goes by its seat's view, as a player would."""

from typing import Any

from rulesets.engine import Dice, PromptView, Request
from rulesets.valley_of_evil.cards import Card, Suit, is_spade, of_suit, spendable, suit_of
from rulesets.valley_of_evil.hunches import CERTAIN, hunches
from rulesets.valley_of_evil.passing import exchangeable
from rulesets.valley_of_evil.quests import pledgeable
from rulesets.valley_of_evil.suspicion import hideable
from rulesets.valley_of_evil.view import Me, View, me_in, other_living, running
from rulesets.valley_of_evil.violence import spare_spades

# What a card is worth to each side: the first of its suit in the hand, the second, any further.
WORTH: dict[str, dict[Suit, tuple[int, int, int]]] = {
    "good": {"hearts": (9, 8, 6), "diamonds": (5, 2, 1), "clubs": (4, 3, 1), "spades": (0, 0, 0)},
    "evil": {"hearts": (8, 6, 3), "diamonds": (4, 2, 1), "clubs": (7, 3, 1), "spades": (9, 9, 9)},
}


def choose(view: View, dice: Dice) -> Request | None:
    """Whether it has a move at all depends only on what the whole table can see."""
    seen = view.state
    if not running(view) or seen.me is None or not seen.me.alive:
        return None
    if _people_want_a_draw(view):
        return Request(action="agree-draw")
    if view.prompts:
        return _do("answer", prompt=view.prompts[0].id, **_answer(view, view.prompts[0], dice))
    if seen.active != view.seat.id or seen.phase == "waiting":
        return None
    if seen.phase == "ending":
        return _do("strike" if _should_strike(view, dice) else "end-turn")
    return _act_for_good(view, dice) if seen.me.side == "good" else _act_for_evil(view, dice)


def _do(action: str, **params: Any) -> Request:
    return Request(action=action, params=params)


def _people_want_a_draw(view: View) -> bool:
    """A bot never proposes a draw, and never stands in the way of one."""
    agreed = view.state.for_draw
    people = {seat.id for seat in view.seats.values() if not seat.bot}
    undecided = [one for one in other_living(view) if one.id in people and one.id not in agreed]
    return bool(agreed) and view.seat.id not in agreed and not undecided


def _cheapest(me: Me, cards: list[Card]) -> Card:
    def worth(card: Card) -> int:
        suit = suit_of(card)
        return WORTH[me.side][suit][min(len(of_suit(me.hand, suit)), 3) - 1]

    return min(cards, key=worth)


def _answer(view: View, prompt: PromptView, dice: Dice) -> dict[str, Any]:
    me, seen = me_in(view), view.state
    if prompt.kind == "offer":
        assert seen.offer is not None and seen.active is not None
        held = len(of_suit(me.hand, seen.offer.suit))
        wanted = held == 0 or (held == 1 and dice.d(2) == 1)
        trusted = hunches(view)[seen.active] < 0.5
        # Evil has nothing to fear, but must not be seen to take everything.
        return {"accept": (wanted and trusted) or (me.side == "evil" and dice.d(2) == 1)}
    if prompt.kind == "discard":
        return {"card": _cheapest(me, exchangeable(me.hand, me.received))}
    if prompt.kind == "hide":
        return {"card": hideable(me.hand, me.side)[0]}
    if prompt.kind == "pledge":
        return {"card": _pledge(me)}
    return {}  # defend if it can, and keep a replacement if it may


def _pledge(me: Me) -> Card | None:
    liking = (
        ("hearts", "diamonds", "clubs") if me.side == "good" else ("clubs", "diamonds", "hearts")
    )
    return min(pledgeable(me.hand), key=lambda card: liking.index(suit_of(card)), default=None)


def _act_for_good(view: View, dice: Dice) -> Request:
    me, seen, can = me_in(view), view.state, _offered(view)
    if "avoid" in can:
        return _do("avoid")
    hunch = hunches(view)
    worst = max(dice.shuffled(list(hunch)), key=hunch.__getitem__)
    hearts = len(of_suit(me.hand, "hearts"))
    if hearts > 1 and hunch[worst] < CERTAIN and _time_for_a_quest(view):
        return _do("quest")
    suspect = seen.suspect if seen.suspect in hunch else None
    # The longer a game drags on, the sooner it settles for the table's Suspect over its own.
    impatience = seen.turn / (3 * len(seen.players))
    if suspect and hunch[suspect] + impatience >= hunch[worst] - 0.5:
        if "attack" in can and (hunch[suspect] + impatience > 1 or _quest_was_spoiled(view)):
            return _do("attack")
        if "test" in can and suspect not in me.notes.tests and hunch[suspect] < CERTAIN:
            return _do("test")
    elif "suspect" in can:
        return _do("suspect", target=worst)
    if hearts > 3 and "pass" in can:  # a Quest needs a Heart from everyone
        friend = min(dice.shuffled(list(hunch)), key=hunch.__getitem__)
        return _do("pass", target=friend, card=of_suit(me.hand, "hearts")[0])
    return _do("skip", card=_cheapest(me, spendable(me.hand)))


def _time_for_a_quest(view: View) -> bool:
    """A Quest that has failed is worth another try once somebody has fallen, or after a while."""
    last, party = view.state.last_quest, len(other_living(view)) + 1
    return last is None or last.party > party or view.state.turn - last.turn > 2 * party


def _quest_was_spoiled(view: View) -> bool:
    last = view.state.last_quest
    return last is not None and last.party == len(other_living(view)) + 1


def _act_for_evil(view: View, dice: Dice) -> Request:
    me, seen, can = me_in(view), view.state, _offered(view)
    prey = _prey(view)
    spades = spare_spades(me.hand)
    exposed = seen.player(view.seat.id).record.struck
    if spades and prey and "pass" in can and not exposed and dice.d(4) > 1:
        return _do("pass", target=dice.choice(prey), card=spades[0], suit="hearts")
    # Good players avoid corruption often. One who never did would stand out.
    if me.drawn and not is_spade(me.drawn) and not exposed and dice.d(4) == 1:
        return _do("avoid")
    if seen.suspect in prey and "attack" in can:
        return _do("attack")
    if prey and seen.suspect not in prey and "suspect" in can:
        return _do("suspect", target=dice.choice(prey))
    return _do("skip", card=_cheapest(me, spendable(me.hand)))


def _prey(view: View) -> list[str]:
    return [seat_id for seat_id, hunch in hunches(view).items() if hunch < CERTAIN]


def _should_strike(view: View, dice: Dice) -> bool:
    """A Strike unmasks the striker, so it waits until that costs little."""
    seen, prey = view.state, _prey(view)
    if view.why_not("strike") or seen.suspect not in prey:
        return False
    return seen.player(view.seat.id).record.struck or len(prey) <= 2 or dice.d(2) == 1


def _offered(view: View) -> set[str]:
    return {name for name, reason in view.reasons().items() if not reason}
