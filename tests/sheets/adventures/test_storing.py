"""A table's own copy: changing it, finding words in it, and taking it elsewhere."""

import io
import json

import pytest
from pypdf import PdfReader

from sheets.adventures.models import TableAdventure
from sheets.core import state
from tests.cast import Member
from tests.pictures import picture_file
from tests.sheets.adventures.crypt import CRYPT, Running

pytestmark = pytest.mark.usefixtures("jobs_in_this_process")


@pytest.fixture
def crypt(cast):
    return Running(cast.gm)


def test_it_is_read_as_it_was_pasted(crypt):
    read = crypt.read()
    assert (read["title"], [one["key"] for one in read["places"]]) == (
        "The Bell Crypt",
        [*"12345678"],
    )


@pytest.mark.parametrize(
    "content",
    [b"", b"PK\x03\x04broken", "".join(f"## {n}. Cell\nDust.\n" for n in range(1, 502)).encode()],
    ids=["empty", "broken zip", "501 places"],
)
def test_a_refused_file_changes_nothing(cast, content):
    assert cast.gm.api("POST", "adventures?name=a", content).status_code in (413, 422)
    assert not TableAdventure.objects.exists()


def test_two_tabs_change_two_places_but_not_the_same_one(cast, crypt):
    stamps = crypt.read()["stamps"]

    def write(key, text):
        return cast.gm.api(
            "PUT", f"{crypt.path}/places/{key}", {"text": text, "stamp": stamps[key]}
        )

    assert [write("1", "Sun.").status_code, write("6", "Wax.").status_code] == [200, 200]
    assert write("1", "Snow.").status_code == 409
    assert [crypt.place(key)["text"].strip() for key in "16"] == ["Sun.", "Wax."]


def test_a_page_that_is_out_of_date_gets_its_text_back(cast, crypt):
    url = f"/tables/{cast.table}/{crypt.path}/section/?key=1"
    reply = cast.gm.browser.post(url, {"text": "My own words.", "version": "stale"})
    assert "My own words." in reply.text and "changed elsewhere" in reply.text
    assert "lintel" in crypt.place("1")["text"]


def test_a_button_is_unmarked_and_marked_again(cast, crypt):
    place = f"{crypt.path}/places/6"
    cast.gm.call("POST", f"{place}/unmark", {"id": crypt.button("6", "roll")})
    assert [one["kind"] for one in crypt.place("6")["buttons"]] == ["place"]
    cast.gm.call("POST", f"{place}/mark", {"words": "candles", "kind": "loot"})
    assert crypt.place("6")["buttons"][0]["text"] == "candles"


def test_search_finds_words_in_adventures_and_notes_whatever_their_accents(cast, crypt):
    cast.gm.call("POST", "gm-notes", {"name": "Plot", "text": "The **Séxton** lies."})
    hits = cast.gm.call("GET", "search?q=SEXTON")
    assert [(one["name"], one["words"]) for one in hits] == [
        ("The Bell Crypt", "sexton"),
        ("Plot", "Séxton"),
    ]
    assert [one["key"] for one in cast.gm.call("GET", "search?q=robes blade")] == ["3"]


def test_the_library_gives_another_table_its_own_copy_with_its_pictures(cast, crypt):
    cast.gm.call("POST", f"{crypt.path}/places/1/pictures", picture_file())
    kept = cast.gm.call("POST", f"{crypt.path}/to-library")
    other = cast.gm.call("POST", "/tables", {"ruleset": "card-rpg", "name": "Other"})["id"]
    copy = cast.gm.call("POST", f"/tables/{other}/library-adventures/{kept['id']}")
    assert (copy["text"], len(copy["pictures"])) == (crypt.read()["text"], 1)
    cast.gm.call("PUT", crypt.path, {"name": "The Bell Crypt", "text": "Gone."})
    assert cast.gm.api("POST", f"{crypt.path}/to-library").status_code == 409
    assert "Porch" in cast.gm.call("GET", f"/tables/{other}/adventures/{copy['id']}")["text"]


def test_its_zip_reads_back_the_same(cast, crypt):
    archive = cast.gm.api("GET", f"{crypt.path}/zip").content
    assert cast.gm.call("POST", "adventures?name=a.zip", archive)["text"] == CRYPT.strip()


def test_a_table_file_keeps_the_adventure_and_the_partys_place_in_it(cast, crypt):
    cast.gm.call("POST", f"{crypt.path}/places/1/pictures", picture_file())
    crypt.enter("5")
    crypt.press("5", "loot")
    heir = Member("Heir")
    heir.table = heir.call("POST", "/tables/import", cast.gm.api("GET", "export").content)["id"]
    [listed] = heir.call("GET", "adventures")
    read = heir.call("GET", f"adventures/{listed['id']}")
    assert (read["visited"], read["ticked"]) == (["5"], crypt.read()["ticked"])
    assert len(read["pictures"]) == 1
    assert state.load(heir.table).snapshot.game.exploration.here.adventure == listed["id"]


@pytest.mark.parametrize("has_a_ghoul", [False, True])
def test_a_foe_that_the_gm_changed_is_the_same_after_a_table_file(cast, crypt, has_a_ghoul):
    ghoul = crypt.button("5", "foes")
    cast.gm.call("PUT", f"{crypt.path}/buttons/{ghoul}/foe", {"stats": {"hp": 77}})
    content, heir = cast.gm.api("GET", "export").content, Member("Heir")
    if has_a_ghoul:
        heir.table = heir.call("POST", "/tables", {"name": "Old", "ruleset": "d20-basic"})["id"]
        heir.call("POST", "named-foes", {"name": "Ghoul", "like": "Wolf"})
    heir.table = heir.call("POST", "/tables/import", content)["id"]
    [listed] = heir.call("GET", "adventures")
    heir.call("POST", "exploration/press", {"id": listed["id"], "button": ghoul, "fight": False})
    snapshot = state.load(heir.table).snapshot
    foes = [one for one in snapshot.view(snapshot.game.gm).characters.values() if one.npc]
    assert [(one.name, one.meter[0]) for one in foes] == [("Ghoul", 77)]
    booklet = heir.api("GET", f"adventures/{listed['id']}/booklet").content
    assert "77" in "".join(page.extract_text() for page in PdfReader(io.BytesIO(booklet)).pages)


def test_a_foundry_table_becomes_a_random_table(cast):
    results = [{"range": [n, n], "text": text} for n, text in enumerate(["Fog", "Hail"], 1)]
    file = json.dumps({"name": "Weather", "formula": "1d2", "results": results}).encode()
    saved = cast.gm.call("POST", "random-tables/import", file)
    [event] = cast.gm.call("POST", f"random-tables/{saved['id']}/roll", {})["events"]
    assert event["text"] in ("Weather: Fog", "Weather: Hail")


def test_the_page_outlives_its_adventure(cast, crypt):
    crypt.enter("2")
    crypt.press("2", "table")
    cast.gm.call("DELETE", crypt.path)
    assert "Pews" not in cast.gm.browser.get(f"/tables/{cast.table}/").text


def test_text_stays_text(cast):
    words = "<script>alert(1)</script>"
    marked = Running(cast.gm, f"## 1. {words}\n> {words}\n\n{words} 1d6\n\n## 2. Hall\nDust.")
    marked.enter("1")
    marked.show("1")
    pages = [(cast.gm, ""), (cast.player, ""), (cast.gm, f"{marked.path}/")]
    for member, path in [*pages, (cast.gm, "adventures/search/?q=alert")]:
        assert words not in member.browser.get(f"/tables/{cast.table}/{path}").text
