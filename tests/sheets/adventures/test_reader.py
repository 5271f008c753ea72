import random
from contextlib import suppress

import pytest
from django.utils.html import strip_tags

from rulesets.engine.refusals import Malformed, TooLarge
from sheets.adventures import reader
from sheets.adventures.reader import read_adventure, read_passage
from sheets.adventures.rendering import Drawing, html_of

ABBEY = """# Abbey

## Wandering monsters (d4)
1. 1d4 giant rats
2. A cold wind
3. Ghoul
4. Dripping water

## 3. Vestry
> Mouldy robes hang in rows.

A blade: DEX 15 or 2d6 damage. 1d4 giant rats nest behind it, on 30 sp and a potion.
On a noise, roll on Wandering. A hatch leads to 5.

Ghoul: AC 6 [13], HD 2* (9hp), Att 2 × claw (1d3 + paralysis), THAC0 18 [+1], ML 9

## 5. Belfry
The Grey Abbot broods. Exits: secret door to 3; stairs lead outside.
"""
PASTED = """THE ABBEY
1. Gatehouse
A rusted portcullis blocks the way, and a narrow pas-
sage beyond it leads north to
2. The walls are wet.
7
2. Cloister
The black weeds of the garden hide a purse with
30 sp.
"""


def found(passage):
    return [(button.kind, button.text) for button in passage.buttons]


def test_a_room_has_its_buttons_exits_and_words_to_read():
    adventure = read_adventure(ABBEY)
    vestry, belfry = adventure.places
    assert found(vestry) == [
        ("check", "DEX 15 or 2d6 damage"),
        ("foes", "1d4 giant rats"),
        ("loot", "30 sp and a potion"),
        ("table", "Wandering"),
        ("place", "5"),
        ("foes", "Ghoul"),
    ]
    assert vestry.passage.read_aloud[0].text == "Mouldy robes hang in rows."
    assert (vestry.exits, belfry.exits) == ((("5", False),), (("3", True), (None, False)))
    assert adventure.wandering.at(3).passage.buttons[0].groups[0].block.hp == 9


@pytest.mark.parametrize(
    "words",
    [
        "A statue of a dragon stands 10 feet high.",
        "Three goblin corpses lie about.",
        "The reeve offers 200 gp.",
        "Water rises to 3 feet. Strength drops to 5.",
        "Disadvantage on deception checks.",
        "### Wandering Monsters and 3 candles",
    ],
)
def test_what_is_not_sure_stays_prose(words):
    assert found(read_passage(words, read_adventure(ABBEY).known)) == []


def test_a_pdfs_text_becomes_markdown_that_reads_the_same():
    adventure = read_adventure(PASTED)
    gatehouse, cloister = adventure.places
    assert gatehouse.text.endswith("narrow passage beyond it leads north to 2. The walls are wet.")
    assert (gatehouse.exits, found(cloister)) == ((("2", False),), [("loot", "30 sp")])
    assert read_adventure(adventure.text) == adventure


def test_ids_survive_edits_elsewhere():
    edited = reader.replace_place(ABBEY.replace("A blade", "Roll d8. A blade"), "5", "Empty.")
    before, after = (read_adventure(text).place("3").buttons for text in (ABBEY, edited))
    assert [one.id for one in before] == [one.id for one in after[1:]]
    assert read_adventure(edited).place("5").text == "Empty."


def test_a_button_is_marked_and_unmarked_in_the_text():
    text = reader.mark_button(ABBEY, "Grey Abbot", "foes", "5", meaning="2 ghouls")
    button = read_adventure(text).place("5").buttons[0]
    assert (button.text, button.groups[0].count) == ("Grey Abbot", "2")
    assert found(read_adventure(reader.unmark_button(text, button)).place("5")) == [("place", "3")]
    with pytest.raises(Malformed, match="which dice"):
        reader.mark_button(ABBEY, "Grey Abbot", "roll", "5")


def test_places_and_words_to_read_are_marked_and_unmarked():
    text = reader.mark_read_aloud(ABBEY, "The Grey Abbot broods", "5")
    (aloud,) = read_adventure(text).place("5").passage.read_aloud
    assert aloud.text == "The Grey Abbot broods."
    assert not read_adventure(reader.unmark_read_aloud(text, aloud)).place("5").passage.read_aloud
    text = reader.unmark_place(reader.mark_place(ABBEY, "A blade", "3"), "5")
    assert [place.key for place in read_adventure(text).places] == ["3", "a-blade"]


def test_html_in_a_text_stays_text():
    html = html_of(read_passage("<script>x</script> **Roll 2d6** now"))
    assert "<script>" not in html
    assert '<strong>Roll <mark class="found found-roll">2d6</mark></strong>' in html


def test_brackets_that_hold_only_a_button_can_be_left_out():
    passage, bare = read_passage("A pit (2d6) and a bell (rung 1d4 times)."), Drawing()
    bare.keeps_brackets = False
    assert strip_tags(html_of(passage)).strip() == "A pit (2d6) and a bell (rung 1d4 times)."
    assert strip_tags(html_of(passage, bare)).strip() == "A pit 2d6 and a bell (rung 1d4 times)."


def test_the_limits():
    rooms = [f"## {number}. Room\nDust.\n" for number in range(1, 502)]
    assert len(read_adventure("".join(rooms[:500])).places) == 500
    for text in ("".join(rooms), "é" * 500_001):
        with pytest.raises(TooLarge):
            read_adventure(text)


@pytest.mark.parametrize("rounds", [300, pytest.param(3000, marks=pytest.mark.soak)])
def test_a_mangled_text_is_read_or_refused(rounds):
    chance = random.Random(rounds)
    marks = [*"\n*_|>#()[]-0", "\n\n", "\n## ", "[](#place)", "<!-- plain -->", "\n1. ", "d0 "]
    for _round in range(rounds):
        text = chance.choice([ABBEY, PASTED])
        for _cut in range(chance.randrange(1, 12)):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice(marks) + text[at + chance.choice([0, 0, 3, 40]) :]
        with suppress(Malformed):
            for section in read_adventure(text).sections.values():
                assert "\ue000" not in html_of(section.passage)


def test_no_break_spaces_from_a_web_page_read_as_spaces():
    adventure = read_adventure("# The Crypt\n## 1. Hall\nOn 30 sp.".replace(" ", "\xa0"))
    assert (adventure.title, adventure.places[0].name) == ("The Crypt", "Hall")
