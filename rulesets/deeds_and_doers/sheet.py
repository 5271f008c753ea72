"""The stored facts of a doer and of the tale, and the table's options."""

from typing import Annotated, Any, TypeAlias

from pydantic import AfterValidator, BaseModel, Field

from rulesets import engine
from rulesets.engine import Line, Model, Name, Text, Vitals
from rulesets.engine.notation import DiceError, parse

MOST_BELONGINGS = 100
ENTRIES_KEPT = 12  # the log has them all; this many stay on the page

QUESTIONS = {
    "inspiration": "What is the inspiration?",
    "where": "Where?",
    "who": "Who?",
    "why": "Why?",
}


def _dice_or_nothing(text: str) -> str:
    try:
        return parse(text.strip()).text if text.strip() else ""
    except DiceError as error:
        raise ValueError(str(error).rstrip(".")) from None


DiceText = Annotated[
    str, Field(max_length=500, examples=["d20", "3d8+1"]), AfterValidator(_dice_or_nothing)
]


class Options(Model):
    expression: DiceText = Field(
        "",
        title="The table’s dice",
        description="From your own copy of the game. Until they are set, each call asks.",
    )


class Sheet(Model):
    description: Text = ""
    belongings: list[Name] = Field(default_factory=list, max_length=MOST_BELONGINGS)


class Derived(BaseModel):
    conditions: list[str]


class Adventure(Model):
    inspiration: Line = ""
    where: Line = ""
    who: Line = ""
    why: Line = ""

    @property
    def next_question(self) -> str | None:
        return next((key for key in QUESTIONS if not getattr(self, key)), None)


class Entry(Model):
    """A paragraph of the chronicle, as everyone was told it."""

    text: Text
    deed: Annotated[str, Field(max_length=600)] = ""  # what was dared, if it tells of a deed
    total: int | None = None
    condition: Line = ""


class Tale(Model):
    chapter: int = Field(1, ge=1, le=1_000_000)
    adventure: Adventure = Field(default_factory=Adventure)
    entries: list[Entry] = Field(default_factory=list, max_length=ENTRIES_KEPT)

    def write(self, entry: Entry) -> None:
        self.entries = [*self.entries, entry][-ENTRIES_KEPT:]


Character: TypeAlias = engine.Character[Sheet]
Play: TypeAlias = engine.Play[Sheet, Tale, Options]
Seen: TypeAlias = engine.CharacterView[Sheet, Derived]
View: TypeAlias = engine.View[Sheet, Derived, Tale, Options]


def seen_tale(game: engine.Game[Sheet, Tale, Any], seat: engine.Seat) -> Tale:
    """The tale holds only what was told to everyone."""
    return game.state


def derive(character: Character) -> Derived:
    return Derived(conditions=[condition.name for condition in character.conditions])


def vitals(character: Character, derived: Derived) -> Vitals:
    return Vitals(health="")  # conditions tell all there is to tell
