"""Suggestions for the GM. They are house data, and a table may use its own."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from rulesets.d20_adventure.numbers import Play
from rulesets.d20_adventure.state import ListName
from rulesets.d20_adventure.weapons import folded
from rulesets.engine import GM_ONLY, Line, Model, action, read_data

TITLES: dict[ListName, str] = {
    "twist": "Twists",
    "side-effect": "Side effects",
    "damage": "Backlashes",
    "consequence": "Consequences",
}
_DATA = read_data(__file__, "house.toml")
OURS: dict[ListName, list[str]] = {name: _DATA[name] for name in TITLES}


def suggest(play: Play, name: ListName, count: int = 1) -> list[str]:
    return play.chance.shuffled(play.game.state.suggestions.get(name) or OURS[name])[:count]


def are_ours(play: Play, *names: ListName) -> bool:
    """Whether any of these lists is still house data, and so must be labelled."""
    return any(name not in play.game.state.suggestions for name in names)


def _one_a_line(value: Any) -> Any:
    return value.splitlines() if isinstance(value, str) else value


class Suggestions(Model):
    kind: Annotated[ListName, BeforeValidator(folded)]
    lines: Annotated[list[Line], BeforeValidator(_one_a_line)] = Field(
        default_factory=list, max_length=100, description="With none, our list comes back."
    )


@action("set-suggestions", "Write your own suggestions", who="gm")
def set_suggestions(play: Play, params: Suggestions) -> None:
    own, lines = play.game.state.suggestions, [line for line in params.lines if line]
    own.pop(params.kind, None)
    if lines and lines != OURS[params.kind]:
        own[params.kind] = lines
    whose = "your own list" if params.kind in own else "our list"
    play.say("suggestions", f"{TITLES[params.kind]} now come from {whose}.", to=GM_ONLY)
