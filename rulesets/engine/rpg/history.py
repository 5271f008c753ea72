"""Which events belong in a character's history."""

from collections.abc import Sequence

from rulesets.engine.events import Event

# An event of any other kind changes those whom it is about.
CHANGES_NOBODY = {
    *("turn", "initiative", "reorder", "move", "join-fight", "leave-fight", "override"),
    *("dice", "roll", "check", "opposed", "challenge", "attack", "shot", "save", "allow-save"),
    *("call", "deed", "withdraw", "settle", "cancel-hit", "left-out", "unaimed"),
    *("help", "cast", "hazard", "armor", "spared", "ruling", "resist", "ward"),
}
# These change only the first whom they are about. The second dealt the blow.
WOUNDS = {"damage", "unseen-hit"}


def changes_to(character_id: str, events: Sequence[Event]) -> set[str]:
    """The texts of the events, among all those of one action, that changed the character."""
    return {event.text for event in events if character_id in _changed_by(event)}


def _changed_by(event: Event) -> list[str]:
    if event.kind in WOUNDS:
        return event.characters[:1]
    if event.kind in CHANGES_NOBODY:
        return event.characters[-1:] if event.data.get("damage") else []
    return event.characters
