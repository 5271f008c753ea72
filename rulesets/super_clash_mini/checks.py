"""Choosing a pool and rolling it against a task."""

from pydantic import Field

from rulesets.engine import (
    Choice,
    Choices,
    Line,
    Model,
    Reason,
    Refusal,
    Roll,
    action,
    against_rules,
    only,
)
from rulesets.engine.totals import Tally
from rulesets.super_clash_mini.health import pay_what_is_owed
from rulesets.super_clash_mini.numbers import Character, Play, Seen, View
from rulesets.super_clash_mini.owing import rolling_sheet, why_owing
from rulesets.super_clash_mini.pools import LARGEST_MODIFIER, SUCCESS, Kit, Pool, best_stat, pool_of
from rulesets.super_clash_mini.sheet import STATS, AnyCaseStat, Sheet, named

TASKS = {1: "hard", 2: "extremely hard"}


class PoolChoice(Model):
    """With neither `stat` nor `power`, the largest pool."""

    stat: AnyCaseStat | None = Field(None, description="The highest by default.")
    power: bool | Line | None = Field(
        None, description='The power that fits: its name, true for any, or "" for none.'
    )
    advantage: bool = Field(False, description="The situation gives an advantage.")
    modifier: int = Field(
        0, ge=-LARGEST_MODIFIER, le=LARGEST_MODIFIER, description="More or fewer d6. Our ruling."
    )


def chosen_pool(play: Play, character: Character, choice: PoolChoice) -> Pool:
    sheet, kit = character.data, Kit(character.held)
    pay_what_is_owed(play, character)
    wanted = choice.power
    if wanted is None:
        wanted = choice.stat is None and bool(sheet.powers)
    power = _power(play, character, wanted) if wanted else ""
    pool = pool_of(sheet, choice.stat or best_stat(sheet, kit), power, choice.advantage, kit)
    return pool._replace(modifier=choice.modifier)


def _power(play: Play, character: Character, wanted: str | bool) -> str:
    sheet = character.data
    if isinstance(wanted, bool):
        if not sheet.powers:
            raise Refusal(f"{character.name} has no power to use yet.", field="power")
        return sheet.powers[0]
    if waiting := named(sheet.proposed, wanted):
        play.check(against_rules(f"{waiting} still waits for the GM’s approval."), character)
        return waiting
    if held := named(sheet.powers, wanted):
        return held
    raise Refusal(f"{character.name} has no power called {wanted}.", field="power")


def pool_choices(sheet: Sheet) -> Choices:
    return {
        "stat": [Choice(stat, f"{stat.title()} {sheet.now(stat)}") for stat in STATS],
        "power": [Choice("", "No power"), *(Choice(name, name) for name in sheet.powers)],
    }


def roll_pool(
    play: Play, character: Character, pool: Pool, label: str, secret: bool = False
) -> Roll:
    """The total is the number of successes. Any roll spends an advantage."""
    dice = play.throw(character, pool.sides, label, secret=secret, tally=Tally(success=SUCCESS))
    character.data.advantage = play.game.state.unopened = False
    for die in dice:
        die.success = die.face >= SUCCESS
    total = sum(bool(die.success) for die in dice)
    counted = f"successes on {pool.text}"
    return Roll(total=total, dice=dice, label=label, roller=character.id, arithmetic=counted)


def successes(count: int) -> str:
    return f"{count} success{'' if count == 1 else 'es'}"


def using(character: Character, pool: Pool) -> str:
    """How a pool reads in a caption, which must not hold a foe's secrets."""
    return f" with {pool.power or pool.stat.title()}" if character.numbers_are_open else ""


def cannot_act(view: View, actor: Seen) -> Reason:
    if actor.down:
        return against_rules(f"{actor.name} is knocked out.")
    return why_owing(view.prompts, actor.id, actor.name)


class Check(PoolChoice):
    successes: int = Field(1, ge=1, le=2, description="1 for a hard task, 2 for extremely hard.")
    secret: bool = False


def _check_choices(view: View, actor: Seen) -> Choices:
    tasks = [Choice(needed, word.capitalize()) for needed, word in TASKS.items()]
    return {**pool_choices(rolling_sheet(view, actor)), "successes": tasks}


@action("check", "Try a task", when=cannot_act, choices=_check_choices)
def check(play: Play, actor: Character, params: Check) -> None:
    pool = chosen_pool(play, actor, params)
    roll = roll_pool(play, actor, pool, "Task", params.secret)
    success = roll.total >= params.successes
    task = "a hard task" if params.successes == 1 else "an extremely hard task"
    play.say(
        "check",
        f"{actor.name} {'pulls off' if success else 'fails'} {task}{using(actor, pool)}"
        f"{', in secret' if params.secret else ''}{'!' if success else '.'}",
        about=[actor],
        rolls=[roll],
        detail=f"It takes {successes(params.successes)}.",
        tone="good" if success else "bad",
        data={"success": success},
        to=only(play.seat.id, gm=True) if params.secret else None,
    )
