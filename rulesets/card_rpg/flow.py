"""Who can act, who has acted, and what the table waits for."""

from collections.abc import Iterable

from rulesets.card_rpg.numbers import Seen, View, status_of
from rulesets.card_rpg.state import Character, Play, State, Task
from rulesets.engine import Prompt, PromptView, Reason, Refusal, against_rules
from rulesets.engine.ticking import pass_time

QUESTIONS = CALL, RESCUE, RULING = "call", "rescue", "ruling"


def cannot_act(view: View, actor: Seen) -> Reason:
    if actor.unhired_npc or actor.numbers()[0].profession is None:
        return "Only players roll and play cards."
    return against_rules(f"{actor.name} is {actor.health}.") if actor.down else None


def can_act(character: Character) -> bool:
    return (
        not character.unhired_npc
        and bool(character.data.profession)
        and status_of(character) == "ok"
    )


def mark_acted(play: Play, actor: Character) -> None:
    """Once everyone has acted, everyone may act again."""
    state = play.game.state
    state.acted = list(dict.fromkeys([*state.acted, actor.id]))
    if all(one.id in state.acted for one in play.game.company if can_act(one)):
        state.acted = []
        pass_time(play, "round", 1)


def prompts_of(play: Play, kind: str, character: Character) -> list[Prompt]:
    return [one for one in play.game.prompts if (one.kind, one.character) == (kind, character.id)]


def calls_on(play: Play, character: Character) -> list[tuple[Prompt, Task]]:
    return [(one, Task.model_validate(one.data)) for one in prompts_of(play, CALL, character)]


def drop(play: Play, prompts: list[Prompt]) -> None:
    play.game.prompts = [one for one in play.game.prompts if one not in prompts]


def awaiting_consequence(state: State, prompts: Iterable[Prompt | PromptView]) -> list[str]:
    """The ids of those who have failed a roll, and are not choosing a card to rescue it."""
    choosing = {prompt.character for prompt in prompts if prompt.kind == RESCUE}
    return [key for key, roll in state.rolls.items() if not roll.success and key not in choosing]


def close_roll(play: Play, character: Character) -> None:
    """The moment for a rescue or for Leadership has passed."""
    play.game.state.rolls.pop(character.id, None)
    drop(play, prompts_of(play, RESCUE, character))


def drop_calls_against(play: Play, foe: Character) -> None:
    calls = [one for one in play.game.prompts if one.kind == CALL]
    drop(play, [one for one in calls if one.data.get("foe") == foe.id])
    if (lead := play.game.state.lead) and lead.roll.task.foe == foe.id:
        play.game.state.lead = None


def withdraw_from_rolls(play: Play, fallen: Character) -> None:
    """Someone who is down neither rolls nor is rolled against."""
    close_roll(play, fallen)
    drop(play, prompts_of(play, CALL, fallen))
    drop_calls_against(play, fallen)


def in_sight(play: Play, key: str | None) -> Character | None:
    character = play.game.characters.get(key or "")
    return character if character and not character.hidden else None


def aim_at(play: Play, reference: str, field: str = "target") -> Character:
    """Someone named by id or by name. A hidden foe is refused, as the log would give it away."""
    named = [
        one.id
        for one in play.game.characters.values()
        if not one.hidden and one.name.casefold() == reference.casefold()
    ]
    known = reference in play.game.characters
    if not known and len(named) > 1:
        raise Refusal(f"Several here are called {reference}. Pick one of them.", field=field)
    character = play.character(named[0] if named and not known else reference, field)
    if character.hidden:
        raise Refusal(f"{character.name} is hidden. Reveal them first.", field=field)
    return character


def standing_foes(play: Play) -> list[Character]:
    return [
        one
        for one in play.game.characters.values()
        if one.is_foe and not (one.hidden or one.absent) and status_of(one) == "ok"
    ]


def seen_foes(view: View) -> list[Seen]:
    everyone = view.characters.values()
    return [one for one in everyone if one.is_foe and not (one.hidden or one.absent or one.down)]
