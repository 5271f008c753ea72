"""Plain text as a GM types it, or copies it from a PDF."""

import pytest

from sheets.adventures.reader import read_adventure, read_passage
from sheets.adventures.rendering import html_of
from tests.sheets.adventures.test_reader import found

HALL = "Water drips from the vaulted ceiling of this long and very cold hall"
WRAPPED = (
    "2. Well\nThe rope is rotten, and whoever climbs down it will fall into the\nwater below.\n"
)
FIFTH = """1. Den
The captain waits here.
Bandit Chief
Medium humanoid (any race), any non-lawful alignment
Armor Class 15 (studded leather)
Hit Points 65 (10d8 + 20)
Speed 30 ft.
STR DEX CON INT WIS CHA
15 (+2) 16 (+3) 14 (+2) 14 (+2) 11 (+0) 14 (+2)
Saving Throws Str +4, Dex +5, Wis +2
Skills Deception +4
Damage Resistances Fire
Condition Immunities Charmed
Senses passive Perception 10, and a good ear for any lie
Challenge 2 (450 XP)
Sly Tongue. The chief has advantage on every roll that it makes to tell a lie.
Actions
Multiattack. The chief makes two attacks with its scimitar, and laughs at you.
Scimitar. Melee Weapon Attack: +5 to hit, reach 5 ft. Hit: 6 (1d6 + 3) slashing damage.
Treasure: 30 gp.
"""


@pytest.mark.parametrize("heading", ["1. Hall\n", "## 1. Hall\n", "1. Hall. "])
@pytest.mark.parametrize(
    ("typed", "aloud"),
    [
        (f"Read aloud: {HALL}.\nThe Xyzzy is a mimic.", f"{HALL}."),
        (f"Read aloud: {HALL}.\nthe Xyzzy is a mimic.", f"{HALL}."),
        (f"Read aloud: {HALL}\nThe Xyzzy is a mimic.", HALL),
        (f"Read aloud: {HALL}\n2 Xyzzy wait here.", HALL),
        (f"Read aloud:\n{HALL}.\nXyzzy waits.", f"{HALL}."),
        (f"Read aloud: {HALL}\nand pools on the floor.\nXyzzy.", f"{HALL} and pools on the floor."),
        (f"Read aloud: {HALL} of\nKing Orm.\nXyzzy.", f"{HALL} of King Orm."),
        (f"Read aloud: {HALL}. GM: Xyzzy waits.", f"{HALL}."),
        (f"Read aloud: “{HALL}.” Xyzzy waits.", f"“{HALL}.”"),
        (f"> {HALL}.\n> **Trap:** Xyzzy.", f"{HALL}."),
    ],
)
def test_the_gms_words_are_no_part_of_a_passage_to_read(heading, typed, aloud):
    second = f"## {WRAPPED}" if "#" in heading else WRAPPED
    hall = read_adventure(f"{heading}{typed}\n{second}").place("1").passage
    assert [one.text for one in hall.read_aloud] == [aloud]
    assert "Xyzzy" in html_of(hall)


def test_a_stat_block_is_whole_and_what_follows_it_is_the_places():
    adventure = read_adventure(FIFTH + WRAPPED)
    [chief] = adventure.stat_blocks
    assert (chief.name, chief.challenge) == ("Bandit Chief", 2)
    assert [(one.name, one.dice, one.times) for one in chief.attacks] == [("Scimitar", "1d6+3", 2)]
    assert "Sly Tongue" in [one.name for one in chief.specials]
    assert ("loot", "30 gp") in found(adventure.place("1"))
    assert adventure.text.count("\n### ") == 1


@pytest.mark.parametrize("title", ["DUNGEON KEY", "Room Key", "THE UPPER HALLS"])
def test_a_title_above_the_first_place_is_a_heading(title):
    text = (
        f"THE PIT\nWandering Monsters\n1d4 Encounter\n1-2 Rats\n3-4 Bats\n{title}\n1. Hall\nDust.\n"
    )
    adventure = read_adventure(text + WRAPPED)
    assert f"\n## {title}\n" in adventure.text
    assert found(adventure.introduction) == [("table", "Wandering Monsters")]
    assert "1d4 Encounter" not in html_of(adventure.introduction.passage)


def test_only_the_die_that_says_whether_to_roll_has_a_button_above_a_table():
    rows = "\n1. Rats\n2. Bats\n3. Mud\n4. Dust"
    assert found(read_passage(f"Rumours (d4){rows}")) == [("table", "Rumours")]
    assert found(read_passage(f"Rumours\nRoll d4, and on a 1 see below{rows}"))[0] == ("roll", "d4")


@pytest.mark.parametrize(
    "block",
    [
        "| Armor Class | 6 [13] |\n|---|---|\n| Hit Dice | 4 |\n| Number Appearing | 1 (1d2) |\n",
        "Armor Class: 14\nHit Dice: 4\nNo. Appearing: 1d2",
        "4 HP, 8 STR, 11 DEX, 14 WIL, bite (d2)",
    ],
)
def test_a_monsters_dice_make_no_table_of_its_abilities(block):
    assert not read_passage(f"## Bear\n{block}\n- Hug: it hugs.\n- Smell: it smells.").tables


def test_an_accent_that_is_stored_apart_gives_the_same_key():
    assert read_adventure("## Cafe\u0301 noir\nDust.\n## Well\nMud.").places[0].key == "café-noir"
