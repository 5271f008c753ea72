"""Levels, and edits that move the numbers."""

from pydantic import Field

from rulesets.d20_adventure.health import hp_after_new_maximum
from rulesets.d20_adventure.numbers import Character, Play, Seen, View
from rulesets.d20_adventure.sheet import HERO, LARGEST, ROLLS, Sheet
from rulesets.engine import Document, Model, Reason, action, validated
from rulesets.engine.amounts import Amount


def _all_heroes(view: View, actor: Seen | None) -> Reason:
    if actor and actor.npc:
        return "A foe has a challenge, not a level."
    candidates = [actor] if actor else [one for one in view.characters.values() if not one.npc]
    if any(one.numbers()[0].level < HERO for one in candidates):
        return None
    return f"Level {HERO} is the highest." if candidates else "There are no characters yet."


@action("level-up", "Level up", who="gm", when=_all_heroes)
def level_up(play: Play, actor: Character | None) -> None:
    """With no actor, the whole party, those who sit out too."""
    for character in [actor] if actor else play.game.characters.values():
        sheet = character.data
        if not character.npc and sheet.level < HERO:
            sheet.level += 1
            hero = ", and is a hero" if sheet.level == HERO else ""
            text = f"{character.name} reaches level {sheet.level}{hero}."
            play.say("level", text, about=[character], tone="good", data={"level": sheet.level})


def xp_for(level: int) -> int:
    return 5 * level * (level + 1)


def xp_of(sheet: Sheet) -> int:
    """Whoever was given a level has the XP that it takes."""
    return max(sheet.xp, xp_for(sheet.level))


class Award(Model):
    amount: Amount = Field(ge=1, le=LARGEST)


def _no_xp(view: View, actor: Seen | None) -> Reason:
    if not view.options.levels_by_xp:
        return "Levels by XP are a house rule, and it is off at this table."
    if actor is None:
        return None if view.party else "There are no characters yet."
    return "A foe earns no XP." if actor.npc else None


@action("award-xp", "Award XP", who="gm", when=_no_xp)
def award_xp(play: Play, actor: Character | None, params: Award) -> None:
    """With no actor, to each of the party who is here."""
    for character in [actor] if actor else play.game.party:
        sheet = character.data
        sheet.xp = min(LARGEST, xp_of(sheet) + params.amount)
        text = f"{character.name} gains {params.amount} XP."
        play.say("xp", text, about=[character], detail=f"{sheet.xp} XP in all.", tone="good")
        while sheet.level < HERO and sheet.xp >= xp_for(sheet.level + 1):
            level_up.apply(play, character)


def follow_edit(before: Sheet, data: Document, changes: Document) -> None:
    moved = any(data[roll] != before.number(roll) for roll in ROLLS) or "price" in changes
    if moved and "creation" not in changes:
        data["creation"] = None  # the numbers are no longer those that were rolled
    if "hp" not in changes:
        after = validated(Sheet, {key: value for key, value in data.items() if key != "hp"})
        data["hp"] = hp_after_new_maximum(before, after.max_hp)
