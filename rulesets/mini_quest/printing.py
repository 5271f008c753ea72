"""One page to play on with a pencil and a die."""

from rulesets.engine.layout import (
    Block,
    Chart,
    Column,
    Columns,
    Field,
    Listing,
    Look,
    MapGrid,
    Page,
    Panel,
    Rule,
    Rules,
    Stat,
    Stats,
    Track,
)
from rulesets.mini_quest.chart import CHART, FLOORS, MOST_ITEMS, chart_rows
from rulesets.mini_quest.state import Options

GAME = "mini-quest"
CREDIT = "mini-quest is by fletchergames."

_HEADS = {"d6": 1, "R": 1, "M": 1, "T": 1, "A": 2, "B": 2, "Monster": 2.3, "E": 1}
_USUAL = Options()
_RULES = [
    Rule(
        "Start.",
        "Two stats are 1 and the third is 0. Take a weapon and an armor (or a shield). "
        "Carry four items; use one armor and one item in each hand.",
    ),
    Rule(
        "A new room.",
        "Roll length R, width R, further doors R, monsters M and chests T. With no monsters and "
        "no chests, a floor’s first such room is a sanctum (one rest, to full HP); the second "
        "has the boss, a chest and the stairs.",
    ),
    Rule(
        "Fights.",
        "You start if d6 + Precognition + Grace reaches the monster’s defence. A turn is one step "
        "and one attack. To hit, roll over the defence: you with d6 + stat + bonuses, a monster "
        "with d6 + attack. A hit deals 1, and a monster dies at 2. A boss has +1 to both numbers.",
    ),
    Rule(
        "Chests.",
        "In a clear room, roll a die: even for column A, odd for B. Then roll on that column. "
        "A trap attacks as a monster does; roll on until an item comes. Weapons and armor add E.",
    ),
    Rule(
        "Stairs.",
        "With the boss dead, go down and add 1 to a stat (up to the new floor’s R), or leave. "
        "Leaving scores the floor’s number, and dying scores 2 less. Floor 6 is the last.",
    ),
    Rule(
        "Our rulings.",
        "Nothing is diagonal. A room grows until everyone fits. You may retreat the way you came: "
        "adjacent monsters attack once, and all heal. Short game: the sanctum comes by room 5 and "
        "the boss by room 10.",
    ),
]


def play_sheet(options: Options = _USUAL) -> Page:
    length = "Short" if options.short_game else None
    chart: list[Block] = [
        Chart([Column(head, weight, "center") for head, weight in _HEADS.items()], chart_rows()),
        Rules([Rule("By floor:", "the monster’s defence/attack, E, and R as a cap.")]),
    ]
    items = Rules([Rule(f"{kind.title()}:", gear.effect) for kind, gear in CHART.items.items()])
    stats = [Stat(name, shape="hexagon") for name in ("Rage", "Grace", "Precognition")]
    stats += [
        Stat("HP", shape="heart", badge_label="max", note="5 + Rage"),
        Stat("Defence", shape="shield", note="2 + Grace + armor"),
    ]
    carried = Listing(
        [Column("Item", 4), Column("Magic", 1.3), Column("In use", 1.3, ticks=1)],
        min_rows=MOST_ITEMS,
    )
    floors = Track("Floor", FLOORS, captions=[str(n) for n in range(1, FLOORS + 1)])
    return Page(
        GAME,
        None,
        Look("#2f5d50", "door-open", "stone"),
        [
            Columns(
                [
                    [Panel("The chart", chart, "dice-6")],
                    [Panel("Adventurer", [Stats(stats, size=13), carried], "user-round")],
                ]
            ),
            Columns(
                [
                    [Panel("Map", [floors, MapGrid(cell=4, min_rows=24)], "map")],
                    [Panel("Items", [items], "backpack")],
                ],
                weights=[3.2, 1],
            ),
            Rules(_RULES, columns=3, size=7.5),
        ],
        fields=[Field("Game", length), Field("Score"), Field("Best score")],
        credit=CREDIT,
    )
