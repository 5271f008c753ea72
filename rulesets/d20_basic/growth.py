"""Levels, and edits that move the maximum: damage taken stays the same."""

from rulesets.d20_basic.health import announce, hp_left
from rulesets.d20_basic.numbers import DEAD_AT, Character, Play, Seen, View, status_of
from rulesets.d20_basic.sheet import Sheet
from rulesets.engine import Document, Reason, action, validated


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
        sheet, before = character.data, status_of(character)
        if before == "dead":
            continue
        lost = sheet.max_hp - sheet.hp
        sheet.level += 1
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


def follow_edit(before: Sheet, data: Document, changes: Document) -> None:
    if "scores" in changes and "creation" not in changes:
        data["creation"] = None  # the scores are no longer those that were rolled
    if "hp" not in changes and before.hp > DEAD_AT:
        after = validated(Sheet, {key: value for key, value in data.items() if key != "hp"})
        data["hp"] = after.max_hp - (before.max_hp - before.hp)
