"""Losing and regaining HP, and the consequences of a hit with none left."""

from pydantic import Field

from rulesets.d20_adventure import house
from rulesets.d20_adventure.numbers import Character, Play, Seen, View
from rulesets.d20_adventure.sheet import LARGEST, MAX_CONSEQUENCES, Filled, Sheet
from rulesets.d20_adventure.weapons import folded
from rulesets.engine import (
    Choice,
    Choices,
    Line,
    Model,
    Prompt,
    PromptView,
    Reason,
    Refusal,
    action,
    against_rules,
    question,
    things,
)
from rulesets.engine.amounts import Amount


def take_hit(sheet: Sheet, amount: int) -> bool:
    """Apply one hit, and tell whether it came when there was no HP left."""
    had_none = sheet.hp == 0
    sheet.hp = max(0, sheet.hp - amount)
    return had_none and amount > 0


def hp_after_new_maximum(sheet: Sheet, max_hp: int) -> int:
    """Damage taken stays the same, but moving the maximum neither drops nor raises anyone."""
    return max(1, max_hp - (sheet.max_hp - sheet.hp)) if sheet.hp else 0


def hp_left(hp: int, character: Character) -> str:
    return f"{hp} of {character.data.max_hp} HP"


def wound(play: Play, character: Character, amount: int) -> None:
    """Apply damage that has been announced, and tell what comes of it."""
    before, name = character.data.hp, character.name
    if take_hit(character.data, amount) and not character.npc:
        play.ask(
            "consequence",
            f"{name} is hit with no HP left. What is the consequence?",
            data={
                "character": character.id,
                "suggestions": house.suggest(play, "consequence", 3),
                "house": house.are_ours(play, "consequence"),
            },
        )
    elif before > 0 and character.data.hp == 0:
        news = "is defeated" if character.npc else "has no HP left: the next hit is serious"
        play.say("down", f"{name} {news}.", about=[character], tone="bad")


def tell_of_damage(play: Play, character: Character, amount: int) -> None:
    """From nobody that the table can see."""
    play.say(
        "damage",
        f"{character.name} takes {amount} damage.",
        about=[character],
        detail=hp_left(max(0, character.data.hp - amount), character),
        tone="bad",
        data={"amount": amount},
    )


def _mend(play: Play, character: Character, amount: int, kind: str, text: str) -> None:
    sheet = character.data
    before, sheet.hp = sheet.hp, min(sheet.max_hp, sheet.hp + amount)
    play.say(kind, text, about=[character], detail=hp_left(sheet.hp, character), tone="good")
    if before == 0 and sheet.hp > 0:
        play.say("recover", f"{character.name} rallies.", about=[character], tone="good")


class HitPoints(Model):
    amount: Amount = Field(ge=0, le=LARGEST)


@action("damage", "Take damage")
def damage(play: Play, actor: Character, params: HitPoints) -> None:
    tell_of_damage(play, actor, params.amount)
    wound(play, actor, params.amount)


@action("heal", "Heal")
def heal(play: Play, actor: Character, params: HitPoints) -> None:
    restore(play, actor, params.amount)


def restore(play: Play, actor: Character, amount: int) -> None:
    amount = min(amount, actor.data.max_hp - actor.data.hp)
    # What a foe had room for is one of its secret numbers.
    gained = f" for {amount}" if actor.numbers_are_open else ""
    _mend(play, actor, amount, "heal", f"{actor.name} is healed{gained}.")


def _cannot_rest(view: View, actor: Seen | None) -> Reason:
    if actor is None and not any(view.controls(one) for one in view.company):
        return "There is nobody to rest."
    if view.fight and (actor is None or actor.id in view.fight.order):
        return against_rules("Nobody can rest in the middle of a fight.")
    if any(actor is None or hit.target == actor.id for hit in view.state.hits):
        return against_rules("Hits are still waiting. The GM deals their damage first.")
    return None


@action("rest", "Rest for the night", when=_cannot_rest)
def rest(play: Play, actor: Character | None) -> None:
    """With no actor, everyone in the party whom the seat controls."""
    party = [one for one in play.game.company if play.seat.is_gm or one.owner == play.seat.id]
    for one in [actor] if actor else party:
        _mend(play, one, one.data.max_hp, "rest", f"{one.name} rests for the night.")
        things.recharge(play, "rest", [one])


def mark(play: Play, character: Character, text: str) -> None:
    """Write a consequence on the sheet."""
    if len(character.data.consequences) >= MAX_CONSEQUENCES:
        raise Refusal(f"{character.name} has {MAX_CONSEQUENCES} consequences. Lift one first.")
    character.data.consequences.append(text)
    news = f"A consequence for {character.name}: {text}"
    play.say("consequence", news, about=[character], tone="bad")


class Verdict(Model):
    text: Line = Field("", description="The first suggestion, if left empty.")
    spare: bool = Field(False, description="Nothing comes of it this time.")


def _suggested(view: View, prompt: PromptView) -> Choices:
    return {"text": [Choice(line, line) for line in prompt.data["suggestions"]]}


@question("consequence", choices=_suggested)
def consequence(play: Play, prompt: Prompt, params: Verdict) -> None:
    character = play.game.characters[prompt.data["character"]]
    if params.spare:
        play.say("spared", f"{character.name} is spared this time.", about=[character])
    else:
        mark(play, character, params.text or prompt.data["suggestions"][0])


class Consequence(Model):
    text: Filled = Field(examples=["A broken arm"])


@action("add-consequence", "Add a consequence", who="gm")
def add_consequence(play: Play, actor: Character, params: Consequence) -> None:
    mark(play, actor, params.text)


def _unmarked(view: View, actor: Seen) -> Reason:
    return None if actor.numbers()[0].consequences else f"{actor.name} bears no consequences."


def _borne(view: View, actor: Seen) -> Choices:
    return {"text": [Choice(text, text) for text in actor.numbers()[0].consequences]}


@action("lift-consequence", "Lift a consequence", who="gm", when=_unmarked, choices=_borne)
def lift_consequence(play: Play, actor: Character, params: Consequence) -> None:
    borne = actor.data.consequences
    text = next((one for one in borne if folded(one) == folded(params.text)), None)
    if text is None:
        raise Refusal(f"{actor.name} bears no such consequence.", field="text")
    borne.remove(text)
    text = f"{actor.name} is rid of a consequence."
    play.say("consequence-end", text, about=[actor], detail=params.text, tone="good")
