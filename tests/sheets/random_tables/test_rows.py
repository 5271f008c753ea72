from fractions import Fraction

import pytest

from rulesets.engine import Malformed
from rulesets.engine.odds import distribution
from sheets.random_tables.reader import read_rows

LOOT = [(1, 2, "Lint"), (3, 3, "A key, bent"), (4, 6, "2d6 silver")]


def rows(text):
    return [(row.low, row.high, row.text) for row in read_rows(text).rows]


@pytest.mark.parametrize(
    "text",
    [
        "1-2 Lint\n3 A key, bent\n4-6 2d6 silver",
        "\ufeffPockets\r\n\r\n1–2. Lint\r\n3. A key, bent\r\n\r\n4–6. 2d6 silver\r\n",
        "01-02: Lint\n03: A key,\n   bent\n04 to 06: 2d6 silver",
        "4-6 2d6 silver\n1-2 Lint\n3 A key, bent\n",
        "d6 Loot\n1-2 Lint\n3 A key, bent\n4+ 2d6 silver",
        "d6\tLoot\n1-2\tLint\n3\tA key, bent\n4-6\t2d6 silver\n\t\n",
        'd6,Loot\n1-2,Lint\n3,"A key, bent"\n4-6,2d6 silver',
        'd6,Loot\n1-2,Lint\n3,"A key,\tbent"\n4-6,2d6 silver',
        "sep=;\nd6;Loot\n1-2;Lint\n3;A key, bent\n4-6;2d6 silver",
        'Loot,d6\nLint,1-2\n"A key, bent",3\n2d6 silver,4-6',
        "Lint\t1-2\nA key, bent\t3\n2d6 silver\t4-6",
        "| d6 | Loot |\n|---|:--|\n| 1-2 | Lint |\n| 3 | A key, bent |\n| 4-6 | 2d6 silver |",
        "```text\n1-2 Lint\n3 A key, bent\n4-6 2d6 silver\n```",
        "1-2\tLint\t4-6\t2d6 silver\n3\tA key, bent",
    ],
)
def test_a_numbered_table_reads_the_same_however_it_was_pasted(text):
    assert rows(text) == LOOT
    assert read_rows(text).dice == "d6"


@pytest.mark.parametrize(
    "text",
    [
        "Ada\nBrün\n李明",
        "Ada, Brün, 李明",
        "Ada; Brün; 李明;",
        "Ada\tBrün\t李明",
        "Names:\n- Ada\n- Brün\n- 李明",
        "# Names\n• Ada\n• Brün\n• 李明",
        "Names\n\nAda\nBrün\n李明",
        "a) Ada\nb) Brün\nc) 李明",
        "1. Ada\n1. Brün\n1. 李明",
    ],
)
def test_a_plain_list_is_equally_likely(text):
    assert rows(text) == [(1, 1, "Ada"), (2, 2, "Brün"), (3, 3, "李明")]


@pytest.mark.parametrize(
    "lines",
    [
        ["A wolf", "3 goblins", "An ogre"],
        ["1,000 coins", "2,500 coins"],
        ["1d6 goblins", "2d4 wolves"],
        ["10-foot pole", "50-foot rope"],
        ["1d6*2 gems", "1d6*3 rings, or 1d6*4"],
        ['"Halt!" she says', '"Who goes there?"'],
    ],
)
def test_amounts_and_speech_stay_words(lines):
    assert [text for *_, text in rows("\n".join(lines))] == lines


def test_a_column_of_prices_is_not_taken_for_dice():
    assert rows("Dagger\t1\nAxe\t2") == [(1, 1, "Dagger · 1"), (2, 2, "Axe · 2")]


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("2-6 Rain\n7 Fog\n8-12 Sun", "2d6"),
        ("01-50 Heads\n51-00 Tails", "d100"),
        ("11-36 Town\n41-66 Country", "d66"),
        ("1d4+1d8\n2-6 Rain\n7-12 Sun", "d4+d8"),
        ("0-4. Low\n5-9. High", "d10-1"),
    ],
)
def test_the_dice_follow_from_the_numbers(text, dice):
    assert read_rows(text).dice == dice


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "two rows at least"),
        ("Only this", "two rows at least"),
        ("1-3 Lint\n3-6 Key", "Lines 1 and 2 both have 3"),
        ("1-2 Lint\n4-6 Key", "No row has 3"),
        ("1. Lint\n5-2. Key", "Line 2: 5–2 runs backwards"),
        ("1. Lint\n2. Key\nString", "Line 3 has no number"),
        ("1. Lint\nKey\n3. Coin", "No row has 2"),
        ("d20\n1-10 Rain\n11-19 Sun", "No row has 20, which d20 can roll. Add it after line 3"),
        ("1 Ash\n2 Elm\n4 Fir\n5 Oak\n6 Yew", "No row has 3"),
        (
            "d12\n2-6 Rain\n7 Fog\n8-12 Sun",
            "No row has 1, which d12 can roll. Add it before line 2",
        ),
        ("d6\n1-3 Rain\n4-8 Sun", "Line 3 has 8, which d6 cannot roll"),
        ("6- Miss\n7-9 Partial\n10+ Hit", "Line 1 is open at one end"),
        ("3 torches\n50 feet of rope\n2 daggers", "start every line with a dash"),
        ("3 Goblin\n2 Wolf\n1 Ogre", "line 1 the numbers count down"),
        ("d6 Weather\nRain\nSun\nFog", "d6 needs 6 rows, and there are 3 from line 2"),
        ("1d4 Goblins\nWolf\nOgre\nHag\nBear", "Line 1 may be a heading or a row"),
        ("Beast\tMood\nWolf\tHungry\nOgre\tBored", "Line 1 may be a heading or a row"),
        ("Weight,Result\n2,Wolf\n1,Ogre\n3,Total", "Line 4 looks like a spreadsheet’s total"),
        ("Weight,Result\nn/a,Imp\n2,Wolf\n1,Ogre", "Line 2 needs a weight"),
        ("d6 1-3 4-6\n1-3 Ash Elm\n4-6 Oak Yew", "Line 1 heads a grid"),
        ("1/6 Rain\n5/6 Sun", "Line 1: write its numbers"),
        ("Name\tPrice", "two rows at least"),
        ("d6,Result", "two rows at least"),
        ("| Beast | Mood |\n|--|--|", "two rows at least"),
        ("d6\tFind\n3-Jan\tRags\n6-Apr\tRope", "Line 2: write its numbers"),
        ("50% Rain\n40% Sun", "add up to 90%"),
        ("Item\tWeight\nAxe\t3\nRope\t10", "“Weight” can be read two ways"),
        ("|dice: 1d6;1d6|Sky|\n|-|-|\n|1-3;1-6|Hail|\n|4-6;1-6|Sun|", "Line 1 names two rolls"),
        ("|d6|1-3|4-6|\n|1-3|Ash|Elm|\n|4-6|Oak|", "Line 3 of the grid"),
        ("|d20|1|2|\n|1-10|Rat|Orc|\n|11-20|Bat|Hag|", "No row has 3"),
        ("# Wood\nAsh\nElm\n# Stone\nFlint", "Line 4 starts another table"),
        ("999d999\n1 Ash\n2 Elm", "too big a roll"),
        ("d6,Loot\n1-2,\n3-6,", "Line 2 has a number and nothing after it"),
        ("Lint\n" + "x" * 1001, "Line 2 is longer than 1,000"),
        ("row\n" * 1001, "1,000 rows at most"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_table_that_cannot_be_read_says_why(text, cause):
    with pytest.raises(Malformed, match=cause):
        read_rows(text)


ODDS = {
    "2d6\n6- Miss\n7-9 Partial\n10+ Hit": ("2d6", {"Miss": 15, "Partial": 15, "Hit": 6}),
    "2d6\n6 or less Miss\n7-9 Partial\n≥10 Hit": ("2d6", {"Miss": 15, "Partial": 15, "Hit": 6}),
    "2 or less Angry\n3-11 Wary\n12 or more Kind": ("2d6", {"Angry": 1, "Wary": 34, "Kind": 1}),
    "1d6 goblins\nWolf\nOgre\nTroll\nBear\nHag\nNothing": (
        "d7",
        dict.fromkeys(["1d6 goblins", "Wolf", "Ogre", "Troll", "Bear", "Hag", "Nothing"], 1),
    ),
    "2d2 Sky\nHail\nRain\nSun": ("2d2", {"Hail": 1, "Rain": 2, "Sun": 1}),
    "Weight\tResult\n3\tGoblin\n2\tWolf\n1\tOgre": ("d6", {"Goblin": 3, "Wolf": 2, "Ogre": 1}),
    "Result,Weight\nGoblin,1\nWolf,2": ("d3", {"Goblin": 1, "Wolf": 2}),
    "75% Rain\n25% Sun": ("d100", {"Rain": 3, "Sun": 1}),
    "Name\tJob\nAda\tSmith\nBrin\tCook": ("d2", {"Ada · Smith": 1, "Brin · Cook": 1}),
    "Thing,Coins\nAxe,3\nRope,1": ("d2", {"Axe · 3": 1, "Rope · 1": 1}),
    "Name,Price\nAxe,\nRope,1": ("d2", {"Axe": 1, "Rope · 1": 1}),
    "Name, Price\nAxe, 3\nRope, 1": ("d2", {"Axe, 3": 1, "Rope, 1": 1}),
    "Goblin (1-3)\nWolf (4-5)\nOgre (6)": ("d6", {"Goblin": 3, "Wolf": 2, "Ogre": 1}),
    "On a 1-2, rain\nOn a 3-6, sun": ("d6", {"rain": 2, "sun": 4}),
    "1. Ash\n   1. old\n   2. new\n2. Elm": ("d2", {"Ash 1. old 2. new": 1, "Elm": 1}),
    "Result\nRain\nSun": ("d2", {"Rain": 1, "Sun": 1}),
    "d4 Mishap\n1 It fails.\n2 Each foe makes a\nDexterity save.\n3 Smoke.\n4 Rain.": (
        "d4",
        {"It fails.": 1, "Each foe makes a Dexterity save.": 1, "Smoke.": 1, "Rain.": 1},
    ),
    "1 It fails.\n2-11 Blind for\n1d6 rounds.\n12-20 Smoke fills the\nroom.": (
        "d20",
        {"It fails.": 1, "Blind for 1d6 rounds.": 10, "Smoke fills the room.": 9},
    ),
    "1 You take\n3 damage.\n2 Smoke.\n3 You fall\n10 feet.": (
        "d3",
        {"You take 3 damage.": 1, "Smoke.": 1, "You fall 10 feet.": 1},
    ),
    "| dice: 1d6 | Find |\n|--|--|\n| 1-4 | Rags |\n| 5,6 | Rope |\n\n^finds": (
        "d6",
        {"Rags": 4, "Rope": 2},
    ),
    "1,3,5 Odd\n2,4,6 Even": ("d6", {"Odd": 1, "Even": 1}),
    "- 1-2: Lint\n- 3-6: Key": ("d6", {"Lint": 2, "Key": 4}),
    "d100\n00-09 Low\n10-99 High": ("d100", {"Low": 1, "High": 9}),
    "d4 Trinket d4 Trinket\n1 Comb 3 Key\n2 Bell 4 Pin": (
        "d4",
        {"Comb": 1, "Bell": 1, "Key": 1, "Pin": 1},
    ),
    "1 Lose 3 gp\n2 Lose 4 gp": ("d2", {"Lose 3 gp": 1, "Lose 4 gp": 1}),
    "|d6|1-2|3-6|\n|--|--|--|\n|1-3|Ash|Elm|\n|4-6|Oak|Yew|": (
        "d6 / d6",
        {"Ash": 1, "Elm": 2, "Oak": 1, "Yew": 2},
    ),
}


@pytest.mark.parametrize("text", ODDS, ids=lambda text: ascii(text[:24]))
def test_a_table_has_the_odds_that_its_author_meant(text):
    dice, weights = ODDS[text]
    table = read_rows(text)
    assert table.dice == dice
    assert {row.text: row.chance for row in table.rows} == {
        words: Fraction(weight, sum(weights.values())) for words, weight in weights.items()
    }


def test_a_span_is_shown_as_it_was_written():
    assert [row.span for row in read_rows("11-26 Town\n31-66 Road").rows] == ["11–26", "31–66"]
    assert [row.span for row in read_rows("1,3-4 Odd\n2 Two").rows] == ["1, 3–4", "2"]


def test_a_list_of_66_rows_is_not_rolled_as_two_digits():
    (dice,) = read_rows("\n".join(f"Name {n}" for n in range(66))).throws
    assert distribution(dice.expression) == dict.fromkeys(range(1, 67), Fraction(1, 66))


def test_a_row_keeps_its_markdown_beside_its_plain_words():
    table = read_rows("| 1 | **Glue** | A [sticky](/glue) paste |\n| **2** | Heals _slowly_ |")
    assert [(row.text, row.markup) for row in table.rows] == [
        ("Glue · A sticky paste", "**Glue** · A [sticky](/glue) paste"),
        ("Heals slowly", "Heals _slowly_"),
    ]
