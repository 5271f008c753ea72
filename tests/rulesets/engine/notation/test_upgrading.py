import pickle
import random
from fractions import Fraction

import pytest

from rulesets.engine.dice import Dice
from rulesets.engine.notation import DiceError, line, parse, upgrade_dice, upgrade_dice_in
from rulesets.engine.notation.limits import check_size
from rulesets.engine.notation.roller import Roller
from rulesets.engine.notation.version_1 import tree_of
from rulesets.engine.odds import OddsTooCostly, distribution
from tests.dice_tools import random_notation, rolled


@pytest.mark.parametrize(
    ("stored", "faces", "total"),
    [
        ("1d4x2", [3], 6),
        ("5d10x10", [1, 2, 3, 4, 5], 150),
        ("1d20cs>19+5", [15], 5),
        ("d20cs>19 adv", [3, 20], 1),
        ("{2d6,2d6}kh", [5, 6, 1, 2], 6),
        ("{3d6,d8}cs>=4", [1, 4, 6, 7], 3),
        ("{d4!,d6}kh", [4, 3, 1], 4),
        ("{2d6,d8}!", [6, 1, 2, 3], 12),
        ("{2d6!,d8+1,5}kh3", [6, 1, 3, 2], 15),
        ("{{2d6,d8},d4}kl", [3, 2, 8, 4], 2),
    ],
)
def test_stored_dice_give_what_they_gave(stored, faces, total):
    assert rolled(upgrade_dice(stored), faces).total == total


def test_doubled_damage_keeps_its_odds():
    assert distribution(upgrade_dice("1d4x2")) == dict.fromkeys([2, 4, 6, 8], Fraction(1, 4))


@pytest.mark.parametrize("text", ["1D8 + 2", "3d6x10", "{d20+4,d20}kh", "5d6cs>=4", "", "a bite"])
def test_text_whose_meaning_stands_is_left_as_typed(text):
    assert upgrade_dice(text) == text


def test_labels_comments_and_secrecy_are_kept():
    upgraded = parse(upgrade_dice("/gmr 1d4x2 [fire] at the troll"))
    assert (upgraded.secret, upgraded.label) == (True, "fire: at the troll")


def test_any_stored_roll_throws_the_same_dice_to_the_same_total():
    rng, rewritten = random.Random(1), 0
    for seed in range(600):
        stored = random_notation(rng, [0, 1, 1, 2, 3], [2, 4, 6, 66, "F"], depth=1)
        stored += rng.choice(["", "", "x2", " adv"])
        try:
            check_size(meant := tree_of(line.split(stored)))
        except DiceError:
            continue
        then, now = Roller(Dice(seed).draw), parse(upgrade_dice(stored)).roll(Dice(seed).draw)
        assert (now.total, now.dice) == (then.total(meant), then.dice), stored
        rewritten += upgrade_dice(stored) != stored
    assert rewritten > 50


def test_only_the_named_keys_of_a_document_are_rewritten():
    def document(dice):
        waiting = {"a": {"request": {"action": "roll", "params": {"expression": dice}}}}
        return {"items": [{"name": "1d4x2", "damage": dice}, {"damage": 3}], "suspended": waiting}

    assert upgrade_dice_in(document("1d4x2"), "damage") == document("d4*2")


@pytest.mark.parametrize("error", [OddsTooCostly(), DiceError("No.")])
def test_a_refusal_comes_back_whole_from_another_process(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy)) == (type(error), str(error))
