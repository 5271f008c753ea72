"""Spells, what they cost, and what happens when they go badly wrong."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from rulesets.d20_adventure import damage_step, health, hits, house, numbers
from rulesets.d20_adventure.checks import WithEdge, attempt, others
from rulesets.d20_adventure.fighting import ACTED, cannot_act
from rulesets.d20_adventure.numbers import Character, Play, Seen, View
from rulesets.d20_adventure.sheet import MAX_SPELLS, ROLLS, WORST, Modifier, Price, Spell
from rulesets.d20_adventure.state import ListName
from rulesets.d20_adventure.weapons import SIDES, Category, folded
from rulesets.engine import (
    Choice,
    Choices,
    Line,
    Model,
    Name,
    Prompt,
    Reason,
    Refusal,
    action,
    against_rules,
    question,
    turns,
)

MISHAPS: tuple[ListName, ...] = ("twist", "side-effect", "damage")


def _known(view: View, actor: Seen) -> Choices:
    return {"spell": [Choice(spell.name, spell.name) for spell in actor.numbers()[0].spells]}


def _knows_none(view: View, actor: Seen) -> Reason:
    return None if actor.numbers()[0].spells else f"{actor.name} knows no spells."


@action("learn-spell", "Learn a spell")
def learn_spell(play: Play, actor: Character, params: Spell) -> None:
    """A spell that is already known is rewritten."""
    spells = actor.data.spells
    if known := actor.data.spell(params.name):
        spells[spells.index(known)] = params
    elif len(spells) >= MAX_SPELLS:
        raise Refusal(f"A sheet holds {MAX_SPELLS} spells. Forget one first.", field="name")
    else:
        spells.append(params)
    play.say("learn", f"{actor.name} learns a spell.", about=[actor], detail=params.name)


class KnownSpell(Model):
    spell: Name


@action("forget-spell", "Forget a spell", when=_knows_none, choices=_known)
def forget_spell(play: Play, actor: Character, params: KnownSpell) -> None:
    if (spell := actor.data.spell(params.spell)) is None:
        raise Refusal(f"{actor.name} does not know that spell.", field="spell")
    actor.data.spells.remove(spell)
    play.say("learn", f"{actor.name} forgets a spell.", about=[actor], detail=spell.name)


@action("set-price", "Set the price of magic", who="gm")
def set_price(play: Play, actor: Character, params: Price) -> None:
    """It replaces an earlier price, which is given back."""
    sheet, old = actor.data, actor.data.price or Price()
    max_hp = sheet.max_hp + old.hp - params.hp
    if max_hp < 1:
        raise Refusal(f"That would leave {actor.name} with no HP at all.", field="hp")
    for roll in ROLLS:
        number = max(1, sheet.number(roll) - old.on(roll)) + params.on(roll)
        if number > WORST:
            raise Refusal(f"A roll cannot be worse than {WORST}+.", field="worse")
        setattr(sheet, roll, number)
    sheet.max_hp, sheet.hp = max_hp, health.hp_after_new_maximum(sheet, max_hp)
    sheet.price = params if params.text else None
    text = f"{actor.name} pays {'a' if params.text else 'no'} price for magic."
    play.say("price", text, about=[actor], detail=params.text)


class Cast(Model):
    spell: Name | None = Field(None, description="The first known by default; any name will do.")
    target: str | None = Field(None, description="If a foe, its challenge counts.")
    modifier: Modifier = 0
    challenge: int | None = Field(None, ge=0, le=20, description="If the task has one.")
    unfamiliar: bool = Field(False, description="Refuse a spell that is on the sheet.")
    edge: WithEdge = None


def _cannot_cast(view: View, actor: Seen) -> Reason:
    if reason := _knows_none(view, actor):
        return against_rules(str(reason))
    return cannot_act(view, actor)


def _cast_choices(view: View, actor: Seen) -> Choices:
    return {**_known(view, actor), **others(view, actor)}


@action("cast", "Cast a spell", when=_cannot_cast, choices=_cast_choices)
def cast(play: Play, actor: Character, params: Cast) -> None:
    sheet, options = actor.data, play.game.options
    name = params.spell or (sheet.spells[0].name if sheet.spells else "a spell")
    if params.unfamiliar and (known := sheet.spell(name)):
        raise Refusal(f"{actor.name} knows {known.name}. Cast it from the list.", field="spell")
    spell = sheet.spell(name) or Spell(name=name, modifier=options.unfamiliar)
    target = play.character(params.target) if params.target else None
    challenge = params.challenge
    if challenge is None or actor.npc:
        challenge = numbers.challenge_between(actor, target)
    turns.spend(play, actor, ACTED)
    number = numbers.number_for(actor, "magic", params.modifier, challenge, spell.modifier)
    tried = attempt(play, actor, "Magic", number, params.edge)
    disaster = numbers.is_disastrous(tried.roll.total, number.total, options)
    rolls = [tried.roll]
    if play.game.solo and target is None and spell.damage:
        rolls.append(play.roll(actor, f"d{SIDES[spell.damage]}", "Damage if it lands"))
    verb = "casts" if tried.success else "badly bungles" if disaster else "fails to cast"
    play.say(
        "cast",
        f"{actor.name} {verb} {spell.name}{f' at {target.name}' if target else ''}.",
        about=[actor, target] if target else [actor],
        rolls=rolls,
        detail=f"{tried.detail} {spell.effect if tried.success else ''}".strip(),
        tone="good" if tried.success else "bad",
        data={"success": tried.success, "disaster": disaster},
    )
    if tried.success and target and spell.damage:
        hits.land(play, actor, target, spell.name, spell.damage)
    if disaster:
        ask_for_mishap(play, actor, spell.name)


def ask_for_mishap(play: Play, caster: Character, spell: str) -> None:
    play.ask(
        "mishap",
        f"{caster.name} has bungled {spell}. What goes wrong?",
        data={
            "character": caster.id,
            "suggestions": {kind: house.suggest(play, kind)[0] for kind in MISHAPS},
            "house": house.are_ours(play, *MISHAPS),
        },
    )


class Mishap(Model):
    kind: Annotated[
        Literal["twist", "side-effect", "damage", "nothing"], BeforeValidator(folded)
    ] = "twist"
    text: Line = Field("", description="The suggestion of that kind, if left empty.")
    damage: Category = "light"


@question("mishap")
def mishap(play: Play, prompt: Prompt, params: Mishap) -> None:
    caster = play.game.characters[prompt.data["character"]]
    if params.kind == "nothing":
        play.say("mishap", f"{caster.name}’s spell only fizzles.", about=[caster])
        return
    text = params.text or prompt.data["suggestions"][params.kind]
    if params.kind == "side-effect":
        health.mark(play, caster, text)
        return
    play.say("mishap", f"{caster.name}’s spell goes wrong: {text}", about=[caster], tone="bad")
    if params.kind == "damage":
        hit = hits.land(play, None, caster, "Backlash", params.damage)
        if play.game.fight is None and hit.save == "none":
            damage_step.deal(play, [hit])
