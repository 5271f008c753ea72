import io
import json

import pytest
from pypdf import PdfReader

from tests.cast import Cast

PDF = "/print/cards/cards.pdf"


def pages(reply):
    assert reply["Content-Type"] == "application/pdf", reply.content
    return [page.extract_text() for page in PdfReader(io.BytesIO(reply.content)).pages]


def refusal(client, path, **query):
    reply = client.get(path, query, headers={"HX-Request": "true"})
    return reply.status_code, json.loads(reply["HX-Trigger"])["refused"]


def test_the_standard_deck_needs_no_account(client, db):
    assert b"Blademaster" in client.get("/print/cards/").content
    assert len(pages(client.get(PDF))) == 4


def test_chosen_professions(client):
    (page,) = pages(client.get(PDF, {"group": ["Rogue", "Wizard"]}))
    assert "Master Thief" in page and "Teleport" in page and "Smash" not in page


def test_chosen_cards_with_counts(client):
    (page,) = pages(client.get(PDF, {"counts": "0,3" + ",0" * 34}))
    assert page.count("Smash") == 3 and "Frenzy" not in page


def test_the_preview_shows_both_sides_of_a_sheet(client):
    reply = client.get("/print/cards/preview/", {"backs": "long-edge", "sheet": "99"})
    assert reply.text.count("data:image/jpeg") == 2
    assert "36 cards" in reply.text and "4 / 4" in reply.text


@pytest.mark.parametrize(
    ("query", "field", "reason"),
    [
        ({"size": "custom", "custom_size": "250x290"}, "size", "does not fit"),
        ({"bleed": "nan"}, "bleed", "from 0 to 10"),
        ({"paper": "a9"}, "paper", "letter"),
        ({"blanks": "9999999999"}, None, "limit is 2,000"),
        ({"counts": "1,2"}, None, "do not match"),
        ({"counts": "x" + ",0" * 35}, "counts", "The count “x” is not a whole number"),
        ({"group": "Rouge"}, None, "Did you mean “Rogue”?"),
    ],
)
def test_a_job_that_cannot_be_printed_says_why(client, query, field, reason):
    status, refused = refusal(client, PDF, **query)
    assert (status, refused.get("field")) == (422, field)
    assert reason in refused["detail"]


def test_a_hand_is_printed_for_those_who_may_see_it(db):
    cast = Cast("card-rpg")
    wren = cast.guest.add("Wren", {"profession": "rogue"})
    spy = cast.gm.add("Spy", {"profession": "wizard"}, npc=True)
    lurker = cast.gm.add("Lurker", {"profession": "wizard"}, hidden=True)
    (page,) = pages(cast.guest.browser.get(PDF, {"deck": f"hand:{wren}"}))
    assert "Master Thief" in page and "Pick Locks" in " ".join(page.split())
    assert "Teleport" in pages(cast.gm.browser.get(PDF, {"deck": f"hand:{lurker}"}))[0]
    for member, character, status in [
        (cast.guest, wren, 200),
        (cast.guest, spy, 403),
        (cast.guest, lurker, 404),
        (cast.outsider, wren, 404),
    ]:
        assert member.browser.get(f"/characters/{character}/cards/").status_code == status
        for path in (PDF, "/print/cards/deck.json"):
            assert member.browser.get(path, {"deck": f"hand:{character}"}).status_code == status


def test_a_character_in_a_game_without_cards_has_no_hand(cast):
    brakka = cast.player.add("Brakka")
    assert cast.player.browser.get(f"/characters/{brakka}/cards/").status_code == 404


def test_the_paper_chosen_for_cards_is_that_of_sheets_too(db, client):
    client.get("/print/cards/preview/", {"paper": "letter", "group": "Rogue"})
    assert 'value="letter" selected' in client.get("/print/cards/").text
    assert 'value="letter" checked' in client.get("/print/").text


def test_the_low_ink_file_has_a_name_of_its_own(client):
    for low_ink, name in (("0", "class-powers.pdf"), ("1", "class-powers-low-ink.pdf")):
        reply = client.get(PDF, {"group": "Rogue", "low_ink": low_ink})
        assert f'"{name}"' in reply["Content-Disposition"]
