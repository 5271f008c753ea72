from pathlib import Path

import pytest

from rulesets import card_rpg
from rulesets.card_rpg.cards import HOUSE_CARDS, KINDS, POWERS
from rulesets.card_rpg.professions import PROFESSIONS
from rulesets.card_rpg.screens.board import ICONS
from sheets.pdf.icons import icon_names

SCREENS = card_rpg.ruleset.screens
PLAYABLE = {name: face for name, face in (POWERS | HOUSE_CARDS).items() if face.use != "held"}
del PLAYABLE["Resistance"]


def sheet(table, seat="p1", **look):
    view = table.view(seat)
    return SCREENS.sheet(view, view.characters["Hero"], look)


def opened(table, name, seat="p1", **look):
    parts = sheet(table, seat, **look).values()
    return next(part for part in parts if part.get("card", {}).get("name") == name)


def chances(table, seat="p1", **look):
    return {one["id"]: one["chance"] for one in sheet(table, seat, **look)["skills"]["skills"]}


def test_a_skill_shows_its_chance_with_frenzy_the_modifier_and_injuries(table):
    table.hero("berserker", "Injury", dice={"violence": "d6 d8"})
    assert chances(table)["violence"] == "67%"
    assert chances(table, against="3", modifier="-1", injured="1")["violence"] == "67%"
    table.play("Frenzy")
    assert chances(table)["violence"] == "93%"


def test_the_powers_in_a_hand_show_their_drawings(table):
    table.hero("berserker", "Injury")
    emblems = [card["emblem"] for card in sheet(table)["hand"]["cards"]]
    assert sorted(emblems) == ["", "frenzy", "smash", "throw"]


def test_a_called_skill_shows_its_chance_on_the_gms_terms(table):
    table.hero("fighter")
    table.do("call-check", skill="climb", target=7, modifier=-1)
    view = table.view("p1")
    assert SCREENS.prompt(view, view.prompts[0], {})["ways"][0]["chance"] == "13%"
    assert chances(table)["climb"] == "13%"


def test_a_chance_against_a_foe_is_shown_only_to_those_who_know_its_number(table):
    table.hero("fighter")
    table.foe(target=5)
    assert chances(table, against="Ogre")["climb"] == ""
    assert chances(table, "gm", against="Ogre")["climb"] == "67%"
    table.do("mark", "Ogre", shown=True)
    assert sheet(table)["attacks"]["ways"][0]["foes"] == [("Ogre", "Ogre", "87%")]


def test_only_the_cards_that_can_rescue_a_roll_light_up(table):
    table.hero("rogue", "Catfolk", "Dwarf")
    table.fail("climb")
    lit = [card["name"] for card in sheet(table)["hand"]["cards"] if card["lit"]]
    assert lit == ["Wind in the Trees", "Catfolk"]


def test_the_gm_reads_their_own_note_in_place_of_ours_and_players_read_neither(table):
    table.hero("wizard")
    table.do("edit-note", card="teleport", note="Not into the vault.")
    assert opened(table, "Teleport", "gm")["note"] == {
        "text": "Not into the vault.",
        "house": False,
    }
    assert "note" not in opened(table, "Teleport")


@pytest.mark.parametrize("with_foe", [False, True])
@pytest.mark.parametrize("name", PLAYABLE)
def test_every_button_on_a_card_plays_it(table, name, with_foe):
    table.hero("fighter", name)
    table.ally("Injury", "Poisoned", "Possessed")
    if with_foe:
        table.foe()
    if PLAYABLE[name].rescues or name == "Leadership":
        table.fail((PLAYABLE[name].rescues or ["climb"])[0])
    before, ways = table.snapshot, opened(table, name, modifier="50")["ways"]
    assert ways
    for way in ways:
        table.snapshot = before
        events = table.play(name, **way["params"])
        assert {"card": name} in [event.data for event in events], way


def test_the_screen_has_the_colours_of_the_printed_cards_and_icons_that_exist():
    css = Path(card_rpg.__file__).with_name("static").joinpath("card-rpg/style.css").read_text()
    colors = {one.id: one.color for one in PROFESSIONS.values()}
    for suit, color in (colors | {kind: look[0] for kind, look in KINDS.items()}).items():
        assert f".suit-{suit} {{ --suit: {color};" in css
    assert set(ICONS) <= icon_names()
