"""An adventure at the table: where the party is, and what each button does in each game."""

import pytest

from sheets.core import state
from tests.cast import Cast
from tests.sheets.adventures.crypt import CRYPT, Running

pytestmark = pytest.mark.usefixtures("jobs_in_this_process")
RPGS = ["d20-basic", "d20-adventure", "super-clash-mini", "card-rpg", "deeds-and-doers"]


def game_of(cast):
    return state.load(cast.table).snapshot.game


def foes_of(cast):
    return [one for one in game_of(cast).characters.values() if one.npc]


def health(cast, character_id):
    return state.load(cast.table).snapshot.view(game_of(cast).gm).characters[character_id].meter[0]


def test_entering_tells_everyone_the_name_but_not_its_aside(cast, crypt):
    crypt.enter("3")
    assert cast.player.log()[-1] == "The party enters Vestry."
    assert crypt.standing()["here"]["key"] == "3"
    assert cast.player.call("GET", "exploration")["here"] is None


def test_entering_twice_is_entering_once_and_undo_takes_it_back(cast, crypt):
    crypt.enter("1")
    crypt.enter("2")
    assert crypt.enter("2") == []
    cast.gm.call("POST", "undo")
    assert (crypt.standing()["here"]["key"], crypt.read()["visited"]) == ("1", ["1"])


def test_a_place_can_be_entered_without_its_name(cast, crypt):
    cast.gm.call("POST", f"{crypt.path}/places/8/enter?unnamed=true")
    assert cast.player.log()[-1] == "The party moves on."
    assert cast.player.call("GET", "exploration")["place"] is None


def test_the_recap_and_last_time_say_where_the_party_went(cast, crypt):
    cast.gm.call("POST", "nights")
    crypt.enter("1")
    crypt.enter("2")
    cast.gm.call("POST", "nights/end")
    cast.gm.call("POST", "nights")
    last_time = cast.player.call("GET", "last-time")
    assert {"label": "Place", "text": "Nave"} in last_time["standing"]
    assert "Porch" in str(last_time)


def test_a_trap_hurts_only_those_who_fail(cast, crypt):
    whole = health(cast, cast.brakka)
    crypt.press("3", "check")
    for member, face in ((cast.player, 1), (cast.guest, 20)):
        member.do("answer", prompt=member.view()["prompts"][0]["id"], dice=[face])
    cast.gm.call("POST", "exploration/hurt", {})
    assert 1 <= whole - health(cast, cast.brakka) <= 4
    assert health(cast, cast.twin) == whole
    assert cast.gm.api("POST", "exploration/hurt", {}).status_code == 409


def test_the_second_tap_rolls_for_those_who_have_not(cast, crypt):
    hopeless = Running(cast.gm, "## 1. Pit\nDEX 25 or 3 damage.\n\n## 2. Hall\nDust.")
    whole = health(cast, cast.brakka)
    hopeless.press("1", "check")
    events = cast.gm.call("POST", "exploration/hurt", {})["events"]
    failed = [e["characters"][0] for e in events if e["data"].get("success") is False]
    assert sum(event["kind"] == "check" for event in events) == 2
    for hero in (cast.brakka, cast.twin):
        assert (health(cast, hero) < whole) == (hero in failed)
    assert (game_of(cast).prompts, game_of(cast).calls) == ([], [])


def test_damage_with_no_roll_goes_to_whom_the_gm_names_once(cast, crypt):
    whole = health(cast, cast.brakka)
    crypt.press("4", "roll")
    cast.gm.call("POST", "exploration/hurt", {"victim": cast.twin})
    assert cast.gm.api("POST", "exploration/hurt", {"victim": cast.twin}).status_code == 409
    assert health(cast, cast.twin) < whole == health(cast, cast.brakka)


def test_foes_start_a_fight_by_themselves_and_one_undo_takes_it_all_back(cast, crypt):
    cast.gm.do("add-foes", name="an ogre")
    crypt.press("2", "foes")
    game = game_of(cast)
    fighting = sorted(game.characters[key].name for key in game.fight.order)
    assert fighting == ["Brakka", "Goblin 1", "Goblin 2", "Twin"]
    assert crypt.attempt("2", "foes").status_code == 409
    cast.gm.call("POST", "undo")
    assert (game_of(cast).fight, len(foes_of(cast)), crypt.read()["ticked"]) == (None, 1, [])


def test_foes_met_in_peace_can_be_fought_later(cast, crypt):
    crypt.press("2", "foes", fight=False)
    assert game_of(cast).fight is None
    crypt.press("2", "foes")
    assert (len(game_of(cast).fight.order), len(foes_of(cast))) == (4, 2)


def test_a_name_without_numbers_is_asked_about_once(cast, crypt):
    marking = {"words": "1d4 cave crickets", "kind": "foes"}
    cast.gm.call("POST", f"{crypt.path}/places/4/mark", marking)
    assert crypt.attempt("4", "foes").json()["field"] == "foe"
    cast.gm.call("POST", "named-foes", {"name": "cave crickets", "like": "Wolf"})
    crypt.press("4", "foes")
    assert 1 <= len(foes_of(cast)) <= 4
    assert all(one.name.startswith("Cave cricket") for one in foes_of(cast))


def test_the_gms_own_numbers_stand_for_a_stat_block(cast, crypt):
    edits = {"stats": {"hp": 77}}
    cast.gm.call("PUT", f"{crypt.path}/buttons/{crypt.button('5', 'foes')}/foe", edits)
    crypt.press("5", "foes")
    assert health(cast, foes_of(cast)[0].id) == 77


def test_loot_goes_to_the_stash_once_and_its_tick_outlasts_an_edit(cast, crypt):
    crypt.press("5", "loot")
    changed = CRYPT.replace("## 1. Porch", "## 0. Lane\nMud.\n\n## 1. Porch")
    changed = changed.replace("crouches among", "sits on")
    cast.gm.call("PUT", crypt.path, {"name": "Crypt", "text": changed})
    assert crypt.attempt("5", "loot").status_code == 409
    stash = game_of(cast).stash
    assert (stash.money, len(stash.items)) == (30, 1)


def test_a_wandering_result_is_a_button_for_the_gm_alone(cast, crypt):
    seen = cast.player.log()
    crypt.press("2", "table")
    assert cast.player.log() == seen
    [button] = cast.gm.call("GET", "exploration/drawn")["introduction"]["buttons"]
    cast.gm.call("POST", "exploration/press", {"id": "drawn", "button": button["id"]})
    assert game_of(cast).fight and foes_of(cast)


def test_a_clock_calls_for_the_adventures_wandering_table(cast, crypt):
    [offered] = cast.gm.call("GET", "wandering-tables")
    cast.gm.do("add-clock", name="Noise", size=2, wandering={"table": offered["id"]})
    cast.gm.call("POST", "wandering-roll", {"clock": "Noise", "certain": True})
    assert crypt.standing()["drawn"]["source"] == crypt.id


def test_a_note_has_buttons_for_the_adventures_monsters(cast, crypt):
    note = cast.gm.call("POST", "gm-notes", {"name": "Later", "text": "2 bog imps follow them."})
    [button] = cast.gm.call("GET", f"adventures/{note['id']}")["introduction"]["buttons"]
    cast.gm.call("POST", "exploration/press", {"id": note["id"], "button": button["id"]})
    assert [one.name for one in foes_of(cast)] == ["Bog Imp 1", "Bog Imp 2"]


def test_the_forecasts_word_follows_the_foes(cast, crypt):
    odds = Running(cast.gm, "## 1. Den\nA goblin.\n\n## 2. Hall\n12 ogres.")
    words = [cast.gm.call("GET", f"{odds.path}/places/{key}/odds") for key in "12"]
    assert [one["verdict"] for each in words for one in each.values()] == ["safe", "hopeless"]


@pytest.mark.parametrize("ruleset", RPGS)
def test_every_game_runs_a_trap_foes_and_loot(db, ruleset):
    cast = Cast(ruleset)
    cast.player.do("random-character")
    [hero] = game_of(cast).party
    crypt = Running(cast.gm)
    dice = {"expression": "2d6"} if ruleset == "deeds-and-doers" else {}
    crypt.press("3", "check", call=dice)
    assert len(game_of(cast).prompts) == 1
    before = state.load(cast.table).image
    events = cast.gm.call("POST", "exploration/hurt", {"victim": hero.id})["events"]
    assert any(hero.id in event["characters"] for event in events)
    assert state.load(cast.table).image != before
    crypt.press("5", "foes")
    assert [one.name for one in foes_of(cast)] == ["Ghoul"]
    crypt.press("5", "loot")
    assert game_of(cast).stash.items
    crypt.enter("5")
    assert b"Ossuary" in cast.gm.browser.get(f"/tables/{cast.table}/").content


def test_in_the_card_rpg_the_rolls_stand_while_a_card_can_rescue_one(db):
    cast = Cast("card-rpg")
    for _hero in range(4):
        cast.player.do("random-character")
    pit = Running(cast.gm, "## 1. Pit\nDC 30 Dex save or 1d4 damage.\n\n## 2. Hall\nDust.")
    pit.press("1", "check")
    cast.gm.call("POST", "exploration/hurt", {})
    game = game_of(cast)
    assert "call" not in {prompt.kind for prompt in game.prompts}
    for rescue in (prompt for prompt in game.prompts if prompt.kind == "rescue"):
        victim = {"victim": rescue.character}
        assert cast.gm.api("POST", "exploration/hurt", victim).json()["overridable"]
        cast.gm.call("POST", "exploration/hurt", victim | {"override": True})
    assert pit.standing()["hazard"] is None


def test_a_game_that_says_nothing_of_adventures_has_places_tables_and_loot(cast, crypt):
    ruleset = state.load(cast.table).ruleset
    said = ruleset.adventures
    object.__setattr__(ruleset, "adventures", None)
    try:
        crypt.enter("3")
        page = cast.gm.browser.get(f"/tables/{cast.table}/").text
        assert "DEX 15 or 1d4 damage" in page and "tap-check" not in page
        crypt.press("2", "table")
        crypt.press("5", "loot")
        assert crypt.press("4", "roll")[0]["kind"] == "roll"
    finally:
        object.__setattr__(ruleset, "adventures", said)
    assert [one.quantity for one in game_of(cast).stash.items] == [30, 1]
