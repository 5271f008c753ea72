"""A parameter that takes a number or dice. The engine rolls them, so a rule gets a number."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, GetJsonSchemaHandler
from pydantic_core import CoreSchema

from rulesets.engine.events import only
from rulesets.engine.game import AnyCharacter
from rulesets.engine.notation import DiceError, Expression, parse
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Malformed, validated

M = TypeVar("M", bound=BaseModel)
TAKES_DICE = "x-dice"  # marks an amount in a JSON Schema


@dataclass(frozen=True)
class _TakesDice:
    def __get_pydantic_json_schema__(
        self, core: CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        return {**handler(core), "type": ["integer", "string"], TAKES_DICE: True}


Amount = Annotated[int, _TakesDice()]


def unrolled(model: type[M], given: Any) -> M:
    """Checks the parameters before anything is rolled. Dice count as their least allowed."""
    return validated(
        model, _with(given, {name: _least(model, name) for name in _dice(model, given)})
    )


def rolled(play: AnyPlay, model: type[M], given: Any, about: Sequence[AnyCharacter] = ()) -> M:
    """The parameters, with the acting seat's roll in place of any dice."""
    totals = {name: _roll(play, one, about) for name, one in _dice(model, given).items()}
    # Dice may come to nothing even where nobody would be allowed to type a 0.
    allowed = {name: max(total, _least(model, name)) for name, total in totals.items()}
    return validated(model, _with(given, allowed)).model_copy(update=totals)


def _with(given: Any, numbers: dict[str, int]) -> Any:
    return {**given, **numbers} if numbers else given


def _least(model: type[BaseModel], name: str) -> int:
    return max((getattr(one, "ge", 0) for one in model.model_fields[name].metadata), default=0)


def _dice(model: type[BaseModel], given: Any) -> dict[str, Expression]:
    found = {}
    for name, field in model.model_fields.items():
        typed = given.get(name) if _TakesDice() in field.metadata else None
        if not isinstance(typed, str) or typed.strip().lstrip("+-").isdecimal():
            continue
        try:
            found[name] = parse(typed.strip().removeprefix("+"))
        except DiceError as error:
            hint = "Type a whole number, or dice such as 2d6."
            raise Malformed(f"{hint} {error}", field=name) from None
    return found


def _roll(play: AnyPlay, dice: Expression, about: Sequence[AnyCharacter]) -> int:
    in_the_open = [one for one in about if one.numbers_are_open]
    secret = dice.secret or bool(about and not in_the_open)
    roll = play.roll_parsed(None, dice, dice.text, secret=secret)
    named = about if secret else in_the_open
    whom = f" for {', '.join(one.name for one in named)}" if named else ""
    play.say(
        "amount",
        f"{play.seat.name} rolls {dice.text}{whom}.",
        about=named,
        rolls=[roll],
        to=only(play.seat.id, gm=True) if secret else None,
    )
    return max(0, roll.total)
