"""What can be worn and held together. The main hand always holds a weapon."""

from rulesets.mini_quest.chart import SLOTS, Slot
from rulesets.mini_quest.state import Adventurer, Item

KEEP_A_WEAPON = "You must keep one weapon."


def _spare_weapons(adventurer: Adventurer, besides: Item) -> list[Item]:
    """Those in the pack come before one in the off hand."""
    spare = [item for item in adventurer.items if item.is_weapon and item is not besides]
    return sorted(spare, key=lambda item: (item.slot is not None, -item.magic))


def _one_handed(adventurer: Adventurer, besides: Item) -> Item | None:
    spare = _spare_weapons(adventurer, besides)
    return next((item for item in spare if not item.gear.both_hands), None)


def why_not_use(adventurer: Adventurer, item: Item, slot: Slot) -> str | None:
    if slot not in item.gear.slots:
        return f"The {item.name} is not for the {SLOTS[slot]}."
    if item.slot == slot:
        return f"The {item.name} is in use there already."
    if slot == "off" and adventurer.weapon.gear.both_hands:
        return f"The {adventurer.weapon.name} takes both hands."
    if slot == "off" and item.slot == "main" and not _one_handed(adventurer, item):
        return "Your main hand would need another one-handed weapon."
    return None


def why_idle(adventurer: Adventurer, item: Item) -> str:
    """Of something in the pack that has no place to go, such as a shield beside an axe."""
    if item.slot or item.gear.slots != ["off"] or not adventurer.weapon.gear.both_hands:
        return ""
    return f"The {adventurer.weapon.name} takes both hands, so the {item.name} stays in the pack."


def use(adventurer: Adventurer, item: Item, slot: Slot) -> None:
    """Whatever is in the way goes into the pack."""
    successor = _one_handed(adventurer, item) if item.slot == "main" else None
    for other in adventurer.items:
        if other.slot == slot or (other.slot == "off" and item.gear.both_hands):
            other.slot = None
    item.slot = slot
    if successor:
        successor.slot = "main"


def why_not_drop(adventurer: Adventurer, item: Item) -> str | None:
    return KEEP_A_WEAPON if item.is_weapon and not _spare_weapons(adventurer, item) else None


def let_go(adventurer: Adventurer, item: Item) -> None:
    if item.slot == "main":
        use(adventurer, _spare_weapons(adventurer, item)[0], "main")
    item.slot = None
    adventurer.items.remove(item)


def exchange(adventurer: Adventurer, old: Item, new: Item) -> None:
    """The new item takes the old one's place, in use too where it can be."""
    adventurer.items.append(new)
    if old.slot and not why_not_use(adventurer, new, old.slot):
        use(adventurer, new, old.slot)
    let_go(adventurer, old)


def why_not_exchange(adventurer: Adventurer, old: Item, new: Item) -> str | None:
    return None if new.is_weapon else why_not_drop(adventurer, old)
