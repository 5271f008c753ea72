"""Damage on stats, knock-outs and rest."""

from collections.abc import Iterable

from pydantic import Field

from rulesets.engine import (
    Choice,
    Choices,
    Document,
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
from rulesets.super_clash_mini.numbers import Character, Play, Seen, View, stats_text
from rulesets.super_clash_mini.owing import owed
from rulesets.super_clash_mini.pools import stat_to_lose, stats_left, take_damage
from rulesets.super_clash_mini.sheet import STATS, AnyCaseStat, Damage, Sheet, StatName

MOST_DAMAGE = 1_000_000


def answers_alone(play: Play, character: Character) -> bool:
    return character.unhired_npc and play.game.options.npcs_answer


def _owe(play: Play, character: Character, amount: int) -> None:
    """One question holds all that a character owes."""
    asked = [o for o in play.game.prompts if (o.kind, o.character) == ("wound", character.id)]
    text = f"{character.name} takes {amount} damage. Which stat drops?"
    if amount and len(asked) == 1:
        asked[0].text, asked[0].data = text, {"amount": amount}
        return
    _drop_prompts(play, character, "wound")
    if amount:
        play.ask("wound", text, character=character, data={"amount": amount})


def pay_what_is_owed(play: Play, character: Character) -> None:
    """The moment to choose has passed, so each point lands on the best stat."""
    amount = min(owed(play.game.prompts, character.id), character.data.points_left)
    _drop_prompts(play, character, "wound")
    for _ in range(amount):
        wound(play, character, 1, stat_to_lose(character.data))


def _drop_prompts(play: Play, character: Character, *kinds: str) -> None:
    play.game.prompts = [
        one for one in play.game.prompts if one.character != character.id or one.kind not in kinds
    ]


def wound(play: Play, character: Character, amount: int, stat: StatName | None = None) -> None:
    """Lower `stat` as far as it goes; the character chooses where any other damage lands."""
    sheet, taken = character.data, list[StatName]()
    was_up = not sheet.knocked_out
    due = amount + owed(play.game.prompts, character.id)
    while len(taken) < due and not sheet.knocked_out:
        if stat and sheet.now(stat) and len(taken) < amount:
            lost = stat
        elif answers_alone(play, character):
            lost = stat_to_lose(sheet, character.minor)
        elif stats_left(sheet) == ["force"] or due - len(taken) >= sheet.points_left:
            lost = stat_to_lose(sheet)  # every choice would end the same way
        else:
            break
        take_damage(sheet, lost)
        taken.append(lost)
    if taken:
        _tell_of_damage(play, character, taken)
    if sheet.knocked_out:
        _drop_prompts(play, character, "wound", "defend", "check")
        if was_up:
            play.say("down", f"{character.name} is knocked out!", about=[character], tone="bad")
    else:
        _owe(play, character, due - len(taken))


def _tell_of_damage(play: Play, character: Character, taken: list[StatName]) -> None:
    losses = " and ".join(f"{taken.count(one)} {one.title()}" for one in STATS if one in taken)
    # How much of a blow landed before a knock-out would tell a foe's stats.
    what = f"loses {losses}" if character.numbers_are_open else "takes damage"
    play.say(
        "damage",
        f"{character.name} {what}.",
        about=[character],
        detail=stats_text(character.data),
        tone="bad",
        data={"damage": len(taken)},
    )


def _refuse_empty(character: Character, stat: StatName | None) -> None:
    if stat and not character.data.now(stat):
        raise Refusal(f"{stat.title()} is at 0 and cannot take damage.", field="stat")


def _losable(sheet: Sheet) -> Choices:
    return {"stat": [Choice(stat, stat.title()) for stat in stats_left(sheet)]}


class Wound(Model):
    stat: AnyCaseStat | None = Field(None, description="By default the highest, Force last.")


def _wound_choices(view: View, prompt: PromptView) -> Choices:
    return _losable(view.characters[prompt.character or ""].numbers()[0])


@question("wound", choices=_wound_choices, aloud=True)
def choose_wound(play: Play, prompt: Prompt, params: Wound) -> None:
    """One point at a time, so that each can go to another stat."""
    character = play.game.characters[prompt.character or ""]
    _refuse_empty(character, params.stat)
    wound(play, character, 1, params.stat or stat_to_lose(character.data, character.minor))
    wound(play, character, prompt.data["amount"] - 1)


class Points(Model):
    amount: Amount = Field(1, ge=0, le=MOST_DAMAGE)
    stat: AnyCaseStat | None = None


def _already_out(view: View, actor: Seen) -> Reason:
    return f"{actor.name} is already knocked out." if actor.down else None


@action(
    "damage",
    "Take damage",
    when=_already_out,
    choices=lambda view, actor: _losable(actor.numbers()[0]),
)
def damage(play: Play, actor: Character, params: Points) -> None:
    _refuse_empty(actor, params.stat)
    wound(play, actor, params.amount, params.stat)


def _stat_to_mend(sheet: Sheet) -> StatName:
    return "force" if sheet.knocked_out else max(STATS, key=sheet.lost)


def announce_recovery(play: Play, character: Character, was_out: bool) -> None:
    if was_out and not character.data.knocked_out:
        play.say("recover", f"{character.name} is back up!", about=[character], tone="good")


@action("heal", "Heal")
def heal(play: Play, actor: Character, params: Points) -> None:
    sheet, was_out = actor.data, actor.data.knocked_out
    healed = min(params.amount, sum(map(sheet.lost, [params.stat] if params.stat else STATS)))
    for _ in range(healed):
        stat = params.stat or _stat_to_mend(sheet)
        setattr(sheet.damage, stat, sheet.lost(stat) - 1)
    if not params.stat and (owing := owed(play.game.prompts, actor.id)):
        forgiven = min(owing, params.amount - healed)
        _owe(play, actor, owing - forgiven)
        healed += forgiven
    text = f"{actor.name} is healed{f' for {healed}' if actor.numbers_are_open else ''}."
    if not healed and actor.numbers_are_open:
        text = f"{actor.name} has nothing to heal."
    play.say("heal", text, about=[actor], detail=stats_text(sheet), tone="good")
    announce_recovery(play, actor, was_out)


def call_off_clashes(play: Play, defenders: Iterable[Character]) -> None:
    """A defense that is still open when its moment has passed is never rolled."""
    asked = {one.character for one in play.game.prompts if one.kind == "defend"}
    for defender in (one for one in defenders if one.id in asked):
        _drop_prompts(play, defender, "defend")
        text = f"{defender.name} need not defend after all."
        play.say("called-off", text, about=[defender], tone="quiet")


def _cannot_rest(view: View, actor: Seen | None) -> Reason:
    if actor is None and not any(view.controls(one) for one in view.company):
        return "There is no hero to rest."
    if view.fight and (actor is None or actor.id in view.fight.order):
        return against_rules("Nobody can rest in the middle of a fight.")
    return None


@action("rest", "Rest for five minutes", when=_cannot_rest)
def rest(play: Play, actor: Character | None) -> None:
    """With no actor, every hero whom the seat controls."""
    party = [one for one in play.game.company if play.seat.is_gm or one.owner == play.seat.id]
    for character in [actor] if actor else party:
        was_out = character.data.knocked_out
        character.data.damage = Damage()
        _drop_prompts(play, character, "wound")
        call_off_clashes(play, [character])
        text = f"{character.name} rests, and is as good as new."
        play.say("rest", text, about=[character], tone="good")
        announce_recovery(play, character, was_out)
        things.recharge(play, "rest", [character])


def follow_edit(before: Sheet, data: Document, changes: Document) -> None:
    """Damage stays, as far as a lowered stat can hold it. A power written in waits no longer."""
    if "damage" not in changes:
        for stat in STATS:
            if str(data[stat]).isdecimal() and len(str(data[stat])) < 10:
                data["damage"][stat] = min(before.lost(stat), int(data[stat]))
    if "proposed" not in changes and isinstance(data["powers"], list):
        held = {str(name).casefold() for name in data["powers"]}
        data["proposed"] = [name for name in before.proposed if name.casefold() not in held]
