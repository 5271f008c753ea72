"""A character from a paper sheet."""

import re

from pydantic import Field

from rulesets.d20_basic.equipment import CUSTOM, GOODS, Effect, Item
from rulesets.d20_basic.gear import acquire
from rulesets.d20_basic.numbers import Character, Play, defense
from rulesets.d20_basic.sheet import ABILITIES, LARGEST, Fixed, Score, Sheet
from rulesets.engine import Document, Malformed, Text, validated
from rulesets.engine.rpg.typing_in import Paper, listed, typed_in

_ENTRY = re.compile(
    r"(?:(?P<count>\d{1,6}) ?[x×]? )?(?P<name>.+?)(?: \(?(?P<dice>\d*d\d+(?:[-+]\d+)?)\)?)?", re.I
)
_PLUS = re.compile(r"^\+(\d{1,2}) | \+(\d{1,2})$")
# What paper sheets call the shop's goods, beside the shop's own names for them.
_ALSO_CALLED = {
    "light-weapon": ["sword", "longsword", "axe"],
    "grace-weapon": ["rapier"],
    "heavy-weapon": ["greataxe", "two-handed sword"],
    "ranged-weapon": ["shortbow", "longbow", "crossbow"],
    "ammunition": ["arrow", "bolt"],
    "light-armor": ["leather"],
    "heavy-armor": ["chain", "mail", "plate", "plate mail", "plate armor", "chain armor"],
    "potion": ["healing potion", "potion of healing", "potions of healing"],
}


def _plain(name: str) -> str:
    return re.sub(r"[\s-]", "", name.casefold()).replace("armour", "armor").removesuffix("s")


_KINDS = {
    _plain(name): kind
    for kind, good in GOODS.items()
    for name in (kind, good.label, *good.examples, *_ALSO_CALLED.get(kind, ()))
}


class PaperCharacter(Paper):
    strength: Score = 10
    dexterity: Score = 10
    constitution: Score = 10
    intelligence: Score = 10
    wisdom: Score = 10
    charisma: Score = 10
    level: int = Field(1, ge=1, le=LARGEST)
    gear: Text = Field(
        "",
        description="Such as: mace, shield, chain mail, 2 potions. Dice make a weapon: flail 1d8.",
    )
    sp: int = Field(0, ge=0, le=1000 * LARGEST, title="Silver")
    hp: int | None = Field(None, ge=-LARGEST, le=LARGEST, title="HP now")
    max_hp: int | None = Field(
        None, ge=1, le=LARGEST, title="Maximum HP", description="If not the rules’ own."
    )
    defense: int | None = Field(None, ge=0, le=100, description="If not the rules’ own.")


def _item(entry: str) -> Item:
    found = _ENTRY.fullmatch(entry)
    assert found
    name, count = found["name"][:1].upper() + found["name"][1:], int(found["count"] or 1)
    marked = _PLUS.search(name)
    plus, dice = int(marked[1] or marked[2]) if marked else 0, (found["dice"] or "").lower()
    kind = _KINDS.get(_plain(_PLUS.sub("", name)))
    usual = GOODS[kind].model_dump(include=set(Effect.model_fields)) if kind else {}
    effect = usual | ({"heals" if usual.get("heals") else "damage": dice} if dice else {})
    if plus and effect.get("damage"):  # typed dice are taken to include it
        effect |= {"attack": plus, "damage": dice or f"{effect['damage']}+{plus}"}
    elif plus and (effect.get("armor") or effect.get("shield")):
        effect["defense"] = plus
    fields: Document = {"kind": kind or CUSTOM, "name": name, "quantity": count}
    if effect != usual:
        fields |= {"kind": CUSTOM, "effect": effect}
    elif kind and _plain(name) in (_plain(kind), _plain(GOODS[kind].label)):
        fields["name"] = ""
    return validated(Item, fields)


def _sheet(play: Play, paper: PaperCharacter) -> Sheet:
    scores = {key: getattr(paper, name.lower()) for key, name in ABILITIES.items()}
    sheet = Sheet(scores=scores, level=paper.level, sp=paper.sp)
    if paper.max_hp not in (None, sheet.max_hp):
        sheet.fixed = Fixed(max_hp=paper.max_hp)
    sheet.hp = sheet.max_hp if paper.hp is None else paper.hp
    if sheet.hp > sheet.max_hp:
        sentence = f"The maximum is {sheet.max_hp} HP. If the paper says more, type that in too."
        raise Malformed(sentence, field="max_hp")
    for entry in listed(paper.gear):
        try:
            acquire(sheet, _item(entry), equip=True)
        except Malformed as error:
            raise Malformed(f"“{entry[:40]}”: {error}", field="gear") from None
    if paper.defense not in (None, defense(sheet).total):
        extra = sum(item.does.defense for item in sheet.equipped)  # which a set Defense still gets
        fixed = sheet.fixed or Fixed()
        sheet.fixed = fixed.model_copy(update={"defense": (paper.defense or 0) - extra})
    return sheet


def _plain_gear(play: Play, character: Character, paper: PaperCharacter) -> list[str]:
    return [one.label for one in character.data.items if one.kind == CUSTOM and not one.effect]


type_in = typed_in(PaperCharacter, _sheet, _plain_gear)
