import pytest

from tests.cast import Cast


@pytest.fixture
def cast(db):
    cast = Cast("card-rpg")
    cast.gm.do("make-card", name="Moon Key", text="Opens at night.", note="It is a mimic.")
    cast.gm.do("make-card", name="Injury", kind="status", affliction="injury", text="Ouch.")
    cast.gm.do("edit-dice", profession="rogue", pools={"swim": "d10 d10"})
    cast.gm.do("edit-note", card="Smash", note="Not the moon.")
    return cast


def export(member, deck=""):
    return member.api("GET", f"/decks/export?deck=table:{member.table}/{deck}")


def cards(member, deck=""):
    return {card["title"]: card for card in export(member, deck).json()["cards"]}


def test_a_tables_deck_has_its_own_cards_dice_and_notes(cast):
    assert set(cards(cast.gm)) == {"Rogue", "Moon Key", "Injury"}
    whole = cards(cast.gm, "everything")
    assert (whole["Injury"]["text"], whole["Injury"]["footnote"]) == ("Ouch.", "This table’s own")
    assert {"label": "Swim", "value": "d10 d10"} in whole["Rogue"]["stats"]
    assert whole["Wizard"]["footnote"] == "Dice made up by gmtools"
    assert whole["Smash"]["gm_note"] == "Not the moon."


def test_a_player_gets_none_of_the_gms_preparation_and_an_outsider_nothing(cast):
    assert set(cards(cast.guest)) == {"Rogue"}
    assert b"Not the moon" not in export(cast.guest, "everything").content
    assert export(cast.outsider).status_code == export(cast.gm, "nope").status_code == 404


def test_the_print_page_lists_the_tables_decks_and_prints_them(cast):
    page = cast.gm.browser.get(f"/tables/{cast.table}/cards/").content.decode()
    assert "Moon Key" in page
    assert f"deck=table%3A{cast.table}/everything" in page
    printed = cast.gm.api("GET", f"/decks/cards.pdf?deck=table:{cast.table}/own")
    assert b"".join(printed).startswith(b"%PDF")
