import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from rulesets.engine.registry import all_rulesets, get_ruleset
from sheets.adventures.reader import read_adventure
from sheets.adventures.screens.drawing import meaning_of
from sheets.cartography.charts import unpacked
from sheets.core import state
from sheets.dungeons.generator import Order, new_heroes, nobody
from sheets.dungeons.ready import offered_by
from tests.cast import Cast
from tests.maps import as_file, donjon, watabou

GAMES = [ruleset for ruleset in all_rulesets() if ruleset.ready_to_play]


def test_a_room_is_rolled_again_after_another_was_edited(cast):
    cast.player.add("Ann")
    made = cast.gm.call("POST", "generated-adventures", {"places": 6, "seed": 1})
    one = f"adventures/{made['id']}"
    assert "sized for a party of 1" in json.dumps(made["introduction"])
    cast.gm.call("PUT", f"{one}/places/2", {"text": "My own words."})
    after = cast.gm.call("POST", f"{one}/places/6/roll-again")
    assert after["places"][1]["text"].strip() == "My own words."
    assert after["places"][5]["name"] != made["places"][5]["name"]
    assert after["places"][5]["exits"] == made["places"][5]["exits"]


@pytest.mark.usefixtures("jobs_in_this_process")
def test_undo_brings_back_a_room_that_was_rolled_again_but_keeps_later_words(db):
    gm = Cast("card-rpg").gm
    one = f"adventures/{gm.call('POST', 'generated-adventures', {'places': 5})['id']}"
    mine = gm.call("PUT", f"{one}/places/2", {"text": "My own words."})["places"]
    rolled = gm.call("POST", f"{one}/places/2/roll-again")["places"]
    for verb, places in (("undo", mine), ("redo", rolled)):
        gm.call("POST", verb)
        assert gm.call("GET", one)["places"] == places
    gm.call("PUT", f"{one}/places/2", {"text": "Later words."})
    gm.call("POST", "undo")
    assert gm.call("GET", one)["places"][1]["text"].strip() == "Later words."


@pytest.mark.usefixtures("jobs_in_this_process")
def test_the_heroes_who_set_out_are_those_it_was_sized_for_and_players_take_them(cast):
    cast.gm.call("POST", "generated-adventures", {"places": 5, "seed": 3})
    cast.gm.call("POST", "set-out")
    sized_for = new_heroes(Order(seed=3), nobody(get_ruleset("d20-basic")))
    there = list(state.load(cast.table).snapshot.game.characters.values())
    assert [(one.name, one.data) for one in there] == [(one.name, one.data) for one in sized_for]
    assert f"Play {there[1].name}" in cast.player.browser.get(f"/tables/{cast.table}/").text
    cast.player.call("POST", "take-hero", {"hero": there[1].id})
    assert state.load(cast.table).snapshot.game.characters[there[1].id].owner == cast.player.seat
    cast.gm.do("assign", there[1].id)
    for not_free in (there[1].id, cast.gm.add("Absent friend")):
        assert cast.guest.api("POST", "take-hero", {"hero": not_free}).status_code == 409


def test_four_heroes_set_out_once_and_the_players_see_the_first_room(cast):
    made = cast.gm.call("POST", "ready-adventure")
    assert cast.gm.call("POST", "ready-adventure")["id"] == made["id"]
    cast.gm.call("POST", "set-out")
    assert cast.gm.api("POST", "set-out").status_code == 409
    assert len(cast.gm.view()["characters"]) == 4
    assert len(cast.player.call("GET", "map")["places"]) == 1
    refused = cast.gm.api("POST", f"adventures/{made['id']}/places/1/roll-again")
    assert "Only a generated dungeon" in refused.content.decode()


@pytest.mark.parametrize("game", ["d20-basic", "super-clash-mini"])
def test_names_hooks_and_loot_are_the_gms_secret(db, game):
    cast = Cast(game)
    for table in ("names", "hooks", "loot"):
        (event,) = cast.gm.call("POST", "improvise", {"table": table})["events"]
        assert "in secret" in event["text"] and not set(event["text"]) & set("*[{")
    assert "in secret" not in str(cast.player.log())


@pytest.mark.parametrize("ruleset", GAMES, ids=lambda one: one.id)
def test_a_games_own_adventure_is_whole_and_its_demo_opens_in_it(cast, ruleset):
    imported = offered_by(ruleset)
    adventure = read_adventure(imported.text)
    assert "of our own" in adventure.introduction.text and not adventure.warnings
    checks = [one for one in adventure.buttons.values() if one.kind == "check"]
    assert [one.text for one in checks if meaning_of(ruleset, one)] == []  # another game's terms
    for chart in unpacked(imported.maps):
        assert [area.key for area in chart.level.areas if area.key] == [
            place.key for place in adventure.places
        ]
    page = cast.gm.browser.post("/tables/new/", {"ruleset": ruleset.id, "demo": "1"}, follow=True)
    here = state.load(page.resolver_match.kwargs["table_id"]).snapshot.game.exploration.here
    assert here.name == adventure.places[0].name


@pytest.mark.usefixtures("jobs_in_this_process")
@pytest.mark.parametrize("route", ["ready-adventure", "generated-adventures"])
@pytest.mark.parametrize("ruleset", GAMES, ids=lambda one: one.id)
def test_every_foe_check_and_treasure_is_one_tap(db, ruleset, route):
    gm = Cast(ruleset.id).gm
    made = gm.call("POST", route, {"places": 8, "seed": 2})
    gm.call("POST", "set-out")
    own_dice = {"expression": "d6"} if ruleset.id == "deeds-and-doers" else {}
    asked = {"id": made["id"], "call": own_dice}
    buttons = [one for place in made["places"] for one in place["buttons"]]
    assert {"foes", "check", "loot"} <= {one["kind"] for one in buttons}
    for button in (one for one in buttons if one["kind"] != "place"):
        pressed = gm.api("POST", "exploration/press", asked | {"button": button["id"]}).json()
        if "The party cannot roll" in pressed.get("detail", ""):  # a skill that must be learned
            continue
        assert pressed.get("events"), (button, pressed)
        gm.call("POST", "undo")


@pytest.mark.usefixtures("jobs_in_this_process")
def test_a_table_is_told_another_story_each_time_unless_it_names_a_seed(db):
    gm = Cast("card-rpg").gm
    asked = {"places": 5, "theme": "crypt"}
    texts = [gm.call("POST", "generated-adventures", asked)["introduction"] for _ in range(3)]
    assert len({one["text"].partition("stops it.** ")[2][:30] for one in texts}) == 3
    first, again = (gm.call("POST", "generated-adventures", asked | {"seed": 4}) for _ in range(2))
    assert first["introduction"]["text"] == again["introduction"]["text"]


def renumbered_watabou():
    level = watabou()
    level["notes"][0]["ref"] = "7"
    return level


@pytest.mark.usefixtures("jobs_in_this_process")
@pytest.mark.parametrize(
    ("level", "key"),
    [
        (renumbered_watabou(), "7"),
        (donjon() | {"egress": [{"row": 3, "col": 9, "dir": "south"}]}, "3"),
    ],
)
def test_heroes_set_out_from_a_maps_way_in(cast, level, key):
    cast.gm.call("POST", "adventures?name=map.json", as_file(level))
    cast.gm.call("POST", "set-out")
    assert [one["key"] for one in cast.player.call("GET", "map")["places"]] == [key]


def test_the_command_generates():
    out = StringIO()
    given = ["adventure", "--generate", "--ruleset", "deeds-and-doers", "--json"]
    call_command(*given, "--seed", "0", "--places", "9", "--theme", "Burrow", stdout=out)
    assert len(json.loads(out.getvalue())["places"]) == 9
    assert "from seed 0 (burrow, 9 places, fair)" in out.getvalue()
    with pytest.raises(CommandError, match="30"):
        call_command(*given, "--places", "31")
    with pytest.raises(CommandError, match="either"):
        call_command(*given, "abbey.md")


@pytest.mark.parametrize(
    "game", ["d20-basic", "d20-adventure", "card-rpg", "deeds-and-doers", "super-clash-mini"]
)
def test_ready_made_heroes_share_no_first_name_or_surname(game):
    for seed in range(25):
        names = [
            one.name.split() for one in new_heroes(Order(seed=seed), nobody(get_ruleset(game)))
        ]
        assert len({name[0] for name in names}) == len({name[-1] for name in names}) == 4, names
