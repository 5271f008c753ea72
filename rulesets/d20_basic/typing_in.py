"""A character from a paper sheet."""

import re

from pydantic import Field

from rulesets.d20_basic.equipment import CUSTOM, GOODS, Item
from rulesets.d20_basic.gear import acquire
from rulesets.d20_basic.numbers import Play
from rulesets.d20_basic.sheet import ABILITIES, LARGEST, Fixed, Score, Sheet
from rulesets.engine import Malformed, Text, validated
from rulesets.engine.rpg.typing_in import Paper, listed, typed_in

_ENTRY = re.compile(
    r"(?:(?P<count>\d{1,6}) ?[x×]? )?(?P<name>.+?)(?: \(?(?P<dice>\d*d\d+(?:[-+]\d+)?)\)?)?", re.I
)
_KINDS = {
    name.casefold(): kind
    for kind, good in GOODS.items()
    for name in (kind, good.label, *good.examples)
} | dict.fromkeys(["arrow", "bolt"], "ammunition")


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


def _item(entry: str) -> Item:
    found = _ENTRY.fullmatch(entry)
    assert found
    name, count = found["name"][:1].upper() + found["name"][1:], int(found["count"] or 1)
    plain = name.casefold().replace("armour", "armor")
    kind = _KINDS.get(plain) or _KINDS.get(plain.removesuffix("s"))
    fields = {"kind": kind or CUSTOM, "name": name, "quantity": count}
    if kind and plain.removesuffix("s") in (kind, GOODS[kind].label.casefold()):
        fields["name"] = ""
    if dice := found["dice"]:
        like = GOODS[kind].model_dump(include={"hands", "abilities", "ranged"}) if kind else {}
        use = "heals" if kind and GOODS[kind].heals else "damage"
        if not kind or getattr(GOODS[kind], use) != dice.lower():
            fields |= {"kind": CUSTOM, "name": name, "effect": {**like, use: dice}}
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
    return sheet


type_in = typed_in(PaperCharacter, _sheet)
