"""What stands above the place, and what is left once it is dealt with."""

import pytest

from sheets.core import state
from sheets.play.live.viewers import Viewer, updates
from tests.cast import Cast
from tests.sheets.adventures.crypt import Running
from tests.sheets.adventures.test_running import foes_of, game_of, health

pytestmark = pytest.mark.usefixtures("jobs_in_this_process")


def screen(cast, name="table", **look):
    epoch = state.load(cast.table).members[cast.gm.seat].epoch
    return "".join(updates(cast.table, [Viewer(cast.table, cast.gm.seat, epoch, name, look)]))


def answer(member, **params):
    member.do("answer", prompt=member.view()["prompts"][0]["id"], **params)


def test_one_who_does_not_roll_leaves_the_trap_its_button(cast, crypt):
    whole = health(cast, cast.brakka)
    crypt.press("3", "check")
    answer(cast.player, dice=[1])
    answer(cast.guest, decline=True)
    assert "Hurt those who failed: Brakka" in screen(cast)
    cast.gm.call("POST", "exploration/hurt", {})
    assert health(cast, cast.brakka) < whole == health(cast, cast.twin)
    assert "did not roll" in screen(cast)


def test_where_dice_do_not_say_who_failed_the_gm_is_asked(db):
    cast = Cast("deeds-and-doers")
    cast.player.do("random-character")
    Running(cast.gm).press("3", "check", call={"expression": "2d6"})
    assert "Who is hurt?" in screen(cast) and "who fail" not in screen(cast)


@pytest.mark.parametrize(("face", "is_owed"), [(20, False), (1, True)])
def test_answers_go_at_the_next_step_unless_damage_is_owed(cast, crypt, face, is_owed):
    crypt.press("3", "check")
    for member in (cast.player, cast.guest):
        answer(member, dice=[face])
    crypt.press("5", "loot")
    game = game_of(cast)
    assert (bool(game.calls), bool(game.exploration.hazard)) == (is_owed, is_owed)
    crypt.enter("4")
    assert (game_of(cast).calls, game_of(cast).exploration.hazard) == ([], None)


def test_a_roll_that_is_awaited_follows_the_party(cast, crypt):
    crypt.press("3", "check")
    crypt.enter("4")
    assert game_of(cast).calls and game_of(cast).exploration.hazard


def test_dead_foes_leave_the_tv_with_the_fight_and_take_nothing_from_the_stash(cast, crypt):
    crypt.press("2", "foes")
    dead, alive = foes_of(cast)
    cast.gm.do("damage", dead.id, amount=100)
    assert f"row-{dead.id}" in screen(cast, "tv")
    cast.gm.do("end-fight")
    tv, table = screen(cast, "tv"), screen(cast, **{"keep-dialog": "stash", "focus": dead.id})
    assert f"row-{alive.id}" in tv and f"row-{dead.id}" not in tv
    offered = table.partition("Who puts in and takes out")[2].partition("</select>")[0]
    assert alive.id in offered and dead.id not in offered


def test_treasure_of_an_unknown_number_is_asked_about(cast, crypt):
    nest = Running(cast.gm, "## 1. Nest\nThe eggs are worth 1000gp each.\n\n## 2. Hall\nDust.")
    assert nest.attempt("1", "loot").json()["field"] == "how_many"
    nest.press("1", "loot", how_many=3)
    assert [one.label for one in game_of(cast).stash.items] == ["Egg (worth 1000gp each) × 3"]


def test_as_many_foes_come_as_a_random_tables_row_rolled(cast, crypt):
    rows = {"name": "Beans", "text": "d2\n1. 3d6 goblins sprout\n2. 3d6 goblins sprout"}
    table = cast.gm.call("POST", "random-tables", rows)
    [event] = cast.gm.call("POST", f"random-tables/{table['id']}/roll", {})["events"]
    [button] = cast.gm.call("GET", "exploration/drawn")["introduction"]["buttons"]
    cast.gm.call("POST", "exploration/press", {"id": "drawn", "button": button["id"]})
    assert len(foes_of(cast)) == event["rolls"][-1]["total"]
