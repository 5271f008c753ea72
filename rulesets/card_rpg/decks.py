"""The printed cards."""

from collections import Counter
from collections.abc import Iterable, Mapping

from rulesets.card_rpg.cards import (
    HOUSE_CARDS,
    KINDS,
    OURS,
    POWERS,
    RESISTANCE,
    Face,
    Kind,
    face_of,
)
from rulesets.card_rpg.numbers import View
from rulesets.card_rpg.powers import FORMS
from rulesets.card_rpg.professions import PROFESSIONS, Profession
from rulesets.card_rpg.sheet import Held, Sheet
from rulesets.card_rpg.skills import Pool, SkillName, written
from rulesets.card_rpg.state import USUAL, Options, State
from rulesets.card_rpg.terms import terms
from rulesets.engine import Character
from rulesets.engine.cards import Card, Deck, Stat

GAME = "A Card Based Fantasy RPG"
FOOTNOTES = {"author": "", "house": OURS, "table": "This table’s own"}
TABLE_DICE = "This table’s dice"
_GROUPS: dict[Kind, str] = {
    "power": "Power",
    "heritage": "Heritage",
    "item": "Magic item",
    "status": "Status",
    "resistance": "Foe",
}
_COPIES = {"Injury": 8, "Resistance": 4}


def beast_dice(options: Options) -> str:
    """For the cards that turn a druid into one."""
    whose = "by gmtools" if options.size_dice == USUAL.size_dice else "this table’s"
    small, middling, deadliest = (f"d{die} if {size}" for size, die in options.size_dice.items())
    return f"Violence: {small}, {middling} ({whose}), {deadliest}."


def printed(face: Face, profession: Profession | None = None, count: int = 1) -> Card:
    return Card(
        title=face.name,
        text=face.text,
        group=profession.name if profession else _GROUPS[face.kind],
        kind=face.kind.title(),
        count=count,
        icon=face.icon,
        emblem=face.emblem,
        frame=profession.id if profession else "",
        color=profession.color if profession else KINDS[face.kind][0],
        gm_note=face.note,
        when=face.when,
        after=face.fate,
        stats=tuple(terms(face)) if face.source == "table" else (),
        footnote=FOOTNOTES[face.source],
    )


def profession_card(profession: Profession, dice: Mapping[SkillName, Pool]) -> Card:
    return Card(
        title=profession.name,
        group=profession.name,
        kind="Profession",
        icon=profession.icon,
        emblem=profession.id,
        frame=profession.id,
        color=profession.color,
        stats=tuple(
            Stat(label=skill.title(), value=written(pool) or "–") for skill, pool in dice.items()
        ),
        footnote="Dice made up by gmtools" if dice == profession.dice else TABLE_DICE,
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


def _as_dealt(state: State, options: Options) -> list[Face]:
    """The powers and house cards with the table's notes. Its own cards replace or follow them."""
    faces = {**POWERS, **HOUSE_CARDS, **{one.name: face_of(one) for one in state.designs}}
    ours = {name: f"{options.note_on(face)} ({OURS}.)" for name, face in faces.items() if face.note}
    notes = ours | state.notes
    if options.size_dice != USUAL.size_dice:
        for name in FORMS:
            text = f"{faces[name].text}\n{beast_dice(options)}"
            faces[name] = faces[name].model_copy(update={"text": text})
    return [face.model_copy(update={"note": notes.get(name, "")}) for name, face in faces.items()]


def _of_kind(faces: list[Face], kind: Kind, copies: int = 1) -> list[Card]:
    chosen = [face for face in faces if face.kind == kind and face.source != "author"]
    return [printed(face, count=_COPIES.get(face.name, copies)) for face in chosen]


def decks(view: View | None = None) -> list[Deck]:
    """With a view, as that table has edited them, as far as the seat may know."""
    state = view.state if view else State()
    faces, everyone = _as_dealt(state, view.options if view else USUAL), PROFESSIONS.values()
    named = {face.name: face for face in faces}
    powers = [printed(named[name], one) for one in everyone for name in one.powers]
    powers += _of_kind(faces, "power")
    professions = [profession_card(one, one.dice | state.dice.get(one.id, {})) for one in everyone]
    ours = "Small print marks what gmtools made up." if view else f"{OURS}."
    parts = [
        _deck("powers", "Class powers", "Three powers for each of twelve professions.", powers),
        _deck("professions", "Professions", f"Each one’s dice. {ours}", professions),
        _deck("heritages", "Heritages", f"One power each. {ours}", _of_kind(faces, "heritage")),
        _deck("items", "Magic items", f"Treasure to hand out. {ours}", _of_kind(faces, "item")),
        _deck("statuses", "Statuses", f"Injuries and worse. {ours}", _of_kind(faces, "status", 2)),
        _deck("resistance", "Resistance", f"For bosses. {ours}", _of_kind(faces, "resistance")),
    ]
    whole = [card for deck in parts for card in deck.cards]
    parts.append(_deck("everything", "The whole game", "Every card above.", whole))
    changed = [card for card in whole if card.footnote in (FOOTNOTES["table"], TABLE_DICE)]
    if changed:
        parts.insert(0, _deck("own", "Made at this table", "Your own cards and dice.", changed))
    return parts


def _held_card(sheet: Sheet, held: Held, options: Options) -> Card:
    profession = PROFESSIONS.get(sheet.profession or "")
    card = printed(held.face, profession if profession and held.name in profession.powers else None)
    detail = held.detail
    if held.name == "Animal Buddy" and sheet.animal:
        detail = f"{sheet.animal.name}: d{options.size_dice[sheet.animal.size]} for Violence."
    if held.name in FORMS:
        detail = beast_dice(options)
    # Players print their own hands, so the notes for the GM stay out.
    return card.model_copy(update={"text": f"{card.text}\n{detail}".strip(), "gm_note": ""})


def hand(character: Character[Sheet], options: Options = USUAL) -> Deck:
    """Every card that the character owns, since the spent ones come back."""
    sheet, cards = character.data, []
    if sheet.profession:
        cards.append(profession_card(PROFESSIONS[sheet.profession], sheet.own_dice()))
    copies = Counter(_held_card(sheet, held, options) for held in sheet.owned)
    cards += [card.model_copy(update={"count": count}) for card, count in copies.items()]
    if sheet.foe and sheet.foe.resistance:
        cards.append(printed(RESISTANCE, count=sheet.foe.resistance))
    return _deck("hand", f"{character.name}’s hand", "", cards)
