import pytest

from sheets.core import writing
from sheets.core.models import Entry
from tests.cast import BRAKKA


@pytest.fixture
def brakka(cast):
    return cast.player.add("Brakka", BRAKKA)


def hp(cast, character):
    return cast.gm.sees(character)["derived"]["hp"]


def step(member, verb, **body):
    return member.api("POST", verb, body).status_code


def test_undo_and_redo_put_back_the_very_same_roll(cast, brakka):
    cast.gm.do("damage", brakka, amount=12)
    cast.player.do("drink-potion", brakka)
    healed = cast.gm.sees(brakka)
    assert step(cast.gm, "undo") == step(cast.gm, "undo") == 200
    assert hp(cast, brakka) == 15
    assert step(cast.gm, "redo") == step(cast.gm, "redo") == 200
    assert cast.gm.sees(brakka) == healed
    assert step(cast.gm, "redo") == 409


def test_a_new_action_clears_redo(cast, brakka):
    cast.gm.do("damage", brakka, amount=1)
    step(cast.gm, "undo")
    cast.gm.do("damage", brakka, amount=2)
    assert step(cast.gm, "redo") == 409
    step(cast.gm, "undo")
    assert hp(cast, brakka) == 15


def test_the_gm_can_undo_a_hundred_actions_and_older_images_are_dropped(cast, brakka):
    for _ in range(writing.UNDO_DEPTH + 2 * writing.PRUNE_EVERY):
        cast.gm.do("add-silver", brakka, amount=1)
    assert Entry.objects.exclude(images="").count() <= writing.UNDO_DEPTH + writing.PRUNE_EVERY
    assert {step(cast.gm, "undo") for _ in range(100)} == {200}
    assert cast.gm.sees(brakka)["data"]["sp"] == 50 + 300 - 100


def test_a_player_undoes_only_their_own_latest_action_and_only_if_it_rolled_nothing(cast, brakka):
    cast.player.do("damage", brakka, amount=5)
    assert step(cast.guest, "undo") == step(cast.onlooker, "undo") == 403
    assert step(cast.player, "undo") == 200
    cast.player.do("damage", brakka, amount=5)
    cast.player.do("drink-potion", brakka)
    assert step(cast.player, "undo") == 403
    cast.player.do("buy", brakka, item="rations")
    cast.gm.do("damage", brakka, amount=1)
    assert step(cast.player, "undo") == 403


def test_a_secret_action_does_not_stand_in_a_players_way(cast, brakka):
    cast.player.do("damage", brakka, amount=5)
    lurker = cast.gm.add("Lurker", hidden=True)
    assert step(cast.player, "undo") == 200
    assert hp(cast, brakka) == 15
    assert cast.gm.sees(lurker)


def test_two_undos_from_one_picture_undo_once(cast, brakka):
    cast.gm.do("damage", brakka, amount=1)
    cast.gm.do("damage", brakka, amount=2)
    seen = cast.gm.view()["expect"]
    assert [step(cast.gm, "undo", expect=seen) for _ in range(2)] == [200, 409]
    assert hp(cast, brakka) == 14


def test_undo_brings_back_a_condition_that_ran_out(cast):
    _, b, c = (cast.gm.add(name) for name in "ABC")
    cast.gm.do("start-fight", dice=[20, 10, 1])
    cast.gm.do("give-turn", c)
    cast.gm.do("add-condition", c, name="dazed", until=b)
    cast.gm.do("next-turn")
    assert cast.gm.sees(c)["conditions"]
    cast.gm.do("next-turn")
    assert not cast.gm.sees(c)["conditions"]
    step(cast.gm, "undo")
    assert cast.gm.sees(c)["conditions"][0]["name"] == "dazed"


def test_an_undo_is_logged_for_whoever_saw_the_original(cast, brakka):
    cast.guest.do("roll", expression="d20", secret=True)
    step(cast.gm, "undo")
    told = [
        any("undoes" in text for text in one.log()) for one in (cast.gm, cast.guest, cast.player)
    ]
    assert told == [True, True, False]


def test_undo_never_eats_notes_even_of_the_character_that_it_removes(cast, brakka):
    cast.player.api("PUT", f"characters/{brakka}/notes/shared", {"text": "saga", "version": 0})
    step(cast.gm, "undo")
    assert cast.gm.sees(brakka) is None
    step(cast.gm, "redo")
    assert cast.player.api("GET", f"characters/{brakka}/notes").json()[0]["text"] == "saga"


@pytest.mark.parametrize(("hidden", "status"), [(True, 200), (False, 403)])
def test_a_dying_foes_roll_stops_the_undo_of_a_turn_only_if_it_was_seen(
    cast, brakka, hidden, status
):
    foe = cast.gm.add("Lurker", {"hp": -1}, npc=True, hidden=hidden)
    cast.guest.add("Wren")
    cast.gm.do("start-fight", dice=[20, 10, 1])
    cast.player.do("next-turn")
    assert any(text.startswith(("Lurker loses", "Lurker stops")) for text in cast.gm.log())
    assert step(cast.player, "undo") == status
    if hidden:
        assert (cast.player.view()["fight"]["active"], hp(cast, foe)) == (brakka, -1)
        assert not any("Lurker" in text for text in cast.player.log())
