"""Making characters."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from rulesets.d20_adventure.numbers import Character, Play, Seen, View
from rulesets.d20_adventure.sheet import BASE, POINTS, ROLLS, Creation, Level, RollName, Sheet
from rulesets.d20_adventure.state import USUAL, Options
from rulesets.d20_adventure.weapons import folded
from rulesets.engine import (
    Choice,
    Choices,
    Dice,
    Document,
    Line,
    Model,
    Name,
    Reason,
    Refusal,
    action,
    against_rules,
    read_data,
)
from rulesets.engine.rpg import cast, typing_in

EVEN_POINTS = [3, 4, 4]
_SCORE_DICE = {"3d6": (3, 6), "4d6kl3": (4, 6), "3d4": (3, 4)}  # how many, and their sides
_FOLK = read_data(__file__, "folk.toml")


def placed(sheet: Sheet) -> dict[RollName, int]:
    """The dice or points on each roll."""
    price = sheet.price
    return {roll: sheet.number(roll) - BASE - (price.on(roll) if price else 0) for roll in ROLLS}


def _numbers(order: list[RollName], points: list[int]) -> Document:
    return {roll: BASE + amount for roll, amount in zip(order, points, strict=True)}


class NewCharacter(Model):
    name: Name
    method: Annotated[Literal["random", "bespoke"], BeforeValidator(folded)] = Field(
        "random", description="Three d6 to place, or 11 points to share out."
    )
    calling: Line = Field("", title="Calling or skills")
    level: Level | None = Field(None, description="The GM's choice; else the table's option.")


@action("create-character", "Make a character")
def create_character(play: Play, params: NewCharacter) -> None:
    usual = play.game.options.starting_level
    level = usual if params.level is None else params.level
    if level != usual and not play.seat.is_gm:
        raise Refusal(f"Characters here start at level {usual}. Ask the GM.", field="level")
    with play.together():
        rolls = [play.roll(None, "2d6+6", "Health Points")]
        if params.method == "random":
            rolls.append(play.roll(None, play.game.options.scores, "To place"))
    dice = [die.face for die in rolls[1].dice if die.kept] if params.method == "random" else None
    sheet = Sheet(
        calling=params.calling,
        max_hp=rolls[0].total,
        level=level,
        creation=Creation(dice=dice),
        **_numbers(list(ROLLS), dice or EVEN_POINTS),
    )
    character = play.add_character(params.name, sheet)
    play.say("arrive", f"{character.name} is rolled up.", about=[character], rolls=rolls)


class Placement(Model):
    """The die or the points for each roll. They are added to 6, and lower is better."""

    fighting: int = Field(ge=-100, le=100)
    skill: int = Field(ge=-100, le=100)
    magic: int = Field(ge=-100, le=100)


def why_not_placed(creation: Creation, points: list[int]) -> str:
    if creation.dice:
        dice = ", ".join(map(str, creation.dice))
        return "" if sorted(points) == sorted(creation.dice) else f"Place each die once: {dice}."
    if min(points) < 1:
        return "Each roll needs at least 1 point."
    return "" if sum(points) == POINTS else f"Place exactly {POINTS} points, not {sum(points)}."


def _finished(view: View, actor: Seen) -> Reason:
    return None if actor.numbers()[0].creation else f"{actor.name} is already finished."


def _as_placed(view: View, actor: Seen) -> Choices:
    return {roll: [Choice(n, str(n))] for roll, n in placed(actor.numbers()[0]).items()}


@action("place-numbers", "Place the dice or points", when=_finished, choices=_as_placed)
def place_numbers(play: Play, actor: Character, params: Placement) -> None:
    sheet, points = actor.data, params.model_dump()
    assert sheet.creation is not None
    if reason := why_not_placed(sheet.creation, list(points.values())):
        play.check(against_rules(reason), actor)
    for roll, before in placed(sheet).items():
        setattr(sheet, roll, sheet.number(roll) - before + points[roll])


@action("finish-character", "Finish", when=_finished)
def finish_character(play: Play, actor: Character) -> None:
    actor.data.creation = None
    play.say("ready", f"{actor.name} is ready for adventure.", about=[actor], tone="good")


def random_sheet(dice: Dice, options: Options = USUAL) -> tuple[str, Sheet]:
    """The lowest die goes on the roll that the calling needs most."""
    calling = dict(dice.choice(_FOLK["callings"]))
    count, sides = _SCORE_DICE[options.scores]
    numbers = _numbers(calling.pop("best"), sorted(dice.d(sides) for _ in range(count))[:3])
    hp, description = dice.d(6) + dice.d(6) + 6, dice.choice(_FOLK["descriptions"])
    name = f"{dice.choice(_FOLK['names'])} {dice.choice(_FOLK['bynames'])}"
    extra = options.bonus_hp
    return name, Sheet(
        max_hp=hp + extra, added_hp=extra, description=description, **calling, **numbers
    )


def _at_starting_level(play: Play, params: cast.RandomCharacter) -> None:
    cast.random_character.apply(play, params)
    newcomer = max(play.game.characters.values(), key=lambda one: one.position)
    newcomer.data.level = play.game.options.starting_level


random_character = replace(cast.random_character, apply=_at_starting_level)

# The maximum on paper includes what a house rule adds.
type_in = typing_in.as_stored(
    Sheet,
    ["max_hp", "fighting", "skill", "magic", "gear", "calling", "armor", "spells", "level", "hp"],
    lambda play: {"added_hp": play.game.options.bonus_hp},
)
