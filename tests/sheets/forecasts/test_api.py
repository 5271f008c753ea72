import re

import pytest

from sheets.core import state
from sheets.prep.models import Encounter
from sheets.prep.services import encounters
from tests.cast import BRAKKA

pytestmark = pytest.mark.usefixtures("jobs_in_this_process")


@pytest.fixture
def brakka(cast):
    return cast.player.add("Brakka", BRAKKA)


def ask(member, **body):
    return member.api("POST", "forecast", {"seed": 1, "runs": 400, **body})


def test_only_the_gm_asks_and_an_empty_side_is_named(cast, brakka):
    assert ask(cast.player).status_code == 403
    assert cast.player.browser.post(f"/tables/{cast.table}/forecast/").status_code == 403
    assert "needs foes" in ask(cast.gm).json()["detail"]


def test_a_running_fight_is_forecast_from_where_it_stands(cast, brakka):
    """Whoever swings first all but wins, so the forecast must know whose swing is next."""
    deadly = {"max_hp": 1, "attack": 100, "damage": "100"}
    cast.gm.do("edit", brakka, fixed=deadly, items=[])
    cast.gm.add("Ogre", {"fixed": deadly}, npc=True)
    cast.gm.do("start-fight", dice=[20, 1])
    before = cast.gm.view()
    assert ask(cast.gm).json()["party_wins"] == pytest.approx(20 / 21, abs=0.04)
    assert cast.gm.view() == before
    cast.gm.do("next-turn")
    assert ask(cast.gm).json()["party_wins"] == pytest.approx(1 / 21, abs=0.04)


def test_tuning_finds_a_safe_and_an_even_number_and_the_encounter_takes_it(cast, brakka):
    table = state.load(cast.table)
    foes = encounters.read_foes(table, table.seat(cast.gm.seat), "2 goblins")
    encounter = encounters.save(cast.table, cast.gm.seat, None, "Ambush", "", handfuls=foes)
    tuned = ask(cast.gm, encounter=encounter.id, tune=True).json()
    assert tuned["done"] and tuned["safe"]["foes"] < tuned["even"]["foes"]
    assert tuned["safe"]["party_wins"] >= 0.9 and 0.35 <= tuned["even"]["party_wins"] < 0.65
    path = f"/tables/{cast.table}/prepare/encounters/{encounter.id}/tuned/"
    assert cast.player.browser.post(path, {"counts": "9"}).status_code in (403, 404)
    cast.gm.browser.post(path, {"counts": tuned["even"]["foes"]})
    assert encounters.foes_of(Encounter.objects.get())[0].number == tuned["even"]["foes"]


def test_a_long_forecast_carries_on_from_request_to_request(cast, brakka, monkeypatch):
    monkeypatch.setattr("sheets.forecasts.views.TURNS_A_REQUEST", 5000)
    cast.gm.do("add-foes", name="2 goblins")
    form, runs = {}, []
    while len(runs) < 50:
        page = cast.gm.browser.post(f"/tables/{cast.table}/forecast/", form)
        runs.append(page.context["runs"])
        if not (carried := re.search('"so_far": "(.+?)"', page.content.decode())):
            break
        form = {"so_far": carried[1]}
    assert len(runs) > 2 and runs == sorted(set(runs)) and runs[-1] == 2000
