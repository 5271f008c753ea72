"""The GM's tools for the whole party."""

from pydantic import Field

from rulesets.d20_basic import checks, gifts, growth, health, numbers, shop, stash
from rulesets.d20_basic.edges import EdgeParam
from rulesets.d20_basic.equipment import Ability
from rulesets.d20_basic.numbers import TARGETS, Play, Seen, View
from rulesets.d20_basic.sheet import ABILITIES
from rulesets.engine import (
    Choice,
    Choices,
    Document,
    Look,
    Model,
    PartyRules,
    Prompt,
    PromptView,
    RollCall,
    Stat,
    action,
    looked_number,
    percent,
    question,
    signed,
)
from rulesets.engine.rpg.conditions import add_condition
from rulesets.engine.rpg.party import call_on, callable_party, nobody_to_call
from rulesets.engine.things import looked_edge


def overview(character: Seen) -> list[Stat]:
    sheet, derived = character.numbers()
    bonuses = {
        ability: numbers.check_bonus(sheet, ability, character.held) for ability in ABILITIES
    }
    return [
        Stat("Defense", str(derived.defense), derived.explain["defense"]),
        *(Stat(name.upper(), signed(one.total), one.text) for name, one in bonuses.items()),
        Stat("Potions", str(sheet.count("potion"))),
        Stat("Silver", str(sheet.sp)),
    ]


class Call(Model):
    ability: Ability
    target: int = Field(10, ge=-100, le=1000)
    who: list[str] | None = Field(None, max_length=100, title="Only these")


def _call_choices(view: View, actor: None) -> Choices:
    return {
        "ability": [Choice(*ability) for ability in ABILITIES.items()],
        "target": [Choice(number, f"{word} {number}") for number, word in TARGETS.items()],
        **callable_party(view),
    }


@action("call-check", "Ask for a check", who="gm", when=nobody_to_call, choices=_call_choices)
def call_check(play: Play, params: Call) -> None:
    task = f"roll {ABILITIES[params.ability]} against {params.target}"
    call_on(play, params.who, "check", task, params.model_dump(exclude={"who"}))


class Reply(Model):
    modifier: checks.Modifier = 0
    edge: EdgeParam = None
    decline: bool = False


@question("check")
def called_check(play: Play, prompt: Prompt, params: Reply) -> None:
    actor = play.game.characters[prompt.character or ""]
    if params.decline or numbers.status_of(actor) != "ok":
        play.say("call", f"{actor.name} does not roll.", about=[actor], tone="quiet")
    else:
        checks.check.apply(
            play, actor, checks.Check(**prompt.data, modifier=params.modifier, edge=params.edge)
        )


def prompt(view: View, asked: PromptView, look: Look) -> Document:
    if asked.kind != "check":
        return {}
    roller, modifier = view.characters[asked.character or ""], looked_number(look, "modifier")
    bonus = numbers.check_bonus(roller.numbers()[0], asked.data["ability"], roller.held)
    bonus, edge = bonus.plus("situation", modifier), looked_edge(view, look)
    return {
        "edges": view.options.advantage,
        "edge": edge,
        "modifier": modifier,
        "bonus": signed(bonus.total),
        "explain": bonus.text,
        "chance": percent(numbers.check_chance(bonus.total, asked.data["target"], edge)),
    }


RULES = PartyRules(
    overview=overview,
    stash=stash.RULES,
    for_each={
        "Damage": health.damage,
        "Heal": health.heal,
        "Split silver": stash.split_silver,
        "Give to each": shop.add_silver,
        "Take from each": shop.pay,
        "Rest": health.rest,
        "Level up": growth.level_up,
        "Add a condition": add_condition,
    },
    call=RollCall(action=call_check, question=called_check),
    gifts=[gifts.give_item, gifts.give_silver],
)
