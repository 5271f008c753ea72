"""The printed sheet and the GM's reference."""

from rulesets.d20_adventure import house
from rulesets.d20_adventure.foes import FOES
from rulesets.d20_adventure.growth import xp_of
from rulesets.d20_adventure.numbers import Character, chance, derive
from rulesets.d20_adventure.sheet import ROLLS, Sheet
from rulesets.d20_adventure.state import USUAL, ListName, Options, SeenState
from rulesets.d20_adventure.weapons import EXAMPLES, SIDES, Item, damage_die
from rulesets.engine import percent, signed
from rulesets.engine.layout import (
    Changing,
    Chart,
    Column,
    Columns,
    Conditions,
    Field,
    Fields,
    Listing,
    Look,
    Notes,
    Page,
    Panel,
    Rule,
    Rules,
    Stat,
    Stats,
    Value,
    Writing,
)

NAME = "A D20 adventure game"
CREDIT = "A D20 adventure game was published on the blog rpg-tinker.blogspot.com in 2014."
_LOOK = Look("#2f6b3c", "compass", "trail")
_OURS = "† marks a ruling of ours."

_TESTS = Rule(
    "Tests",
    "Roll a d20 and reach your number: lower numbers are better.† The situation moves it, mostly "
    "by −5 (easier) to +5 (harder). Against a challenge, add challenge − level.†",
)
_AT_ZERO = Rule(
    "No HP left",
    "HP stops at 0 and you can still act,† but each further hit has a serious consequence. "
    "A night’s rest restores all HP.†",
)


def _fights(options: Options) -> Rule:
    when = "You may always" if options.saves == "always" else "If the GM allows,"
    return Rule(
        "Fights",
        f"Make your Fighting roll to hit. {when} make it to cancel a hit on you. Hits wait, "
        "and all damage is dealt together when the round ends.",
    )


def _magic(options: Options) -> Rule:
    short = ", or by 10 or more," if options.disaster == "one-or-ten-short" else ""
    unknown = f"{options.unfamiliar} harder" if options.unfamiliar else "no harder"
    return Rule(
        "Magic",
        f"Roll Magic to cast. A spell that is not on your sheet is {unknown}.† Failing with a "
        f"1{short}† costs you: a twist, a side effect or a wound.",
    )


def _die(item: Item) -> str:
    return f"d{SIDES[item.damage]}" if item.damage else ""


def _damage_chart() -> Chart:
    return Chart(
        [
            Column("Category", 3, bold=True),
            Column("Die", 1.4, "center"),
            Column("Proof†", 1.8, "center"),
            Column("Such as", 6.5),
        ],
        [
            [name.title(), f"d{sides}", f"d{damage_die(name, True)}", ", ".join(EXAMPLES[name])]
            for name, sides in SIDES.items()
        ],
    )


def _chance_chart() -> Chart:
    shown = range(4, 20)
    columns = [Column(f"{number}+", align="center") for number in shown]
    return Chart(columns, [[percent(chance(number)) for number in shown]])


def printed_sheet(character: Character | None, options: Options = USUAL) -> Page:
    sheet = character.data if character else Sheet()

    def known(value: Value) -> Value:
        return value if character else None

    foe = character is not None and character.npc
    rolls = derive(character).rolls if character else {}
    stats = [
        Stat(roll.title(), known(f"{rolls.get(roll)}+"), "d20", note=use)
        for roll, use in ROLLS.items()
    ]
    if foe and sheet.automatic:
        stats[0] = Stat("Fighting", "auto", "d20", note="Hits without rolling")
    hp = known(Changing(sheet.hp))
    stats.append(Stat("Health", hp, "heart", badge=known(sheet.max_hp), badge_label="max"))
    gear = Listing(
        [Column("Item", 4), Column("Damage", 1.3, "center")],
        [[item.name, _die(item)] for item in sheet.gear],
        min_rows=7,
        grow=True,
    )
    spells = Listing(
        [Column("Spell", 2, bold=True), Column("Harder", 1.1, "center"), Column("Effect", 4)],
        [
            [
                spell.name,
                signed(spell.modifier) if spell.modifier else "",
                f"{spell.effect} {f'd{SIDES[spell.damage]}' if spell.damage else ''}".strip(),
            ]
            for spell in sheet.spells
        ],
        min_rows=5,
    )
    price = Fields([Field("Price of magic", sheet.price.text if sheet.price else None)])
    marks = Writing("\n".join(sheet.consequences) or None, min_lines=2)
    left = [
        Panel("Description", [Writing(sheet.description or None, min_lines=2)], "user"),
        Panel("Gear", [Fields([Field("Armor", sheet.armor or None)]), gear], "backpack"),
        Panel("Damage", [_damage_chart()], "swords"),
    ]
    right = [
        Panel("Spells", [spells, price], "sparkles"),
        Panel("Consequences", [marks, Conditions(min_lines=1)], "bandage"),
        Panel("Notes", [Notes()], "feather"),
    ]
    rules = Rules([_TESTS, _fights(options), _AT_ZERO, _magic(options)], columns=2, size=7.5)
    level = sheet.level if character else options.starting_level or None
    rank = Field("Challenge", sheet.challenge) if foe else Field("Level", level)
    earns_xp = options.levels_by_xp and not foe
    return Page(
        NAME,
        character.name if character else None,
        _LOOK,
        [
            Stats(stats, size=22),
            Columns([left, right]),
            Panel("Lower is better", [_chance_chart(), rules], "dices", _OURS),
        ],
        fields=[
            Field("Calling or skills", sheet.calling or None, 4),
            rank,
            *([Field("XP", known(Changing(xp_of(sheet))))] if earns_xp else []),
            Field("Player", None, 2),
        ],
        credit=CREDIT,
    )


def _foe_chart() -> Chart:
    sheets = [(foe.name, Sheet(**foe.data)) for foe in FOES]
    return Chart(
        [
            Column("Foe", 3, bold=True),
            *(Column(label, 1.4, "center") for label in ("Hits on", "HP", "Die")),
            Column("Challenge", 2, "center"),
        ],
        [
            [
                name,
                "auto" if sheet.automatic else f"{sheet.fighting}+",
                sheet.max_hp,
                _die(sheet.gear[0]),
                sheet.challenge,
            ]
            for name, sheet in sheets
        ],
    )


def gm_reference(options: Options = USUAL, state: SeenState | None = None) -> Page:
    own = state.suggestions if state else {}

    def suggested(name: ListName, title: str) -> Chart:
        lines = own.get(name) or house.OURS[name]
        rows: list[list[str | int]] = [[face, line] for face, line in enumerate(lines, 1)]
        return Chart([Column(f"d{len(lines)}", 1, "center"), Column(title, 10)], rows)

    running = [
        Rule(
            "Making characters",
            "HP is 2d6 + 6. Fighting, Skill and Magic each start at 6. Add† one of three "
            "d6 to each, or share out 11 points with at least 1 on each. "
            f"Characters start at level {options.starting_level}.",
        ),
        _TESTS,
        Rule("Order", "Best Fighting first. Characters win ties;† automatic hitters go last.†"),
        _fights(options),
        Rule("Foes†", "By default 11+, 6 HP, d6, challenge 0. No saves. Defeated at 0 HP."),
        Rule("Armor", "When you say that it is proof against a hit, the die is one step smaller.†"),
        _AT_ZERO,
        _magic(options),
    ]
    left = [
        Panel("Damage", [_damage_chart()], "swords"),
        Panel("Foes", [_foe_chart()], "skull", "Made up by gmtools"),
    ]
    mishaps = [
        suggested("twist", "A twist"),
        suggested("side-effect", "A side effect"),
        suggested("damage", "Damage"),
    ]
    right = [
        Panel("A spell goes wrong", mishaps, "sparkles", "Suggestions"),
        Panel("Hit at 0 HP", [suggested("consequence", "Consequence")], "bandage", "Suggestions"),
    ]
    return Page(
        NAME,
        "GM’s reference",
        _LOOK,
        [
            Panel("Running it", [_chance_chart(), Rules(running, 2, 7.5)], "compass", _OURS),
            Columns([left, right]),
        ],
        credit=CREDIT,
    )
