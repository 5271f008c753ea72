"""Chests and their traps."""

from fractions import Fraction

from rulesets.engine import Reason, action
from rulesets.mini_quest import numbers
from rulesets.mini_quest.blows import suffer_attack
from rulesets.mini_quest.chart import CHART, MOST_ITEMS, strength
from rulesets.mini_quest.state import Item, Run
from rulesets.mini_quest.view import Play, View, run_of, why_not_playing

TRAP_CHANCE = Fraction(1, 6)


def chance_of_harm(run: Run) -> Fraction:
    return TRAP_CHANCE * numbers.chances(run.adventurer, strength(run.floor)).be_hit


def _why_not_open(view: View, actor: None) -> Reason:
    if reason := why_not_playing(view):
        return reason
    room = run_of(view).here
    if not room.chests:
        return "There is no closed chest here."
    return "Chests open once the room is clear." if room.monsters else None


@action("open-chest", "Open a chest", who="host", when=_why_not_open)
def open_chest(play: Play) -> None:
    run = run_of(play)
    run.here.chests -= 1
    rolls = [play.roll(None, "d6", "Column"), play.roll(None, "d6", "Chest")]
    letter, column = ("B", CHART.column_b) if rolls[0].total % 2 else ("A", CHART.column_a)
    kind = column[rolls[1].total - 1]
    if kind == "trap":
        play.say("trap", "The chest is trapped!", rolls=rolls, tone="bad")
        suffer_attack(play, "the trap", strength(run.floor).attack)
        if run.outcome:
            return
        rolls = []
    while kind == "trap":
        rolls.append(play.roll(None, "d6", "Chest"))
        kind = column[rolls[-1].total - 1]
    run.items_found += 1
    magic = 0 if kind == "book" else CHART.magic[run.floor - 1]
    item = Item(id=run.items_found, kind=kind, magic=magic)
    fits = len(run.adventurer.items) < MOST_ITEMS
    (run.adventurer.items if fits else run.here.items).append(item)
    where = "It goes into the pack." if fits else "The pack is full, so it lies here."
    text = f"In the chest: {item.name}. {where}"
    play.say("loot", text, rolls=rolls, detail=f"Column {letter}.", tone="good")
