"""Silver and items in the party's stash."""

from rulesets.d20_basic.equipment import GOODS, Item
from rulesets.d20_basic.gear import acquire, carried
from rulesets.d20_basic.numbers import Character, Play
from rulesets.d20_basic.sheet import Sheet
from rulesets.engine import Refusal, validated
from rulesets.engine.sharing import split_action
from rulesets.engine.stash import Gear, Purse, Stashed, StashRules

SILVER = Purse("sp", "silver", "sp")
MOST_SINGLE_ITEMS = 100


def _stashed(item: Item) -> Stashed:
    record = item.model_dump(mode="json", include={"kind", "name", "effect"})
    return Stashed(
        id=item.id, name=item.label, quantity=item.quantity, note=item.does.summary, gear=record
    )


def _carried(sheet: Sheet) -> list[Stashed]:
    return [_stashed(item) for item in sheet.items]


def _remove(play: Play, character: Character, part: Stashed) -> None:
    character.data.use_up(carried(character, part.id), part.quantity)


def _add(play: Play, character: Character, part: Stashed) -> None:
    item = validated(Item, {**(part.gear or {}), "quantity": part.quantity})
    if item.stacks:
        acquire(character.data, item, equip=False)
        return
    if part.quantity > MOST_SINGLE_ITEMS:
        raise Refusal(f"Take {MOST_SINGLE_ITEMS} at most at a time.", field="quantity")
    for _ in range(part.quantity):  # each can then be taken up by itself
        acquire(character.data, item.model_copy(update={"quantity": 1}, deep=True), equip=False)


def _named(play: Play, name: str, quantity: int) -> Stashed | None:
    spellings = {name.casefold(), name.casefold().removesuffix("s")}
    kinds = (kind for kind, good in GOODS.items() if spellings & {kind, good.label.casefold()})
    kind = next(kinds, None)
    return _stashed(Item(kind=kind, quantity=quantity)) if kind else None


RULES = StashRules(
    purse=SILVER, gear=Gear(carried=_carried, remove=_remove, add=_add, named=_named)
)
split_silver = split_action(SILVER)
