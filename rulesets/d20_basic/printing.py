"""The printed character sheet, and the GM's one-page reference."""

from rulesets.d20_basic import numbers
from rulesets.d20_basic.equipment import GOODS, Ability
from rulesets.d20_basic.numbers import DEAD_AT, STABILISE_TARGET, TARGETS, Character, Held
from rulesets.d20_basic.sheet import ABILITIES, STARTING_SP, Options, Sheet, modifier
from rulesets.engine import Foe, percent, read_data, signed
from rulesets.engine.layout import (
    Block,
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
    Shape,
    Stat,
    Stats,
    Ticks,
    Track,
)

GAME = "d20 Basic"
LOOK = Look("#9a2a1f", "swords", "classic")
CREDIT = "d20 Basic is by fletchergames, released under the Open Game License."
USUAL = Options()

USES: dict[Ability, str] = {
    "str": "forcing things",
    "dex": "locks, sneaking",
    "con": "toughness",
    "int": "riddles",
    "wis": "noticing",
    "cha": "lying, charming",
}

CHECKS = Rule(
    "Checks.",
    "Roll d20 + level + modifier, and reach the target: "
    + ", ".join(f"{name}\xa0{target}" for target, name in TARGETS.items())
    + ".",
)
TURN = Rule(
    "A turn",
    "is a major and a minor action, or two minor ones. Major: Attack, Help. "
    "Minor: Move 30 ft, Switch an item in hand, drink a potion.",
)
DYING = Rule(
    "Dying.",
    "At 0 HP or less, roll a d20 each round: a 20 makes you stable, and anything else costs "
    f"1\xa0HP. At {signed(DEAD_AT)} you die. At 1 HP you wake.",
)
HELP = Rule("Help", f"makes a dying ally stable on a Wisdom check of {STABILISE_TARGET}.")
REST = Rule("Rest", "of eight hours gives back 1 HP for each level.")
CREATION = Rule(
    "A new character.",
    "Roll 3d6 seven times, drop the lowest total and place the other six. Add 2 to one score. "
    f"You are level 1, with {STARTING_SP} sp to spend.",
)
MODIFIERS = Rule("A modifier", "is half the score, rounded down, minus\xa05.")
RULINGS = [
    Rule("Bare hands", "deal 1 and use STR. Two shields give no more than one."),
    Rule("A stable character", "who takes damage is dying again. Healing counts up from below 0."),
    Rule("A potion", "can be given to an unconscious ally as a major action."),
    Rule("A minor foe", "is simply out at 0 HP."),
    Rule("Maximum HP", "is at least 1 a level. A new level raises current HP along with it."),
]


def _attack_rule(options: Options) -> Rule:
    return Rule(
        "Attacks",
        "roll d20 + level + STR in melee or DEX at range, and must "
        f"{'reach' if options.ties_hit else 'beat'} Defense. A natural 20 hits and a "
        "natural\xa01 misses. Damage is the weapon’s dice alone. A shot spends 1\xa0ammunition.",
    )


def printed_sheet(character: Character | None, options: Options = USUAL) -> Page:
    sheet, held = (character.data, character.held) if character else (None, [])
    silver = Field("Silver (sp)", Changing(sheet.sp if sheet else None))
    if sheet:
        beside_gear = [Panel("Conditions", [Conditions()], "tag")]
    else:
        beside_gear = [_shop(), Panel("Conditions", [Conditions(min_lines=1)], "tag")]
    xp = [Field("XP", Changing(sheet.xp or 0 if sheet else None))] if options.levels_by_xp else []
    rules = [CHECKS, TURN, _attack_rule(options), DYING, HELP, REST]
    return Page(
        GAME,
        character.name if character else None,
        LOOK,
        [
            Stats([_ability(sheet, ability, held) for ability in ABILITIES], size=19),
            Panel("In a fight", [_fight_numbers(character), _dying(sheet)], "swords"),
            Columns(
                [
                    [
                        _attacks(sheet, held),
                        Panel("Gear", [_gear(sheet, 2 if held else 5)], "backpack"),
                    ],
                    [*beside_gear, Panel("Notes", [Notes(min_lines=2)], "feather")],
                ],
                [11, 8],
            ),
            Panel(
                "How to play",
                [Rules(rules if sheet else [CREATION, MODIFIERS, *rules], columns=3, size=7.5)],
                "book-open",
            ),
        ],
        fields=[
            Field("Level", sheet.level if sheet else None),
            *xp,
            silver,
            Field("Player", weight=3),
        ],
        credit=CREDIT,
    )


def _ability(sheet: Sheet | None, ability: Ability, held: Held) -> Stat:
    note = USES[ability]
    if sheet:
        note += f"\nroll d20{signed(numbers.check_bonus(sheet, ability, held).total)}"
    return Stat(
        ABILITIES[ability],
        sheet.scores[ability] if sheet else None,
        "d20",
        badge=signed(sheet.mod(ability)) if sheet else None,
        badge_label="mod",
        note=note,
    )


def _fight_numbers(character: Character | None) -> Stats:
    derived = numbers.derive(character) if character else None

    def stat(label: str, key: str, shape: Shape, formula: str) -> Stat:
        if derived is None:
            return Stat(label, None, shape, note=formula)
        value = getattr(derived, key)
        return Stat(
            label, value if key == "defense" else signed(value), shape, note=derived.explain[key]
        )

    hit_points = Stat(
        "Hit points",
        Changing(signed(derived.hp).removeprefix("+") if derived else None),
        "heart",
        badge=derived.max_hp if derived else None,
        badge_label="max",
        note=derived.explain["max_hp"] if derived else "(4 + CON) × level",
    )
    return Stats(
        [
            hit_points,
            stat("Defense", "defense", "shield", "10 + level + DEX + armor + shield"),
            stat("Initiative", "initiative", "circle", "level + DEX"),
            stat("Melee", "melee", "circle", "level + STR"),
            stat("Ranged", "ranged", "circle", "level + DEX"),
        ],
        size=20,
    )


def _dying(sheet: Sheet | None) -> Block:
    captions = [*(signed(hp).removeprefix("+") for hp in range(0, DEAD_AT, -1)), "dead"]
    dying = Track("Dying", len(captions), 1 - sheet.hp if sheet else 0, "diamond", captions)
    stable = Track("Stable", 1, bool(sheet and sheet.stable), "circle")
    return Columns([[dying], [stable]])


def _attacks(sheet: Sheet | None, held: Held) -> Panel:
    columns = [
        Column("Weapon", 5, bold=True),
        Column("To hit", 1.7, "center"),
        Column("Damage", 2, "center"),
        Column("Reach", 1.7, "center"),
    ]
    rows = [
        [weapon.name, signed(weapon.bonus.total), weapon.damage_text, reach]
        for weapon, reach in (_weapons(sheet, held) if sheet else [])
    ]
    return Panel("Attacks", [Listing(columns, rows, min_rows=1 if held else 4)], "target")


def _weapons(sheet: Sheet, held: Held) -> list[tuple[numbers.Weapon, str]]:
    """Each with its reach: those in hand, those that a Switch would ready, then bare hands."""
    items = sorted(sheet.items, key=lambda item: not item.equipped)
    carried = [numbers.as_weapon(sheet, item, held=held) for item in items if item.does.damage]
    things = [
        numbers.thing_as_weapon(sheet, held, one) for one in held if one.use and one.use.attack
    ]
    bare = numbers.unarmed(sheet, held)
    return [
        *((one, "100 ft" if one.ranged else "5 ft") for one in carried),
        *((one, "–" if one.ranged else "5 ft") for one in things),  # nobody chose a thing's range
        *([(bare, "5 ft")] if bare in numbers.weapons_to_show(sheet, held) else []),
    ]


def _gear(sheet: Sheet | None, least_rows: int) -> Listing:
    columns = [
        Column("In use", 1.4, "center", ticks=1),
        Column("Item", 4.4),
        Column("Effect", 4.6),
        Column("No.", 1.3, "center"),
    ]
    rows: list[list[str | int | Changing | Ticks | None]] = [
        [
            Ticks(1, item.equipped, changes=False) if item.does.can_be_equipped else None,
            item.label,
            item.does.summary,
            Changing(item.quantity) if item.stacks else item.quantity,
        ]
        for item in (sheet.items if sheet else [])
    ]
    return Listing(columns, rows, min_rows=least_rows, grow=True)


def _shop() -> Panel:
    columns = [Column("Item", 4.6, bold=True), Column("sp", 1.4, "center"), Column("Effect", 7.4)]
    rows: list[list[str | int]] = [
        [good.label, good.price, good.summary or f"{good.lot} for that price"]
        for good in GOODS.values()
    ]
    return Panel("Shop", [Chart(columns, rows)], "coins")


def gm_reference(options: Options = USUAL) -> Page:
    opposed = Rule(
        "Opposed checks.", "The higher total wins, then the higher score; failing that, roll again."
    )
    initiative = Rule(
        "Initiative",
        "is d20 + level + DEX, highest first; ties go to the higher DEX score, then to chance.",
    )
    growth = Rule(
        "Levels.",
        "The party gains one for each major objective. Maximum HP is (4 + CON) × level, and "
        "Defense is 10 + level + DEX + armor + shield.",
    )
    attacks = _attack_rule(options)
    playing = [CHECKS, opposed, initiative, TURN, attacks, DYING, HELP, REST, growth, CREATION]
    return Page(
        GAME,
        "GM’s reference",
        LOOK,
        [
            Panel("The rules", [Rules(playing, columns=3, size=8.5)], "book-open"),
            Columns([[_targets(), _rulings(options)], [_shop(), _modifiers()]]),
            _foes(),
        ],
        credit=CREDIT,
    )


def _targets() -> Panel:
    bonuses = (0, 2, 4, 6, 8)
    columns = [Column("Task", 3.2, bold=True), Column("Target", 1.4, "center", bold=True)]
    columns += [Column(signed(bonus), 1.2, "center") for bonus in bonuses]
    rows: list[list[str | int]] = [
        [name, target, *(percent(numbers.check_chance(bonus, target)) for bonus in bonuses)]
        for target, name in TARGETS.items()
    ]
    return Panel("Targets", [Chart(columns, rows)], "target", "Chance by bonus")


def _rulings(options: Options) -> Panel:
    ties = Rule("A total equal to Defense", "hits." if options.ties_hit else "misses.")
    return Panel("Rulings", [Rules([ties, *RULINGS])], "scale", "Ours, not the author’s")


def _modifiers() -> Panel:
    scores = range(2, 21, 2)
    columns = [Column(f"{low}–{low + 1}" if low < 20 else "20", align="center") for low in scores]
    row = [signed(modifier(low)) for low in scores]
    return Panel("Modifiers", [Chart(columns, [row])], "dices", "By score")


def _foes() -> Panel:
    columns = [
        Column("Foe", 2.6, bold=True),
        *(Column(label, 1, "center") for label in ("Level", "HP", "Def", "Init", "To hit")),
        Column("Damage", 1.4, "center"),
        Column("At the table", 7.5),
    ]
    rows: list[list[str | int]] = []
    for foe in map(Foe.model_validate, read_data(__file__, "foes.toml")["foes"]):
        sheet = Sheet.model_validate(foe.data)
        weapon = numbers.ready_weapons(sheet)[0]
        bonuses = [numbers.initiative_bonus(sheet), weapon.bonus]
        vitals = [sheet.level, sheet.max_hp, numbers.defense(sheet).total]
        rolled = [signed(bonus.total) for bonus in bonuses]
        rows.append([foe.name, *vitals, *rolled, weapon.damage, foe.note])
    return Panel("Foes", [Chart(columns, rows)], "skull", "Made up by gmtools")
