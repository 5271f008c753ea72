import json
from importlib import import_module

import pytest
from django.apps import apps

from sheets.characters.models import Stay
from sheets.core.models import Entry
from sheets.trash.services import deleted_tables
from tests.cast import BRAKKA, Cast, character_file

pytestmark = pytest.mark.usefixtures("jobs_in_this_process")
WOUND = "Brakka takes 3 damage."


def history(member, character, table=None, query=""):
    path = f"/tables/{table or member.table}/journal?character={character}&changes=true{query}"
    return member.call("GET", path)


def texts(page):
    return [event["text"] for entry in page["entries"] for event in entry["events"]]


@pytest.fixture
def moved(cast):
    """Brakka is hurt at the cast's table, taken home and brought to another, which is returned."""
    character, other = cast.player.add("Brakka", BRAKKA), Cast(prefix="Other")
    cast.gm.do("damage", character, amount=3)
    cast.gm.do("damage", character, amount=2)
    cast.gm.call("POST", "undo")
    cast.player.call("POST", f"characters/{character}/take-home")
    home = cast.player.call("POST", "/characters", character_file("Spare"))["table"]
    cast.player.join(other.code)
    bring = f"/tables/{home}/characters/{character}/bring"
    cast.player.call("POST", bring, {"table": other.table})
    other.gm.call("POST", f"applicants/{character}", {"accept": True})
    return character, other


def test_a_history_travels_with_its_character_and_stays_out_of_the_log(cast, moved):
    character, other = moved
    told = texts(history(other.guest, character))
    assert told.count(WOUND) == 1 and "Brakka takes 2 damage." not in told
    page = cast.player.browser.get(f"/characters/{character}/history/", follow=True).text
    assert WOUND in page and "Earlier, at The Sunken Keep" in page
    assert WOUND not in other.gm.log()


def test_the_old_table_learns_nothing_of_what_came_after(cast, moved):
    character, other = moved
    other.gm.do("damage", character, amount=1)
    cast.player.call("POST", f"characters/{character}/take-home")
    assert "Brakka takes 1 damage." not in texts(history(cast.gm, character))


def test_a_history_is_paged_across_tables(moved):
    character, other = moved
    page = history(other.gm, character, query="&limit=1")
    paged = texts(page)
    while page["next"]:
        page = history(other.gm, character, query=f"&limit=1&before={page['next']}")
        paged += texts(page)
    assert paged == texts(history(other.gm, character))


def test_a_history_outlives_the_table_where_it_happened(cast, moved):
    character, other = moved
    cast.gm.call("DELETE", "")
    cast.gm.call("DELETE", f"/deleted-tables/{cast.table}")
    deleted_tables.purge()
    assert not Entry.objects.filter(table=cast.table).exists()
    assert WOUND in texts(history(other.gm, character))


def test_a_history_is_in_the_table_file(moved):
    _, other = moved
    file = json.dumps(other.gm.call("GET", "export")).encode()
    copy = other.gm.call("POST", "/tables/import", file)["id"]
    character = other.gm.call("GET", f"/tables/{copy}")["characters"][0]["id"]
    assert WOUND in texts(history(other.gm, character, copy))


def test_a_character_that_moved_before_stays_were_stored_gets_its_history(moved):
    character, other = moved
    Stay.objects.all().delete()
    import_module("sheets.migrations.0010_earlier_stays").find_stays(apps, None)
    assert WOUND in texts(history(other.gm, character))
