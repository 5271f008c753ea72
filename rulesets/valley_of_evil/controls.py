"""The hand as a controller: which cards can be picked in this step, and what each can then do."""

from rulesets.engine import Document, Look
from rulesets.valley_of_evil.cards import (
    OPEN_SUITS,
    Card,
    OpenSuit,
    face,
    is_spade,
    of_suit,
    spendable,
)
from rulesets.valley_of_evil.hands import LAST_SPADE
from rulesets.valley_of_evil.passing import exchangeable
from rulesets.valley_of_evil.quests import pledgeable
from rulesets.valley_of_evil.suspicion import hideable
from rulesets.valley_of_evil.view import Me, View, me_in, other_living
from rulesets.valley_of_evil.violence import ways_to_replace

COSTS: dict[str, OpenSuit | None] = {
    "pass": None,
    "suspect": "clubs",
    "test": "clubs",
    "attack": "diamonds",
    "quest": "hearts",
    "skip": None,
}


def controls(view: View, look: Look) -> Document:
    seen, me = view.state, me_in(view)
    own_step = seen.phase if seen.active == view.seat.id and seen.phase != "waiting" else ""
    step = view.prompts[0].kind if view.prompts else own_step
    usable = _usable(me, step)
    picked = look.get("card") if look.get("card") in usable else _first_pick(me, step, usable)
    context = {
        "step": step,
        "side": me.side,
        "cards": [
            {**face(card), "usable": card in usable, "new": card in (me.drawn, me.received)}
            for card in me.hand
        ],
        "picking": bool(usable),
        "picked": face(picked) if picked else None,
        "pledged": face(me.pledged) if me.pledged else None,
    }
    if step in ("acting", "ending"):
        context["suspect"] = seen.player(seen.suspect).name if seen.suspect else ""
    if step == "acting":
        context |= _actions(view, picked)
    if step == "ending":
        test = me.notes.tests.get(seen.suspect or "")
        context["shown"] = [*map(face, test.cards)] if test and test.turn == seen.turn else []
        context["why_not_strike"] = view.why_not("strike")
    if step == "replace":
        ways = ways_to_replace(me.drawn, me.side)
        context |= {"may_keep": True in ways, "may_redraw": False in ways}
    return context


def _first_pick(me: Me, step: str, usable: list[Card]) -> Card | None:
    """Where the choice of card can lose the game, it is not made for the player."""
    if step == "acting":
        card = me.drawn
    else:
        card = usable[0] if len(usable) == 1 or (usable and step == "defend") else None
    return None if card and is_spade(card) else card


def _usable(me: Me, step: str) -> list[Card]:
    match step:
        case "acting":
            return me.hand
        case "discard":
            return exchangeable(me.hand, me.received)
        case "hide":
            return hideable(me.hand, me.side)
        case "defend":
            return spendable(me.hand, "hearts")
        case "pledge":
            return pledgeable(me.hand)
    return []


def _actions(view: View, card: Card | None) -> Document:
    """What pays for each action or why nothing does."""
    me = me_in(view)
    must_avoid = bool(view.why_not("skip"))
    paying = {name: _payment(me, card, suit) for name, suit in COSTS.items()}
    why_not = {
        name: view.why_not(name) or _why_unfit(me, paying[name], COSTS[name]) for name in COSTS
    }
    return {
        "passed": view.state.passed,
        "must_avoid": must_avoid,
        "why_not_avoid": view.why_not("avoid"),
        "why_not": why_not,
        "barred": {name: view.why_not(name) for name in ("suspect", "pass")},
        "paying": {name: face(one) if one else None for name, one in paying.items()},
        "hints": {} if must_avoid else why_not,  # the heading says it once
        "targets": [{"id": one.id, "name": one.name} for one in other_living(view)],
        "claims": OPEN_SUITS,
    }


def _payment(me: Me, picked: Card | None, suit: OpenSuit | None) -> Card | None:
    """Ranks mean nothing, so any card of the suit will do. A Spade is spent only if picked."""
    if suit is None or picked in spendable(me.hand, suit):
        return picked
    return next(iter(of_suit(me.hand, suit)), picked)


def _why_unfit(me: Me, card: Card | None, suit: OpenSuit | None) -> str:
    if card is None:
        return "Pick a Spade for it." if suit else "Pick a card for it."
    if card in spendable(me.hand, suit):
        return ""
    return LAST_SPADE if is_spade(card) else "Pick a Spade for it."
