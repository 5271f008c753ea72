import io

from pypdf import PdfReader

from sheets.decks.services import decks

CSV = "Title;Text;Count\nÉpée;=sharp;2\n".encode("utf-16")


def test_a_deck_is_imported_listed_exported_printed_and_deleted(cast):
    api = cast.gm.api
    made = api("POST", "/decks?name=Loot", CSV).json()
    assert api("GET", "/decks").json()[-1] == {"key": made["key"], "name": "Loot", "id": made["id"]}
    assert api("GET", f"/decks/{made['id']}").json()["deck"]["cards"] == [
        {"title": "Épée", "text": "=sharp", "count": 2}
    ]
    assert b"'=sharp" in api("GET", f"/decks/export?deck={made['key']}&format=csv").content
    pdf = api("GET", f"/decks/cards.pdf?deck={made['key']}&backs=long-edge").content
    front, _ = PdfReader(io.BytesIO(pdf)).pages
    assert front.extract_text().count("Épée") == 2
    assert cast.outsider.api("DELETE", f"/decks/{made['id']}").status_code == 404
    assert api("DELETE", f"/decks/{made['id']}").status_code == 200
    assert api("GET", f"/decks/{made['id']}").status_code == 404


def test_a_replacement_made_from_an_old_version_is_refused(cast):
    path = f"/decks/{cast.gm.api('POST', '/decks', CSV).json()['id']}"
    assert cast.gm.api("PUT", f"{path}?version=0", [{"title": "First"}]).json()["version"] == 1
    assert cast.gm.api("PUT", f"{path}?version=0", [{"title": "Second"}]).status_code == 409
    assert cast.gm.api("GET", path).json()["deck"]["cards"] == [{"title": "First"}]


def test_a_guest_can_print_the_rulesets_decks_but_keeps_none(cast):
    assert cast.guest.api("GET", "/decks/cards.pdf?group=Rogue&group=Druid").content[:4] == b"%PDF"
    assert cast.guest.api("POST", "/decks", CSV).status_code == 403


def test_warnings_come_in_a_header(cast):
    key = cast.gm.api("POST", "/decks", [{"title": "\U0010fffd"}]).json()["key"]
    assert "U+10FFFD" in cast.gm.api("GET", f"/decks/cards.pdf?deck={key}")["Print-Warnings"]


def test_bad_and_oversized_decks_are_refused(cast, monkeypatch):
    assert cast.gm.api("POST", "/decks", b"title,text\n,a").status_code == 422
    assert cast.gm.api("POST", "/decks", [{"title": "A"}] * 2001).status_code == 413
    monkeypatch.setattr(decks, "MAX_DECKS", 1)
    assert [cast.gm.api("POST", "/decks", CSV).status_code for _ in range(2)] == [200, 409]
