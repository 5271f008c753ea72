"""At a table, each starting game has what the built-in ones have."""

import re

import pytest

from rulesets.engine.game_files import STARTERS, starter
from sheets.core import state
from tests.cast import Member
from tests.pdfs import page_texts
from tests.sheets.adventures.crypt import Running
from tests.sheets.games.test_versions import open_table, upload

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("jobs_in_this_process")]

OGRE = "Ogre: AC 5 [14], HD 4+1 (19hp), Att 1 × club (1d10), THAC0 15 [+4], MV 90’ (30’), ML 10"


def seated(text):
    gm = Member("GM")
    gm.player = Member("Player").join(open_table(gm, upload(gm, text)))
    gm.player.do("random-character", name="Pip")
    gm.hero = gm.view()["characters"][0]["id"]
    return gm


@pytest.fixture(params=STARTERS)
def gm(request):
    return seated(starter(request.param))


def left(gm):
    table = state.load(gm.table)
    return table.snapshot.view(table.snapshot.game.gm).characters[gm.hero].meter[0]


def foes(gm):
    return sorted(one["name"] for one in gm.view()["characters"] if one["npc"])


def test_it_runs_a_pasted_adventure_and_forecasts_its_fights(gm):
    crypt, whole = Running(gm), left(gm)
    crypt.enter("3")
    crypt.press("3", "check")
    events = gm.player.do("answer", prompt=gm.player.view()["prompts"][0]["id"])
    assert events[0]["kind"] == "check"
    crypt.press("4", "roll")
    hurt = gm.call("POST", "exploration/hurt", {"victim": gm.hero})["events"]
    assert (left(gm) < whole) == (
        any(one["data"].get("amount") for one in hurt)
    )  # armor may stop it all
    gm.call("POST", "undo")
    crypt.press("8", "loot")
    crypt.press("5", "foes")
    assert foes(gm) == ["Ghoul"]
    if state.load(gm.table).ruleset.fights:
        odds = gm.call("POST", "forecast", {"seed": 1, "runs": 100})
        assert odds["rounds"]["high"] < 30
    assert gm.browser.get(f"/tables/{gm.table}/").status_code == 200


def test_every_button_of_a_generated_dungeon_works(gm):
    made = gm.call("POST", "generated-adventures", {"seed": 3, "places": 8})
    buttons = [one for place in made["places"] for one in place["buttons"]]
    pressed = [one for one in buttons if one["kind"] in ("check", "foes", "loot")]
    assert {one["kind"] for one in pressed} == {"check", "foes", "loot"}
    for one in pressed:
        assert gm.call("POST", "exploration/press", {"id": made["id"], "button": one["id"]})
        gm.call("POST", "undo")


def test_it_takes_stat_blocks_and_homebrew_and_prints_on_one_page(gm):
    (ogre,) = gm.call("POST", "stat-blocks", OGRE.encode())
    gm.call("POST", "stat-blocks/to-table", {"foe": ogre["file"], "count": 2})
    assert foes(gm) == ["Ogre 1", "Ogre 2"]
    thing = {"name": "Tonic", "uses": 1, "use": {"healing": "1"}}
    tonic = gm.call("POST", "compendium", {"thing": thing})
    gm.call("POST", f"compendium/things/{tonic['id']}/give", {"to": gm.hero})
    (page,) = page_texts(gm.player.api("GET", f"characters/{gm.hero}/sheet.pdf").content)
    assert "Tonic" in page
    whole = left(gm)
    gm.do("damage", gm.hero, amount=1, ignore_armor=True)
    assert left(gm) == whole - 1
    gm.player.do("use-thing", gm.hero, thing="Tonic")
    assert left(gm) == whole


def test_plain_gear_in_slots_is_printed_once():
    gm = seated('name = "G"\nsheet.pack = { type = "slots", max = 4 }\ncreation.gear = ["Chalk"]')
    (page,) = page_texts(gm.api("GET", f"characters/{gm.hero}/sheet.pdf").content)
    assert page.count("Chalk") == 1


def test_an_adventure_can_name_the_games_own_scores():
    gm = seated(starter("blank"))
    text = "## 1. Gate\nDS 10 Body to lift. Skill 17 to sneak by. Make a Mind check.\n\n"
    gate = Running(gm, f"{text}## 2. Yard\nA body 10 feet up takes no skill check.")
    assert gate.place("2")["buttons"] == []
    asked = []
    for one in gate.place("1")["buttons"]:
        gm.call("POST", "exploration/press", {"id": gate.id, "button": one["id"]})
        asked.append(gm.player.view()["prompts"][0]["data"])
    assert [(one["roll"], one["difficulty"]) for one in asked] == [
        ("check.body", 10),
        ("check.skill", 17),
        ("check.mind", None),
    ]


@pytest.mark.django_db(transaction=True)  # so that the table's state is kept between requests
def test_the_odds_on_a_sheet_follow_its_targets():
    gm = seated(starter("blank"))
    gm.do("edit", gm.hero, body=0)

    def odds():
        page = gm.player.browser.get(f"/tables/{gm.table}/").text
        return re.findall(r'>(Rat|Mole)</span>(?: <span class="chance">(\d+)%)?', page)[-2:]

    rat = gm.add("Rat", {"defense": 11}, npc=True)
    assert odds() == [("Rat", "")] * 2  # with the sword, and with none
    gm.do("mark", rat, shown=True)
    assert odds() == [("Rat", "50")] * 2
    gm.do("edit", rat, defense=16)
    assert odds() == [("Rat", "25")] * 2
    gm.do("rename", rat, name="Mole")
    assert odds() == [("Mole", "25")] * 2
