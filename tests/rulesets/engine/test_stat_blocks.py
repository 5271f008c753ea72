"""Stat blocks as people paste them."""

import random

import pytest

from rulesets.engine import Malformed
from rulesets.engine.bestiary import name_meant, read_bestiary
from rulesets.engine.files import character_from_document
from rulesets.engine.registry import get_ruleset
from rulesets.engine.stat_blocks import find_stat_blocks, source_of
from tests.stat_blocks import DRAKE, GHOUL, GOBLINS, OGRES

RPGS = ["d20-basic", "d20-adventure", "super-clash-mini", "card-rpg", "deeds-and-doers"]
CLAWS = [("Claw", 2, "1d3"), ("Bite", 1, "1d6")]
BITE = [("Bite", 1, "1d6")]
SHAPES = {
    "one line": (
        "**Lurker:** AC 6 [13], HD 2* (9hp), Att 2 × claw (1d3), 1 × bite (1d6), THAC0 18 [+1]",
        ("Lurker", 9, 13, CLAWS),
    ),
    "wrapped by a PDF": (
        "LURKER\nPale things that hang from the\nroofs of caves.\nAC 6 [13], HD 2* (9hp), Att 2 ×"
        "\nclaw (1d3), 1 × bite\n(1d6), THAC0\n18 [+1], MV 90’ (30’), SV D12\nW13 P14 B15 S16 (2), "
        "ML 9, AL\nChaotic, XP 25, NA 1d6 (2d8), TT B",
        ("Lurker", 9, 13, CLAWS),
    ),
    "a table whose header is data": (
        "# Lurker\n\nPale.\n\n---\n\n| Armor Class | 6 [13] |\n|---|---|\n| Hit Dice | 2 (9hp) |\n"
        "| Attacks | 2 × claw (1d3), 1 × bite (1d6) |\n| THAC0 | 18 [+1] |",
        ("Lurker", 9, 13, CLAWS),
    ),
    "a web page's table, with tabs": (
        "Lurker\nPale.\nArmour Class\t6 [13]\nHit Dice\t2 (9hp)\nAttacks\t1 × bite (1d6)\nXP\t20",
        ("Lurker", 9, 13, BITE),
    ),
    "each cell on a line": (
        "Lurker\n\nArmor Class\n6 [13]\n\nHit Dice\n2 (9hp)\n\nAttacks\n1 × bite (1d6)\nMorale\n8",
        ("Lurker", 9, 13, BITE),
    ),
    "no commas": (
        "Lurker\nAC 6 [13] HD 2 (9hp) Att 1 × bite (1d6) THAC0 18 [+1] ML 8",
        ("Lurker", 9, 13, BITE),
    ),
    "a bare AC is descending": ("Lurker. AC 7, HD 1-1, Att bite (1d6)", ("Lurker", 3, 12, BITE)),
    "below zero": ("Lurker: AC −2, HD ½, Att bite (1d6)", ("Lurker", 2, 21, BITE)),
    "hit dice first": ("Lurker: HD 3+1; AC 5[14]; Atk bite (1d6)", ("Lurker", 14, 14, BITE)),
    "bracketed choices": (
        "Lurker: AC 6 [13], HD 2, Att [2 × claw (1d3)] or 1 × bite (1d6), ML 9",
        ("Lurker", 9, 13, CLAWS),
    ),
    "old ranges": (
        "Lurker\nArmor Class: 6\nHit Dice: 2\nMove: 90'\nAttacks: 2 claws/1 bite\n"
        "Damage: 1-3/1-3/1-6\nSave As: Fighter: 2",
        ("Lurker", 9, 13, CLAWS),
    ),
    "an old module's line": (
        "There are 3 lurkers (AC 6, HD 2, hp 7 each, #AT 1, D 2-8, MV 90', Save F2, ML 8) here.",
        ("Lurker", 7, 13, [("Attack", 1, "2d4")]),
    ),
    "Basic Fantasy": (
        "Lurker, Giant*\nArmor Class: 15 (11)\nHit Dice: 10+1* (+9)\n"
        "No. of Attacks: 2 claws, 1 bite\nDamage: 1d3 claw, 1d6 bite\nXP: 1,390",
        ("Giant Lurker", 46, 15, CLAWS),
    ),
    "Basic Fantasy on a line": (
        "2 Lurkers: AC 14, HD 1, #At 1 bite, Dam 1d6, Mv 20', Sv F1, Ml 7",
        ("Lurker", 4, 14, BITE),
    ),
    "one hit point": (
        "Lurker\nArmor Class: 14\nHit Dice: 1 Hit Point\nNo. of Attacks: 1 bite\nDamage: 1d6",
        ("Lurker", 1, 14, BITE),
    ),
    "Cairn": (
        "### Lurker\n4 HP, 1 Armor, 8 STR, 11 DEX, 14 WIL, claws (d8+d8) or bite (d6, _blast_)",
        ("Lurker", 4, None, [("Claws", 1, "2d8kh1"), *BITE]),
    ),
    "Cairn in brief": ("A **Lurker** (4HP, 10/10/15, bite d6) waits.", ("Lurker", 4, None, BITE)),
    "Cairn, labels first": (
        "Lurker\nHP 4, Armor 1, STR 8, DEX 11, WIL 14,\nbite (d6)",
        ("Lurker", 4, None, BITE),
    ),
    "5e in a quotation": (
        DRAKE,
        ("Marsh Drake", 45, 14, [("Bite", 1, "1d10+3+1d4"), ("Claw", 2, "1d4-1")]),
    ),
    "5e from a PDF": (
        "LURKER\nSmall beast, unaligned\nArmor Class 12\nHit Points 11 (2d8 + 2)\nSpeed 30 ft.\n"
        "STR\n10 (+0)\nDEX\n14 (+2)\nSenses darkvision 60 ft., passive\nPerception 10\n"
        "Challenge 1/8 (25 XP)\nKeen Smell. It can follow a trail that is a\nweek old.\nACTIONS\n"
        "Bite. Melee Weapon Attack: +4 to hit, reach 5 ft.,\none target. Hit: 3 (1d6) pierc-\n"
        "ing damage.\n",
        ("Lurker", 11, 12, BITE),
    ),
    "5e in a narrow column": (
        "Lurker\nSmall humanoid (any race), any non-good\nalignment\nArmor Class 12\n"
        "Hit Points 11 (2d8 + 2)\nActions\nBite. Melee Weapon Attack: +4 to hit. Hit: 5 (1d6\n"
        "+ 2)\npiercing damage.",
        ("Lurker", 11, 12, [("Bite", 1, "1d6+2")]),
    ),
    "5e of 2024": (
        "## Lurker\n_Small Beast, Unaligned_\n\n**AC** 12 **Initiative** −1 (9) <br>\n"
        "**HP** 11 (2d8 + 2) <br>\n**Speed** 30 ft. <br>\n<table>\n<tr>\n<td>STR</td>\n<td>9</td>\n"
        "</tr>\n</table>\n\n**CR** 1/4\n\n### Actions\n\n<hr>\n\n"
        "**_Bite._** _Melee Attack Roll:_ +4, reach 5 ft. _Hit:_ 3 (1d6) Piercing damage.",
        ("Lurker", 11, 12, BITE),
    ),
    "5e in brief": (
        "Two lurkers (AC 12, HP 11, bite +4 to hit, 1d6 piercing) attack.",
        ("Lurker", 11, 12, BITE),
    ),
}
EVERY_SHAPE = "\n\n".join(text for text, _ in SHAPES.values())


def gist(block):
    attacks = [(one.name, one.times, one.dice) for one in block.attacks]
    return block.name, block.hp, block.armor_class, attacks


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "  \n"])
def test_a_block_reads_alike_with_any_line_ending(shape, ending):
    text, expected = SHAPES[shape]
    assert [gist(one) for one in find_stat_blocks(text.replace("\n", ending))] == [expected]


@pytest.mark.parametrize("gap", ["\n\n", "\n"])
def test_blocks_of_every_shape_can_follow_each_other(gap):
    text = gap.join(text.strip() for text, _ in SHAPES.values())
    assert [gist(one) for one in find_stat_blocks(text)] == [one for _, one in SHAPES.values()]


@pytest.mark.parametrize(
    "prose",
    [
        "The door has AC 15 and 18 hit points.",
        "The web can be cut (AC 10; HP 5; it burns). Speed is halved in it.",
        "A ring gives +1 AC. A potion heals 6 HP, and a king has 3 HD.",
        "The gate: 12 HP, 2 Armor.",
        "Lose 2 HP and 1 STR.",
        "Armor class and hit dice are explained below.",
    ],
)
def test_prose_about_numbers_is_no_monster(prose):
    assert find_stat_blocks(prose) == []


def test_a_block_in_a_place_leaves_the_places_own_words_alone():
    text = f"## 3. Vestry\nRobes hang here.\n\n{GHOUL}\n- **Treasure:** 30 sp.\n\nA hatch leads on."
    (ghoul,) = find_stat_blocks(text)
    assert text[ghoul.start : ghoul.end] == ghoul.text == GHOUL
    assert (ghoul.morale, ghoul.attacks[0].effect) == (9, "paralysis")
    assert [one.name for one in ghoul.specials] == ["Paralysis"]


def test_a_block_within_a_sentence_has_its_number_and_ends_at_its_bracket():
    (block,) = find_stat_blocks("On the bed sleep 1d4 rats (AC 7, HD 1, Att bite (1d3)), on 30 sp.")
    assert (block.name, block.number) == ("Rat", "1d4")
    assert block.text == "1d4 rats (AC 7, HD 1, Att bite (1d3))"


def test_a_block_with_no_name_says_so():
    (block,) = find_stat_blocks("AC 7, HD 1, Att bite (1d3)")
    assert block.warnings == ["It has no name of its own. Give it one."]


def test_an_ability_of_the_whole_family_is_spelled_out():
    text = "# Crabs\n- **Pinch:** It never lets go.\n## Red Crab\nAC 3, HD 2, ML 7\n"
    (crab,) = find_stat_blocks(text + "- **Pinch:** See main entry.")
    assert crab.specials[0].text == "It never lets go."


def test_the_rules_in_a_description_are_kept_as_an_ability():
    text = GOBLINS["basic-fantasy"] + "\n\nThey are green. Save vs. Poison if one bites you."
    assert find_stat_blocks(text)[0].specials[0].text == "Save vs. Poison if one bites you."


def test_a_5e_block_gives_its_scores_challenge_and_abilities():
    (drake,) = find_stat_blocks(DRAKE)
    assert (drake.challenge, list(drake.scores.values())) == (2, [17, 12, 15, 4, 11, 6])
    names = ["Damage Immunities", "Slippery", "Multiattack", "Bile (Recharge 5–6)"]
    assert [one.name for one in drake.specials] == names


def test_each_source_is_recognised():
    blocks = find_stat_blocks("\n\n".join(OGRES.values()))
    assert [one.source for one in blocks] == ["bx", "basic-fantasy", "cairn", "5e", "5e"]
    assert (source_of(blocks), source_of([])) == ("5e", None)


def test_a_line_may_hold_several_blocks():
    text = "Rats (AC 7, HD 1, ML 5), a cat (AC 6, HD 2, ML 7) and a dog (AC 5, HD 3, ML 9) fight."
    assert [(one.name, one.hp) for one in find_stat_blocks(text)] == [
        ("Rats", 4),
        ("Cat", 9),
        ("Dog", 13),
    ]


def test_foes_of_one_name_are_told_apart():
    text = "Rose: AC 7, HD 2, ML 7\nRose: AC 7, HD 3, ML 7\nRose: AC 5, HD 3, ML 7"
    names = [one.block.name for one in read_bestiary(get_ruleset("d20-basic"), text)]
    assert names == ["Rose 2 HD", "Rose 3 HD", "Rose 3 HD no. 2"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("giant rats", "Rat, Giant"),
        ("the hungry WOLVES", "Wolf"),
        ("muck fly", "Muck Flies"),
        ("dire wolves", None),
        ("rats", None),
        ("", None),
    ],
)
def test_a_bare_name_finds_its_own_kind_and_no_other(typed, meant):
    assert name_meant(typed, ["Rat, Giant", "Wolf", "Muck Flies"]) == meant


def mangle(seed):
    chance = random.Random(seed)
    words = chance.choice([*(text for text, _ in SHAPES.values()), EVERY_SHAPE[:1500]]).split(" ")
    odd = ["0", "999", "99d999", "0d0", "²", "٣", "İ", "(", ")", "\n", "**", "\0", "½", "x" * 300]
    for _ in range(chance.randint(1, 8)):
        at = chance.randrange(len(words))
        more = chance.choice([odd, EVERY_SHAPE.split(" "), [""]])
        words[at : at + chance.randint(0, 1)] = [chance.choice(more)]
    return " ".join(words)


def check_mangled(seeds):
    for seed in seeds:
        text, reached = mangle(seed), 0
        for block in find_stat_blocks(text):
            assert reached <= block.start < block.end, seed
            assert text[block.start : block.end] == block.text, seed
            reached = block.end
        try:
            foes = read_bestiary(get_ruleset(RPGS[seed % 5]), text)
        except Malformed as refusal:
            assert "No stat block" in str(refusal), seed
            continue
        for foe in foes:
            assert character_from_document(foe.file.as_document()).character == foe.file.character


def test_a_mangled_block_gives_a_legal_foe_or_none():
    check_mangled(range(300))


@pytest.mark.soak
def test_thousands_of_mangled_blocks_give_legal_foes_or_none():
    check_mangled(range(300, 9000))
