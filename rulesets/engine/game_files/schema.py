"""What a game file may say. Titles and descriptions are the labels and help of its forms.

In the JSON Schema, `x-formula` marks a formula, `x-long` text of several lines, `x-names` what a
value refers to, and `x-for` the types of field that a setting belongs to.
"""

import re
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, StringConstraints

from rulesets.engine.fields import ANY_CASE, Line, Model, Name, Text, clean_text
from rulesets.engine.foreign import Score
from rulesets.engine.layout import Motif

MOST = 1_000_000_000
MAX_FORMULA = 300
MAX_FIELDS = 100
MAX_BOXES = 40
MAX_LINES = 50
MAX_ENTRIES = 400
_NUMBERED = re.compile(
    r"(?P<first>[0-9]{1,3})(?: ?[-–] ?(?P<last>[0-9]{1,3}))?(?P<stop>[.):])? +(?P<words>\S.*)"
)


def _as_text(value: Any) -> Any:
    return str(value) if type(value) is int and abs(value) <= MOST else value


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _in_full(changes: dict[str, str]) -> dict[str, str]:
    """A new value that begins with a sign is a step from the old one."""
    return {name: f"{name} {new}" if is_a_step(new) else new for name, new in changes.items()}


def is_a_step(formula: str) -> bool:
    return formula.lstrip().startswith(("+", "-", "−", "–"))


def _unnumbered(entries: list[str]) -> list[str]:
    """A pasted table loses its bullets or its numbers, and "1-2" makes an entry twice as likely."""
    if all(re.match(r"[-*•] +\S", one) for one in entries):
        return [one[1:].lstrip() for one in entries]
    faces, plain = list[int](), list[str]()
    for entry in entries:
        row = _NUMBERED.fullmatch(entry)
        # "1 torch, 2 ropes" are amounts.
        if row is None or not (row["stop"] or row["last"] or row["words"][0].isupper()):
            return entries
        span = range(int(row["first"]), int(row["last"] or row["first"]) + 1)
        faces, plain = [*faces, *span], plain + [row["words"]] * len(span)
        if len(faces) > MAX_ENTRIES:
            return entries
    d66 = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
    return plain if faces and faces in (d66, list(range(1, len(faces) + 1))) else entries


def _by_name(value: Any) -> Any:
    return {"name": value} if isinstance(value, str) else value


def _as_prose(value: Any) -> Any:
    return clean_text(value) if isinstance(value, str) else value


Key = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]{0,29}$")]
Keys = Annotated[list[Key], Field(max_length=40), BeforeValidator(_as_list)]
Label = Annotated[Line, Field(max_length=40)]
Entry = Annotated[Name, BeforeValidator(_as_text)]
Entries = Annotated[list[Entry], Field(max_length=30), BeforeValidator(_as_list)]
Whole = Annotated[int, Field(ge=-MOST, le=MOST)]
Small = Annotated[int, Field(ge=-1000, le=1000)]
Formula = Annotated[
    str,
    StringConstraints(max_length=MAX_FORMULA, strip_whitespace=True),
    BeforeValidator(_as_text),
    Field(json_schema_extra={"x-formula": True}),
]
Formulas = Annotated[dict[Annotated[str, Field(max_length=40)], Formula], Field(max_length=20)]
Changes = Annotated[Formulas, AfterValidator(_in_full)]
Bonuses = Annotated[dict[Annotated[str, Field(max_length=40)], Small], Field(max_length=20)]
Icon = Annotated[str, StringConstraints(pattern=r"^[a-z0-9-]{0,60}$"), ANY_CASE]
Who = Annotated[Literal["all", "heroes", "foes"], ANY_CASE]
Type: TypeAlias = Literal[
    "number", "die", "meter", "track", "choice", "text", "list", "ratings", "slots", "formula"
]
Shape: TypeAlias = Literal[
    "box", "circle", "hexagon", "d20", "shield", "heart", "diamond", "burst", "banner", "clock"
]


def setting(
    default: Any, title: str, help: str, *types: Type, names: str = "", **limits: Any
) -> Any:
    marks = {"x-for": list(types), "x-names": names, "x-long": limits.pop("long", False)}
    extra: dict[str, Any] = {mark: value for mark, value in marks.items() if value}
    return Field(default, title=title, description=help, json_schema_extra=extra, **limits)


class Part(Model):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Option(Part):
    name: Name = setting(..., "Name", "As the player picks it.")
    text: Text = setting("", "What it means", "Shown on the sheet.", long=True)
    adds: Bonuses = setting({}, "Bonuses", "What it adds to the sheet’s numbers.", names="bonus")
    gear: Entries = setting([], "Comes with", "Things that a new character gets.", names="thing")


class SheetField(Part):
    type: Annotated[Type, ANY_CASE] = setting("number", "Type", "What kind of field it is.")
    label: Label = setting("", "Label", "By default its name, with a capital.")
    section: Label = setting("", "Section", "Its heading. By default that of the field before.")
    note: Line = setting("", "Small print", "What it is for.")
    start: Formula = setting(
        "", "Starts at", "A number, dice such as 3d6, or a formula.",
        "number", "die", "meter", "track", "ratings",
    )  # fmt: skip
    formula: Formula = setting("", "Formula", "Such as 10 + agility.", "formula")
    min: Whole | None = setting(None, "Lowest", "It never goes below this.", "number", "ratings")
    max: Formula = setting(
        "", "Highest", "Its top, or how many boxes or slots it has.",
        "number", "meter", "track", "slots", "ratings",
    )  # fmt: skip
    sizes: list[Annotated[int, Field(ge=2, le=100)]] = setting(
        [4, 6, 8, 10, 12], "Sizes", "The dice that it can be.", "die", min_length=1, max_length=12
    )
    options: list[Annotated[Option, BeforeValidator(_by_name)]] = setting(
        [], "Options", "What there is to pick from.", "choice", "list", max_length=100
    )
    table: Key | None = setting(
        None, "Random table", "Fills it in for a new character.",
        "text", "list", "ratings", names="table",
    )  # fmt: skip
    picks: int = setting(
        0, "Starts with", "How many entries a new character has.", "list", "ratings", ge=0, le=20
    )
    values: list[Small] = setting(
        [], "Ratings to place", "Such as 4, 3, 2, 1: one for each entry.", "ratings", max_length=20
    )
    captions: list[Label] = setting([], "Captions", "One for each box.", "track", max_length=12)
    shape: Annotated[Shape, ANY_CASE] = setting(
        "box", "Shape", "Its frame. A track can be a clock.",
        "number", "die", "meter", "track", "formula",
    )  # fmt: skip
    signed: bool = setting(False, "Show its sign", "As in +2.", "number", "formula", "ratings")
    counter: bool = setting(False, "Changes often", "It gets − and + buttons.", "number")
    pick: bool = setting(False, "Players pick it", "When they make a character.", "number", "die")
    long: bool = setting(False, "Several lines", "For a description.", "text")
    headline: bool = setting(
        False, "Beside the name", "It stands at the head of the sheet.",
        "number", "die", "formula", "choice", "text",
    )  # fmt: skip
    for_foes: bool = setting(
        False, "Foes have it", "The GM types it for a new foe.",
        "number", "die", "meter", "track", "formula",
    )  # fmt: skip
    was: Keys = setting([], "Earlier names", "Characters keep what they had under these names.")


class Band(Part):
    name: Name = setting(..., "Result", "Such as Strong hit.")
    text: Text = setting("", "What happens", "It is told with the roll.", long=True)
    at_least: Formula = setting("", "At least", "The lowest total that gives it.")
    at_most: Formula = setting("", "At most", "The highest total that gives it.")
    shows: Formula = setting("", "A die shows", "A face that must come up, such as 20.")
    times: int = setting(1, "On so many dice", "With no face given, 2 means doubles.", ge=1, le=10)
    outcome: Annotated[Literal["success", "partial", "failure", "critical"], ANY_CASE] = setting(
        "success", "Counts as", "All but a failure succeed. A critical attack rolls damage twice."
    )
    also: bool = setting(False, "As well", "It comes on top of the roll’s result.")
    set: Changes = setting({}, "Changes", "To the roller: +1, -d6, or a new value.", names="field")


class Throw(Part):
    label: Label = setting("", "Label", "By default its name, with a capital.")
    text: Text = setting("", "When to roll it", "Shown with its button.", long=True)
    dice: Formula = setting("", "Dice", "Such as 2d6 + stat, or (stat)d6.")
    read: Annotated[Literal["total", "highest", "lowest", "count"], ANY_CASE] = setting(
        "total", "Read", "Add the dice, take one of them, or count those that reach the target."
    )
    at_least: Formula = setting("", "Succeeds on at least", "The target, when high is good.")
    at_most: Formula = setting("", "Succeeds on at most", "The target, when low is good.")
    bands: list[Band] = setting([], "Results", "The first that fits is the result.", max_length=12)
    summary: Text = setting("", "In words", "How to roll it, for the sheet and the rules page.")
    by: Who = setting("all", "Made by", "Who has its button.")


class RollSpec(Throw):
    stats: Keys = setting(
        [], "Rolled with", "A button for each field, which formulas call stat.", names="field"
    )
    plus: Keys = setting(
        [], "Second pick", "The roller may pick one, which formulas call plus.", names="field"
    )
    difficulties: dict[Name, Small] = setting(
        {}, "Difficulties", "The roller picks one, which formulas call difficulty.", max_length=12
    )
    usual: Small | None = setting(None, "Usual difficulty", "By default the first.")
    needs: Formula = setting("", "Needs", "What must be true, such as mana >= 1.")
    set: Changes = setting(
        {}, "Changes", "After every such roll: +1, or a new value.", names="field"
    )


class AttackSpec(Throw):
    damage: Formula = setting("weapon", "Damage", "Such as weapon + strength.")
    unarmed: Formula = setting("1", "With no weapon", "What weapon stands for then, such as d4.")


class Button(Part):
    label: Label = setting("", "Label", "By default its name, with a capital.")
    text: Text = setting("", "What it does", "Shown with its button.", long=True)
    kind: Annotated[Literal["other", "rest", "advance"], ANY_CASE] = setting(
        "other", "Kind", "A rest brings back uses. An advance goes in the recap."
    )
    stats: Keys = setting(
        [], "Pick one of", "A button for each field, which formulas call stat.", names="field"
    )
    needs: Formula = setting("", "Needs", "What must be true, such as xp >= 5.")
    set: Changes = setting(
        {}, "Changes", "In order. Each is +1, -d6, or a new value.", names="field"
    )


class HarmSpec(Part):
    takes: Keys = setting(
        ..., "Damage goes to", "In order: what one cannot take overflows into the next.",
        names="field", min_length=1,
    )  # fmt: skip
    armor: Formula = setting("", "Armor", "It is taken off each blow.")
    least: int = setting(0, "Least damage", "Armor never takes a blow below this.", ge=0, le=100)
    save: Line = setting("", "Save on overflow", "Who fails it is down.", names="roll")
    down: Formula = setting("", "Down when", "By default, when nothing can take more damage.")
    out: Formula = setting("", "Out when", "Out for good. A foe is out as soon as it is down.")
    down_word: Label = setting("down", "Word for down", "Such as unconscious.", min_length=1)
    out_word: Label = setting("dead", "Word for out", "Such as dead.", min_length=1)


class Turns(Part):
    order: Annotated[Literal["highest", "lowest", "party", "foes"], ANY_CASE] = setting(
        "highest", "First goes", "The highest or lowest initiative, or one whole side."
    )
    initiative: Formula = setting("", "Initiative", "Such as d20 + agility.")
    attacks: Formula = setting("1", "Attacks in a turn", "A number or a formula.")


class Share(Part):
    among: Keys = setting(..., "Among", "The fields that share.", names="field", min_length=2)
    points: int = setting(0, "Points", "To add to what they start at.", ge=0, le=200)
    most: int | None = setting(None, "Most on one", "Of those points.", ge=1, le=200)
    values: list[Small] = setting(
        [], "Values", "One for each. With no points or values, rolls can be swapped.", max_length=40
    )


class Creation(Part):
    text: Text = setting("", "Advice", "Shown while a character is made.", long=True)
    names: Keys = setting([], "Names", "Tables that each give a part of a name.", names="table")
    share: list[Share] = setting([], "Shared numbers", "What a player places.", max_length=6)
    gear: Entries = setting([], "Everyone’s gear", "Things by name.", names="thing")
    gear_tables: Keys = setting([], "Random gear", "One thing from each table.", names="table")


class ConditionSpec(Part):
    text: Text = setting("", "What it means", "Shown on the rules page.", long=True)
    adds: Bonuses = setting({}, "Bonuses", "What it adds to the sheet’s numbers.", names="bonus")


class ThingSpec(ConditionSpec):
    kind: Annotated[Literal["item", "ability"], ANY_CASE] = setting(
        "item", "Kind", "An ability takes no slot."
    )
    damage: Entry | None = setting(None, "Damage", "Dice or a number.")
    attack: Key | None = setting(None, "Attack", "By default the first.", names="attack")
    save: Line = setting("", "Save", "A roll that halves its damage.", names="roll")
    healing: Entry | None = setting(None, "Healing", "Dice or a number.")
    condition: Name | None = setting(None, "Leaves a condition", "By name.", names="condition")
    several: bool = setting(False, "Several targets", "As a blast has.")
    uses: int | None = setting(None, "Uses", "No limit, if left out.", ge=1, le=1000)
    recharge: Annotated[Literal["never", "scene", "rest", "night"], ANY_CASE] = setting(
        "never", "Uses come back", "After a scene, a rest or a game night."
    )
    size: Annotated[Literal["normal", "bulky", "petty"], ANY_CASE] = setting(
        "normal", "Size", "A bulky item takes two slots, and a petty one none."
    )
    price: int | None = setting(None, "Price", "In the game’s money.", ge=0, le=MOST)
    icon: Icon = setting("", "Icon", "A name such as axe or shirt.", names="icon")


class FoeSpec(Part):
    numbers: dict[Key, Whole] = setting(
        {}, "Numbers", "By the sheet’s names.", names="field", max_length=MAX_FIELDS
    )
    damage: Entry | None = setting(None, "Damage", "Of its own attack: dice or a number.")
    gear: Entries = setting([], "Things", "By name.", names="thing")
    text: Text = setting("", "Notes", "For the GM.", long=True)
    minor: bool = setting(False, "Minor", "One of a crowd.")


class Adventures(Part):
    foe: Formulas = setting(
        {}, "A monster’s numbers",
        "Formulas of level, hp, armor_class, armor, bonus, damage, str, dex, con, int, wis, cha.",
        names="field",
    )  # fmt: skip
    damage: Formula = setting(
        "", "Damage", "A fixed number from damage, the average. By default dice stay as they are."
    )
    checks: dict[Score, Line] = setting(
        {}, "Checks", "Your roll for each classic score.", names="roll"
    )
    difficulty: Formula = setting(
        "",
        "Difficulty",
        "A formula of dc, the number to reach on a d20. By default yours with the nearest odds.",
    )
    coin: int = setting(100, "A coin’s worth", "In copper: 100 is a gold piece.", ge=1, le=MOST)


class GameFile(Part):
    name: Name = setting(..., "Name", "The game’s title.")
    blurb: Line = setting("", "In a sentence", "Shown where a game is picked.")
    credit: Line = setting("", "Credit", "Who made it, and under which licence.")
    color: Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")] = setting(
        "#7a3b1d", "Colour", "Of its screens and its printed sheet.", names="color"
    )
    icon: Icon = setting("dices", "Icon", "Pick one, or type a name such as rat.", names="icon")
    style: Annotated[Motif, ANY_CASE] = setting("classic", "Style", "Of the printed sheet.")
    money: Key | None = setting(None, "Money", "The number that holds it.", names="field")
    rules: Annotated[str, Field(max_length=50_000), BeforeValidator(_as_prose)] = setting(
        "", "Rules", "The rules page, in Markdown.", long=True
    )
    sheet: dict[Key, SheetField] = setting({}, "Sheet", "Its fields.", max_length=MAX_FIELDS)
    rolls: dict[Key, RollSpec] = setting({}, "Rolls", "What players roll.", max_length=40)
    attacks: dict[Key, AttackSpec] = setting(
        {}, "Attacks", "The ways to attack. One with no dice always hits.", max_length=8
    )
    harm: HarmSpec | None = setting(None, "Harm", "What damage does.")
    turns: Turns | None = setting(None, "Turn order", "Leave it out if there are no rounds.")
    buttons: dict[Key, Button] = setting(
        {}, "Buttons", "Rest, advancement and other changes to a sheet.", max_length=20
    )
    creation: Creation = setting(Creation.model_construct(), "Creation", "How a hero is made.")
    tables: dict[
        Key,
        Annotated[
            list[Annotated[Line, Field(min_length=1), BeforeValidator(_as_text)]],
            Field(min_length=1, max_length=MAX_ENTRIES),
            AfterValidator(_unnumbered),
        ],
    ] = setting({}, "Random tables", "Each entry is as likely as the next.", max_length=60)
    things: dict[Name, ThingSpec] = setting({}, "Things", "Items and abilities.", max_length=200)
    conditions: dict[Name, ConditionSpec] = setting({}, "Conditions", "By name.", max_length=40)
    foes: dict[Name, FoeSpec] = setting({}, "Foes", "Ready for the GM to add.", max_length=200)
    adventures: Adventures = setting(
        Adventures.model_construct(), "Adventures", "How other games’ adventures are converted."
    )
