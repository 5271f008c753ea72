import random

import pytest

from rulesets.engine import Malformed
from rulesets.engine.rpg.foe_line import Count, name_of_one, read_line

PLURALS = {
    "Goblin": "goblins",
    "Wolf": "wolves",
    "Cyclops": "cyclops",
    "Octopus": "octopuses",
    "Swarm of Rats": "swarms of rats",
    "Knight of Ash": "knights of ash",
    "Man-at-arms": "men-at-arms",
    "Harpy": "harpies",
    "Succubus": "succubi",
    "Valkyrie": "valkyries",
    "Łowca": "łowcas",
}
NAMES = [*PLURALS, "Salt and Pepper", "Hidden Blade", "Two Face", "100 Eyes", "The Understudy"]


def read(line):
    return [
        (one.name, one.count and (one.count.dice or one.count.number), one.hidden, one.side)
        for one in read_line(line, NAMES)
    ]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("2 cyclops", ("Cyclops", 2, False, None)),
        ("2 cyclopes", ("Cyclops", 2, False, None)),
        ("4 octopuses", ("Octopus", 4, False, None)),
        ("3 swarms of rats", ("Swarm of Rats", 3, False, None)),
        ("two goblins.", ("Goblin", 2, False, None)),
        ("2 knights of ash", ("Knight of Ash", 2, False, None)),
        ("1d6 wolves", ("Wolf", "1d6", False, None)),
        ("1d4 + 1 wolves", ("Wolf", "1d4+1", False, None)),
        ("2 hidden wolves", ("Wolf", 2, True, None)),
        ("half a dozen allied harpies", ("Harpy", 6, False, "ally")),
        ("Twenty-one goblins (neutral)", ("Goblin", 21, False, "neutral")),
        ("Wolf (hidden) x3", ("Wolf", 3, True, None)),
        ("the wolf", ("Wolf", None, False, None)),
        ("hidden blade", ("Hidden Blade", None, False, None)),
        ("2 hidden blades", ("Hidden Blade", 2, False, None)),
        ("two face", ("Two Face", None, False, None)),
        ("100 eyes", ("100 Eyes", None, False, None)),
        ("Agent 47", ("Agent 47", None, False, None)),
        ("Grim, the Destroyer", ("Grim, the Destroyer", None, False, None)),
    ],
)
def test_one_kind_is_read_as_it_is_written(line, expected):
    assert read(line) == [expected]


def test_a_name_with_and_in_it_stays_whole_in_a_list():
    assert [one[:2] for one in read("2 wolves, salt and pepper, and a gazebo")] == [
        ("Wolf", 2),
        ("Salt and Pepper", None),
        ("gazebo", 1),
    ]


@pytest.mark.parametrize(
    ("several", "one"),
    [
        ("cyclops", "cyclops"),
        ("octopuses", "octopus"),
        ("pegasus", "pegasus"),
        ("swarms of rats", "swarm of rats"),
        ("Knights of Ash", "Knight of Ash"),
        ("McWolves", "McWolf"),
        ("drow", "drow"),
    ],
)
def test_an_unknown_plural_gives_its_singular(several, one):
    assert name_of_one(several) == one


@pytest.mark.parametrize("line", ["0 wolves", "forty wolves", "1d100 wolves", "1d4-1 wolves"])
def test_a_count_out_of_range_is_refused(line):
    with pytest.raises(Malformed, match="from 1 to 30"):
        read(line)


def test_dice_count_as_their_average():
    assert read_line("2d6 wolves", NAMES)[0].count == Count(7, "2d6")


def test_any_list_of_known_foes_is_read_back():
    chance, words = random.Random(1), {2: "two", 3: "three", 12: "a dozen"}
    for _ in range(200):
        kinds = chance.sample(sorted(PLURALS), chance.randint(1, 5))
        wanted = [(name, chance.choice([2, 3, 12]), chance.random() < 0.3, None) for name in kinds]
        line = chance.choice([", ", " and ", "; ", "\n", ", and "]).join(
            f"{chance.choice([count, words[count]])} {'hidden ' * hidden}{PLURALS[name]}"
            for name, count, hidden, _ in wanted
        )
        assert read(chance.choice([line, line.upper()])) == wanted, line
