"""Who is in a fight: an encounter's own foes, once, against the party and its allies."""

import pytest

from tests.cast import BRAKKA, Cast

pytestmark = pytest.mark.usefixtures("jobs_in_this_process")


@pytest.fixture
def gm(cast):
    cast.player.add("Brakka", BRAKKA)
    return cast.gm


def start_of(gm, foes, **more):
    made = gm.call("POST", "encounters", {"name": "Ambush", "foes": foes, **more})
    return f"encounters/{made['id']}/start"


def ids(gm):
    return {one["name"]: one["id"] for one in gm.view()["characters"]}


def fighting(gm):
    order = gm.view()["fight"]["order"]
    return sorted(name for name, key in ids(gm).items() if key in order)


def test_start_leaves_out_bystanders_and_other_rooms_and_takes_allies(gm):
    gm.call("POST", "foes", {"name": "a neutral innkeeper, an orc, an allied wolf"})
    gm.call("POST", start_of(gm, "2 goblins, a neutral bandit"))
    assert fighting(gm) == ["Brakka", "Goblin 1", "Goblin 2", "Wolf"]


def test_a_plain_fight_leaves_out_whoever_is_neutral(gm):
    gm.do("add-foes", name="an orc, a bandit")
    gm.do("mark", ids(gm)["Bandit"], side="neutral")
    gm.do("start-fight")
    gm.do("add-foes", name="innkeeper", side="neutral")
    assert fighting(gm) == ["Brakka", "Orc"]


def test_foes_that_are_placed_and_then_started_come_once(gm):
    start = start_of(gm, "2 goblins")
    gm.call("POST", start, {"fight": False})
    assert "here already" in gm.api("POST", start, {"fight": False}).json()["detail"]
    gm.call("POST", start)
    assert gm.api("POST", start).status_code == 409
    assert fighting(gm) == sorted(ids(gm)) == ["Brakka", "Goblin 1", "Goblin 2"]


def test_a_beaten_encounter_can_be_run_again_without_a_second_bystander(gm):
    start = start_of(gm, "a goblin, a neutral bandit")
    gm.call("POST", start, {"fight": False})
    gm.do("damage", ids(gm)["Goblin"], amount=99)
    gm.call("POST", start)
    assert sorted(ids(gm)) == ["Bandit", "Brakka", "Goblin", "Goblin 2"]
    assert fighting(gm) == ["Brakka", "Goblin 2"]


def test_dice_for_a_count_are_rolled_when_the_foes_come_on(gm, cast):
    gm.do("add-foes", name="hidden wolves", count="1d6", dice=[5])
    assert len(ids(gm)) == 6 and "Wol" not in str(cast.player.log())
    events = gm.call("POST", start_of(gm, "1d4+1 goblins"))["events"]
    (rolled,) = [one["rolls"][0]["total"] for one in events if one["kind"] == "foe-count"]
    assert 2 <= rolled <= 5 and len(fighting(gm)) == 1 + rolled


@pytest.mark.parametrize(
    ("game", "weak", "strong"),
    [
        ("d20-basic", "goblin", "young dragon"),
        ("d20-adventure", "goblin", "dragon"),
        ("super-clash-mini", "bruiser", "emperor zero"),
    ],
)
def test_a_forecast_has_allies_for_the_party_and_no_bystanders(db, game, weak, strong):
    gm = Cast(game).gm
    gm.do("random-character")
    gm.do("add-foes", name=f"4 {weak}, 9 neutral {strong}")

    def wins(**asked):
        return gm.call("POST", "forecast", {"runs": 100, "seed": 1, **asked})["party_wins"]

    assert wins(foes=f"a {weak}, 6 allied {strong}") > 0.9
    gm.do("add-foes", name=f"6 allied {strong}")
    assert wins() > 0.9
    assert wins(foes=f"30 {strong}") < 0.1
