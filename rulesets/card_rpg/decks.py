"""The printed cards."""

from collections import Counter
from collections.abc import Iterable, Mapping

from rulesets.card_rpg.cards import KINDS, POWERS, RESISTANCE, Face, Kind, house_cards
from rulesets.card_rpg.professions import PROFESSIONS, Profession
from rulesets.card_rpg.sheet import SIZE_DICE, Held, Sheet
from rulesets.card_rpg.skills import Pool, SkillName, written
from rulesets.engine import Character
from rulesets.engine.cards import Card, Deck, Stat

GAME = "A Card Based Fantasy RPG"
FOOTNOTES = {"author": "", "house": "House data", "table": "This table’s own"}
_GROUPS: dict[Kind, str] = {
    "power": "Power",
    "heritage": "Heritage",
    "item": "Magic item",
    "status": "Status",
    "resistance": "Foe",
}
_COPIES = {"Injury": 8, "Resistance": 4}


def printed(face: Face, profession: Profession | None = None, count: int = 1) -> Card:
    return Card(
        title=face.name,
        text=face.text,
        group=profession.name if profession else _GROUPS[face.kind],
        kind=face.kind.title(),
        count=count,
        icon=face.icon,
        color=profession.color if profession else KINDS[face.kind][0],
        gm_note=face.note,
        when=face.when,
        after=face.fate,
        footnote=FOOTNOTES[face.source],
    )


def profession_card(profession: Profession, dice: Mapping[SkillName, Pool]) -> Card:
    return Card(
        title=profession.name,
        group=profession.name,
        kind="Profession",
        icon=profession.icon,
        color=profession.color,
        stats=tuple(
            Stat(label=skill.title(), value=written(pool) or "–") for skill, pool in dice.items()
        ),
        footnote="Dice are house data" if dice == profession.dice else "This table’s dice",
    )


def _deck(key: str, name: str, description: str, cards: Iterable[Card]) -> Deck:
    return Deck(
        id=key,
        name=name,
        description=description,
        cards=tuple(cards),
        back_title=GAME,
        back_icon="sparkles",
        standard=key == "powers",
    )


def _house(kind: Kind, copies: int = 1) -> list[Card]:
    return [printed(face, count=_COPIES.get(face.name, copies)) for face in house_cards(kind)]


def decks() -> list[Deck]:
    everyone = PROFESSIONS.values()
    powers = [printed(POWERS[name], one) for one in everyone for name in one.powers]
    professions = [profession_card(one, one.dice) for one in everyone]
    parts = [
        _deck("powers", "Class powers", "Three powers for each of twelve professions.", powers),
        _deck("professions", "Professions", "Each one’s dice. House data.", professions),
        _deck("heritages", "Heritages", "One more power each. House data.", _house("heritage")),
        _deck("items", "Magic items", "Treasure to hand out. House data.", _house("item")),
        _deck("statuses", "Statuses", "Injuries and worse. House data.", _house("status", 2)),
        _deck("resistance", "Resistance", "For bosses. House data.", _house("resistance")),
    ]
    whole = (card for deck in parts for card in deck.cards)
    return [*parts, _deck("everything", "The whole game", "Every card above.", whole)]


def _held_card(sheet: Sheet, held: Held) -> Card:
    profession = PROFESSIONS.get(sheet.profession or "")
    card = printed(held.face, profession if profession and held.name in profession.powers else None)
    detail = held.detail
    if held.name == "Animal Buddy" and sheet.animal:
        detail = f"{sheet.animal.name}: d{SIZE_DICE[sheet.animal.size]} for Violence."
    # Players print their own hands, so the notes for the GM stay out.
    return card.model_copy(update={"text": f"{card.text}\n{detail}".strip(), "gm_note": ""})


def hand(character: Character[Sheet]) -> Deck:
    """Every card that the character owns, since the spent ones come back."""
    sheet, cards = character.data, []
    if sheet.profession:
        cards.append(profession_card(PROFESSIONS[sheet.profession], sheet.own_dice()))
    copies = Counter(_held_card(sheet, held) for held in sheet.owned)
    cards += [card.model_copy(update={"count": count}) for card, count in copies.items()]
    if sheet.foe and sheet.foe.resistance:
        cards.append(printed(RESISTANCE, count=sheet.foe.resistance))
    return _deck("hand", f"{character.name}’s hand", "", cards)
