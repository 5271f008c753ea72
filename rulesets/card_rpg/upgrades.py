"""Steps that bring stored tables up to date."""

from contextlib import suppress

from rulesets.engine import Document, Upgrade
from rulesets.engine.notation import upgrade_dice_in


def _tie_rescues_to_their_rolls(table: Document) -> None:
    """A rescue that waits for the GM's word must know which roll fails if it is declined."""
    state = table.get("state", {})
    for prompt in table.get("prompts", []):
        if prompt["kind"] != "ruling":
            continue
        cast, lead = prompt["data"], state.get("lead")
        roll = state.get("rolls", {}).get(cast["by"])
        if roll and roll["task"]["skill"] in prompt["private"].get("rescues", []):
            cast["rescue"] = roll["rescue"] = prompt["id"]
            if lead and lead["by"] == cast["by"]:
                lead["roll"]["rescue"] = prompt["id"]


def _to_version_2(table: Document) -> Document:
    upgraded: Document = upgrade_dice_in(table)
    with suppress(AttributeError, KeyError, TypeError):  # validation says what is damaged
        _tie_rescues_to_their_rolls(upgraded)
    return upgraded


UPGRADES = [Upgrade(table=_to_version_2)]
