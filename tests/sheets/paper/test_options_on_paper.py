"""Every option that changes a number on screen changes it on paper."""

import re
from contextlib import suppress

import pytest

from rulesets.engine import Dice, Refusal, validated
from rulesets.engine.files import random_character
from rulesets.engine.offers import schema
from rulesets.engine.registry import all_rulesets
from rulesets.engine.testing import MemoryTable
from rulesets.engine.things.paper import with_homebrew
from tests.sheets.play.screens.buttons import page, words

# These change no number, which the test checks. Any other option must reach the paper.
NO_NUMBER = {"redraw_order", "npcs_answer", "cards_return", "saves"}


def other_values(field):
    """Some values besides the default, of which the game may refuse a few."""
    default = field["default"]
    if listed := field.get("enum"):
        return [one for one in listed if one != default]
    if isinstance(default, bool):
        return [not default]
    return [default + 1, default + 2, default - 1] if isinstance(default, int) else ["3d8"]


OPTIONS = [
    pytest.param(ruleset, name, field, id=f"{ruleset.id}-{name}")
    for ruleset in all_rulesets()
    if ruleset.is_rpg or ruleset.printables
    for described in [schema(ruleset.options, {})]
    for name, own in described.get("properties", {}).items()
    for field in [described.get("$defs", {}).get(own.get("$ref", "").split("/")[-1], {}) | own]
]


def set_table(ruleset, options):
    table = MemoryTable(ruleset)
    table.arrange(lambda play: setattr(play.game, "options", validated(ruleset.options, options)))
    if ruleset.is_rpg:
        for request in ruleset.demo:
            table.send(request, "gm")
        for seed in range(4):
            table.add(f"Hero {seed}", random_character(ruleset, Dice(seed)).data.model_dump())
    return table


def numbers_on_screen(table):
    view = table.view()
    return re.findall(r"\d+", words(page(view, {}, view.party[:2])))


def on_paper(table, characters):
    """By who reads it. The characters are handed in, so that only the options can differ."""
    ruleset, rules = table.ruleset, table.ruleset.characters

    def printed(printer, *given):
        made = printer and ruleset.at_table(table.game.options, printer, *given)
        if rules and printer and printer in (rules.printed_sheet, rules.gm_reference):
            made = with_homebrew(ruleset, made, table.game.options)
        return made and repr(made)

    players = [printed(one) for one in ruleset.printables.values()]
    if rules is None:
        return {"players": players}
    players += [printed(rules.printed_sheet, one) for one in (None, *characters)]
    players += [printed(rules.hand, one) for one in characters]
    players.append(ruleset.table_decks and repr(ruleset.table_decks(table.view())))
    return {"players": players, "GM": printed(rules.gm_reference)}


@pytest.mark.parametrize(("ruleset", "name", "field"), OPTIONS)
def test_an_option_that_changes_a_number_on_screen_changes_the_paper(ruleset, name, field):
    usual = set_table(ruleset, {})
    for value in other_values(field):
        with suppress(Refusal):
            changed = set_table(ruleset, {name: value})
            break
    if name in NO_NUMBER:
        assert numbers_on_screen(usual) == numbers_on_screen(changed)
        return
    before, after = (on_paper(table, usual.game.party) for table in (usual, changed))
    assert [paper for paper in before if before[paper] == after[paper]] == []
