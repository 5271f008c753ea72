"""The printed sheet, for a table with no cards to hand, and the GM's reference."""

from rulesets.card_rpg.cards import AFFLICTIONS, OURS, POWERS, Face
from rulesets.card_rpg.creation import FOES
from rulesets.card_rpg.decks import GAME, beast_dice
from rulesets.card_rpg.numbers import derive, foe_numbers, target_of
from rulesets.card_rpg.powers import FORMS
from rulesets.card_rpg.professions import PROFESSIONS
from rulesets.card_rpg.sheet import INJURIES_TO_BE_OUT, FoeNumbers, Held, Sheet
from rulesets.card_rpg.skills import ABOUT_SKILL, SKILLS, SkillName, chance, written
from rulesets.card_rpg.state import USUAL, Character, Options
from rulesets.card_rpg.terms import in_words
from rulesets.engine import add_up, percent, signed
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
    Stat,
    Stats,
    Ticks,
    Tile,
    Tiles,
    Track,
)
from rulesets.engine.things import counted

CREDIT = f"{GAME} was published at 7goldfish.com."
_ACCENT = "#5b36a8"
_MOST_BOXES = 3
_ROLLING = Rule("Rolling.", "Roll all your dice for the skill. The highest must reach the target.")


def _injuries(out_at: int) -> Rule:
    count = "three" if out_at == INJURIES_TO_BE_OUT else out_at
    text = f"Each is −1 where it matters. With {count}, you sit the scene out."
    return Rule("Injuries (our ruling).", text)


def _targets(options: Options) -> Rule:
    whose = "made up by gmtools" if options.has_house_targets else "this table’s"
    scale = ", ".join(f"{word} {number}" for word, number in options.targets.items())
    return Rule(f"Targets ({whose}).", f"{scale}.")


def _powers(options: Options) -> Rule:
    period = "night" if options.cards_return == "session" else "adventure"
    return Rule("Powers.", f"Play one in place of a roll. It is spent until the {period} ends.")


def _power_tiles(sheet: Sheet | None, options: Options) -> list[Tile]:
    if sheet is None or sheet.profession is None:
        return [Tile(tick="Spent")] * 3
    faces = [POWERS[name] for name in PROFESSIONS[sheet.profession].powers]

    def text(face: Face) -> str:
        return f"{face.text} {beast_dice(options)}" if face.name in FORMS else face.text

    return [
        Tile(face.name, text(face), face.icon, face.when, "Spent", face.name in sheet.spent)
        for face in faces
    ]


def _boxes(copies: list[Held], spent: int) -> Ticks | Changing | str:
    face = copies[0].face
    if face.use not in ("spent", "once"):
        return ""
    total, used = face.uses * len(copies), face.uses * spent + sum(one.used for one in copies)
    return Ticks(total, min(total, used)) if total <= _MOST_BOXES else Changing(used)


def _other_cards(sheet: Sheet | None, least: int = 5) -> Listing:
    """Copies of a card share a row."""
    stacks: dict[str, list[Held]] = {}
    for held in sheet.cards if sheet else []:
        stacks.setdefault(held.face.model_dump_json(), []).append(held)
    rows: list[list[str | Changing | Ticks]] = []
    for copies in stacks.values():
        face, details = copies[0].face, "; ".join(one.detail for one in copies if one.detail)
        more = {"house": f"({OURS})", "table": in_words(face)}.get(face.source)
        words = [
            counted(face.name, len(copies)),
            " ".join(filter(None, [face.text, details, more])),
        ]
        boxes = _boxes(copies, min(len(copies), sheet.spent.count(face.name)) if sheet else 0)
        rows.append([*(Changing(one) if face.kind == "status" else one for one in words), boxes])
    columns = [Column("Card", 2.2, bold=True), Column("What it does", 5), Column("Spent", ticks=1)]
    return Listing(columns, rows, min_rows=least, grow=True)


def _foe_sheet(character: Character) -> Page:
    foe = foe_numbers(character.data)
    stats = [
        Stat("Target", target_of(character).total, "shield"),
        Stat("Successes to beat", foe.successes, "heart"),
    ]
    blocks: list[Block] = [Stats(stats), Track("Successes so far", foe.successes, foe.taken)]
    if foe.resistance:
        blocks.append(Track("Resistance used", foe.resistance, shape="shield"))
    if character.data.cards:
        blocks.append(Panel("Cards", [_other_cards(character.data, 1)], "layers"))
    blocks += [Panel("Statuses", [Conditions()], "bandage"), Panel("Notes", [Notes()], "pencil")]
    return Page(GAME, character.name, Look(_ACCENT, "skull", "cards"), blocks, credit=CREDIT)


def printed_sheet(character: Character | None, options: Options = USUAL) -> Page:
    sheet = character.data if character else None
    if character and (character.unhired_npc or not character.data.profession):
        return _foe_sheet(character)
    profession = PROFESSIONS.get(sheet.profession or "") if sheet else None
    dice = derive(character).dice if character else {}
    heritage = [held.name for held in sheet.cards if held.face.kind == "heritage"] if sheet else []
    fields = [
        Field("Profession", profession.name if profession else None),
        Field("Heritage", ", ".join(heritage) or None),
    ]
    if sheet and sheet.animal:
        animal = f"{sheet.animal.name} (d{options.size_dice[sheet.animal.size]})"
        fields.append(Field("Animal", animal, 2))
    fields.append(Field("Player"))

    def pool(skill: SkillName) -> str:
        plus = add_up(sheet.helps(skill)).total if sheet else 0
        return (
            f"{written(dice[skill])} {signed(plus) if plus and dice[skill] else ''}".strip() or "–"
        )

    skills = Listing(
        [Column("Skill", 1.2, bold=True), Column("Dice")],
        [[skill.title(), pool(skill) if dice else None] for skill in SKILLS],
        min_rows=len(SKILLS),
    )
    own_dice = sheet and (sheet.dice or sheet.table_dice)
    out_at = sheet.out_at if sheet else INJURIES_TO_BE_OUT + options.bonus_injuries
    injuries = min(out_at, sheet.count("injury")) if sheet else 0
    captions = [*(signed(-count) for count in range(1, out_at)), "out"]
    hurt = Track("Injuries", out_at, injuries, "heart", captions)
    look = Look(profession.color, profession.icon, "cards") if profession else None
    return Page(
        GAME,
        character.name if character else None,
        look or Look(_ACCENT, "sparkles", "cards"),
        [
            Tiles(_power_tiles(sheet, options), min_height=40),
            Columns(
                [
                    [
                        Panel("Skills", [skills], "dices", "This table’s" if own_dice else OURS),
                        Panel("Health", [hurt, Conditions(1, grow=True)], "bandage"),
                    ],
                    [
                        Panel("Other cards", [_other_cards(sheet)], "layers"),
                        Panel("Notes", [Notes(2)], "pencil"),
                    ],
                ],
                [1, 2],
            ),
            Rules([_ROLLING, _targets(options), _powers(options), _injuries(out_at)], columns=4),
        ],
        fields=fields,
        credit=CREDIT,
    )


def _odds_chart(options: Options) -> Chart:
    targets = options.targets
    pools = [[4], [6], [8], [6, 8], [8, 10], [6, 8, 10], [12]]
    return Chart(
        [Column("Dice", bold=True), *(Column(f"{w} {n}", 1, "center") for w, n in targets.items())],
        [
            [
                written(pool),
                *(percent(chance(pool, n, 0, options.fumbles)) for n in targets.values()),
            ]
            for pool in pools
        ],
    )


def _cures_chart() -> Chart:
    cures = {"Restoration": "Restoration", "Magical Herbs": "Herbs"}
    return Chart(
        [
            Column("Affliction", bold=True),
            *(Column(short, 1, "center") for short in cures.values()),
        ],
        [
            [kind.title(), *("cures" if kind in POWERS[name].clears else "–" for name in cures)]
            for kind in AFFLICTIONS
        ],
    )


def _foes_chart(half: int) -> Chart:
    size = (len(FOES) + 1) // 2
    numbers = {foe.name: FoeNumbers(**foe.data["foe"]) for foe in FOES[half * size :][:size]}
    headings = ["Target", "Successes", "Resistance"]
    return Chart(
        [Column("Foe", 1.4, bold=True), *(Column(heading, 1, "center") for heading in headings)],
        [[name, one.target, one.successes, one.resistance or "–"] for name, one in numbers.items()],
    )


def gm_reference(options: Options = USUAL) -> Page:
    running = [
        _ROLLING,
        Rule("Failing.", "Wait for a rescue card, then give a consequence, often a status card."),
        _powers(options),
        Rule("Saying yes.", "A power may end an encounter. Refuse one that ends the adventure."),
        Rule("Scenes.", "One ends when you say so, usually as the party moves on."),
    ]
    rulings = [
        Rule("Foes", "never roll. Each has a target, and takes some successes to beat."),
        Rule("An automatic success", "counts as one. You may let it end the foe."),
        Rule("Resistance", "shrugs off one power, which is still spent."),
        Rule("Injuries", "are −1 each where you say so. A third means out of the scene."),
        Rule("No initiative.", "Turn to whoever has not yet acted."),
        Rule("Items", "can change hands. Powers cannot."),
    ]
    others = Rule(
        "",
        "Greater Restoration cures all nine. Banish or Exorcise ends possession. Bless stops "
        "curses and possession; Radiance stops those, fear and enchantment.",
    )
    by_size = ", ".join(f"d{die} if {size}" for size, die in options.size_dice.items())
    beasts = Rule("Animals and forms", f"roll {by_size}.")
    usual = options.has_house_targets and options.size_dice == USUAL.size_dice
    skills = Chart(
        [Column("Skill", bold=True), Column("Covers", 2.4)],
        [[skill.title(), ABOUT_SKILL[skill][1]] for skill in SKILLS],
    )
    left = [
        Panel("Running it", [Rules(running)], "drama"),
        Panel(
            "Targets",
            [_odds_chart(options), Rules([beasts])],
            "target",
            OURS if usual else "This table’s",
        ),
        Panel("Afflictions", [_cures_chart(), Rules([others])], "bandage"),
    ]
    right = [
        Panel("Foes and harm", [Rules(rulings)], "skull", "Our rulings"),
        Panel("Skills", [skills], "dices"),
    ]
    look = Look(_ACCENT, "sparkles", "cards")
    foes = Panel("Starter foes", [Columns([[_foes_chart(0)], [_foes_chart(1)]])], "swords", OURS)
    return Page(GAME, "GM’s reference", look, [Columns([left, right]), foes], credit=CREDIT)
