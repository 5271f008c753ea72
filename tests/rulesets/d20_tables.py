"""Small d20 Basic tables, for the tests of that game and of the engine."""

from dataclasses import replace

from rulesets.d20_basic import ruleset
from rulesets.engine.offers import view_as_data
from rulesets.engine.testing import MemoryTable, usual_seats

STURDY = {"level": 5}  # 20 HP, Defense 15, +5 to every roll


def held(*kinds):
    return [{"kind": kind, "equipped": True} for kind in kinds]


def new_table(real_dice=(), seed=0):
    seats = [replace(seat, real_dice=seat.id in real_dice) for seat in usual_seats(ruleset)]
    return MemoryTable(ruleset, seats, seed)


def fight(names="ABC", real_dice=(), hidden=""):
    """A fight in the order given. A is the first player's, B the second's; the rest are foes."""
    table = new_table(real_dice)
    for name in names:
        owner = {"A": "p1", "B": "p2"}.get(name)
        data = {**STURDY, "items": held("light-weapon")}
        table.add(name, data, owner=owner, npc=not owner, hidden=name in hidden)
    table.do("start-fight", dice=[20 - 2 * at for at in range(len(names))])
    table.log.clear()
    return table


def whose_turn(table, seat="gm"):
    seen = table.view(seat).fight
    return seen.active, seen.round


def next_turns(table, count):
    """Who is active after each of the GM's next presses, such as "CAB"."""
    names = ""
    for _ in range(count):
        table.do("next-turn")
        names += whose_turn(table)[0]
    return names


def known_to(table, seat):
    return view_as_data(table.view(seat)), [event.told() for event in table.heard_by(seat)]


def texts(events):
    return [event.text for event in events]
