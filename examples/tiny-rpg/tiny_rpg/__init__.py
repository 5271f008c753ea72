"""Tiny RPG: roll 2d6 + Might, and reach the other's Guard to take a heart."""

from typing import TypeAlias

from pydantic import Field

from rulesets import engine
from rulesets.engine import Choice, Choices, Model, Nothing, Reason, action, layout, turns

HEARTS = 3


class Sheet(Model):
    might: int = Field(1, ge=0, le=5)
    wits: int = Field(1, ge=0, le=5)
    hearts: int = Field(HEARTS, ge=0, le=HEARTS)


class Derived(Model):
    guard: int


Hero: TypeAlias = engine.Character[Sheet]
Seen: TypeAlias = engine.CharacterView[Sheet, Derived]
Play: TypeAlias = engine.Play[Sheet, Nothing, Nothing]
View: TypeAlias = engine.View[Sheet, Derived, Nothing, Nothing]


def derive(hero: Hero) -> Derived:
    return Derived(guard=7 + hero.data.wits)


def vitals(hero: Hero, derived: Derived) -> engine.Vitals:
    hearts = hero.data.hearts
    return engine.Vitals(
        health="beaten" if hearts == 0 else "hurt" if hearts < HEARTS else "fresh",
        down=hearts == 0,
        defeated=hearts == 0,
        meter=(hearts, HEARTS),
        stats=[engine.Stat("Guard", str(derived.guard), f"7 + Wits {hero.data.wits}")],
    )


def random_hero(dice: engine.Dice) -> tuple[str, Sheet]:
    might = dice.d(3)
    return dice.choice(["Ash", "Briar", "Cole", "Dara", "Elm"]), Sheet(might=might, wits=4 - might)


class Attack(Model):
    target: str
    modifier: int = Field(0, ge=-5, le=5)


def targets(view: View, actor: Seen) -> Choices:
    standing = [one for one in view.characters.values() if one.id != actor.id and not one.down]
    return {"target": [Choice(one.id, one.name) for one in standing]}


def cannot_attack(view: View, actor: Seen) -> Reason:
    if not targets(view, actor)["target"]:
        return "There is nobody to attack."
    if actor.down:
        return engine.against_rules(f"{actor.name} is beaten.")
    if view.fight and view.fight.spent.get(actor.id):
        return engine.out_of_turn(f"{actor.name} has attacked this turn.")
    return turns.why_not_their_turn(view, actor)


@action("attack", "Attack", when=cannot_attack, choices=targets)
def attack(play: Play, actor: Hero, params: Attack) -> None:
    target = play.character(params.target)
    if target is actor or target.data.hearts == 0:
        raise engine.Refusal("Choose somebody else who is standing.", field="target")
    turns.spend(play, actor, "attack")
    bonus = engine.add_up([("Might", actor.data.might), ("situation", params.modifier)])
    roll, guard = play.roll(actor, "2d6", "Attack", bonus), derive(target).guard
    if hit := roll.total >= guard:
        target.data.hearts -= 1
    text = f"{actor.name} {'hits' if hit else 'misses'} {target.name}."
    play.say("attack", text, about=[actor, target], rolls=[roll], detail=f"Against Guard {guard}.")


@action("rest", "Rest", when=lambda view, actor: "A fight is running." if view.fight else None)
def rest(play: Play, actor: Hero) -> None:
    actor.data.hearts = HEARTS
    play.say("rest", f"{actor.name} rests.", about=[actor], tone="good")


def initiative(play: Play, hero: Hero) -> engine.Initiative:
    roll = play.roll(hero, "d6", "Initiative", engine.add_up([("Wits", hero.data.wits)]))
    play.say("initiative", hero.name, about=[hero], rolls=[roll], tone="quiet")
    return engine.Initiative(rank=[roll.total], shown=roll.total)


def printed_sheet(hero: Hero | None) -> layout.Page:
    stats = [
        layout.Stat("Might", hero.data.might if hero else None, "hexagon"),
        layout.Stat("Wits", hero.data.wits if hero else None, "hexagon"),
        layout.Stat("Guard", derive(hero).guard if hero else None, "shield", note="7 + Wits"),
        layout.Stat("Hearts", layout.Changing(hero.data.hearts if hero else None), "heart"),
    ]
    blocks: list[layout.Block] = [layout.Stats(stats), layout.Panel("Notes", [layout.Notes()])]
    return layout.Page("Tiny RPG", hero.name if hero else None, layout.Look("#2b6a4d"), blocks)


ruleset = engine.Ruleset(
    id="tiny-rpg",
    name="Tiny RPG",
    blurb="Two stats, three hearts and 2d6.",
    credit="Tiny RPG is the tutorial game of gmtools.",
    hue=160,
    view=engine.no_state,
    actions=[attack, rest],
    characters=engine.CharacterRules(
        sheet=Sheet,
        derive=derive,
        vitals=vitals,
        random=random_hero,
        printed_sheet=printed_sheet,
        foes=[engine.Foe(name="Wolf", data={"might": 2, "wits": 0})],
    ),
    fights=engine.FightRules(initiative=initiative),
)
