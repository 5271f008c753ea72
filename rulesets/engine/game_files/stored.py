"""What every game file's sheet stores, beside the file's own fields."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from rulesets.engine.fields import Line, Model, Name
from rulesets.engine.notation import DiceError, parse


def _rollable(dice: str) -> str:
    try:
        return dice and parse(dice).text
    except DiceError as error:
        raise ValueError(f"expected a whole number, or dice such as 2d6. {error}") from None


Damage = Annotated[
    Line,
    Field(examples=["1d6", "2"]),
    BeforeValidator(lambda value: str(value) if type(value) is int else value),
    AfterValidator(_rollable),
]


class Sheet(Model):
    own_damage: Damage = Field("", title="Damage")  # of a foe's claws, in place of bare hands
    felled: bool = Field(False, title="Down after a failed save")
    unfinished: bool = False
    # Starting gear, which becomes things once the character is finished and at a table.
    kit: list[Name] = Field([], max_length=200)
    # What other versions of the game had a place for, and this one has not.
    set_aside: dict[str, Any] = {}
