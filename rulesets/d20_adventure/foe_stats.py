"""The few numbers that a GM types for a foe, read from a whole sheet and written back to it."""

from rulesets.d20_adventure.numbers import weapons
from rulesets.d20_adventure.sheet import Sheet
from rulesets.engine import Document


def read(sheet: Sheet) -> Document:
    return {
        "hp": sheet.max_hp,
        "damage": weapons(sheet, True)[0].damage,
        **sheet.model_dump(include={"fighting", "automatic", "challenge"}),
    }


def changes(sheet: Sheet, typed: Document) -> Document:
    changed = {"max_hp" if name == "hp" else name: value for name, value in typed.items()}
    if damage := changed.pop("damage", None):
        gear = changed["gear"] = [item.model_dump(mode="json") for item in sheet.gear]
        if usual := next((item for item in gear if item["damage"]), None):
            usual["damage"] = damage
        else:
            gear.append({"name": "Attack", "damage": damage})
    return changed
