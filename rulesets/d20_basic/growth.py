"""Levels, and edits that move the maximum: damage taken stays the same."""

from collections import Counter

from pydantic import Field

from rulesets.d20_basic.health import announce, hp_left
from rulesets.d20_basic.numbers import DEAD_AT, Character, Play, Seen, View, status_of, xp_needed
from rulesets.d20_basic.sheet import LARGEST, Sheet
from rulesets.engine import Document, Model, Reason, action, validated
from rulesets.engine.amounts import Amount
from rulesets.engine.things import bonuses

HOUSE_RULE = "house rule"


def _nobody_grows(view: View, actor: Seen | None) -> Reason:
    candidates = [actor] if actor else [one for one in view.characters.values() if not one.npc]
    if any(one.health != "dead" for one in candidates):
        return None
    return "Only the living gain levels."


@action("level-up", "Level up", who="gm", when=_nobody_grows)
def level_up(play: Play, actor: Character | None) -> None:
    """With no actor, the whole party, those who sit out too."""
    party = [one for one in play.game.characters.values() if not one.npc]
    for character in [actor] if actor else party:
        if status_of(character) != "dead":
            _gain_levels(play, character, 1)


def _gain_levels(play: Play, character: Character, levels: int) -> None:
    sheet, before = character.data, status_of(character)
    lost = sheet.max_hp - sheet.hp
    sheet.level += levels
    sheet.hp = sheet.max_hp - lost
    reached = f"level {sheet.level}" if character.numbers_are_open else "a new level"
    play.say(
        "level",
        f"{character.name} reaches {reached}.",
        about=[character],
        detail=hp_left(character),
        tone="good",
        data={"level": sheet.level},
    )
    announce(play, character, before)


class Award(Model):
    amount: Amount = Field(ge=1, le=LARGEST, description="For each who gets it.")


def _no_xp(view: View, actor: Seen | None) -> Reason:
    if not view.options.levels_by_xp:
        return "Levels by XP is a house rule, and it is off at this table."
    living = any(one.health != "dead" for one in ([actor] if actor else view.party))
    return None if living else "Only the living gain XP."


@action("award-xp", "Award XP", who="gm", when=_no_xp)
def award_xp(play: Play, actor: Character | None, params: Award) -> None:
    """With no actor, each of the party who is here tonight."""
    for character in [actor] if actor else play.game.party:
        if status_of(character) == "dead":
            continue
        sheet, levels = character.data, 0
        xp = (sheet.xp or 0) + params.amount
        while xp >= xp_needed(sheet.level + levels):
            xp -= xp_needed(sheet.level + levels)
            levels += 1
        sheet.xp = xp
        detail = f"{xp} of {xp_needed(sheet.level + levels)} XP towards the next level"
        play.say(
            "xp", f"{character.name} gains {params.amount} XP.", about=[character], detail=detail
        )
        if levels:
            _gain_levels(play, character, levels)


def settle_max_hp(play: Play, character: Character) -> None:
    """Away from any table, a character keeps the house rule's HP that they left with."""
    sheet, extra = character.data, Counter[str]()
    kept = (sheet.extra_hp or {}).get(HOUSE_RULE, 0)
    house = kept if play.game.solo else 0 if character.npc else play.game.options.bonus_hp
    if not (house or sheet.extra_hp or character.things or character.conditions):
        return
    for label, amount in [(HOUSE_RULE, house), *bonuses(character.held, "max_hp")]:
        extra[label] += amount
    wanted = {label: amount for label, amount in extra.items() if amount} or None
    if wanted == sheet.extra_hp:
        return
    before, lost = status_of(character), sheet.max_hp - sheet.hp
    sheet.extra_hp = wanted
    # A blessing that runs out may fell its bearer, but it neither kills nor raises the dead.
    hp = sheet.hp if before == "dead" else max(sheet.max_hp - lost, min(sheet.hp, 0))
    sheet.hp, sheet.stable = hp, sheet.stable and hp <= 0
    announce(play, character, before)


def follow_edit(before: Sheet, data: Document, changes: Document) -> None:
    if "scores" in changes and "creation" not in changes:
        data["creation"] = None  # the scores are no longer those that were rolled
    if "hp" not in changes and before.hp > DEAD_AT:
        after = validated(Sheet, {key: value for key, value in data.items() if key != "hp"})
        data["hp"] = after.max_hp - (before.max_hp - before.hp)
