"""How much treasure and damage a text means."""

import pytest

from rulesets.engine.conversion import convert_harm
from rulesets.engine.registry import get_ruleset
from rulesets.engine.threat import average
from sheets.adventures.reader import Known, read_passage
from sheets.adventures.reader.rolled import read_rolled
from tests.sheets.adventures.test_reader import found


def loot_in(words):
    return [one for one in read_passage(words).buttons if one.kind == "loot"]


def usual(button, how_many=None):
    treasure = button.treasure(lambda dice: int(average(dice)), how_many)
    return [*treasure.coins.values(), *(count for _name, count in treasure.items)]


@pytest.mark.parametrize(
    ("words", "amounts"),
    [
        ("Four goblins carry 2d6 sp each.", [28]),
        ("4 goblins (2d6 sp each) play dice.", [28]),
        ("3 guards with spears, each with 5 gp and a potion.", [15, 3]),
        ("Each of the two chests holds 1d4+1 x 10 gp.", [70]),
        ("It guards three eggs worth 1000gp each.", [3]),
        ("The idol has two ruby eyes (100gp each).", [2]),
        ("Treasure: 30 gp, 3 gems (50 gp each).", [30, 3]),
        ("They fight each other over 30 sp.", [30]),
    ],
)
def test_each_is_counted_where_the_text_says_of_how_many(words, amounts):
    [button] = loot_in(words)
    assert (button.is_uncounted, usual(button)) == (False, amounts)


@pytest.mark.parametrize(
    ("words", "for_two"),
    [
        ("1d4 goblins carry 2d6 sp each.", [14]),
        ("Treasure: 2d6 sp each.", [14]),
        ("Each skeleton has 3 gp.", [6]),
        ("2 chests hold sacks of 10 gp each.", [20]),
        ("The eggs are worth 1000gp each.", [2]),
        ("A statue has ruby eyes (100gp each).", [2]),
        ("Treasure: 30 gp and pearls worth 10 gp each.", [30, 2]),
    ],
)
def test_otherwise_the_number_is_left_to_the_gm(words, for_two):
    [button] = loot_in(words)
    assert (button.is_uncounted, usual(button, 2)) == (True, for_two)


def test_two_unknown_numbers_are_two_buttons_and_a_price_is_none():
    assert len(loot_in("Treasure: rubies worth 50 gp each and pearls worth 10 gp each.")) == 2
    assert loot_in("Pies are 2 cp each. Beds (5 sp each) are upstairs.") == []


@pytest.mark.parametrize("source", [None, "bx", "5e"])
@pytest.mark.parametrize(
    "words",
    [
        "Darts deal 7 (2d6) piercing damage.",
        "DC 13 Dexterity saving throw or take 2d6 damage.",
        "A DC 13 Wisdom saving throw. On a success, it ends. On a failure, take 2d6 damage.",
    ],
)
def test_damage_in_the_words_of_5e_is_halved_in_any_adventure(words, source):
    [button] = read_passage(words, Known(source=source)).buttons
    assert convert_harm(get_ruleset("d20-basic"), button.harm).words == "1d6 damage"


def test_dice_that_were_rolled_with_a_row_are_not_offered_again():
    row = "5d4 toadstools, a dagger (d6) and 1d6 + 6 goblins on 2d6 sp. A blast: 7 (2d6) damage."
    passage = read_rolled(row, [11, 4, 9, 5, 10], Known(), "drawn")
    assert found(passage) == [("foes", "9 goblins"), ("loot", "5 sp"), ("roll", "10 damage")]
    assert passage.text.startswith("11 toadstools, a dagger (d6)")
    assert convert_harm(get_ruleset("d20-basic"), passage.buttons[-1].harm).words == "5 damage"


def test_a_save_whose_damage_comes_much_later_is_one_short_button():
    row = "Make a DC 20 Wisdom saving throw. On a success, the voices fall silent for a year and a"
    row += " day, and you sleep well. On a failed save, you take 10d6 psychic damage."
    [button] = read_rolled(row, [33], Known(), "drawn").buttons
    assert (button.text, button.harm.dice) == ("DC 20 Wisdom saving throw", "33")
