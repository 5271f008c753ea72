import pytest

from sheets.random_tables.reader import read_rows
from sheets.random_tables.reader.upgrading import (
    DICE_CHANGED,
    NEEDS_CORRECTING,
    ODDS_CHANGED,
    upgrade,
)


@pytest.mark.parametrize(
    "text",
    [
        "Ada, Brin, Cora",
        "2-6 Rain\n7 Fog\n8-12 Sun",
        "d6,Loot\n1-2,Lint\n3-6,1d4x2 keys and 2d6+1 silver",
        "- 3 torches\n- 50 feet of rope",
        "| 1 | **Glue** |\n| 2 | Salve |",
    ],
)
def test_a_table_that_was_read_rightly_is_left_alone(text):
    assert upgrade(text) == (text, "")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("3 torches\n50 feet of rope", {"3 torches": "50%", "50 feet of rope": "50%"}),
        ("10\n20\n50\n99", dict.fromkeys(["10", "20", "50", "99"], "25%")),
        ("5. Low\n6-8. High", {"Low": "25%", "High": "75%"}),
    ],
)
def test_what_was_rightly_assumed_is_written_into_the_text(text, rows):
    upgraded = upgrade(text)
    assert upgraded.notice == ""
    assert {row.text: row.percent for row in read_rows(upgraded.text).rows} == rows


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("2d6\n6- Miss\n7-9 Partial\n10+ Hit", ODDS_CHANGED),
        ("Weight\tResult\n3\tGoblin\n2\tWolf\n1\tOgre", ODDS_CHANGED),
        ("1d2 goblins\nWolf\nOgre", ODDS_CHANGED),
        ("\n".join(f"Name {n}" for n in range(66)), ODDS_CHANGED),
        ("- 1d4+1 × 10 raiders\n- Nobody", DICE_CHANGED),
        ("d20\n1-10 Rain\n11-19 Sun", NEEDS_CORRECTING),
        ("6- Miss\n7-9 Partial\n10+ Hit", NEEDS_CORRECTING),
        ("1 Ash\n2 Elm\n4 Fir\n5 Oak\n6 Yew", NEEDS_CORRECTING),
    ],
    ids=range(8),
)
def test_any_other_table_keeps_its_text_and_is_marked(text, notice):
    assert upgrade(text) == (text, notice)
