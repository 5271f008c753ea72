"""A roll that the GM has called for, with its answers, as the table stores it."""

from pydantic import Field

from rulesets.engine.fields import Model
from rulesets.engine.rolls import Roll


class CallAnswer(Model):
    character: str
    prompt: str  # the id of the prompt that asked for the roll
    waits_on: str | None = None  # that prompt while it is open, or one that it led to
    success: bool | None = None
    roll: Roll | None = None


class Call(Model):
    id: str
    text: str
    answers: list[CallAnswer] = Field(max_length=200)

    @property
    def is_open(self) -> bool:
        return any(answer.waits_on for answer in self.answers)
