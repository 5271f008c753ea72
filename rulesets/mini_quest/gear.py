"""Using, putting away, dropping and picking up items, all outside a fight."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated

from pydantic import Field

from rulesets.engine import ANY_CASE, Choice, Choices, Model, Reason, Refusal, action
from rulesets.mini_quest import hands
from rulesets.mini_quest.chart import MOST_ITEMS, SLOTS, Slot
from rulesets.mini_quest.state import Item, Run
from rulesets.mini_quest.view import Play, View, run_of, why_not_exploring

ItemRef = Annotated[int | str, ANY_CASE, Field(description="An item's id, or its kind.")]
NOT_CARRIED = "You carry no such item."


class Which(Model):
    item: ItemRef


class Equip(Which):
    slot: Annotated[Slot, ANY_CASE] | None = Field(None, description="For a dagger: main or off.")


class Take(Which):
    drop: ItemRef | None = Field(None, description="An item to leave in its place.")


def _find(items: Sequence[Item], named: int | str, missing: str, field: str = "item") -> Item:
    for item in items:
        if str(named) in (str(item.id), item.kind):
            return item
    raise Refusal(missing, field=field)


def _listed(items: Iterable[Item]) -> list[Choice]:
    return [Choice(item.id, item.name) for item in items]


def _choices(candidates: Callable[[Run], list[Item]]) -> Callable[[View, None], Choices]:
    return lambda view, actor: {"item": _listed(candidates(run_of(view)))}


def _needs(candidates: Callable[[Run], list[Item]], reason: str) -> Callable[[View, None], Reason]:
    def why_not(view: View, actor: None) -> Reason:
        return why_not_exploring(view) or (None if candidates(run_of(view)) else reason)

    return why_not


def open_slots(run: Run, item: Item) -> list[Slot]:
    return [slot for slot in item.gear.slots if not hands.why_not_use(run.adventurer, item, slot)]


def _usable(run: Run) -> list[Item]:
    return [item for item in run.adventurer.items if open_slots(run, item)]


def _stowable(run: Run) -> list[Item]:
    return [item for item in run.adventurer.items if item.slot in ("off", "body")]


def _droppable(run: Run) -> list[Item]:
    return [item for item in run.adventurer.items if not hands.why_not_drop(run.adventurer, item)]


def _lying(run: Run) -> list[Item]:
    return run.here.items


@action(
    "equip",
    "Use an item",
    who="host",
    when=_needs(_usable, "You carry nothing else that you could use now."),
    choices=_choices(_usable),
)
def equip(play: Play, params: Equip) -> None:
    run = run_of(play)
    packed_first = sorted(run.adventurer.items, key=lambda item: item.slot is not None)
    item = _find(packed_first, params.item, NOT_CARRIED)
    slot = params.slot or (open_slots(run, item) or item.gear.slots)[0]
    play.check(hands.why_not_use(run.adventurer, item, slot))
    off_hand = run.adventurer.using("off")
    hands.use(run.adventurer, item, slot)
    how = "puts on the {}" if slot == "body" else f"takes the {{}} in the {SLOTS[slot]}"
    play.say("gear", f"{run.name} {how.format(item.name)}.", tone="quiet")
    _tell_if_put_away(play, off_hand)


def _tell_if_put_away(play: Play, off_hand: Item | None) -> None:
    adventurer = run_of(play).adventurer
    if off_hand and off_hand in adventurer.items and off_hand.slot is None:
        play.say("warning", f"The {off_hand.name} goes into the pack.")


@action(
    "unequip",
    "Put an item away",
    who="host",
    when=_needs(_stowable, "You use nothing that you could put away."),
    choices=_choices(_stowable),
)
def unequip(play: Play, params: Which) -> None:
    run = run_of(play)
    item = _find([*_stowable(run), *run.adventurer.items], params.item, NOT_CARRIED)
    if item.slot is None:
        raise Refusal(f"The {item.name} is in your pack already.")
    if item.slot == "main":
        raise Refusal("Your main hand needs a weapon. Use another in its place.")
    item.slot = None
    play.say("gear", f"{run.name} puts the {item.name} away.", tone="quiet")


@action(
    "drop",
    "Drop an item",
    who="host",
    when=_needs(_droppable, hands.KEEP_A_WEAPON),
    choices=_choices(_droppable),
)
def drop(play: Play, params: Which) -> None:
    run = run_of(play)
    item = _find(_worst_first(run), params.item, NOT_CARRIED)
    play.check(hands.why_not_drop(run.adventurer, item))
    off_hand = run.adventurer.using("off")
    hands.let_go(run.adventurer, item)
    run.here.items.append(item)
    play.say("gear", f"{run.name} drops the {item.name}.", tone="quiet")
    _tell_if_put_away(play, off_hand)


def _worst_first(run: Run) -> list[Item]:
    return sorted(run.adventurer.items, key=lambda item: (item.slot is not None, item.magic))


def _exchanges(view: View, actor: None) -> Choices:
    run = run_of(view)
    return {"item": _listed(run.here.items), "drop": _listed(run.adventurer.items)}


@action(
    "take",
    "Pick an item up",
    who="host",
    when=_needs(_lying, "Nothing lies here."),
    choices=_exchanges,
)
def take(play: Play, params: Take) -> None:
    run = run_of(play)
    adventurer, ground = run.adventurer, run.here.items
    item = _find(ground, params.item, "No such item lies here.")
    text, off_hand = f"{run.name} takes the {item.name}", adventurer.using("off")
    if params.drop is not None:
        old = _find(_worst_first(run), params.drop, NOT_CARRIED, "drop")
        play.check(hands.why_not_exchange(adventurer, old, item))
        hands.exchange(adventurer, old, item)
        ground.append(old)
        text += f" and leaves the {old.name}"
    elif len(adventurer.items) < MOST_ITEMS:
        adventurer.items.append(item)
    else:
        raise Refusal(f"You can carry {MOST_ITEMS} items. Leave one in its place.", field="drop")
    ground.remove(item)
    play.say("gear", f"{text}.", tone="quiet")
    _tell_if_put_away(play, off_hand)
