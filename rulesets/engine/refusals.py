"""The ways an action can fail, each with a sentence that a player understands."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError

from rulesets.engine.complaints import complaint

M = TypeVar("M", bound=BaseModel)
KEPT_OF_EACH_END = 300  # characters, of a long refusal


class Refusal(Exception):
    """The rules, or the state of play, do not allow this."""

    def __init__(self, reason: str, *, field: str = "", overridable: bool = False) -> None:
        super().__init__(reason)
        self.field = field
        self.overridable = overridable


class Forbidden(Refusal):
    """The seat may see this but not do it."""


class Unknown(Refusal):
    """There is no such thing, as far as the seat may know."""


class Malformed(Refusal):
    """The input has the wrong shape."""

    in_file = ""  # the same fault, as the writer of a file is told it


class TooLarge(Malformed):
    """The input is past a stated limit."""


@dataclass(frozen=True)
class Objection:
    """A reason against an action. A plain string is one that nobody can override."""

    reason: str
    kind: Literal["rules", "turn"]

    def __str__(self) -> str:
        return self.reason


def against_rules(reason: str) -> Objection:
    """The GM may go past this by asking to."""
    return Objection(reason, "rules")


def out_of_turn(reason: str) -> Objection:
    """The GM goes past this without being asked."""
    return Objection(reason, "turn")


def validated(model: type[M], data: Any) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        found = complaint(error.errors(include_url=False)[0], model)
        refusal = Malformed(found.on_screen, field=found.path)
        refusal.in_file = found.in_file
        raise refusal from None


@contextmanager
def refusing_briefly() -> Iterator[None]:
    """A rule may quote what it was sent, and a page gets the refusal in a header."""
    try:
        yield
    except Refusal as refusal:
        if len(reason := str(refusal)) > 2 * KEPT_OF_EACH_END:
            refusal.args = (f"{reason[:KEPT_OF_EACH_END]}…{reason[-KEPT_OF_EACH_END:]}",)
        raise


@contextmanager
def reading_a_file() -> Iterator[None]:
    """A file has no labels, so within this a refused value is named by its path."""
    try:
        yield
    except Malformed as error:
        if not error.in_file:
            raise
        raise Malformed(error.in_file, field=error.field) from None
