import json
from functools import partial

import pytest

from rulesets.engine import Play
from sheets.core.writing import locked
from sheets.journal import standing
from sheets.journal.models import Night
from tests.cast import BRAKKA, Cast


@pytest.fixture
def played(cast):
    """One night, with a line of story, loot and a hidden foe."""
    brakka = cast.player.add("Brakka", BRAKKA)
    cast.gm.call("POST", "nights", {"title": "The well"})
    cast.guest.do("story", text="We swore to find the *bell*.")
    cast.gm.do("add-to-stash", money=30)
    cast.gm.do("add-foes", name="a hidden wolf")
    cast.gm.do("start-fight")
    cast.gm.do("damage", brakka, amount=4)
    cast.gm.do("end-fight")
    cast.gm.call("POST", "nights/end")


def page_of(member):
    return member.browser.get(f"/tables/{member.table}/").text


def test_the_draft_has_the_story_and_no_secrets(cast, played):
    night = cast.gm.call("GET", "nights/1")
    assert night["recap"]["story"] == ["We swore to find the *bell*."]
    assert night["draft"].startswith("### The story\n\n- We swore to find the \\*bell\\*.")
    assert ("Wolf" in night["markdown"], "Wolf" in night["draft"]) == (True, False)
    assert "Wolf" not in cast.gm.browser.get(f"/tables/{cast.table}/nights/1/write/").text


def test_an_undone_line_leaves_the_recap(cast):
    cast.gm.call("POST", "nights")
    cast.player.do("story", text="Oops.")
    cast.player.call("POST", "undo")
    assert cast.gm.call("GET", "nights/1")["recap"]["story"] == []


def test_the_gms_recap_takes_the_gathered_ones_place_until_it_is_emptied(cast, played):
    assert cast.gm.call("PATCH", "nights/1", {"written": "We lived."})["title"] == "The well"
    shared = cast.player.call("GET", "nights/1")["markdown"]
    assert ("We lived." in shared, "swore" in shared) == (True, False)
    cast.gm.call("PATCH", "nights/1", {"title": "The pit"})
    assert cast.player.call("GET", "last-time")["text"] == "We lived."
    cast.gm.call("PATCH", "nights/1", {"written": ""})
    assert "swore" in cast.player.call("GET", "last-time")["text"]
    too_long = {"written": "x" * (Night.LONGEST_RECAP + 1)}
    assert cast.gm.api("PATCH", "nights/1", too_long).status_code == 413


def test_the_next_night_opens_with_last_time_and_where_the_party_stands(cast, played, monkeypatch):
    monkeypatch.setattr(standing, "WHEREABOUTS", [lambda sitting: [("Place", "The crypt")]])
    cast.gm.do("add-clock", name="Torches", value=2)
    cast.gm.do("add-clock", name="Doom", size=4, secret=True)
    assert "Where the party stands" not in page_of(cast.player)
    cast.gm.call("POST", "nights")
    assert {one["label"]: one["text"] for one in cast.gm.call("GET", "last-time")["standing"]} == {
        "Place": "The crypt",
        "Brakka": "Level 3, 11/15 HP",
        "Stash": "30 sp",
        "Torches": "2",
    }
    cast.gm.call("PATCH", "nights/1", {"written": "A late <i>word</i>."})
    assert "A late &lt;i&gt;word" in page_of(cast.player)


@pytest.mark.parametrize(
    "step", ["DELETE last-time", "POST actions/start-fight", "POST nights/end"]
)
def test_last_time_leaves_the_screens_when_play_goes_on(cast, played, step):
    cast.gm.call("POST", "nights")
    assert "Where the party stands" in page_of(cast.player)
    cast.gm.call(*step.split())
    assert "Where the party stands" not in page_of(cast.player)


def test_an_evening_that_was_never_started_still_has_its_recap(cast, played):
    cast.player.do("story", text="We forgot the button.")
    assert "We forgot the button." in cast.player.browser.get(f"/tables/{cast.table}/nights/").text
    cast.gm.browser.post(f"/tables/{cast.table}/nights/end/")
    stories = [cast.gm.call("GET", f"nights/{number}")["recap"]["story"] for number in (1, 2)]
    assert stories == [["We swore to find the *bell*."], ["We forgot the button."]]


@pytest.mark.parametrize(("with_earlier", "story"), [(True, ["Early."]), (False, [])])
def test_a_late_start_can_count_the_play_so_far(cast, with_earlier, story):
    cast.player.do("story", text="Early.")
    cast.gm.call("POST", "nights", {"with_earlier": with_earlier})
    assert cast.gm.call("GET", "nights/1")["recap"]["story"] == story


def press(gm, name):
    form = {"key": "once", "params": json.dumps({})}
    assert gm.browser.post(f"/tables/{gm.table}/actions/night/{name}/", form).status_code == 204


def test_the_end_of_an_issue_ends_the_night_and_gives_its_xp_once(db):
    cast = Cast("super-clash-mini")
    hero = cast.player.add("Volt")
    xp = cast.gm.sees(hero)["data"]["xp"]
    cast.gm.call("POST", "nights")
    press(cast.gm, "end-issue")
    press(cast.gm, "end-issue")
    assert [one["ended"] is None for one in cast.gm.call("GET", "nights")] == [False]
    assert cast.gm.sees(hero)["data"]["xp"] == xp + 1


def test_stopping_for_the_night_puts_calls_away_and_the_recap_tells_of_injuries(db):
    cast = Cast("card-rpg")
    ash = cast.player.add("Ash")
    cast.gm.do("afflict", ash, detail="twisted ankle")
    cast.gm.do("call-check", skill="violence")
    press(cast.gm, "end-session")
    night = cast.player.call("GET", "nights/1")
    assert night["ended"]
    assert night["recap"]["hurt"] == ["Ash gets a status: Injury (twisted ankle)."]
    assert cast.gm.call("GET", "calls") == []


def test_a_roll_that_nobody_answered_is_put_away_with_the_night(cast):
    cast.player.add("Ada")
    cast.gm.call("POST", "nights")
    cast.gm.do("call-check", ability="wis")
    cast.gm.call("POST", "nights/end")
    assert (cast.gm.call("GET", "calls"), cast.player.view()["prompts"]) == ([], [])


def test_the_recap_tells_where_the_party_went(cast):
    cast.gm.call("POST", "nights")
    for name in ("Gate", "Gate", "Vestry", "Gate"):
        with locked(cast.table) as writer:
            enter = partial(Play.say, kind="place", text="In.", data={"place": name})
            writer.run(writer.host(cast.gm.seat), "enter", enter)
    assert "- Gate → Vestry → Gate" in cast.player.call("GET", "nights/1")["markdown"]
