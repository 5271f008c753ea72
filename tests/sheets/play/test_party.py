import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sheets.core import state
from sheets.core.access import Sitting
from sheets.play.screens.catalog import SCREENS
from tests.cast import BRAKKA, Cast

pytestmark = pytest.mark.django_db
CALLS = {
    "d20-basic": ("call-check", {"ability": "str"}),
    "super-clash-mini": ("call-check", {"stat": "force"}),
    "d20-adventure": ("call-check", {"roll": "skill"}),
    "card-rpg": ("call-check", {"skill": "observe", "target": 4}),
    "deeds-and-doers": ("call-deed", {"risk": "a fall", "expression": "2d6"}),
}


def answers(cast):
    return {one["name"]: one for one in cast.gm.api("GET", "call").json()["answers"]}


def prompt_of(member, kind=None):
    return next(one["id"] for one in member.view()["prompts"] if kind in (None, one["kind"]))


@pytest.fixture
def pair(cast):
    return cast.player.add("Brakka", BRAKKA), cast.guest.add("Wren")


def test_the_overview_has_the_partys_numbers_and_no_foes(cast, pair):
    cast.gm.add("Orc", npc=True)
    cast.gm.do("damage", pair[0], amount=4)
    brakka, wren = cast.gm.api("GET", "party").json()
    stats = {stat["label"]: stat["value"] for stat in brakka["stats"]}
    assert (brakka["meter"], brakka["player"], wren["name"]) == ([11, 15], "Player", "Wren")
    assert (stats["Defense"], stats["STR"], stats["Potions"]) == ("18", "+5", "2")


def test_one_undo_takes_back_what_was_done_for_several(cast, pair):
    cast.gm.do("for-each", action="add-silver", who=pair, params={"amount": 7})
    rich = [cast.gm.sees(key)["data"]["sp"] for key in pair]
    cast.gm.api("POST", "undo")
    assert [cast.gm.sees(key)["data"]["sp"] + 7 for key in pair] == rich


@pytest.mark.parametrize("game", CALLS)
def test_in_every_game_the_gm_sees_who_has_rolled_who_passed_and_who_is_awaited(game):
    cast, (action, params) = Cast(game), CALLS[game]
    data = {"profession": "rogue"} if game == "card-rpg" else {}
    cast.player.add("Ash", data), cast.guest.add("Birch", data), cast.gm.add("Cedar", data)
    cast.gm.do(action, **params)
    assert [one["waiting"] for one in answers(cast).values()] == [True] * 3

    rolled = cast.player.do("answer", prompt=prompt_of(cast.player))[0]
    call = state.load(cast.table).ruleset.party.call
    cast.gm.do("answer", prompt=prompt_of(cast.guest), **{call.decline: True})
    ash, birch, cedar = answers(cast).values()
    assert (ash["waiting"], ash["roll"]["total"]) == (False, rolled["rolls"][0]["total"])
    assert ash["success"] == rolled["data"].get("success")
    assert (birch["waiting"], birch["roll"], cedar["waiting"]) == (False, None, True)


def test_an_answer_waits_for_real_dice_and_an_undone_one_is_awaited_again(cast, pair):
    cast.player.api("PATCH", f"seats/{cast.player.seat}", {"real_dice": True})
    cast.gm.do("call-check", ability="str", target=15)
    cast.player.do("answer", prompt=prompt_of(cast.player))
    assert answers(cast)["Brakka"]["waiting"]
    cast.player.do("answer", prompt=prompt_of(cast.player, "dice"), faces=[10])
    assert (answers(cast)["Brakka"]["roll"]["total"], answers(cast)["Brakka"]["success"]) == (
        15,
        True,
    )
    cast.gm.api("POST", "undo")
    assert answers(cast)["Brakka"]["waiting"]


def test_a_failure_that_a_card_turns_round_counts_as_a_success():
    cast = Cast("card-rpg")
    ash = cast.player.add("Ash", {"profession": "rogue"})
    cast.gm.do("deal-card", ash, card="Hidden Truths")
    cast.gm.do("call-check", skill="observe", target=100)
    cast.player.do("answer", prompt=prompt_of(cast.player))
    assert answers(cast)["Ash"]["success"] is False
    cast.player.do("play-card", ash, card="Hidden Truths")
    assert answers(cast)["Ash"]["success"] is True


def test_the_answers_are_the_gms(cast, pair):
    assert cast.gm.api("GET", "call").status_code == 404
    cast.gm.do("call-check", ability="wis")
    assert cast.player.api("GET", "call").status_code == 403
    assert cast.player.api("GET", "calls").status_code == 403


@pytest.mark.parametrize("screen", ["table", "tv"])
def test_a_push_asks_the_database_nothing_for_these_tools(cast, pair, screen):
    cast.gm.do("call-check", ability="wis")
    table, look = state.load(cast.table), {"keep-dialog": "party"}
    SCREENS[screen](Sitting(table, table.seat(cast.gm.seat)), look)
    with CaptureQueriesContext(connection) as queries:
        assert SCREENS[screen](Sitting(table, table.seat(cast.gm.seat)), look)
    assert list(queries) == []


@pytest.mark.parametrize("dialog", ["party", "call"])
def test_a_player_who_asks_for_the_gms_dialog_gets_nothing(cast, pair, dialog):
    table = state.load(cast.table)
    for member, filled in [(cast.gm, True), (cast.player, False)]:
        slots = SCREENS["table"](Sitting(table, table.seat(member.seat)), {"keep-dialog": dialog})
        assert bool(slots[dialog]) == filled
