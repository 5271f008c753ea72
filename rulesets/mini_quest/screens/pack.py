"""The adventurer's numbers and items, and what a change of items would do."""

from rulesets.engine import Document, signed
from rulesets.mini_quest import hands, numbers
from rulesets.mini_quest.chart import FLOORS, MOST_ITEMS, SLOTS, STATS, Slot
from rulesets.mini_quest.gear import open_slots
from rulesets.mini_quest.state import Adventurer, Item, Run


def status(run: Run) -> Document:
    adventurer = run.adventurer
    attack, defence = numbers.attack(adventurer), numbers.defence(adventurer)
    initiative = numbers.initiative(adventurer)
    return {
        "floor": run.floor,
        "floors": FLOORS,
        "hp": adventurer.hp,
        "max_hp": adventurer.max_hp,
        "hearts": [heart < adventurer.hp for heart in range(adventurer.max_hp)],
        "rage": adventurer.rage,
        "attack": {"total": signed(attack.total), "why": attack.terms},
        "damage": numbers.damage(adventurer),
        "defence": {"total": defence.total, "why": defence.text},
        "initiative": {"total": signed(initiative.total), "why": initiative.terms},
    }


def _worth(adventurer: Adventurer) -> dict[str, int]:
    return {
        "attack": numbers.attack(adventurer).total,
        "damage": numbers.damage(adventurer),
        "reach": adventurer.weapon.gear.reach,
        "Defence": numbers.defence(adventurer).total,
        "initiative": numbers.initiative(adventurer).total,
    }


def _trying_on(adventurer: Adventurer, item: Item) -> tuple[Adventurer, Item]:
    """A copy of the adventurer to change, and the copy of that item of theirs."""
    copy = adventurer.model_copy(update={"items": [one.model_copy() for one in adventurer.items]})
    return copy, copy.items[adventurer.items.index(item)]


def _compared(adventurer: Adventurer, after: Adventurer) -> Document:
    before = _worth(adventurer)
    changes = {name: n - before[name] for name, n in _worth(after).items() if n != before[name]}
    return {
        "changes": ", ".join(f"{signed(n)} {name}" for name, n in changes.items()),
        "better": bool(changes) and min(changes.values()) > 0,
    }


def _use(adventurer: Adventurer, item: Item, slot: Slot) -> Document:
    after, used = _trying_on(adventurer, item)
    hands.use(after, used, slot)
    return {**_described(item), "slot": slot, **_compared(adventurer, after)}


def _swap(adventurer: Adventurer, old: Item, new: Item) -> Document:
    after, left = _trying_on(adventurer, old)
    hands.exchange(after, left, new.model_copy())
    in_use = old.slot is not None
    return {"id": old.id, "name": old.name, "in_use": in_use, **_compared(adventurer, after)}


def upgrades(run: Run) -> list[Document]:
    """Uses of a packed item that gain something and lose nothing."""
    packed = [item for item in run.adventurer.items if not item.slot]
    uses = [_use(run.adventurer, item, slot) for item in packed for slot in open_slots(run, item)]
    return [use for use in uses if use["better"]]


def _described(item: Item) -> Document:
    return {"id": item.id, "name": item.name, "icon": item.gear.icon, "effect": item.gear.effect}


def carried(run: Run, may_change: bool) -> Document:
    adventurer, order = run.adventurer, [*SLOTS, None]
    return {
        "may_change": may_change,
        "most": MOST_ITEMS,
        "stats": [(stat, getattr(adventurer, stat)) for stat in STATS],
        "carried": [
            {
                **_described(item),
                "slot": item.slot,
                "why_idle": hands.why_idle(adventurer, item),
                "uses": [_use(adventurer, item, slot) for slot in open_slots(run, item)],
                "why_not_drop": hands.why_not_drop(adventurer, item) or "",
            }
            for item in sorted(adventurer.items, key=lambda item: order.index(item.slot))
        ],
    }


def ground(run: Run) -> list[Document]:
    adventurer = run.adventurer
    return [
        {
            **_described(item),
            "swaps": [
                _swap(adventurer, old, item)
                for old in adventurer.items
                if len(adventurer.items) == MOST_ITEMS
                and not hands.why_not_exchange(adventurer, old, item)
            ],
        }
        for item in run.here.items
    ]
