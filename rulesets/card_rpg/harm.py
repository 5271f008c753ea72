"""Afflictions and their cures, and successes against foes."""

from collections import Counter
from collections.abc import Collection

from pydantic import Field

from rulesets.card_rpg import effects
from rulesets.card_rpg.cards import EVERY, STATUS_FOR, Affliction, AfflictionName
from rulesets.card_rpg.flow import (
    RESCUE,
    close_roll,
    drop_calls_against,
    prompts_of,
    withdraw_from_rolls,
)
from rulesets.card_rpg.hands import discard, fresh_card, remove_statuses
from rulesets.card_rpg.numbers import effect_on, foe_numbers, status_of
from rulesets.card_rpg.sheet import Held
from rulesets.card_rpg.skills import listed
from rulesets.card_rpg.state import Character, Play
from rulesets.engine import Condition, Line, Model, Reason, Refusal, action, against_rules
from rulesets.engine.amounts import Amount
from rulesets.engine.things import Thing, counted


def score(play: Play, foe: Character, successes: int = 1) -> None:
    if status_of(foe) == "beaten":
        return
    numbers = foe.data.foe = foe_numbers(foe.data)
    numbers.taken = min(numbers.successes, numbers.taken + successes)
    if numbers.left:
        detail = f"{numbers.left} more to beat it."
        data = {"amount": successes}
        play.say("damage", f"{foe.name} is weakened.", about=[foe], detail=detail, data=data)
    else:
        beat(play, foe)


def beat(play: Play, foe: Character, how: str = "is beaten") -> None:
    numbers = foe.data.foe = foe_numbers(foe.data)
    numbers.taken = numbers.successes
    play.say("down", f"{foe.name} {how}.", about=[foe], tone="good")
    drop_calls_against(play, foe)


def status_card(play: Play, kind: AfflictionName, detail: str = "") -> Held:
    held = fresh_card(play.game.state, STATUS_FOR[kind].name, detail)
    assert held is not None
    return held


def why_warded(play: Play, victim: Character, affliction: str | None) -> Reason:
    ward = effects.ward_against(play, victim, affliction)
    return against_rules(f"{ward} protects {victim.name} from {affliction}.") if ward else None


def _as_condition(held: Held) -> Condition:
    """A foe bears a status as a condition, which everyone sees."""
    face = held.face
    if "target" not in face.bonuses and face.back == "usual":
        return Condition(name=held.name)
    bonuses = {"target": face.bonuses.get("target", 0)}
    thing = Thing(name=held.name, bonuses=bonuses, rounds=None if face.back == "usual" else 1)
    return Condition(name=held.name, thing=thing)


def _injuries(count: int) -> str:
    return "one injury" if count == 1 else f"{count} injuries"


def _hurts(patient: Character) -> list[str]:
    return [held.name for held in patient.data.cards if held.face.affliction == "injury"]


def _loses_injuries(patient: Character, count: int) -> str:
    left = patient.data.count("injury")
    still = ", and is still out of the scene" if status_of(patient) == "out" else ""
    return f"loses {_injuries(count)}, {left or 'none'} left{still}"


def afflict(play: Play, victim: Character, held: Held) -> None:
    """Give a status card. The caller has seen to wards."""
    kind, sheet = held.face.affliction, victim.data
    if kind == "death" and (form := effect_on(play.game.state, victim.id, "form")):
        effects.end(play, form, f"{victim.name} would have died, and turns back instead.")
        return
    was = status_of(victim)
    if victim.unhired_npc:
        others = [one for one in victim.conditions if one.name != held.name]
        victim.conditions = [*others, _as_condition(held)]
    else:
        sheet.cards.append(held)
    text = f"{victim.name} gets a status: {held.name}{f' ({held.detail})' if held.detail else ''}."
    if kind == "injury" and not victim.unhired_npc:
        count = sheet.count("injury")
        text += f" That makes {count}." if count > 1 else ""
        play.say("damage", text, about=[victim], tone="bad", data={"amount": 1})
        sheet.out = sheet.count("injury") >= sheet.out_at
    else:
        play.say("status", text, about=[victim], tone="bad")
    if status_of(victim) != was:
        _fall(play, victim)


def _fall(play: Play, victim: Character) -> None:
    if status_of(victim) == "out":
        play.say("down", f"{victim.name} is out of the scene.", about=[victim], tone="bad")
    else:
        play.say("death", f"{victim.name} dies.", about=[victim], tone="bad")
        effects.end_all(play, lambda one: one.by == victim.id and one.lasts == "scene")
        effects.end_all(play, lambda one: one.on == victim.id and one.role == "possession")
    withdraw_from_rolls(play, victim)


def cure(play: Play, patient: Character, kinds: Collection[str], most: int = EVERY) -> None:
    was, hurts = status_of(patient), Counter(_hurts(patient))
    if cured := remove_statuses(play.game.state, patient, kinds, most):
        healed = hurts - Counter(_hurts(patient))
        others = [counted(name, count) for name, count in (Counter(cured) - healed).items()]
        told = [f"is rid of {listed(others, 'and')}"] if others else []
        told += [_loses_injuries(patient, healed.total())] if healed else []
        text = f"{patient.name} {', and '.join(told)}."
        play.say("heal", text, about=[patient], tone="good", data={"amount": len(cured)})
    if "possession" in kinds:
        effects.end_all(play, lambda one: one.on == patient.id and one.role == "possession")
    announce_recovery(play, patient, was)


def announce_recovery(play: Play, patient: Character, was: str) -> None:
    if was != "ok" and status_of(patient) == "ok":
        play.say("recover", f"{patient.name} is back in the story.", about=[patient], tone="good")


def give_consequence(play: Play, victim: Character, held: Held) -> None:
    """The GM deals a status, which settles the roll that led to it."""
    if prompts_of(play, RESCUE, victim):
        play.check(against_rules(f"{victim.name} can still rescue that roll with a card."), victim)
    play.check(why_warded(play, victim, held.face.affliction), victim)
    close_roll(play, victim)
    afflict(play, victim, held)


class Afflict(Model):
    kind: Affliction = "injury"
    detail: Line = Field("", examples=["twisted ankle"])


@action("afflict", "Deal a status", who="gm")
def deal_status(play: Play, actor: Character, params: Afflict) -> None:
    give_consequence(play, actor, status_card(play, params.kind, params.detail))


class HowMany(Model):
    amount: Amount = Field(1, ge=1, le=100, description="Injuries, or successes against a foe.")


@action("damage", "Injure, or count a success", who="gm")
def damage(play: Play, actor: Character, params: HowMany) -> None:
    if not actor.unhired_npc:
        for _ in range(min(params.amount, actor.data.out_at)):
            give_consequence(play, actor, status_card(play, "injury"))
    elif status_of(actor) == "beaten":
        raise Refusal(f"{actor.name} is already beaten.")
    elif params.amount:
        score(play, actor, params.amount)


@action("heal", "Heal injuries, or take back a success", who="gm")
def heal(play: Play, actor: Character, params: HowMany) -> None:
    sheet, was = actor.data, status_of(actor)
    if actor.unhired_npc:
        numbers = sheet.foe = foe_numbers(sheet)
        healed = min(params.amount, numbers.taken)
        numbers.taken -= healed
    else:
        injuries = [held for held in sheet.cards if held.face.affliction == "injury"]
        healed = min(params.amount, len(injuries))
        for held in injuries[:healed]:
            discard(sheet, held)
    news = "recovers" if actor.unhired_npc else _loses_injuries(actor, healed)
    text = f"{actor.name} {news if healed else 'has nothing to heal'}."
    play.say("heal", text, about=[actor], tone="good", data={"amount": healed})
    announce_recovery(play, actor, was)
