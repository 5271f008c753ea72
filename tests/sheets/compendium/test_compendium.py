"""A table's own things: who sees them, and how they reach a sheet."""

import json

import pytest

from rulesets.engine.registry import get_ruleset
from sheets.compendium.services.entries import things_named
from tests.cast import Cast
from tests.rulesets.d20_basic.armory import CURE, RING, SPEAR, WAND


def stock(cast, thing, **more):
    return cast.gm.call("POST", "compendium", {"thing": thing, **more})["id"]


def names(member, path="compendium"):
    return [one["thing"]["name"] for one in member.call("GET", path)]


def held(member, character):
    return {one["name"]: one for one in member.sees(character).get("things", [])}


def submit(member, query="", **fields):
    """The refusal, if there is one."""
    address = f"/tables/{member.table}/compendium/form/?{query}"
    typed = {name.replace("__", "."): text for name, text in fields.items()}
    reply = member.browser.post(address, typed, headers={"HX-Request": "true"})
    return json.loads(reply["HX-Trigger"]).get("refused")


def test_players_know_only_what_is_on_sale(cast):
    secret = stock(cast, RING)
    stock(cast, SPEAR | {"price": 30}, on_sale=True)
    assert names(cast.gm) == ["Ring of protection", "Spear +1"]
    assert names(cast.player) == ["Spear +1"]
    hero = cast.player.add("Ann", {"sp": 99})
    reply = cast.player.api("POST", f"compendium/things/{secret}/buy", {"buyer": hero})
    assert reply.status_code == 404
    assert things_named(cast.table, ["ring of  Protection", "Rope"]).keys() == {
        "ring of  Protection"
    }


def test_a_purchase_costs_the_compendiums_price_once_and_can_be_undone(cast):
    buy = f"compendium/things/{stock(cast, WAND | {'price': 30}, on_sale=True)}/buy"
    hero = cast.player.add("Ann", {"sp": 70})
    assert cast.player.api("POST", buy, {"buyer": hero, "price": 1}).status_code == 409
    assert cast.guest.api("POST", buy, {"buyer": hero}).status_code == 403
    too_many = cast.player.api("POST", buy, {"buyer": hero, "quantity": 3})
    assert too_many.json()["detail"] == "That costs 90 sp, and Ann has 70."
    for _ in range(2):
        cast.player.call("POST", buy, {"buyer": hero}, **{"Idempotency-Key": "once"})
    assert cast.player.sees(hero)["data"]["sp"] == 40
    assert held(cast.player, hero)["Wand"]["quantity"] == 1
    cast.player.call("POST", "undo")
    assert (cast.player.sees(hero)["data"]["sp"], held(cast.player, hero)) == (70, {})


def test_a_game_without_purses_pays_in_coins(db):
    cast = Cast("deeds-and-doers")
    cast.player.do("random-character")
    hero = cast.player.view()["characters"][0]["id"]
    cast.gm.do("give-thing", hero, thing={"name": "Coins", "quantity": 10})
    lamp = stock(cast, {"name": "Lamp", "price": 4}, on_sale=True)
    cast.player.call("POST", f"compendium/things/{lamp}/buy", {"buyer": hero})
    assert held(cast.player, hero)["Coins"]["quantity"] == 6


def test_loot_is_a_copy(cast):
    wand, hero = stock(cast, WAND), cast.player.add("Ann")
    cast.gm.call("POST", f"compendium/things/{wand}/give", {"to": hero})
    cast.gm.call("POST", f"compendium/things/{wand}/give", {"to": "stash", "quantity": 2})
    cast.gm.call("DELETE", f"compendium/things/{wand}")
    assert held(cast.player, hero)["Wand"]["uses"] == 3
    assert "The party’s stash gains Wand × 2." in cast.player.log()


def test_the_gm_changes_one_proposal_and_declines_another(cast):
    hero = cast.player.add("Ann")
    assert not submit(cast.player, f"holder={hero}", name="Charm", bonuses__defense="5")
    assert not submit(cast.player, f"holder={hero}", name="Crown", bonuses__defense="9")
    assert (held(cast.player, hero), names(cast.guest, "compendium/proposals")) == ({}, [])
    charm, crown = (one["id"] for one in cast.gm.call("GET", "compendium/proposals"))
    assert cast.player.api("POST", f"compendium/proposals/{charm}/accept").status_code == 403
    assert not submit(cast.gm, f"proposal={charm}", name="Charm", bonuses__defense="1")
    cast.gm.call("DELETE", f"compendium/proposals/{crown}")
    assert held(cast.player, hero)["Charm"]["bonuses"] == {"defense": 1}
    assert (names(cast.gm), names(cast.gm, "compendium/proposals")) == (["Charm"], [])
    assert "The GM declines “Crown”." in cast.player.log()
    assert "Crown" not in " ".join(cast.guest.log())


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"name": " "}, "name"),
        ({"name": "wand"}, "name"),
        ({"use__damage": "lots"}, "use.damage"),
        ({"uses": "0"}, "uses"),
        ({"uses": "three"}, "uses"),
        ({"bonuses__defense": "5000"}, "bonuses.defense"),
        ({"use__condition__rounds": "2"}, "use.condition.name"),
        ({"on_sale": "on"}, "price"),
    ],
)
def test_a_bad_value_names_its_field(cast, typed, field):
    stock(cast, WAND)
    assert submit(cast.gm, **{"name": "Rod", **typed})["field"] == field
    assert names(cast.gm) == ["Wand"]


def test_changing_a_thing_on_a_sheet_keeps_its_spent_uses(cast):
    hero = cast.player.add("Ann")
    cast.gm.do("give-thing", hero, thing=WAND | {"used": 1, "bonuses": {"defense": 1}})
    assert not submit(cast.gm, f"holder={hero}&thing=wand", name="Wand", uses="5", keep="on")
    wand = held(cast.gm, hero)["Wand"]
    assert (wand["uses"], wand["used"], wand["bonuses"], wand["use"]) == (5, 1, {}, None)
    assert names(cast.gm) == ["Wand"]


@pytest.mark.parametrize(
    "game", ["d20-basic", "d20-adventure", "super-clash-mini", "deeds-and-doers"]
)
def test_the_form_speaks_each_games_terms(db, game):
    cast, rules = Cast(game), get_ruleset(game).things
    page = cast.gm.browser.get(f"/tables/{cast.table}/compendium/form/").text
    assert ('name="use.damage"' in page) == bool(rules.damage)
    assert all(f'name="bonuses.{key}"' in page for key in rules.numbers)
    assert not submit(cast.gm, name="Horn", uses="1", recharge="night")
    assert cast.gm.call("GET", "compendium")[0]["does"] == "1 use, back each game night."


def test_uses_come_back_when_the_night_ends(cast):
    hero = cast.player.add("Ann")
    cast.gm.call("POST", "nights")
    for period in ("scene", "rest", "night", "never"):
        spent = {"name": period, "recharge": period, "used": 1}
        cast.gm.do("give-thing", hero, thing=CURE | spent)
    cast.gm.call("POST", "nights/end")
    used = {name: one["used"] for name, one in held(cast.player, hero).items()}
    assert used == {"scene": 0, "night": 0, "rest": 1, "never": 1}


@pytest.mark.parametrize(
    "game", ["d20-adventure", "super-clash-mini", "deeds-and-doers", "card-rpg"]
)
def test_each_game_makes_a_thing_for_a_character(db, game):
    cast = Cast(game)
    cast.player.do("random-character")
    hero = cast.player.view()["characters"][0]["id"]
    typed = {"name": "Horn", "kind": "item", "description": "Loud.", "use__targets": "one"}
    assert not submit(cast.gm, f"holder={hero}", **typed)
    assert "Horn" in str(cast.player.sees(hero))
    for page in ("", "form/", f"shop/?holder={hero}"):
        assert cast.gm.browser.get(f"/tables/{cast.table}/compendium/{page}").status_code == 200
