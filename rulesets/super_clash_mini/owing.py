"""Damage that has been dealt, but whose stat has yet to be chosen. It counts all the same."""

from collections.abc import Iterable

from rulesets.engine import Prompt, PromptView, Reason, out_of_turn
from rulesets.super_clash_mini.numbers import Seen, View
from rulesets.super_clash_mini.pools import stat_to_lose, take_damage
from rulesets.super_clash_mini.sheet import Sheet


def owed(prompts: Iterable[Prompt | PromptView], character_id: str) -> int:
    asked = (one for one in prompts if (one.kind, one.character) == ("wound", character_id))
    return sum(one.data["amount"] for one in asked)


def why_owing(prompts: Iterable[Prompt | PromptView], character_id: str, name: str) -> Reason:
    """If the GM goes on regardless, the damage lands as it does by default."""
    reason = out_of_turn(f"First choose which stat {name} loses.")
    return reason if owed(prompts, character_id) else None


def rolling_sheet(view: View, character: Seen) -> Sheet:
    """The stats that a roll made now would use."""
    sheet = character.numbers()[0]
    if amount := owed([*view.prompts, *view.overheard], character.id):
        sheet = sheet.model_copy(deep=True)
        for _ in range(min(amount, sheet.points_left)):
            take_damage(sheet, stat_to_lose(sheet))
    return sheet
