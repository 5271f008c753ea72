"""Finding, spending and removing the cards of one character."""

from collections.abc import Collection

from rulesets.card_rpg.cards import AFFLICTIONS, EVERY, Design, Face, face_of, standard_card
from rulesets.card_rpg.sheet import Held, Sheet
from rulesets.card_rpg.skills import folded
from rulesets.card_rpg.state import Character, State
from rulesets.engine import Refusal


def in_hand(sheet: Sheet, name: str, detail: str = "") -> Held | None:
    """The detail tells apart two cards of one name."""
    cards = [held for held in sheet.hand if folded(held.name) == folded(name)]
    return next((held for held in cards if held.detail == detail), cards[0] if cards else None)


def in_pile(sheet: Sheet, name: str) -> str | None:
    return next((spent for spent in sheet.spent if folded(spent) == folded(name)), None)


def require(character: Character, name: str, detail: str = "") -> Held:
    if held := in_hand(character.data, name, detail):
        return held
    if spent := in_pile(character.data, name):
        raise Refusal(f"{spent} is spent. It is in the GM’s pile.", field="card")
    raise Refusal(f"{character.name} has no card called {name}.", field="card")


def design_named(state: State, name: str) -> Design | None:
    return next((one for one in state.designs if folded(one.name) == folded(name)), None)


def fresh_card(state: State, name: str, detail: str = "") -> Held | None:
    """A card to deal. The table's own takes the place of a house card of the same name."""
    standard = standard_card(name)
    design = design_named(state, name) or (standard and design_named(state, standard.name))
    if design:
        return Held(name=design.name, detail=detail, custom=design.model_copy(deep=True))
    if standard is None or standard.kind == "resistance":
        return None
    return Held(name=standard.name, detail=detail)


def face_named(state: State, name: str) -> Face | None:
    design = design_named(state, name)
    return face_of(design) if design else standard_card(name)


def spend(sheet: Sheet, held: Held) -> None:
    if held.face.use in ("kept", "held"):
        return
    if held.left > 1:
        held.used += 1
    elif held.face.use == "once":
        sheet.cards.remove(held)
    else:
        held.used = 0
        sheet.spent.append(held.name)


def unspend(sheet: Sheet, face: Face) -> None:
    """Take back one play of a card."""
    if face.use in ("kept", "held"):
        return
    copies = [held for held in sheet.cards if held.name == face.name]
    if begun := next((held for held in copies if held.used), None):
        begun.used -= 1
    elif face.name in sheet.spent:
        if copies:
            copies[min(len(copies), sheet.spent.count(face.name)) - 1].used = face.uses - 1
        sheet.spent.remove(face.name)
    elif face.use == "once":
        design = Design(**face.model_dump(include=set(Design.model_fields)))
        own = design if face.source == "table" else None
        sheet.cards.append(Held(name=face.name, custom=own, used=face.uses - 1))


def bring_back(sheet: Sheet, periods: Collection[str]) -> list[str]:
    """Return the cards, and the plays of cards, that come back now. Gives their names."""
    due = [one for one in sheet.owned if one.face.back in periods and one.face.use == "spent"]
    names = [one.name for one in due if one.used or one.name in sheet.spent]
    for held in due:
        held.used = 0
    sheet.spent = [name for name in sheet.spent if name not in names]
    return list(dict.fromkeys(names))


def discard(sheet: Sheet, held: Held) -> None:
    sheet.cards.remove(held)
    copies = sum(one.name == held.name for one in sheet.owned)
    if sheet.spent.count(held.name) > copies:
        sheet.spent.remove(held.name)
    sheet.out = sheet.out and sheet.count("injury") >= sheet.out_at


def affliction_called(state: State, name: str) -> str | None:
    """Of a condition. A foe bears its statuses as conditions, since everyone may see those."""
    if folded(name) in AFFLICTIONS:
        return str(folded(name))
    face = face_named(state, name)
    return face.affliction if face else None


def remove_statuses(
    state: State, character: Character, kinds: Collection[str], most: int = EVERY
) -> list[str]:
    """Returns the names of what was removed: `most` of each kind, the oldest first."""
    cards = [
        held
        for kind in dict.fromkeys(kinds)
        for held in [one for one in character.data.cards if one.face.affliction == kind][:most]
    ]
    for held in cards:
        discard(character.data, held)
    ended = [one for one in character.conditions if affliction_called(state, one.name) in kinds]
    character.conditions = [one for one in character.conditions if one not in ended]
    return [*(held.name for held in cards), *(one.name for one in ended)]
