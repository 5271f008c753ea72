from tests.cast import BRAKKA

CURSE = {"name": "Mummy Curse", "kind": "condition", "bonuses": {"attack": -2}}


def test_only_the_gm_lifts_a_curse(cast):
    hero = cast.player.add("Brakka", BRAKKA)
    cast.gm.do("give-thing", hero, thing=CURSE)
    cast.player.do("add-condition", hero, name="prone")
    assert cast.player.attempt("remove-condition", hero, name="mummy curse").status_code == 409
    cast.player.do("remove-condition", hero, name="prone")
    cast.gm.do("remove-condition", hero, name="Mummy Curse")
    assert cast.player.sees(hero)["conditions"] == []


def test_an_open_shop_is_sent_again_only_when_the_buyers_money_has_changed(cast):
    hero = cast.player.add("Brakka", BRAKKA | {"sp": 1})
    shop = f"/tables/{cast.table}/compendium/shop/?holder={hero}&shown=1"
    assert cast.player.browser.get(shop).status_code == 204
    cast.gm.do("split-silver", amount=150)
    assert "Brakka has 151 sp" in cast.player.browser.get(shop).text


def test_the_gms_log_marks_what_the_players_are_not_told(cast):
    def marks():
        return cast.gm.browser.get(f"/tables/{cast.table}/").text.count('class="secret"')

    cast.gm.do("add-clock", name="Torches", size=6)
    assert marks() == 0
    cast.gm.do("add-clock", name="Ritual", size=6, secret=True)
    assert marks() == 1
