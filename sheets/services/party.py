"""The party as a whole: its numbers, and its answers to the GM's latest call."""

from typing import NamedTuple

from pydantic import BaseModel

from rulesets.engine import Event, Roll, RollCall, Stat
from rulesets.engine.suspending import DICE_PROMPT
from rulesets.engine.views import AnyCharacterView, AnyView
from sheets.services import checks, log
from sheets.services.log import Logged

CALL_LASTS = 60  # log entries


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


class Call(NamedTuple):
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


def latest_call(table_id: str, view: AnyView) -> Call | None:
    checks.require_gm(view.seat)  # only the GM sees everyone's prompts
    if view.ruleset.party is None or (rules := view.ruleset.party.call) is None:
        return None
    since: list[Logged] = []
    for entry in log.newest(table_id, view.seat, CALL_LASTS):
        if entry.undone:
            continue
        call = next((event for event in entry.events if event.kind == "call"), None)
        if call and entry.action == rules.action.name:
            asked = filter(None, map(view.characters.get, call.characters))
            return Call(call.text, [_answer(view, rules, one, since[::-1]) for one in asked])
        since.append(entry)
    return None


def _answer(
    view: AnyView, rules: RollCall, character: AnyCharacterView, since: list[Logged]
) -> Answer:
    # A prompt for real dice takes the place of the call's own.
    asked = {prompt.kind for prompt in view.prompts if prompt.character == character.id}
    result = None if rules.question.kind in asked else _result(rules, character.id, since)
    if result is None:
        waiting = bool(asked & {rules.question.kind, DICE_PROMPT})
        return Answer(id=character.id, name=character.name, waiting=waiting)
    return Answer(
        id=character.id,
        name=character.name,
        waiting=False,
        success=_rescued(character.id, since) or result.data.get("success"),
        roll=result.rolls[0] if result.rolls else None,
    )


def _result(rules: RollCall, character_id: str, since: list[Logged]) -> Event | None:
    """An answer to the prompt comes before a roll from the sheet, which some games accept too."""
    for entry in sorted(since, key=lambda entry: entry.action != "answer"):
        for event in entry.events:
            if event.characters[:1] == [character_id] and event.kind in (rules.result, "call"):
                return event
    return None


def _rescued(character_id: str, since: list[Logged]) -> bool:
    """Some games can turn a failure round afterwards."""
    events = (event for entry in since for event in entry.events)
    return any(one.kind == "rescue" and one.characters[:1] == [character_id] for one in events)
