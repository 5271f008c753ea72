"""A game belongs to an account, and changes while people play."""

import gc
import io
import json
import zipfile

import pytest

from rulesets.engine import registry
from rulesets.engine.game_files import MAX_BYTES, starter
from sheets.archives.account import account_as_zip
from sheets.base import workers
from sheets.core import state
from sheets.core.models import GameText, Table
from sheets.games.services import shelf
from sheets.paper import sources
from tests.cast import Member, character_file
from tests.pdfs import text_of

pytestmark = pytest.mark.django_db

FIRST = """name = "Mousers"
[sheet]
pluck = { start = 3, for_foes = true }
cheese = { start = 1 }
[rolls.dare]
dice = "d6 + pluck"
at_least = 7
"""
SECOND = """name = "Mousers"
[sheet]
nerve = { start = 3, for_foes = true, was = ["pluck"] }
[rolls.dare]
dice = "d6 + nerve"
at_least = 7
"""


def upload(member, text, over=None):
    method, path = ("PUT", f"/rulesets/{over}") if over else ("POST", "/rulesets")
    return member.call(method, path, text.encode())["id"]


def open_table(gm, ruleset):
    made = gm.call("POST", "/tables", {"name": "Pantry", "ruleset": ruleset})
    gm.table = made["id"]
    return made["join_code"]


def take(gm):
    gm.call("POST", "version", {"ruleset": gm.call("GET", "version")["newer"]})


def data(member, character):
    return member.call("GET", f"characters/{character}")["data"]


@pytest.fixture
def gm(jobs_in_this_process):
    gm = Member("GM")
    gm.first = upload(gm, FIRST)
    gm.code = open_table(gm, gm.first)
    return gm


@pytest.fixture
def player(gm):
    player = Member("Player").join(gm.code)
    player.hero = player.add("Pip", {"pluck": 5, "cheese": 9})
    return player


def test_a_table_keeps_its_version_until_its_gm_takes_the_new_one(gm, player):
    second = upload(gm, SECOND, gm.first)
    assert player.view()["ruleset"] == gm.first
    assert b"Version 2 of this game" in gm.browser.get(f"/tables/{gm.table}/").content
    assert b"Version 2" not in player.browser.get(f"/tables/{gm.table}/").content
    assert "Cheese" in " ".join(gm.call("GET", "version")["changes"])
    assert player.api("POST", "version", {"ruleset": second}).status_code == 403
    take(gm)
    gm.call("POST", "version", {"ruleset": second})  # a second tap
    assert player.view()["ruleset"] == second
    assert data(player, player.hero)["nerve"] == 5
    upload(gm, FIRST, second)
    take(gm)
    assert (data(player, player.hero)["pluck"], data(player, player.hero)["cheese"]) == (5, 9)


def test_a_version_that_the_gm_has_not_seen_is_not_taken(gm):
    second = upload(gm, SECOND, gm.first)
    upload(gm, SECOND + "# again\n", second)
    assert gm.api("POST", "version", {"ruleset": second}).status_code == 409


def test_the_archive_the_library_and_encounters_follow_a_rename(gm, player):
    gm.call("POST", "/foes", character_file("Cat", {"pluck": 8}, gm.first))
    cat = character_file("Cat", {"pluck": 8}, gm.first)
    gm.call("POST", "encounters", {"name": "Ambush", "foes": [{"file": cat, "count": 1}]})
    gm.do("archive", player.hero)
    second = upload(gm, SECOND, gm.first)
    take(gm)
    gm.call("POST", f"characters/{player.hero}/restore")
    assert data(gm, player.hero)["nerve"] == 5
    gm.call("POST", "foes", {"name": "Cat"})
    assert next(one for one in gm.view()["characters"] if one["npc"])["data"]["nerve"] == 8
    file = gm.call("GET", "export")
    foes = [file["library"][0], file["encounters"][0]["foes"][0]["file"]]
    assert [(one["ruleset"], one["data"]["nerve"]) for one in foes] == [(second, 8)] * 2
    assert gm.browser.get(f"/tables/{gm.table}/prepare/").status_code == 200


def test_a_character_goes_home_in_its_version_and_joins_another(gm, player):
    player.call("POST", f"characters/{player.hero}/take-home")
    upload(gm, SECOND, gm.first)
    take(gm)
    home = next(one for one in player.call("GET", "/tables") if one["private"])
    assert home["ruleset"] == gm.first
    assert b"Bring to Pantry" in player.browser.get(f"/characters/{player.hero}/").content
    player.call("POST", f"/tables/{home['id']}/characters/{player.hero}/bring", {"table": gm.table})
    gm.call("POST", f"applicants/{player.hero}", {"accept": True})
    assert data(player, player.hero)["nerve"] == 5


def test_files_open_where_the_game_is_unknown(gm, player):
    hero, table = player.call("GET", f"characters/{player.hero}"), gm.call("GET", "export")
    Table.with_deleted.all().delete()
    gm.user.delete()
    shelf.sweep(registry.family_of(gm.first))
    assert not GameText.objects.exists()
    stranger = Member("Stranger")
    assert stranger.api("POST", "/characters", hero | {"game_file": SECOND}).status_code == 422
    kept = stranger.call("POST", "/characters", hero)
    assert stranger.browser.get(f"/characters/{kept['id']}/").status_code == 200
    assert GameText.objects.get().text == FIRST
    stranger.table = stranger.call("POST", "/tables/import", table)["id"]
    assert stranger.view()["characters"][0]["data"]["cheese"] == 9
    upload(stranger, SECOND, gm.first)
    take(stranger)
    assert stranger.view()["characters"][0]["data"]["nerve"] == 5


def test_a_game_is_private_to_its_owners_tables(gm, player):
    outsider, guest = Member("Outsider"), Member("Guest", account=False).join(gm.code)
    for address in (f"/games/{gm.first}/", f"/print/?game={gm.first}"):
        seen = [one.browser.get(address).status_code for one in (gm, player, guest, outsider)]
        assert seen == [200, 200, 200, 404]
    assert "PLUCK" in text_of(player.api("GET", f"/rulesets/{gm.first}/blank.pdf").content).upper()
    for path in ("blank.pdf", "foes", "file", "versions"):
        assert outsider.api("GET", f"/rulesets/{gm.first}/{path}").status_code == 404
    named = character_file("Spy", ruleset=gm.first)
    table = gm.call("GET", "export")
    del table["game_file"]
    for path, body in (("characters", named), ("foes", named), ("tables/import", table)):
        assert outsider.api("POST", f"/{path}", body).status_code == 422
    for one in (player, outsider):
        assert one.api("POST", "/tables", {"name": "T", "ruleset": gm.first}).status_code == 422
        assert one.api("PUT", f"/rulesets/{gm.first}", SECOND.encode()).status_code == 404
        assert gm.first not in [game["id"] for game in one.call("GET", "/rulesets")]
    assert b"Mousers" not in outsider.browser.get("/").content
    assert gm.first in [game["id"] for game in gm.call("GET", "/rulesets")]


def test_two_games_of_one_name_never_clash(gm, player):
    hero = player.call("GET", f"characters/{player.hero}")
    assert upload(gm, FIRST) == gm.first
    open_table(gm, upload(gm, SECOND))
    assert "another game called Mousers" in gm.api("POST", "characters", hero).json()["detail"]
    assert player.view()["ruleset"] == gm.first


def test_a_character_fits_a_friends_copy_of_the_same_file(gm, player):
    friend = Member("Friend")
    open_table(friend, upload(friend, SECOND, upload(friend, FIRST)))
    added = friend.call("POST", "characters", player.call("GET", f"characters/{player.hero}"))
    assert data(friend, added["id"])["nerve"] == 5


def test_deleting_a_game_strands_nobody(gm, player, django_capture_on_commit_callbacks):
    upload(gm, SECOND, gm.first)
    with django_capture_on_commit_callbacks(execute=True):
        gm.call("DELETE", f"/rulesets/{gm.first}")
    assert [one.id for one in GameText.objects.all()] == [gm.first]
    state._cache.clear()
    registry._compiled.clear()
    assert data(player, player.hero)["pluck"] == 5
    assert gm.call("GET", "version")["newer"] is None


def test_an_accounts_download_holds_its_games(gm, player):
    with zipfile.ZipFile(io.BytesIO(account_as_zip(gm.user.pk))) as archive:
        files = {name.partition("/")[0]: archive.read(name) for name in archive.namelist()}
    assert files["games"].decode() == json.loads(files["tables"])["game_file"] == FIRST


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_reads_as_people_save_it(gm, encoding):
    content = FIRST.replace("\n", "\r\n").encode(encoding)
    assert gm.call("POST", "/rulesets", content)["id"] == gm.first


def test_a_bad_file_is_refused_and_not_kept(gm):
    wrong = gm.api("POST", "/rulesets", FIRST.replace("+ pluck", "+ pluk").encode())
    assert (wrong.status_code, wrong.json()["detail"][:6]) == (422, "Line 6")
    assert gm.api("POST", "/rulesets", b"#" * (MAX_BYTES + 1)).status_code == 413
    assert gm.user.games.count() == 1


def test_a_worker_asks_the_server_for_a_game():
    ruleset = registry.game_from_text(starter("two-d6"))
    options = sources.AtTable(ruleset.options(), ruleset.state())
    (sheet,) = workers.run(sources.random_sheets_of, ruleset.id, 1, 0, options)
    assert sheet.page.game == ruleset.name


def test_games_that_nobody_plays_leave_memory(monkeypatch):
    monkeypatch.setattr(registry, "_recent", type(registry._recent)(maxlen=2))
    ids = [registry.game_from_text(f"{FIRST}# {number}\n").id for number in range(5)]
    gc.collect()
    assert [one in registry._compiled for one in ids] == [False, False, False, True, True]
