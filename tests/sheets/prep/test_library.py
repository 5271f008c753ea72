import pytest

from tests.cast import Cast, character_file

TROLL = character_file("Bog troll", {"fixed": {"max_hp": 31}}, notes="Fears fire.")


def max_hp(gm):
    return {one["name"]: one["derived"]["max_hp"] for one in gm.view()["characters"]}


def test_a_library_foe_serves_every_table_of_its_game_and_brings_its_notes(cast):
    gm = cast.gm
    gm.call("POST", "/foes", TROLL)
    gm.table = gm.call("POST", "/tables", {"name": "Second", "ruleset": "d20-basic"})["id"]
    gm.call("POST", "foes", {"name": "2 bog trolls"})
    assert max_hp(gm) == {"Bog troll 1": 31, "Bog troll 2": 31}
    troll = gm.view()["characters"][0]["id"]
    assert gm.call("GET", f"characters/{troll}/notes")[0]["text"] == "Fears fire."
    gm.table = gm.call("POST", "/tables", {"name": "Third", "ruleset": "card-rpg"})["id"]
    assert gm.api("POST", "encounters", {"name": "No", "foes": "bog troll"}).status_code == 422


def test_a_foe_of_the_same_name_is_replaced_only_on_request(cast):
    saved = cast.gm.call("POST", "/foes", TROLL)
    assert cast.gm.call("POST", "/foes", TROLL) == saved
    quick = {
        "ruleset": "d20-basic",
        "name": "BOG TROLL",
        "stats": {"hp": 9, "defense": 12, "attack": 3},
    }
    assert cast.gm.api("POST", "/foes/quick", quick).status_code == 409
    cast.gm.call("POST", "/foes/quick?replace=true", quick)
    assert cast.gm.call("GET", f"/foes/{saved['id']}")["data"]["fixed"]["max_hp"] == 9


def test_an_encounter_keeps_its_copy_of_a_deleted_foe(cast):
    saved = cast.gm.call("POST", "/foes", TROLL)
    made = cast.gm.call("POST", "encounters", {"name": "Bog", "foes": "a bog troll"})
    cast.gm.call("DELETE", f"/foes/{saved['id']}")
    assert cast.gm.call("GET", "/foes") == []
    cast.gm.call("POST", f"encounters/{made['id']}/start")
    assert max_hp(cast.gm) == {"Bog troll": 31}


@pytest.mark.parametrize(
    ("ruleset", "harm"),
    [
        ("d20-basic", {"hp": -50}),
        ("d20-adventure", {"hp": 0}),
        ("super-clash-mini", {"damage": {"force": 1}}),
        ("card-rpg", {"foe": {"taken": 1}}),
    ],
)
def test_a_hurt_foe_from_the_table_is_saved_whole_and_without_its_number(db, ruleset, harm):
    gm = Cast(ruleset).gm
    kind = gm.call("GET", f"/rulesets/{ruleset}/foes")[0]["name"]
    gm.do("add-foes", name=kind, count=2)
    gm.do("edit", gm.view()["characters"][1]["id"], **harm)
    whole, hurt = gm.view()["characters"]
    saved = gm.call("POST", f"characters/{hurt['id']}/to-library")
    assert saved["name"] == kind
    gm.call("POST", "foes", {"foe": saved["id"]})
    assert gm.view()["characters"][2]["data"] == whole["data"] != hurt["data"]
    assert gm.sees(hurt["id"])["data"] == hurt["data"]


def test_a_library_is_its_owners_alone_and_has_a_limit(cast, monkeypatch):
    path = f"/foes/{cast.gm.call('POST', '/foes', TROLL)['id']}"
    assert cast.player.call("GET", "/foes") == []
    assert [cast.player.api(how, path).status_code for how in ("GET", "DELETE")] == [404, 404]
    assert cast.guest.api("GET", "/foes").status_code == 403
    assert cast.player.api("POST", "foes", {"name": "wolf"}).status_code == 403
    monkeypatch.setattr("sheets.prep.services.library.MAX_FOES", 1)
    assert cast.gm.api("POST", "/foes", character_file("Another")).status_code == 409


def test_a_library_foe_is_edited_in_place(cast):
    gm = cast.gm
    gm.call("POST", "/foes", character_file("Ogre"))
    key = gm.call("POST", "/foes", TROLL)["id"]
    gm.call("PUT", f"/foes/{key}", character_file("Fen troll", {"fixed": {"max_hp": 40}}))
    page = f"/tables/{cast.table}/prepare/library/{key}/"
    assert 'name="stats.hp" autocomplete="off" value="40"' in gm.browser.get(page).text
    gm.call("PATCH", f"/foes/{key}", {"name": "Old troll", "notes": "Slow."})
    assert gm.api("PATCH", f"/foes/{key}", {"name": "OGRE"}).status_code == 409
    assert gm.api("PUT", f"/foes/{key}", character_file("X", ruleset="card-rpg")).status_code == 422
    file = gm.call("GET", f"/foes/{key}")
    assert (file["name"], file["notes"]) == ("Old troll", "Slow.")
    assert file["data"]["fixed"]["max_hp"] == 40
    assert [one["name"] for one in gm.call("GET", "/foes")] == ["Ogre", "Old troll"]
