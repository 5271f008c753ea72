from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesets.engine import Malformed
from rulesets.engine.notation import parse
from sheets.random_tables import read_rows
from tests.caps import capped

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
    assert read_rows(text).dice.name == "d6"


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
        ["3 torches", "50 feet of rope", "2 daggers"],
        ["1,000 coins", "2,500 coins"],
        ["1d6 goblins", "2d4 wolves"],
        ["10", "20", "50"],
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
    assert read_rows(text).dice.name == dice


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "two rows at least"),
        ("Only this", "two rows at least"),
        ("1-3 Lint\n3-6 Key", "Lines 1 and 2 both have 3"),
        ("1-2 Lint\n4-6 Key", "No row has 3"),
        ("1. Lint\n5-2. Key", "Line 2: 5–2 runs backwards"),
        ("1. Lint\n2. Key\nString\n3. Coin", "Line 3 has no number"),
        ("d6,Loot\n1-2,\n3-6,", "Line 2 has a number and nothing after it"),
        ("Lint\n" + "x" * 1001, "Line 2 is longer than 1,000"),
        ("row\n" * 1001, "1,000 rows at most"),
    ],
    ids=range(9),
)
def test_a_table_that_cannot_be_read_says_why(text, cause):
    with pytest.raises(Malformed, match=cause):
        read_rows(text)


PIECES = [*'0126-–.,;|\t"+ #:', "\n", "\n", "\n", "00", "11", "66", "d6", "2d6", "d66", "a", "Key"]


@settings(max_examples=400, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_is_refused_or_has_a_row_for_every_total(text):
    with capped(), suppress(Malformed):
        table = read_rows(text)
        parse(table.dice.expression)
        assert all(table.at(total).text for total in table.dice.totals)
