"""Cards changing hands."""

from pydantic import Field

from rulesets.card_rpg import effects, flow, hands, harm
from rulesets.card_rpg.cards import HOUSE_CARDS, POWERS, RESISTANCE
from rulesets.card_rpg.numbers import Seen, View, foe_numbers, status_of
from rulesets.card_rpg.rolling import refresh_rescue
from rulesets.card_rpg.skills import folded
from rulesets.card_rpg.state import Character, Play
from rulesets.engine import (
    GM_ONLY,
    Choice,
    Choices,
    Line,
    Model,
    Name,
    Reason,
    Refusal,
    Unknown,
    action,
    against_rules,
    out_of_turn,
)
from rulesets.engine.rpg.party import tell_of_gift


class OneCard(Model):
    card: Name
    detail: Line = Field("", description="A few words on this copy, such as where it hurts.")


def _named(names: list[str]) -> Choices:
    return {"card": [Choice(name, name) for name in dict.fromkeys(names)]}


def _whole_deck(view: View, actor: Seen) -> Choices:
    names = [*(one.name for one in view.state.designs), *HOUSE_CARDS, *POWERS]
    return _named([name for name in names if actor.unhired_npc or name != RESISTANCE.name])


def _is_resistance(name: str) -> bool:
    return bool(folded(name) == folded(RESISTANCE.name))


def _tell(play: Play, kind: str, text: str, holder: Character, card: str) -> None:
    audience = None if holder.numbers_are_open else GM_ONLY  # a foe's hand is secret
    play.say(kind, text, about=[holder], data={"card": card}, to=audience)


@action("deal-card", "Deal a card", who="gm", choices=_whole_deck)
def deal_card(play: Play, actor: Character, params: OneCard) -> None:
    sheet = actor.data
    if _is_resistance(params.card):
        if not actor.unhired_npc:
            raise Refusal("Only a foe can hold Resistance.", field="card")
        sheet.foe = foe_numbers(sheet)
        sheet.foe.resistance += 1
        _tell(play, "deal", f"{actor.name} gets a Resistance card.", actor, RESISTANCE.name)
        return
    held = hands.fresh_card(play.game.state, params.card, params.detail)
    if held is None:
        raise Unknown(f"There is no card called {params.card}. Make it first.", field="card")
    if held.face.kind == "status":
        harm.give_consequence(play, actor, held)
    elif held.face.kind != "item" and held.name in sheet.spent:
        _bring_back(play, actor, held.name)
    else:
        sheet.cards.append(held)
        kind = "loot" if held.face.kind == "item" else "deal"
        _tell(play, kind, f"{actor.name} gets {held.name}.", actor, held.name)


def _takeable(view: View, actor: Seen) -> Choices:
    sheet, derived = actor.numbers()
    return _named(derived.hand[1:] if sheet.profession and not actor.unhired_npc else derived.hand)


def _empty_handed(view: View, actor: Seen) -> Reason:
    return None if _takeable(view, actor)["card"] else f"{actor.name} has no card to take."


@action("take-card", "Take a card", who="gm", when=_empty_handed, choices=_takeable)
def take_card(play: Play, actor: Character, params: OneCard) -> None:
    """A profession's own power goes to the pile. Any other card leaves the game."""
    sheet, was = actor.data, status_of(actor)
    if _is_resistance(params.card) and sheet.foe and sheet.foe.resistance:
        sheet.foe.resistance -= 1
        _tell(play, "take", f"{actor.name} loses a Resistance card.", actor, RESISTANCE.name)
        return
    held = hands.require(actor, params.card, params.detail)
    if held in sheet.cards:
        hands.discard(sheet, held)
    else:
        sheet.spent.append(held.name)
    _tell(play, "take", f"The GM takes {held.name} from {actor.name}.", actor, held.name)
    if held.face.affliction == "possession":
        effects.end_all(play, lambda one: one.on == actor.id and one.role == "possession")
    harm.announce_recovery(play, actor, was)
    refresh_rescue(play, actor)


def _spent(view: View, actor: Seen) -> Choices:
    return _named(actor.numbers()[0].spent)


def _nothing_spent(view: View, actor: Seen) -> Reason:
    return None if actor.numbers()[0].spent else f"{actor.name} has no card in the pile."


def _bring_back(play: Play, holder: Character, name: str) -> None:
    holder.data.spent.remove(name)
    _tell(play, "card-back", f"{holder.name} gets {name} back.", holder, name)


@action("return-card", "Return a spent card", who="gm", when=_nothing_spent, choices=_spent)
def return_card(play: Play, actor: Character, params: OneCard) -> None:
    name = hands.in_pile(actor.data, params.card)
    if name is None:
        raise Refusal(f"{actor.name} has no spent card called {params.card}.", field="card")
    _bring_back(play, actor, name)


class Gift(OneCard):
    target: Name


def gifts(view: View, actor: Seen) -> Choices:
    items = [held.name for held in actor.numbers()[0].hand if held.face.kind == "item"]
    friends = [Choice(one.id, one.name) for one in view.company if one.id != actor.id]
    return {**_named(items), "target": [] if view.solo else friends}


def _nothing_to_give(view: View, actor: Seen) -> Reason:
    offered = gifts(view, actor)
    if not offered["card"]:
        return against_rules(f"Only items can change hands, and {actor.name} has none.")
    if not offered["target"]:
        return "There is nobody here to give it to."
    return out_of_turn(f"{actor.name} is {actor.health}.") if actor.down else None


@action("give-card", "Give an item", when=_nothing_to_give, choices=gifts)
def give_card(play: Play, actor: Character, params: Gift) -> None:
    held, taker = hands.require(actor, params.card, params.detail), flow.aim_at(play, params.target)
    if taker is actor or taker.unhired_npc:
        raise Refusal("Give it to another player’s character.", field="target")
    if held.face.kind != "item":
        reason = f"Only items can change hands, and {held.name} is not one."
        play.check(against_rules(reason) if held in actor.data.cards else reason, actor)
    hands.discard(actor.data, held)
    taker.data.cards.append(held)
    tell_of_gift(play, actor, taker, held.name)
    refresh_rescue(play, actor)
    refresh_rescue(play, taker)
