"""The party as a whole: its numbers, and its answers to the GM's calls."""

from pydantic import BaseModel

from rulesets.engine import Roll, Stat
from rulesets.engine.views import AnyCharacterView, AnyView
from sheets.core import checks


class Member(BaseModel):
    id: str
    name: str
    player: str
    summary: str
    absent: bool
    health: str
    down: bool
    meter: tuple[int, int] | None
    conditions: list[str]
    stats: list[dict[str, str]]


class Answer(BaseModel):
    id: str
    name: str
    waiting: bool
    success: bool | None = None
    roll: Roll | None = None


class CalledRoll(BaseModel):
    id: str
    text: str
    answers: list[Answer]


def overview(view: AnyView) -> list[Member]:
    """A ruleset that declares no overview gets the numbers at the head of its sheets."""
    rules = view.ruleset.party
    return [
        _member(one, list(rules.overview(one) if rules else one.stats))
        for one in view.characters.values()
        if not one.npc and one.data is not None
    ]


def _member(character: AnyCharacterView, stats: list[Stat]) -> Member:
    conditions = [condition["name"] for condition in character.conditions]
    own = {"conditions": conditions, "stats": [stat._asdict() for stat in stats]}
    return Member.model_validate({**vars(character), **own})


def calls(view: AnyView) -> list[CalledRoll]:
    """The latest first."""
    checks.require_gm(view.seat)
    return [
        CalledRoll(
            id=call.id,
            text=call.text,
            answers=[
                Answer(
                    id=one.character,
                    name=view.characters[one.character].name,
                    waiting=one.waits_on is not None,
                    success=one.success,
                    roll=one.roll,
                )
                for one in call.answers
                if one.character in view.characters
            ],
        )
        for call in reversed(view.calls)
    ]
