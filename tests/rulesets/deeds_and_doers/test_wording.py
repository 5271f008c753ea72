"""The table's own words fit the sentences round them, and none is lost."""

import json

from rulesets.deeds_and_doers import ruleset
from rulesets.deeds_and_doers.screens import board
from rulesets.engine.documents import TABLE, load_table


def test_any_words_fit_a_deed_and_a_condition(table):
    table.do("call-deed", "Maud", deed="Leap the chasm", risk="She may fall!", expression="d6")
    table.answer(by="p1")
    table.answer(outcome="She fell", condition="a broken arm")
    table.do("remove-condition", "Maud", name="a broken arm")
    assert [event.text for event in table.log] == [
        "Maud was called to a deed: Leap the chasm. The risk: She may fall!",
        "Maud dared a deed: Leap the chasm. The risk: She may fall!",
        "So it went for Maud: She fell.",
        "Maud gains a condition: a broken arm.",
        "Maud loses a condition: a broken arm.",
    ]


def test_the_page_links_to_the_journal_once_a_passage_has_left_it(table):
    assert not board(table.view("p1"), {})["chronicle"]["in_journal"]
    for number in range(13):
        table.do("narrate", text=f"Passage {number}")
    assert board(table.view("p1"), {})["chronicle"]["in_journal"]


def test_paper_has_the_tables_dice(table):
    table.do("set-options", expression="3d8+1")
    rules, options = ruleset.characters, table.game.options
    for page in (rules.printed_sheet(table["Maud"], options), rules.gm_reference(options)):
        assert page.fields[-1].value == "3d8+1"


def test_dice_stored_by_the_first_version_keep_their_meaning(table):
    old = json.loads(table.snapshot.image[TABLE])
    old |= {"rules_version": 1, "options": {"expression": "1d4x2"}}
    assert load_table(ruleset, json.dumps(old)).options.expression == "d4*2"
