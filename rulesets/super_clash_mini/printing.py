"""The printed sheet and the GM's reference."""

from rulesets.engine import Foe, percent, read_data, signed
from rulesets.engine.layout import (
    Changing,
    Chart,
    Column,
    Columns,
    Conditions,
    Field,
    Listing,
    Look,
    Notes,
    Page,
    Panel,
    Rule,
    Rules,
    Stat,
    Stats,
    Track,
)
from rulesets.super_clash_mini.numbers import Character
from rulesets.super_clash_mini.pools import BONUS_DIE, STAT_DIE, Kit, chance_of
from rulesets.super_clash_mini.sheet import ICONS, STATS, Options, StatName

GAME = "Super Clash Mini"
CREDIT = "Super Clash Mini is by fletchergames."
FOES = [Foe(**foe) for foe in read_data(__file__, "foes.toml")["foes"]]

_LOOK = Look("#c8102e", "zap", "comic")
_FEWEST_BOXES = 5
_MOST_BOXES = 15
_RULES = [
    Rule(
        "Your pool",
        "A d6 for each point left in the stat, a d8 if a power fits and a d8 with an advantage. "
        "Every 4 or more is a success.",
    ),
    Rule("Tasks", "Hard needs 1 success. Extremely hard needs 2."),
    Rule("Opposed", "Both roll and count successes. The side that is acting wins a tie."),
    Rule("Your turn", "Do one thing: move, attack, or give an ally an advantage."),
    Rule(
        "Attacks",
        "Win an opposed check to deal 1 damage. The defender picks the stat that drops. "
        "At Force 0 you are knocked out.",
    ),
    Rule("Rest", "Five minutes wipe away all damage."),
    Rule(
        "XP",
        "1 for each issue. A stat’s next point costs its undamaged value. A new power costs "
        "as many XP as you have powers.",
    ),
]
_NEW_HERO = Rule(
    "A new hero", "Share 6 points among the stats, 1 to 3 in each, and invent two powers."
)
_USUAL = Options()


def _rulings(options: Options) -> list[Rule]:
    drawn = "every round" if options.redraw_order else "once a fight"
    npcs = (
        "They roll all the dice they can. Damage hits their best stat, sparing Force in a tie. "
        "Minor ones lose Force first."
        if options.npcs_answer
        else "The GM picks their dice, and the stat that damage hits."
    )
    return [
        Rule("Pools", "Damage shrinks them. One power die and one advantage die are the most."),
        Rule(
            "Advantages", "Giving one takes no roll. It lasts for one roll, or to the fight’s end."
        ),
        Rule("Order", f"Draw it at random, {drawn}."),
        Rule("Stats at 0", "They give no d6 and take no damage. Only Force knocks out."),
        Rule("NPCs", f"{npcs} They earn no XP."),
    ]


def _stat(character: Character | None, stat: StatName) -> Panel:
    sheet = character.data if character else None
    helps = Kit(character.held).helps(stat) if character else ()
    note = ", ".join([STATS[stat], *(f"{name} {signed(n)}d{STAT_DIE}" for name, n in helps)])
    boxes = min(sheet.full(stat), _MOST_BOXES) if sheet else _FEWEST_BOXES
    burst = Stat("", sheet.full(stat) if sheet else None, "burst", note=note)
    damage = Track("Damage", max(boxes, 1), min(sheet.lost(stat), boxes) if sheet else 0)
    return Panel(stat.title(), [Stats([burst], size=30), damage], ICONS[stat])


def printed_sheet(character: Character | None) -> Page:
    sheet = character.data if character else None
    rows = [[name, ""] for name in sheet.powers] if sheet else []
    rows += [[name, "Waits for the GM"] for name in sheet.proposed] if sheet else []
    powers = Listing([Column("Power", 2, bold=True), Column("How it looks", 3)], rows, min_rows=5)
    xp = Stats([Stat("XP", Changing(sheet.xp if sheet else None), "circle")], size=18)
    advantage = Track("Advantage", 1, int(bool(sheet and sheet.advantage)), "diamond")
    rules = _RULES if sheet else [_NEW_HERO, *_RULES]
    return Page(
        GAME,
        character.name if character else None,
        _LOOK,
        [
            Columns([[_stat(character, stat)] for stat in STATS]),
            Columns(
                [
                    [Panel("Superpowers", [powers], "zap", tag="+ d8 when one fits")],
                    [Panel("Edge", [xp, advantage], "star")],
                ],
                weights=[3, 1],
            ),
            Columns(
                [
                    [Panel("Origin story", [Notes()], "book-open")],
                    [Panel("Meanwhile…", [Conditions(grow=True)], tag="Conditions")],
                ],
                weights=[2, 1],
            ),
            Panel("How to play", [Rules(rules, columns=2)], "dices"),
        ],
        fields=[Field("Secret identity", weight=2), Field("Player")],
        credit=CREDIT,
    )


def chances() -> list[list[str]]:
    """For stats of 1 to 4: a hard and an extremely hard task, with no, one and two d8."""

    def cell(points: int, bonuses: int) -> str:
        sides = (STAT_DIE,) * points + (BONUS_DIE,) * bonuses
        return " / ".join(percent(chance_of(sides, needed)) for needed in (1, 2))

    return [[f"{n}d6", *(cell(n, bonuses) for bonuses in range(3))] for n in range(1, 5)]


def gm_reference(options: Options = _USUAL) -> Page:
    odds = [Column(label, align="center") for label in ("Stat", "Alone", "+ d8", "+ 2d8")]
    stats = [Column(stat.title(), align="center") for stat in STATS]
    boxes = [Column(stat.title(), 2, ticks=_FEWEST_BOXES) for stat in STATS]
    tracker = [Column("Order"), Column("Who", 4), *boxes, Column("Advantage", 1.4, ticks=1)]
    rogues = [
        [
            foe.name + (" (minor)" if foe.minor else ""),
            *(foe.data[stat] for stat in STATS),
            ", ".join(foe.data["powers"]),
        ]
        for foe in FOES
    ]
    return Page(
        GAME,
        "GM’s reference",
        _LOOK,
        [
            Columns(
                [
                    [Panel("The rules", [Rules([*_RULES, _NEW_HERO])], "dices")],
                    [
                        Panel("Chances", [Chart(odds, chances())], tag="hard / extremely hard"),
                        Panel("Our rulings", [Rules(_rulings(options))], "gavel"),
                    ],
                ]
            ),
            Panel(
                "Rogues’ gallery",
                [Chart([Column("Foe", 3, bold=True), *stats, Column("Powers", 6)], rogues)],
                "venetian-mask",
                tag="Made up by gmtools",
            ),
            Panel("This issue’s fight", [Listing(tracker, min_rows=6, grow=True)], "swords"),
        ],
        credit=CREDIT,
    )
