"""Rolls at nobody, for a sheet alone. Whoever runs the real table says what they hit."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from rulesets.engine.game import AnyCharacter
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Malformed
from rulesets.engine.rolls import Roll

NEEDED_IF_OFFERED = "x-needed-if-offered"
Target = Annotated[
    str | None,
    Field(description="Nobody, for a sheet alone.", json_schema_extra={NEEDED_IF_OFFERED: True}),
]


def target_of(play: AnyPlay, target: str | None) -> AnyCharacter | None:
    """The character who is named. Only at a private table may that be nobody."""
    if target is not None:
        return play.character(target)
    if not play.game.solo:
        raise Malformed("Choose a target.", field="target")
    return None


def tell(
    play: AnyPlay, actor: AnyCharacter, deed: str, rolls: Iterable[Roll | None], detail: str = ""
) -> None:
    """Log "Wren attacks with Sword." with its rolls, and no verdict."""
    made = [roll for roll in rolls if roll]
    play.say("unaimed", f"{actor.name} {deed}.", about=[actor], rolls=made, detail=detail)
