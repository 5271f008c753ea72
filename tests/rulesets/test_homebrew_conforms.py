"""Random play seldom makes a thing that works, so here everybody arrives with some."""

from dataclasses import replace

import pytest

from rulesets import card_rpg, d20_adventure, deeds_and_doers, super_clash_mini
from rulesets.engine import Request, things
from rulesets.engine.conformance import assert_conforms
from rulesets.engine.house import MARK


def kit(rules):
    """One thing of each sort that the game has the terms for."""
    attack, save, number = (
        next(iter(one), "") for one in (rules.attacks, rules.saves, rules.numbers)
    )
    damage = "2" if rules.damage == "number" else next(iter(rules.damage or ()), "")
    dazed = {"name": "Dazed", "rounds": 1, "bonuses": {number: -1} if number else {}}
    blast = {"targets": "several", "save": save, "damage": damage, "condition": dazed}
    return [
        {"name": "Ring", "bonuses": {number: 1} if number else {}},
        {"name": "Spear", "use": {"attack": attack, "damage": damage, "condition": dazed}},
        {"name": "Blast", "kind": "ability", "uses": 2, "recharge": "scene", "use": blast},
        {"name": "Salve", "uses": 1, "use": {"healing": "1" if rules.healing else ""}},
    ]


def with_homebrew(ruleset):
    def arrive(play, character):
        for thing in kit(ruleset.things):
            things.give(play, character, things.read_thing(ruleset.things, thing))
        if ruleset.characters.on_arrive:
            ruleset.characters.on_arrive(play, character)

    fields = ruleset.options.model_json_schema()["properties"]
    house = {
        name: True for name, one in fields.items() if one.get(MARK) and one["default"] is False
    }
    return replace(
        ruleset,
        characters=replace(ruleset.characters, on_arrive=arrive),
        demo=[Request(action="set-options", params=house), *ruleset.demo],
    )


@pytest.mark.parametrize(
    "ruleset",
    [game.ruleset for game in (card_rpg, d20_adventure, deeds_and_doers, super_clash_mini)],
    ids=lambda one: one.id,
)
def test_a_game_keeps_the_contract_with_things_and_house_rules(ruleset):
    assert_conforms(with_homebrew(ruleset), games=1, moves=50)
