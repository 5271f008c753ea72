import pytest

from rulesets.d20_basic import ruleset
from rulesets.d20_basic.printing import gm_reference
from sheets.paper import sources
from sheets.pdf.pages import Options, Sheet, print_sheets
from tests import pdfs

BRAKKA = {
    "scores": {"str": 14, "dex": 13, "con": 12, "int": 9, "wis": 10, "cha": 8},
    "level": 3,
    "hp": 11,
    "sp": 47,
    "items": [
        {"kind": "heavy-armor", "equipped": True},
        {"kind": "shield", "equipped": True},
        {"kind": "ranged-weapon", "name": "Yew bow"},
        {"kind": "ammunition", "quantity": 23},
    ],
}


def brakka(options=None, **changes):
    character = ruleset.character_model(id="1", name="Brakka", data=BRAKKA | changes)
    return print_sheets([sources.character_sheet(ruleset, character, player="Ann")], options).pdf


def test_the_sheet_shows_the_numbers_of_the_worked_example():
    text = pdfs.text_of(brakka())
    for words in ("HIT POINTS 11 MAX 15", "DEFENSE 18", "INITIATIVE +4", "MELEE +5", "Ann"):
        assert words in text
    assert "STRENGTH 14 MOD +2 forcing things roll d20+5" in text
    assert "INTELLIGENCE 9 MOD −1 riddles roll d20+2" in text
    assert "Yew bow +4 1d6 100 ft" in text


def test_a_pencil_sheet_prints_maximums_and_leaves_hp_money_and_uses_empty():
    text = pdfs.text_of(brakka(Options(pencil=True)))
    assert "HIT POINTS MAX 15" in text and "DEFENSE 18" in text and "Ammunition" in text
    assert not {"11", "47", "23"} & set(text.split())


def test_a_pencil_sheet_still_says_which_armor_its_defense_counts():
    fields = pdfs.fields_of(brakka(Options(pencil=True, fillable=True)))
    assert [fields[name] for name in ("in-use", "in-use#2", "in-use#3")] == ["/Yes", "/Yes", "/Off"]


@pytest.mark.parametrize(("hp", "ticked"), [(1, 0), (0, 1), (-3, 4), (-10, 11), (-40, 11)])
def test_the_dying_track_is_ticked_down_to_the_current_hp(hp, ticked):
    fields = pdfs.fields_of(brakka(Options(fillable=True), hp=hp))
    track = [value for name, value in fields.items() if name.startswith("dying")]
    assert track == ["/Yes"] * ticked + ["/Off"] * (11 - ticked)


def test_a_blank_sheet_has_what_it_takes_to_make_a_character():
    text = pdfs.text_of(print_sheets(sources.blank_sheets(ruleset)).pdf)
    for words in ("Roll 3d6 seven times", "Heavy armor 40 +3 Defense", "(4 + CON) × level"):
        assert words in text


def test_the_reference_gives_chances_and_marks_what_is_ours():
    text = pdfs.text_of(print_sheets([Sheet(gm_reference())]).pdf)
    assert "Hard 15 30% 40% 50% 60% 70%" in text
    assert "FOES Made up by gmtools" in text and "RULINGS Ours" in text
