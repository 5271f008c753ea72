"""Free rolls and the table's options."""

from typing import Any

from pydantic import Field

from rulesets.engine.actions import Action, action
from rulesets.engine.changes import describe_changes
from rulesets.engine.events import only
from rulesets.engine.fields import Model, clean_line
from rulesets.engine.game import AnyCharacter
from rulesets.engine.notation import DiceError, parse
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Malformed
from rulesets.engine.ruleset import Ruleset


class FreeRoll(Model):
    expression: str = Field(title="Dice to roll", examples=["d20", "2d6+3", "4d6kh3"])
    secret: bool = Field(False, title="Secret")


@action("roll", "Roll dice")
def roll(play: AnyPlay, actor: AnyCharacter | None, params: FreeRoll) -> None:
    try:
        expression = parse(params.expression)
        secret = params.secret or expression.secret
        result = play.roll_parsed(actor, expression, "Roll", secret=secret)
    except DiceError as error:
        raise Malformed(str(error), field="expression") from None
    result.roller, result.label = actor.id if actor else None, clean_line(result.label)
    name = actor.name if actor else play.seat.name
    # A foe's expression holds its bonus, so it goes in the detail, which players may not get.
    what = result.expression if not actor or actor.numbers_are_open else "the dice"
    play.say(
        "roll",
        f"{name} rolls {what}{' in secret' if secret else ''}.",
        about=[actor] if actor else [],
        rolls=[result],
        detail=result.reading,
        to=only(play.seat.id, gm=True) if secret else None,
    )


def set_options(ruleset: Ruleset) -> Action:
    def rule(play: AnyPlay, params: Any) -> None:
        before = play.game.options.model_copy()
        for name in params.model_fields_set:
            setattr(play.game.options, name, getattr(params, name))
        detail = describe_changes(before, play.game.options)
        play.say("options", "The GM changes the table’s options.", detail=detail)

    rule.__annotations__["params"] = ruleset.options
    return action("set-options", "Change the options", who="gm")(rule)
