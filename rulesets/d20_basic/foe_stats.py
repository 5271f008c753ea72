"""The few numbers that a GM types for a foe, read from a whole sheet and written back to it."""

from rulesets.d20_basic.equipment import CUSTOM, Effect
from rulesets.d20_basic.numbers import defense, ready_weapons
from rulesets.d20_basic.sheet import Fixed, Sheet
from rulesets.engine import Document


def read(sheet: Sheet) -> Document:
    weapon = ready_weapons(sheet)[0]
    return {
        "hp": sheet.max_hp,
        "defense": defense(sheet).total,
        "attack": weapon.bonus.total,
        "damage": weapon.damage,
    }


def changes(sheet: Sheet, typed: Document) -> Document:
    fixed = {"max_hp" if name == "hp" else name: value for name, value in typed.items()}
    usual = ready_weapons(sheet)[0].id
    # What was typed is the total, and the items' own bonuses will be added to what is fixed.
    bare = sheet.model_copy(update={"fixed": Fixed(attack=0, defense=0)})
    for name in {"attack", "defense"} & fixed.keys():
        fixed[name] -= read(bare)[name]
    items = [item.model_dump(mode="json") for item in sheet.items]
    for item, stored in zip(sheet.items, items, strict=True):
        if item.id == usual and "damage" in fixed:
            # Fixed damage stands only for bare hands, so a weapon has to change itself.
            effect = item.does.model_dump(mode="json", include=set(Effect.model_fields))
            effect["damage"] = fixed.pop("damage")
            stored.update(kind=CUSTOM, name=item.label, effect=effect)
    return {"items": items, **({"fixed": fixed} if fixed else {})}
