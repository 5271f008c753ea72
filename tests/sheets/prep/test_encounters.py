import pytest

from rulesets.engine.registry import all_rulesets
from sheets.prep.models import Encounter
from tests.cast import BRAKKA, Cast, character_file
from tests.pdfs import outside_margins, overlapping_words, page_texts

pytestmark = pytest.mark.usefixtures("jobs_in_this_process")
WITH_FOES = [one.id for one in all_rulesets() if one.is_rpg and one.character_rules.foes]


def prepare(gm, foes, **more):
    return gm.call("POST", "encounters", {"name": "Ambush", "foes": foes, **more})


def kinds(encounter):
    return [(one["name"], one["count"], one["hidden"]) for one in encounter["foes"]]


def names(member):
    return sorted(one["name"] for one in member.view()["characters"])


def test_foes_are_read_as_a_gm_would_write_them(cast):
    for line in [
        "4 goblins, a hidden wolf",
        "Goblin x4; Wolf (hidden)",
        "3 GOBLINS and 1 hidden wolf, and a goblin",
        "4× goblin\nhidden wolf\n",
        [{"name": "goblin", "count": 4}, {"name": "Wolf", "hidden": True}],
    ]:
        assert kinds(prepare(cast.gm, line)) == [("Goblin", 4, False), ("Wolf", 1, True)], line


def test_a_plan_that_cannot_be_kept_says_why_and_saves_nothing(cast):
    other_game = character_file("Zap", ruleset="super-clash-mini")
    for foes, cause in [
        ("2 goblins, a gazebo", "“a gazebo” is neither"),
        ([{"name": "Gazebo"}], "“Gazebo” is neither"),
        ("31 goblins", "from 1 to 30"),
        ("20 goblins, 20 goblins", "from 1 to 30"),
        ("30 goblins, 30 wolves, an orc", "60 foes"),
        ([{"file": other_game}], "this table plays d20 Basic"),
    ]:
        reply = cast.gm.api("POST", "encounters", {"name": "Ambush", "foes": foes})
        assert reply.status_code == 422 and cause in reply.json()["detail"], foes
    assert cast.gm.call("GET", "encounters") == []


def test_one_request_starts_the_fight_and_one_undo_takes_it_back(cast):
    cast.player.add("Brakka", BRAKKA)
    start = f"encounters/{prepare(cast.gm, '2 goblins, a hidden wolf')['id']}/start"
    for _ in range(2):
        cast.gm.call("POST", start, **{"Idempotency-Key": "once"})
    assert len(cast.gm.view()["fight"]["order"]) == 4
    assert names(cast.player) == ["Brakka", "Goblin 1", "Goblin 2"]
    assert "Ambush" not in str(cast.player.log())
    cast.gm.call("POST", "undo")
    assert names(cast.gm) == ["Brakka"] and cast.gm.view()["fight"] is None


def test_an_encounter_joins_a_running_fight(cast):
    cast.player.add("Brakka", BRAKKA)
    cast.gm.do("add-foes", name="2 goblins")
    cast.gm.do("start-fight")
    active = cast.gm.view()["fight"]["active"]
    cast.gm.call("POST", f"encounters/{prepare(cast.gm, '2 goblins')['id']}/start")
    fight = cast.gm.view()["fight"]
    assert len(fight["order"]) == 5 and fight["active"] == active
    assert names(cast.gm)[-1] == "Goblin 4"


def test_an_edit_from_an_older_version_is_refused(cast):
    made = prepare(cast.gm, "2 goblins")
    path, edit = f"encounters/{made['id']}", {"name": "Raid", "version": made["version"]}
    assert kinds(cast.gm.call("PUT", path, edit)) == [("Goblin", 2, False)]
    assert cast.gm.api("PUT", path, {**edit, "name": "Late"}).status_code == 409
    assert cast.gm.call("GET", path)["name"] == "Raid"
    cast.gm.call("DELETE", path)
    assert cast.gm.api("GET", path).status_code == 404


def test_only_this_tables_gm_can_touch_an_encounter(cast):
    path = f"encounters/{prepare(cast.gm, 'a wolf')['id']}"
    other_gm = Cast(prefix="Other").gm
    for method, tail in [("GET", ""), ("PUT", ""), ("DELETE", ""), ("POST", "/start")]:
        body = {"name": "Mine"} if method == "PUT" else None
        assert cast.player.api(method, path + tail, body).status_code == 403
        assert other_gm.api(method, path + tail, body).status_code == 404


@pytest.mark.parametrize("ruleset", WITH_FOES)
def test_each_game_has_a_dozen_starter_foes_that_are_marked_as_ours(db, ruleset):
    gm = Cast(ruleset).gm
    assert len(gm.call("GET", f"/rulesets/{ruleset}/foes")) >= 12
    assert "Made up by gmtools" in gm.browser.get(f"/tables/{gm.table}/prepare/").text


@pytest.mark.parametrize(
    "ruleset",  # d20 Basic's foes take the most room
    [pytest.param(one, marks=() if one == "d20-basic" else pytest.mark.soak) for one in WITH_FOES],
)
def test_the_largest_encounter_prints_on_one_page_and_starts(db, ruleset):
    gm = Cast(ruleset).gm
    for _ in range(5):
        gm.do("random-character")
    starters = [one["name"] for one in gm.call("GET", f"/rulesets/{ruleset}/foes")]
    foes = [{"name": name, "count": 6} for name in starters[-10:]]
    made = prepare(gm, foes, text="Łucja <b> waits.\n" * 117 + "The end.")
    pdf = gm.api("GET", f"encounters/{made['id']}/encounter.pdf?paper=letter").content
    (page,) = page_texts(pdf)
    assert all(name in page for name in starters[-10:])
    assert page.count("Łucja <b> waits.") == 117 and "The end." in page
    assert outside_margins(pdf) == []
    gm.call("POST", f"encounters/{made['id']}/start")
    assert len(names(gm)) == 65


def test_a_printed_encounter_has_the_numbers_and_a_row_for_everyone(cast):
    cast.player.add("Brakka", BRAKKA)
    troll = character_file("Troll", {"fixed": {"max_hp": 31, "defense": 17}}, notes="Fears fire.")
    made = prepare(cast.gm, [{"file": troll, "count": 2}], text="Mud **everywhere**.")
    pdf = cast.gm.api("GET", f"encounters/{made['id']}/encounter.pdf").content
    (page,) = page_texts(pdf)
    wanted = ["HP 31", "Defense 17", "Fears fire.", "Brakka", "Troll 2", "Mud everywhere."]
    assert [words for words in wanted if words not in page] == []
    assert overlapping_words(pdf) == []


def test_a_game_with_no_fights_prepares_prints_and_places_its_npcs(db):
    gm = Cast("deeds-and-doers").gm
    gm.call(
        "POST", "/foes/quick", {"ruleset": "deeds-and-doers", "name": "Miller", "notes": "Lies."}
    )
    path = f"encounters/{prepare(gm, 'the miller')['id']}"
    assert "Lies." in page_texts(gm.api("GET", f"{path}/encounter.pdf").content)[0]
    assert "Forecast" not in gm.browser.get(f"/tables/{gm.table}/prepare/").text
    gm.call("POST", f"{path}/start")
    assert names(gm) == ["Miller"]


def test_an_encounter_from_a_newer_version_says_so_on_its_card(cast):
    prepare(cast.gm, "a wolf")
    stored = Encounter.objects.get()
    Encounter.objects.update(foes=stored.foes.replace('"version": 1', '"version": 99'))
    page = cast.gm.browser.get(f"/tables/{cast.table}/prepare/encounters/{stored.id}/card/")
    assert page.status_code == 200 and "newer" in page.text
