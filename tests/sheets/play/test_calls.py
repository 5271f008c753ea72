from dataclasses import replace

import pytest

from rulesets.engine import Model, PartyRules, RollCall, action, question
from rulesets.engine.registry import get_ruleset
from rulesets.engine.rpg.party import call_on
from rulesets.engine.testing import MemoryTable
from rulesets.engine.views import Snapshot
from tests.cast import Cast
from tests.sheets.play.test_party import CALLS, prompt_of

pytestmark = pytest.mark.django_db


def called(game):
    cast, (name, params) = Cast(game), CALLS[game]
    data = {"profession": "rogue"} if game == "card-rpg" else {}
    ids = cast.player.add("Ash", data), cast.guest.add("Birch", data)
    cast.gm.do(name, **params)
    return cast, ids, cast.gm.call("GET", "call")["id"]


@pytest.mark.parametrize("game", CALLS)
def test_rolling_for_the_rest_asks_nobody_for_real_dice_and_one_undo_takes_it_back(game):
    cast, _, call = called(game)
    cast.player.call("PATCH", f"seats/{cast.player.seat}", {"real_dice": True})
    cast.player.do("answer", prompt=prompt_of(cast.player))  # her dice are in her hand
    cast.gm.do("roll-for-the-rest", call=call)
    assert "dice" not in [one["kind"] for one in cast.gm.view()["prompts"]]
    assert [bool(one["roll"]) for one in cast.gm.call("GET", "call")["answers"]] == [True, True]
    cast.gm.call("POST", "undo")
    assert [one["waiting"] for one in cast.gm.call("GET", "call")["answers"]] == [True, True]


def test_answers_outlast_a_reload_other_rolls_and_another_call_until_they_are_put_away():
    cast, (ash, birch), first = called("d20-basic")
    cast.player.do("answer", prompt=prompt_of(cast.player), dice=[1])
    cast.gm.do("stop-waiting", call=first)
    cast.player.do("check", ash, ability="str", dice=[20])
    cast.guest.do("check", birch, ability="str", dice=[20])
    cast.gm.do("call-check", ability="wis", who=[ash])
    cast.player.do("answer", prompt=prompt_of(cast.player), dice=[20])
    told = [[one["success"] for one in call["answers"]] for call in cast.gm.call("GET", "calls")]
    assert told == [[True], [False, None]]
    assert cast.gm.browser.get(f"/tables/{cast.table}/").text.count('class="tally"') == 2
    cast.gm.do("put-away-call", call=first)
    assert len(cast.gm.call("GET", "calls")) == 1


def test_a_player_can_cancel_dice_that_the_gms_answer_asks_of_them():
    cast, _, _ = called("d20-basic")
    cast.player.call("PATCH", f"seats/{cast.player.seat}", {"real_dice": True})
    cast.gm.do("answer", prompt=prompt_of(cast.player))
    cast.player.do("answer", prompt=prompt_of(cast.player, "dice"), cancel=True)
    assert [one["kind"] for one in cast.player.view()["prompts"]] == ["check"]


def test_rescuing_a_later_roll_leaves_the_called_one_a_failure():
    cast = Cast("card-rpg")
    ash = cast.player.add("Ash", {"profession": "rogue"})
    cast.gm.do("deal-card", ash, card="Hidden Truths")
    cast.gm.do("call-check", skill="stealth", target=100)
    cast.player.do("answer", prompt=prompt_of(cast.player))
    cast.player.do("check", ash, skill="observe", target=100)
    cast.player.do("play-card", ash, card="Hidden Truths")
    assert cast.gm.call("GET", "call")["answers"][0]["success"] is False


class Reply(Model):
    decline: bool = False


@action("ask-luck", "Ask for luck", who="gm")
def ask_luck(play):
    call_on(play, None, "luck", "try your luck", {})


@question("luck")
def try_luck(play, prompt, params: Reply):
    actor = play.game.characters[prompt.character]
    roll = play.roll(actor, "d6", "Luck")
    play.say("fortune", "Luck.", about=[actor], rolls=[roll], data={"success": roll.total > 3})


@pytest.mark.parametrize("saved_before_calls_were", [False, True])
def test_a_ruleset_needs_only_call_on_and_its_result_event(saved_before_calls_were):
    call = RollCall(action=ask_luck, question=try_luck, result="fortune")
    ruleset = replace(get_ruleset("d20-basic"), party=PartyRules(overview=list, call=call))
    table = MemoryTable(ruleset)
    table.add("Ash", owner="p1")
    table.do("ask-luck")
    if saved_before_calls_were:
        table.snapshot = Snapshot(ruleset, table.game.model_copy(update={"calls": []}))
    assert table.view().calls[0].is_open
    table.answer(by="p1", dice=[5])
    ((answer,),) = (call.answers for call in table.view().calls)
    assert (answer.success, answer.roll.total, table.view("p1").calls) == (True, 5, [])
