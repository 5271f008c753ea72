"""Homebrew on a game's own printed pages."""

from dataclasses import replace

from pydantic import BaseModel

from rulesets.engine.game import AnyCharacter
from rulesets.engine.house import in_force
from rulesets.engine.layout import Block, Page, Panel, Rule, Rules
from rulesets.engine.ruleset import Ruleset
from rulesets.engine.things.wording import printed


def _is_small_print(blocks: list[Block]) -> bool:
    """A summary of the rules stays at the foot of its page."""
    return any(
        isinstance(inner, Rules) for one in blocks if isinstance(one, Panel) for inner in one.blocks
    )


def with_homebrew(
    ruleset: Ruleset, page: Page, options: BaseModel | None, character: AnyCharacter | None = None
) -> Page:
    """The page with a panel of the character's things, and one of the table's house rules."""
    shared = ruleset.things and not ruleset.things.receive
    blocks = [*page.blocks]
    if character and shared:
        at = len(blocks) - _is_small_print(blocks[-1:])
        blocks[at:at] = printed(ruleset.thing_rules, character.held)
    if house := in_force(options) if options else []:
        rules = Rules(
            [Rule(f"{one.title}.", one.text) for one in house], columns=min(3, len(house)), size=7
        )
        blocks.append(
            Panel("House rules", [rules], "house", "This table’s, in place of the author’s")
        )
    return replace(page, blocks=blocks)
