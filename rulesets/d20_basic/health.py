"""Damage, dying, healing and rest."""

from typing import Literal

from pydantic import Field

from rulesets.d20_basic.numbers import Character, Play, Seen, Status, View, status_of
from rulesets.d20_basic.sheet import LARGEST, Sheet
from rulesets.engine import Model, Prompt, Reason, action, against_rules, question, turns
from rulesets.engine.amounts import Amount
from rulesets.engine.things import recharge

_NEWS: dict[Status, str] = {
    "ok": "wakes up",
    "dying": "is dying",
    "stable": "is stable",
    "dead": "is dead",
    "out": "is out of the fight",
}


def take_damage(sheet: Sheet, amount: int) -> None:
    if amount > 0:
        sheet.hp = max(-LARGEST, sheet.hp - amount)
        sheet.stable = False


def regain(sheet: Sheet, amount: int) -> None:
    sheet.hp = min(sheet.max_hp, sheet.hp + max(0, amount))
    sheet.stable = sheet.stable and sheet.hp <= 0


def bleed(sheet: Sheet, face: int) -> None:
    """One round of dying, given its d20."""
    if face == 20:
        sheet.stable = True
    else:
        sheet.hp -= 1


def hp_left(character: Character) -> str:
    return f"{character.data.hp} of {character.data.max_hp} HP"


def announce(play: Play, character: Character, before: Status) -> None:
    now = status_of(character)
    if now != before:
        better = now in ("ok", "stable")
        kind = "recover" if better else "death" if now == "dead" else "down"
        text = f"{character.name} {_NEWS[now]}."
        play.say(kind, text, about=[character], tone="good" if better else "bad")


def wound(play: Play, character: Character, amount: int, *, say: bool = True) -> None:
    before = status_of(character)
    take_damage(character.data, amount)
    if say:
        text = f"{character.name} takes {amount} damage."
        play.say("damage", text, about=[character], detail=hp_left(character), tone="bad")
    announce(play, character, before)


def mend(play: Play, character: Character, amount: int) -> None:
    before, hp = status_of(character), character.data.hp
    regain(character.data, amount)
    # What a foe had room for is one of its secret numbers.
    gained = f" for {character.data.hp - hp}" if character.numbers_are_open else ""
    text = f"{character.name} is healed{gained}."
    play.say("heal", text, about=[character], detail=hp_left(character), tone="good")
    announce(play, character, before)


def roll_dying(play: Play, character: Character) -> None:
    if status_of(character) != "dying":
        return
    roll = play.roll(character, "d20", "Dying roll")
    bleed(character.data, roll.total)
    outcome = "stops bleeding" if character.data.stable else "loses 1 HP"
    text = f"{character.name} {outcome}."
    play.say("dying", text, about=[character], rolls=[roll], detail=hp_left(character))
    announce(play, character, "dying")


class HitPoints(Model):
    amount: Amount = Field(ge=0, le=LARGEST)


@action("damage", "Take damage")
def damage(play: Play, actor: Character, params: HitPoints) -> None:
    wound(play, actor, params.amount)


def _dead(view: View, actor: Seen) -> Reason:
    return against_rules("The dead cannot be healed.") if actor.health == "dead" else None


@action("heal", "Heal", when=_dead)
def heal(play: Play, actor: Character, params: HitPoints) -> None:
    mend(play, actor, params.amount)


def _cannot_rest(view: View, actor: Seen | None) -> Reason:
    if actor is None and not view.seat.is_gm and not view.mine:
        return "You have no character."
    if actor and actor.health in ("dying", "dead"):
        return against_rules(f"{actor.name} is {actor.health}, and cannot rest.")
    if view.fight and (actor is None or actor.id in view.fight.order):
        return against_rules("Nobody can rest in the middle of a fight.")
    resting = [actor] if actor else [one for one in view.company if view.controls(one)]
    if actor is None and all(one.health in ("dying", "dead") for one in resting):
        return "Nobody can rest."
    return None


@action("rest", "Rest for eight hours", when=_cannot_rest)
def rest(play: Play, actor: Character | None) -> None:
    """With no actor, everyone in the party whom the seat controls."""
    party = [one for one in play.game.company if play.seat.is_gm or one.owner == play.seat.id]
    for character in [actor] if actor else party:
        before, hp = status_of(character), character.data.hp
        if actor is None and before in ("dying", "dead"):
            if before == "dying":
                text = f"{character.name} is dying, and cannot rest."
                play.say("rest", text, about=[character], tone="bad")
            continue
        regain(character.data, character.data.level)
        detail = f"+{character.data.hp - hp} HP: {hp_left(character)}"
        play.say("rest", f"{character.name} rests.", about=[character], detail=detail, tone="good")
        recharge(play, "rest", [character])
        announce(play, character, before)


def _nobody_bleeds(view: View, actor: Seen | None) -> Reason:
    fighting = view.fight.order if view.fight else []
    candidates = [actor] if actor else [one for one in view.characters.values() if not one.absent]
    if any(one.health == "dying" and one.id not in fighting for one in candidates):
        return None
    return "Nobody is dying outside a fight."


@action("dying-round", "Next round for the dying", who="gm", when=_nobody_bleeds)
def dying_round(play: Play, actor: Character | None) -> None:
    fighting = play.game.fight.order if play.game.fight else []
    present = [one for one in play.game.characters.values() if not one.absent]
    with play.together():
        for character in [actor] if actor else present:
            if character.id not in fighting:
                roll_dying(play, character)


def _dying_party(play: Play) -> list[Character]:
    return [one for one in play.game.company if status_of(one) == "dying"]


def may_end_fight(play: Play) -> bool:
    play.game.prompts = [one for one in play.game.prompts if one.kind != "still-dying"]
    if dying := _dying_party(play):
        names = " and ".join(one.name for one in dying)
        play.ask("still-dying", f"{names} {'is' if len(dying) == 1 else 'are'} still dying.")
    return not dying


class StillDying(Model):
    choice: Literal["play-on", "roll"] = Field(
        description="Play on, or roll their remaining rounds at once and end the fight."
    )


@question("still-dying")
def still_dying(play: Play, prompt: Prompt, params: StillDying) -> None:
    if params.choice == "play-on":
        return
    while dying := _dying_party(play):
        with play.together():
            for character in dying:
                roll_dying(play, character)
    turns.end(play)
