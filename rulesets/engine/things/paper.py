"""Homebrew on a game's own printed pages."""

from dataclasses import replace

from pydantic import BaseModel

from rulesets.engine.game import AnyCharacter
from rulesets.engine.house import in_force
from rulesets.engine.layout import Page, Panel, Rule, Rules
from rulesets.engine.ruleset import Ruleset
from rulesets.engine.things.wording import printed


def with_homebrew(
    ruleset: Ruleset, page: Page, options: BaseModel | None, character: AnyCharacter | None = None
) -> Page:
    """The page with a panel of the character's things, and one of the table's house rules."""
    shared = ruleset.things and not ruleset.things.receive
    blocks = [*page.blocks]
    if character and shared:
        blocks += printed(ruleset.thing_rules, character.held)
    if house := in_force(options) if options else []:
        rules = Rules([Rule(f"{one.title}.", one.text) for one in house], columns=2, size=7.5)
        blocks.append(Panel("House rules", [rules], "house", "This table’s, not the author’s"))
    return replace(page, blocks=blocks)
