"""From each version of the stored data to the next."""

from rulesets.engine import Document, Upgrade
from rulesets.engine.notation import upgrade_dice_in


def _dice(document: Document) -> Document:
    upgraded: Document = upgrade_dice_in(document, "damage", "heals")
    return upgraded


def _sheet(data: Document) -> Document:
    """An id that was also a kind would name another item once its own was gone."""
    data = _dice(data)
    items = data.get("items")
    for item in items if isinstance(items, list) else []:
        if isinstance(item, dict) and item.get("id") == item.get("kind"):
            item.pop("id", None)
    return data


UPGRADES = [Upgrade(table=_dice, sheet=_sheet)]
