"""Powers: a player proposes one, and pays once the GM says yes."""

from pydantic import Field

from rulesets.engine import (
    Choice,
    Choices,
    Malformed,
    Model,
    Name,
    Reason,
    Refusal,
    action,
    against_rules,
)
from rulesets.super_clash_mini.numbers import (
    Character,
    Play,
    Seen,
    View,
    power_price,
    price_of_proposing,
    xp_to_spend,
)
from rulesets.super_clash_mini.sheet import Sheet, named


def propose(play: Play, character: Character, names: list[str]) -> None:
    """A GM needs nobody's approval, and neither does a player away from one."""
    if play.seat.is_gm or play.game.solo:
        for name in names:
            _grant(play, character, name)
        return
    character.data.proposed += names
    text = f"{character.name} asks the GM for {' and '.join(names)}."
    play.say("power", text, about=[character])


def _grant(play: Play, character: Character, name: str) -> None:
    sheet = character.data
    price = 0 if character.npc else power_price(len(sheet.powers))
    sheet.xp = max(0, sheet.xp - price)
    sheet.powers.append(name)
    play.say(
        "level" if price else "power",
        f"{character.name} gains {name if character.numbers_are_open else 'a new power'}!",
        about=[character],
        detail=f"{price} XP spent, {sheet.xp} left." if price else "",
        tone="good",
    )


class NewPower(Model):
    name: Name = Field(examples=["Flight", "Heat vision"])


def _cannot_propose(view: View, actor: Seen) -> Reason:
    sheet = actor.numbers()[0]
    price, spare = price_of_proposing(sheet), xp_to_spend(sheet)
    if actor.npc or price <= spare:
        return None
    return against_rules(f"Another power costs {price} XP, and {actor.name} has {spare} to spend.")


@action("propose-power", "Ask for a power", when=_cannot_propose)
def propose_power(play: Play, actor: Character, params: NewPower) -> None:
    if named(actor.data.powers + actor.data.proposed, params.name):
        raise Refusal(f"{params.name} is on {actor.name}’s sheet already.", field="name")
    propose(play, actor, [params.name])


class WhichPower(Model):
    name: Name | None = Field(None, description="All that wait, by default.")


def _waiting(character: Character, params: WhichPower) -> list[str]:
    if params.name is None:
        return list(character.data.proposed)
    if found := named(character.data.proposed, params.name):
        return [found]
    raise Refusal(f"{character.name} has not asked for {params.name}.", field="name")


def _affords_one(sheet: Sheet, npc: bool) -> bool:
    return npc or sheet.xp >= power_price(len(sheet.powers))


def _too_dear(name: str, sheet: Sheet) -> Reason:
    price = power_price(len(sheet.powers))
    return against_rules(f"The power costs {price} XP, and {name} has {sheet.xp}.")


def _nothing_waits(view: View, actor: Seen | None) -> Reason:
    candidates = [actor] if actor else view.characters.values()
    waiting = any(one.data and one.data.proposed for one in candidates)
    return None if waiting else "No power is waiting for approval."


def _cannot_approve(view: View, actor: Seen | None) -> Reason:
    candidates = [actor] if actor else view.characters.values()
    asking = [(one, one.data) for one in candidates if one.data and one.data.proposed]
    if asking and not any(_affords_one(sheet, one.npc) for one, sheet in asking):
        return _too_dear(asking[0][0].name, asking[0][1])
    return _nothing_waits(view, actor)


def _proposals(view: View, actor: Seen | None) -> Choices:
    names = actor.numbers()[0].proposed if actor else []
    return {"name": [Choice(name, name) for name in names]} if names else {}


@action("approve-power", "Approve a power", who="gm", when=_cannot_approve, choices=_proposals)
def approve_power(play: Play, actor: Character | None, params: WhichPower) -> None:
    """With no actor, everyone's. A power that cannot be paid for goes on waiting."""
    asking = [actor] if actor else [o for o in play.game.characters.values() if o.data.proposed]
    if params.name and not actor:
        raise Malformed("Say whose power it is.", field="actor")
    # If nobody can pay, the GM has chosen to go past the price in order to get here.
    past_the_price = not any(_affords_one(one.data, one.npc) for one in asking)
    for character in asking:
        for name in _waiting(character, params):
            if past_the_price or _affords_one(character.data, character.npc):
                character.data.proposed.remove(name)
                _grant(play, character, name)
            else:
                text = f"{name} goes on waiting. {_too_dear(character.name, character.data)}"
                play.say("power", text, about=[character])


@action("withdraw-power", "Withdraw or turn down a power", when=_nothing_waits, choices=_proposals)
def withdraw_power(play: Play, actor: Character, params: WhichPower) -> None:
    for name in _waiting(actor, params):
        actor.data.proposed.remove(name)
        what = name if actor.numbers_are_open else "a power"
        who = "The GM turns down" if play.seat.is_gm else f"{play.seat.name} withdraws"
        play.say("power", f"{who} {what} for {actor.name}.", about=[actor])
