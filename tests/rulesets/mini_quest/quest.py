"""A table of mini-quest with loaded dice, and scenes to start a test from."""

from collections import deque

from rulesets.engine import Dice
from rulesets.engine.testing import MemoryTable, usual_seats
from rulesets.mini_quest import ruleset
from rulesets.mini_quest.state import Item, Monster

# A room's five dice: length, width, doors, monsters, chests.
HALL = [6, 6, 6, 1, 4]  # 4 by 4, with four further doors and a chest
SPECIAL = [4, 4, 2, 1, 1]
LAIR = [6, 6, 2, 2, 1]  # 4 by 4, with one monster
FIRST = 6  # an initiative die that wins on floor 1
FIELDS = "kind", "slot", "magic"


class Loaded(Dice):
    """Thrown dice show the faces given. The layout is still left to the seed."""

    def __init__(self, seed):
        super().__init__(seed)
        self.faces = None

    def choice(self, options):
        if self.faces is None:
            return super().choice(options)
        assert self.faces, "The rules rolled more dice than the test expects."
        return self.faces.popleft()


class Quest(MemoryTable):
    def __init__(self, first=HALL, seed=0, **start):
        super().__init__(ruleset, usual_seats(ruleset, 2), seed)
        self.dice = Loaded(seed)
        self.act("start", first, **start)

    def act(self, action, faces=(), **params):
        """Exactly these faces must be rolled; with None, the seed rolls."""
        self.dice.faces = None if faces is None else deque(faces)
        events = self.do(action, by="p1", **params)
        assert not self.dice.faces, "The rules rolled fewer dice than the test expects."
        return events

    @property
    def run(self):
        return self.game.state.run

    @property
    def hero(self):
        return self.run.adventurer

    @property
    def numbers(self):
        return self.view("p1").state.derived

    def set(self, *, floor=None, **stats):
        def rule(play):
            run = play.game.state.run
            run.floor = floor or run.floor
            for name, value in stats.items():
                setattr(run.adventurer, name, value)

        self.arrange(rule)
        return self

    def carrying(self, *items):
        """Each item as "kind", "kind slot" or "kind slot magic"."""
        made = []
        for number, text in enumerate(items, 101):
            made.append(Item(id=number, **dict(zip(FIELDS, text.split(), strict=False))))
        return self.set(items=made)

    def place(self, hero, *monsters):
        """Squares count from the room's north-west corner."""

        def rule(play):
            run = play.game.state.run
            room = run.here
            run.at = room.x + hero[0], room.y + hero[1]
            room.monsters = [
                Monster(id=number, at=(room.x + x, room.y + y))
                for number, (x, y) in enumerate(monsters, 1)
            ]

        self.arrange(rule)
        return self

    @property
    def squares(self):
        room = self.run.here
        everyone = [self.run.at, *(monster.at for monster in room.monsters)]
        return [(x - room.x, y - room.y) for x, y in everyone]

    @property
    def in_use(self):
        return {item.slot: item.kind for item in self.hero.items if item.slot}


def fight(hero=(0, 0), *monsters, **start):
    """The adventurer's turn in room 2. With cloth and the default stats, Defence is 4."""
    table = Quest(**{"armor": "cloth", **start})
    table.act("open-door", [*LAIR, FIRST])
    return table.place(hero, *(monsters or [(1, 0)]))


def at_the_stairs(**start):
    """In room 3, with the boss slain by an axe."""
    table = Quest(**{"weapon": "axe", "armor": "cloth", **start})
    table.act("open-door", SPECIAL)
    table.act("open-door", [*SPECIAL, FIRST])
    table.place((0, 0), (1, 0)).act("attack", [6])
    return table
