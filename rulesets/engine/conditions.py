"""How conditions with a duration run out."""

from typing import Literal

from rulesets.engine.game import MAX_TURNS, AnyCharacter, AnyGame, Condition


def describe_duration(game: AnyGame, condition: Condition) -> str:
    anchor = game.characters.get(condition.until or "")
    if anchor is None or anchor.hidden:
        return ""
    if condition.turns > 1:
        return f"{condition.turns} more rounds"
    which = "next turn" if condition.turns else "turn"
    return f"until the {condition.edge} of {anchor.name}’s {which}"


def expire(
    game: AnyGame, anchor_id: str, edge: Literal["start", "end"]
) -> list[tuple[AnyCharacter, Condition]]:
    """Count one edge of a character's turn; remove and return the conditions that end there."""
    ended = []
    for bearer in game.characters.values():
        for condition in [one for one in bearer.conditions if one.until == anchor_id]:
            if edge == "start":
                condition.turns = max(0, condition.turns - 1)
            if condition.turns == 0 and condition.edge == edge:
                bearer.conditions.remove(condition)
                ended.append((bearer, condition))
    return ended


def hand_over(game: AnyGame, leaver_id: str, successor_id: str | None, extra: int = 0) -> None:
    """Conditions timed by someone who leaves end where that turn would have been.

    `extra` is 1 if the successor's turn is about to begin, a round too early to count.
    """
    for bearer in game.characters.values():
        for condition in [one for one in bearer.conditions if one.until == leaver_id]:
            if successor_id is None:
                bearer.conditions.remove(condition)
            else:
                condition.until, condition.edge = successor_id, "start"
                condition.turns = min(MAX_TURNS, condition.turns + extra)
