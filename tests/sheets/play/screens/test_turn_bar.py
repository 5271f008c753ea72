from tests.cast import BRAKKA, character_file


def page_of(member):
    return member.browser.get(f"/tables/{member.table}/").text


def test_on_a_hidden_foes_turn_the_gm_is_told_whose_turn_the_players_see(cast):
    cast.player.api("POST", "characters", character_file("Brakka", BRAKKA))
    cast.gm.do("add-foes", name="ogre", hidden=True)
    cast.gm.do("start-fight", dice=[1, 20])
    assert "the players see Brakka’s turn" in page_of(cast.gm)
    assert "the players see" not in page_of(cast.player)


def test_a_player_is_offered_no_cancel_for_dice_that_the_gm_asked_for(cast):
    hero = cast.player.api("POST", "characters", character_file("Brakka", BRAKKA)).json()["id"]
    cast.player.api("PATCH", f"seats/{cast.player.seat}", {"real_dice": True})
    cast.gm.do("add-foes", name="ogre")
    cast.gm.do("start-fight")
    cancel = "&quot;cancel&quot;:true"
    assert cancel in page_of(cast.gm) and cancel not in page_of(cast.player)
    cast.player.do("roll", hero, expression="d6")
    assert cancel in page_of(cast.player)
