"""The GM's tools for the whole team."""

from pydantic import Field

from rulesets.engine import (
    Choice,
    Choices,
    Model,
    PartyRules,
    Prompt,
    Reason,
    RollCall,
    Stat,
    action,
    question,
)
from rulesets.engine.amounts import Amount
from rulesets.engine.rpg.conditions import add_condition
from rulesets.engine.rpg.party import call_on, callable_party, nobody_to_call
from rulesets.super_clash_mini import checks, health
from rulesets.super_clash_mini.numbers import Character, Play, Seen, View, stat_text
from rulesets.super_clash_mini.owing import why_owing
from rulesets.super_clash_mini.sheet import MOST_XP, STATS, AnyCaseStat


def overview(character: Seen) -> list[Stat]:
    sheet = character.numbers()[0]
    return [
        *(Stat(stat.title(), stat_text(sheet, stat)) for stat in STATS),
        Stat("XP", str(sheet.xp)),
        Stat("Powers", ", ".join(sheet.powers)),
    ]


class Award(Model):
    amount: Amount = Field(1, ge=1, le=MOST_XP)


def _earns_none(view: View, actor: Seen) -> Reason:
    return "NPCs earn no XP." if actor.npc else None


@action("award-xp", "Award XP", who="gm", when=_earns_none)
def award_xp(play: Play, actor: Character, params: Award) -> None:
    actor.data.xp += params.amount
    text = f"{actor.name} gains {params.amount} XP."
    play.say("xp", text, about=[actor], detail=f"{actor.data.xp} XP to spend.", tone="good")


class Call(Model):
    stat: AnyCaseStat
    successes: int = Field(1, ge=1, le=2, title="The task is")
    who: list[str] | None = Field(None, max_length=100, title="Only these")


def _call_choices(view: View, actor: None) -> Choices:
    tasks = [Choice(needed, word.capitalize()) for needed, word in checks.TASKS.items()]
    return {"successes": tasks, **callable_party(view)}


@action("call-check", "Ask for a task", who="gm", when=nobody_to_call, choices=_call_choices)
def call_check(play: Play, params: Call) -> None:
    task = f"roll {params.stat.title()} ({checks.TASKS[params.successes]})"
    # As for a defence, the prompt holds the successes to beat.
    data = {"stat": params.stat, "successes": params.successes - 1}
    call_on(play, params.who, "check", task, data)


class Reply(checks.PoolChoice):
    """The stat is the GM's to name; a power that fits is the player's."""

    decline: bool = False


@question("check")
def called_check(play: Play, prompt: Prompt, params: Reply) -> None:
    actor = play.game.characters[prompt.character or ""]
    if params.decline or actor.data.knocked_out:
        play.say("call", f"{actor.name} does not roll.", about=[actor], tone="quiet")
        return
    play.check(why_owing(play.game.prompts, actor.id, actor.name), actor)
    task = checks.Check(
        stat=prompt.data["stat"],
        successes=prompt.data["successes"] + 1,
        power=params.power,
        advantage=params.advantage,
        modifier=params.modifier,
    )
    checks.check.apply(play, actor, task)


RULES = PartyRules(
    overview=overview,
    for_each={
        "Damage": health.damage,
        "Heal": health.heal,
        "Give XP": award_xp,
        "Rest": health.rest,
        "Add a condition": add_condition,
    },
    call=RollCall(action=call_check, question=called_check),
)
