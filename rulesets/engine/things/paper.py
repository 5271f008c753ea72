"""Homebrew on a game's own printed pages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pydantic import BaseModel

from rulesets.engine.game import AnyCharacter
from rulesets.engine.house import in_force
from rulesets.engine.layout import (
    Block,
    Changing,
    Columns,
    Listing,
    Notes,
    Page,
    Panel,
    Rule,
    Rules,
)
from rulesets.engine.ruleset import Ruleset
from rulesets.engine.things.wording import counted, describe, printed


def _is_small_print(blocks: list[Block]) -> bool:
    """A summary of the rules stays at the foot of its page."""
    return any(
        isinstance(inner, Rules) for one in blocks if isinstance(one, Panel) for inner in one.blocks
    )


def _is_notes(blocks: list[Block]) -> bool:
    return any(isinstance(one, Panel) and list(one.blocks) == [Notes()] for one in blocks)


def _pencilled(blocks: Sequence[Block]) -> Iterator[object]:
    """What the page's own lists hold, such as the plain gear in a pack's slots."""
    for block in blocks:
        if isinstance(block, Panel):
            yield from _pencilled(block.blocks)
        elif isinstance(block, Columns):
            yield from _pencilled([one for stack in block.stacks for one in stack])
        elif isinstance(block, Listing):
            yield from (one.value for row in block.rows for one in row if isinstance(one, Changing))


def with_homebrew(
    ruleset: Ruleset, page: Page, options: BaseModel | None, character: AnyCharacter | None = None
) -> Page:
    """The page with a panel of the character's things, and one of the table's house rules."""
    shared = ruleset.things and not ruleset.things.receive
    blocks = [*page.blocks]
    if character and shared:
        at = len(blocks) - _is_small_print(blocks[-1:])
        at -= _is_notes(blocks[at - 1 : at])
        rules_of_things, listed = ruleset.thing_rules, set(_pencilled(blocks))
        things = [
            one
            for one in character.held
            if one.description
            or describe(rules_of_things, one)
            or counted(one.name, one.quantity) not in listed
        ]
        blocks[at:at] = printed(rules_of_things, things)
    if house := in_force(options) if options else []:
        rules = Rules(
            [Rule(f"{one.title}.", one.text) for one in house], columns=min(3, len(house)), size=7
        )
        blocks.append(
            Panel("House rules", [rules], "house", "This table’s, in place of the author’s")
        )
    return replace(page, blocks=blocks)
