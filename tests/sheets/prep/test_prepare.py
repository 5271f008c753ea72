import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from sheets.handouts import services as handouts
from sheets.prep.services import prepared
from tests.cast import BRAKKA, character_file
from tests.pictures import picture_file

pytestmark = pytest.mark.usefixtures("jobs_in_this_process")


def page(member, path=""):
    return member.browser.get(f"/tables/{member.table}/{path}")


def post(gm, path, **form):
    return gm.browser.post(f"/tables/{gm.table}/{path}", form)


def encounter(gm, foes, text=""):
    return gm.call("POST", "encounters", {"name": "Ambush", "foes": foes, "text": text})["id"]


def counts(gm, key):
    return {one["name"]: one["count"] for one in gm.call("GET", f"encounters/{key}")["foes"]}


def test_pages_list_what_is_prepared_and_fetch_each_text_when_it_is_opened(cast):
    at = cast.table, cast.gm.seat
    note = prepared.save_note(*at, None, "The mayor", "He did it.")
    letters = [handouts.save(*at, None, f"Letter {n}", f"Burn number {n}.") for n in range(2)]
    for letter in letters:
        handouts.show(*at, letter.id, seats=[cast.player.seat])
    for html in (page(cast.gm, "prepare/").text, page(cast.gm).text):
        assert "The mayor" in html and "Letter 0" in html
        assert not any(words in html for words in ("He did it", "Burn number", "seats[]"))
    assert "He did it" in page(cast.gm, f"prepare/gm-notes/{note.id}/card/").text
    assert "Burn number 0" not in page(cast.player).text
    assert "Burn number 0" in page(cast.player, f"handouts/{letters[0].id}/text/").text
    listed = cast.gm.call("GET", "prepared")["gm-notes"]
    assert listed == [{"id": note.id, "name": "The mayor", "version": 0}]


def test_an_encounters_notes_unfold_at_the_table_when_its_foes_come_on(cast):
    key = encounter(cast.gm, "a wolf", "The bridge is rotten.")
    cast.gm.call("POST", f"encounters/{key}/start")
    assert f'id="running-{key}"' in page(cast.gm).text
    assert "The bridge is rotten." in page(cast.gm, f"prepare/encounters/{key}/read/").text


def test_start_brings_the_count_that_the_card_shows_or_says_why_not(cast):
    path = f"prepare/encounters/{encounter(cast.gm, '2 goblins')}/start/"
    assert "from 1 to 30 of a kind, not 40" in post(cast.gm, path, **{"count-0": "40"}).text
    post(cast.gm, path, **{"count-0": "7"})
    assert len(cast.gm.view()["characters"]) == 7


def test_tuning_says_who_is_left_out_deletes_nobody_and_can_be_taken_back(cast, monkeypatch):
    monkeypatch.setattr("sheets.forecasts.playing.TUNING_RUNS", 100)
    cast.player.add("Brakka", BRAKKA)
    key = encounter(cast.gm, "6 goblins, 1 ogre, a neutral bandit")
    tuned = post(cast.gm, "forecast/", encounter=key, tune="1")
    assert "without Ogre" in tuned.text
    safe = json.loads(re.search(r"""hx-vals='({"counts.+?)'""", tuned.text)[1])
    path = f"prepare/encounters/{key}/tuned/"
    assert "Put them back" in post(cast.gm, path, **safe).text
    assert [counts(cast.gm, key)[name] for name in ("Ogre", "Bandit")] == [0, 1]
    post(cast.gm, path, counts=safe["before"])
    assert counts(cast.gm, key) == {"Goblin": 6, "Ogre": 1, "Bandit": 1}


def test_a_library_foe_is_edited_in_place_and_its_copies_get_its_portrait(cast):
    gm = cast.gm
    troll = character_file("Bog troll", BRAKKA, notes="Fears fire.")
    key = gm.call("POST", "/foes", troll)["id"]
    picture = SimpleUploadedFile("troll.png", picture_file("teal", (40, 30)))
    post(
        gm,
        f"prepare/library/{key}/",
        params=json.dumps({"stats": {"hp": 44, "damage": "1d6"}}),
        file=picture,
    )
    gm.call("POST", "foes", {"name": "2 hidden bog trolls", "stats": {"defense": 3}})
    for foe in gm.view()["characters"]:
        assert (foe["data"]["hp"], foe["derived"]["defense"], foe["hidden"]) == (44, 3, True)
        assert len(foe["data"]["items"]) == 4
        assert gm.api("GET", f"characters/{foe['id']}/portrait").status_code == 200
    assert gm.call("GET", f"/foes/{key}")["notes"] == "Fears fire."


def test_a_foe_that_is_saved_again_keeps_its_notes_and_portrait(cast):
    key = cast.gm.call("POST", "/foes", character_file("Troll", notes="Fears fire."))["id"]
    cast.gm.call("PUT", f"/foes/{key}/portrait", picture_file("teal", (40, 30)))
    cast.gm.call("POST", "/foes?replace=true", character_file("Troll", {"level": 4}))
    saved = cast.gm.call("GET", f"/foes/{key}")
    assert (saved["data"]["level"], saved["notes"], "portrait" in saved) == (4, "Fears fire.", True)


def test_a_foes_portrait_that_is_no_picture_is_refused(cast):
    file = character_file("Troll", portrait="bm90IGEgcGljdHVyZQ==")
    assert cast.gm.api("POST", "/foes", file).status_code == 422
    plan = {"name": "Ambush", "foes": [{"file": file}]}
    assert cast.gm.api("POST", "encounters", plan).status_code == 422
