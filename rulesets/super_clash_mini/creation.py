"""Making heroes and foes."""

from itertools import product

from pydantic import Field

from rulesets.engine import (
    Choice,
    Choices,
    Dice,
    Line,
    Model,
    Name,
    Refusal,
    action,
    read_data,
    validated,
)
from rulesets.engine.rpg import cast, typing_in
from rulesets.super_clash_mini.numbers import STARTING_POWERS, Play, View
from rulesets.super_clash_mini.powers import propose
from rulesets.super_clash_mini.sheet import LARGEST_STAT, Sheet

POINTS = 6
SPREADS = {
    "-".join(map(str, spread)): spread
    for spread in product((3, 2, 1), repeat=3)
    if sum(spread) == POINTS
}
IDEAS = read_data(__file__, "ideas.toml")


def _sheet(spread: str) -> Sheet:
    force, grace, brain = SPREADS[spread]
    return Sheet(force=force, grace=grace, brain=brain)


class NewHero(Model):
    name: Name
    spread: str = Field("2-2-2", description="Force, Grace and Brain: 1 to 3 each, 6 in all.")
    first_power: Name
    second_power: Name


def _spreads(view: View, actor: None) -> Choices:
    label = "Force {}, Grace {}, Brain {}".format
    return {"spread": [Choice(key, label(*spread)) for key, spread in SPREADS.items()]}


@action("create-character", "Create a hero", choices=_spreads)
def create_character(play: Play, params: NewHero) -> None:
    if params.spread not in SPREADS:
        raise Refusal(
            f"Force, Grace and Brain share {POINTS} points, from 1 to 3 each, as in 3-2-1.",
            field="spread",
        )
    if params.first_power.casefold() == params.second_power.casefold():
        raise Refusal("Choose two different powers.", field="second_power")
    hero = play.add_character(params.name, _sheet(params.spread))
    play.say("arrive", f"Introducing… {hero.name}!", about=[hero])
    propose(play, hero, [params.first_power, params.second_power])


def random_hero(dice: Dice) -> tuple[str, Sheet]:
    """The first power gives the hero their name."""
    sheet = _sheet(dice.choice(list(SPREADS)))
    sheet.powers = dice.shuffled(list(IDEAS["powers"]))[:STARTING_POWERS]
    return dice.choice(IDEAS["names"]).format(IDEAS["powers"][sheet.powers[0]]), sheet


@action("random-character", "Random hero")
def random_character(play: Play, params: cast.RandomCharacter) -> None:
    """As in any game, but a player's powers wait for the GM."""
    cast.random_character.apply(play, params)
    if not (play.seat.is_gm or play.game.solo):
        *_, hero = play.game.characters.values()
        drawn, hero.data.powers = hero.data.powers, []
        propose(play, hero, drawn)


class QuickFoe(Model):
    force: int = Field(1, ge=1, le=LARGEST_STAT)
    grace: int = Field(1, ge=0, le=LARGEST_STAT)
    brain: int = Field(1, ge=0, le=LARGEST_STAT)
    powers: Line = Field("", description="With commas between them.")


def quick_foe(stats: QuickFoe) -> Sheet:
    powers = {name.strip().casefold(): name.strip() for name in stats.powers.split(",")}
    return validated(Sheet, {**dict(stats), "powers": list(filter(None, powers.values()))})


type_in = typing_in.as_stored(Sheet, ["force", "grace", "brain", "powers", "xp"])
