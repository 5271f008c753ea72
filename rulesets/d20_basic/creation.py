"""Making characters and foes."""

from pydantic import Field

from rulesets.d20_basic.equipment import GOODS, Ability, DiceText
from rulesets.d20_basic.numbers import Character, Play, Seen, View
from rulesets.d20_basic.options import ARRAY, METHODS, Method
from rulesets.d20_basic.sheet import ABILITIES, LARGEST, Creation, Fixed, Options, Sheet
from rulesets.d20_basic.shop import purchase
from rulesets.engine import Choice, Choices, Dice, Model, Name, Reason, Refusal, action, read_data
from rulesets.engine.notation import parse

BOOST = 2
_ROLLS: dict[Method, tuple[str, int]] = {
    "seven": ("3d6", 7),
    "4d6": ("4d6kh3", 6),
    "in-order": ("3d6", 6),
    "array": ("", 0),
}
_NAMES = read_data(__file__, "names.toml")

# Which scores matter most to each kind of adventurer, and what they buy with 50 sp.
_BUILDS: list[tuple[list[Ability], list[str]]] = [
    (["str", "con", "dex"], ["light-weapon", "shield", "light-armor"]),
    (["str", "con", "dex"], ["heavy-weapon", "light-armor"]),
    (["dex", "con", "wis"], ["ranged-weapon", "light-armor", "poor-weapon", *["ammunition"] * 4]),
    (["dex", "con", "cha"], ["grace-weapon", "shield", "light-armor"]),
]


def kept_rolls(rolls: list[int]) -> list[int]:
    """The six best of the seven, highest first."""
    return sorted(rolls, reverse=True)[:6]


def placed_scores(sheet: Sheet) -> dict[Ability, int]:
    """The scores during creation, without the +2."""
    assert sheet.creation is not None
    boost = sheet.creation.boost
    return {ability: score - BOOST * (ability == boost) for ability, score in sheet.scores.items()}


def _boosted(scores: dict[Ability, int], boost: Ability) -> dict[Ability, int]:
    return {ability: scores[ability] + BOOST * (ability == boost) for ability in ABILITIES}


class NewCharacter(Model):
    name: Name


@action("create-character", "Roll a character")
def create_character(play: Play, params: NewCharacter) -> None:
    method = play.game.options.scores
    dice, count = _ROLLS[method]
    with play.together():
        rolls = [play.roll(None, dice, f"Score {at + 1} of {count}") for at in range(count)]
    totals, in_order = [roll.total for roll in rolls] or ARRAY, method == "in-order"
    placed = dict(zip(ABILITIES, totals if in_order else kept_rolls(totals), strict=True))
    creation = Creation(rolls=totals, boost="str", in_order=in_order)
    character = play.add_character(
        params.name, Sheet(scores=_boosted(placed, "str"), creation=creation)
    )
    for roll in rolls:
        roll.label = roll.arithmetic = ""
    how = f"House rule: {METHODS[method]}."
    if method == "seven":
        how = f"The lowest total, {min(totals)}, is thrown away."
    play.say("arrive", f"{character.name} is rolled up. {how}", about=[character], rolls=rolls)


class Placement(Model):
    scores: dict[Ability, int] = Field(description="The six kept totals, before the +2.")
    boost: Ability


def _finished(view: View, actor: Seen) -> Reason:
    return None if actor.numbers()[0].creation else f"{actor.name} is already finished."


def _as_placed(view: View, actor: Seen) -> Choices:
    sheet = actor.numbers()[0]
    assert sheet.creation is not None
    if sheet.creation.in_order:
        return {"scores": [Choice(placed_scores(sheet), "As they fell")]}
    in_order = dict(zip(ABILITIES, kept_rolls(sheet.creation.rolls), strict=True))
    return {"scores": [Choice(in_order, "Highest first")]}


@action("place-scores", "Place the scores", when=_finished, choices=_as_placed)
def place_scores(play: Play, actor: Character, params: Placement) -> None:
    sheet = actor.data
    assert sheet.creation is not None
    kept = kept_rolls(sheet.creation.rolls)
    if sorted(params.scores.values(), reverse=True) != kept:
        listed = ", ".join(map(str, kept))
        raise Refusal(f"Place each of these once: {listed}.", field="scores")
    if sheet.creation.in_order and params.scores != placed_scores(sheet):
        raise Refusal("By a house rule, these scores stay where they fell.", field="scores")
    lost = sheet.max_hp - sheet.hp
    sheet.scores, sheet.creation.boost = _boosted(params.scores, params.boost), params.boost
    sheet.hp = sheet.max_hp - lost


@action("finish-character", "Finish", when=_finished)
def finish_character(play: Play, actor: Character) -> None:
    actor.data.creation = None
    play.say("ready", f"{actor.name} is ready for adventure.", about=[actor], tone="good")


def random_character(dice: Dice, options: Options | None = None) -> tuple[str, Sheet]:
    priorities, kit = dice.choice(_BUILDS)
    order = priorities + dice.shuffled([one for one in ABILITIES if one not in priorities])
    method = options.scores if options else "seven"
    expression, count = _ROLLS[method]
    totals = [parse(expression).roll(dice.draw).total for _ in range(count)] or ARRAY
    placed = dict(zip(order, kept_rolls(totals), strict=True))
    if method == "in-order":
        placed = dict(zip(ABILITIES, totals, strict=True))
    sheet = Sheet(scores=_boosted(placed, order[0]))
    for kind in [*kit, "rations", "potion", "potion"]:
        if GOODS[kind].price <= sheet.sp:
            purchase(sheet, kind, name=dice.choice(GOODS[kind].examples or [""]))
    return f"{dice.choice(_NAMES['first'])} {dice.choice(_NAMES['last'])}", sheet


class QuickFoe(Model):
    hp: int = Field(ge=1, le=LARGEST, title="HP")
    defense: int = Field(ge=-100, le=1000)
    attack: int = Field(ge=-100, le=1000, description="Added to its d20.")
    damage: DiceText = "1d6"


def quick_foe(stats: QuickFoe) -> Sheet:
    fixed = Fixed(max_hp=stats.hp, defense=stats.defense, attack=stats.attack, damage=stats.damage)
    return Sheet(sp=0, fixed=fixed)
