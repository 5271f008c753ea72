"""Item cards in the party's stash."""

from rulesets.card_rpg import hands
from rulesets.card_rpg.cards import Design
from rulesets.card_rpg.rolling import refresh_rescue
from rulesets.card_rpg.sheet import MAX_CARDS, Held, Sheet, why_name_is_taken
from rulesets.card_rpg.state import Character, Play
from rulesets.engine import Refusal, validated
from rulesets.engine.stash import Gear, Stashed, StashRules


def _stashed(held: Held, quantity: int = 1) -> Stashed:
    return Stashed(
        id=f"{held.name} ({held.detail})" if held.detail else held.name,
        name=held.name,
        quantity=quantity,
        note=held.detail or held.face.text,
        gear=held.model_dump(mode="json"),
    )


def _carried(sheet: Sheet) -> list[Stashed]:
    """A spent card is in the GM's pile, and would come back fresh from the stash."""
    items = [_stashed(held) for held in sheet.hand if held.face.kind == "item"]
    return list({one.id: one for one in items}.values())


def _remove(play: Play, character: Character, part: Stashed) -> None:
    hands.discard(character.data, validated(Held, part.gear))
    refresh_rescue(play, character)


def _add(play: Play, character: Character, part: Stashed) -> None:
    if len(character.data.cards) + part.quantity > MAX_CARDS:
        raise Refusal(f"A hand holds {MAX_CARDS} cards.", field="quantity")
    character.data.cards += [validated(Held, part.gear) for _ in range(part.quantity)]
    refresh_rescue(play, character)


def _named(play: Play, name: str, quantity: int) -> Stashed | None:
    """Anything that the deck lacks is written on a blank card, which is kept and never played."""
    held, blank = hands.fresh_card(play.game.state, name), Design(name=name, use="held")
    if held is None and quantity == 1 and not why_name_is_taken(blank):
        held = Held(name=name, custom=blank)
    return _stashed(held, quantity) if held and held.face.kind == "item" else None


RULES = StashRules(gear=Gear(carried=_carried, remove=_remove, add=_add, named=_named))
