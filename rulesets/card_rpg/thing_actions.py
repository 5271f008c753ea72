"""The actions that every game has for its things, as they act on cards."""

from rulesets.card_rpg import dealing, hands, playing, threats
from rulesets.card_rpg.aiming import PlayCard
from rulesets.card_rpg.flow import cannot_act
from rulesets.card_rpg.numbers import Seen, View
from rulesets.card_rpg.rolling import refresh_rescue
from rulesets.card_rpg.state import Character, Play
from rulesets.engine import Choice, Choices, Line, Name, Reason, Refusal, action, validated
from rulesets.engine.things import UseThing, Which, tell


def _cannot_use(view: View, actor: Seen) -> Reason:
    return (threats.cannot_unleash if actor.unhired_npc else cannot_act)(view, actor)


def _cards(view: View, actor: Seen) -> Choices:
    hand = actor.numbers()[0].hand
    return {"thing": [Choice(one.name, one.name) for one in hand if one.face.use != "held"]}


@action("use-thing", "Use a thing", when=_cannot_use, choices=_cards)
def use_thing(play: Play, actor: Character, params: UseThing) -> None:
    """The name that every game has for playing a card."""
    name = hands.require(actor, params.thing).name
    targets = [*filter(None, [params.target]), *params.targets]
    if actor.unhired_npc:
        aimed = validated(threats.Unleash, {"card": name, "targets": targets})
        threats.unleash.apply(play, actor, aimed)
        return
    how = {"card": name, "modifier": params.modifier, "edge": params.edge}
    played = validated(PlayCard, how | ({"targets": targets} if targets else {}))
    playing.play_card.apply(play, actor, played)


def _items(view: View, actor: Seen) -> Choices:
    hand = actor.numbers()[0].hand
    return {"thing": [Choice(one.name, one.name) for one in hand if one.face.kind == "item"]}


def _no_items(view: View, actor: Seen) -> Reason:
    return None if _items(view, actor)["thing"] else f"{actor.name} has no items."


class Drop(Which):
    detail: Line = ""


@action("drop-thing", "Drop an item", when=_no_items, choices=_items)
def drop_thing(play: Play, actor: Character, params: Drop) -> None:
    held = hands.require(actor, params.thing, params.detail)
    if held.face.kind != "item":
        raise Refusal(f"Only an item can be dropped, and {held.name} is not one.", field="thing")
    hands.discard(actor.data, held)
    tell(play, actor, "drop", f"drops {held.name}")
    refresh_rescue(play, actor)


class HandOver(Drop):
    target: Name


def _gifts(view: View, actor: Seen) -> Choices:
    return {**_items(view, actor), "target": dealing.gifts(view, actor)["target"]}


@action("hand-thing", "Hand over a thing", when=dealing.give_card.when, choices=_gifts)
def hand_thing(play: Play, actor: Character, params: HandOver) -> None:
    name = hands.require(actor, params.thing, params.detail).name
    gift = dealing.Gift(card=name, detail=params.detail, target=params.target)
    dealing.give_card.apply(play, actor, gift)


ACTIONS = [use_thing, drop_thing, hand_thing]
