import io
import re

import pytest
from django.core.management import call_command
from pypdf import PdfReader

from sheets.cartography import cutting
from sheets.core import state
from sheets.play.live.viewers import Viewer, updates
from tests.cast import Cast
from tests.maps import as_file, donjon, stripes, universal, watabou
from tests.sheets.maps.mapped import Mapped, colours_for, keys_for

pytestmark = pytest.mark.usefixtures("jobs_in_this_process")


def test_entering_uncovers_the_room_and_the_way_to_it_and_undo_covers_them(cast):
    mapped = Mapped(cast.gm, watabou())
    assert keys_for(cast.player) is None and keys_for(cast.gm) == ["1", "2", "3"]
    mapped.enter("1")
    assert keys_for(cast.player) == ["1"]
    assert [one["uncovered"] for one in cast.gm.call("GET", "map")["corridors"]] == [False]
    mapped.enter("2")
    assert [one["uncovered"] for one in cast.gm.call("GET", "map")["corridors"]] == [True]
    assert cast.player.call("GET", "map")["party"] == [12.5, 1.5]
    cast.gm.call("POST", "undo")
    assert keys_for(cast.player) == ["1"]
    mapped.do("show", shown=False)
    assert keys_for(cast.player) is None


def test_a_secret_passage_is_uncovered_by_walking_it_even_to_a_known_room(cast):
    level = watabou(vault=False)
    for door in level["doors"][1:]:
        door["type"] = 6
    mapped = Mapped(cast.gm, level)

    def uncovered():
        seen = cast.gm.call("GET", "map")
        return [one["uncovered"] for one in (*seen["secret_doors"], *seen["corridors"])]

    mapped.enter("2", "1")
    assert uncovered() == [False, False, False]
    mapped.do("uncover", what="!2,-2")
    mapped.enter("2")
    assert uncovered() == [True, True, True]


def test_the_players_are_not_told_that_a_place_has_no_name_and_their_map_prints(cast):
    mapped = Mapped(cast.gm, universal())
    mapped.enter("1")
    assert "Unnamed" not in str(cast.player.log()) and "moves on" in str(cast.player.log())
    printed = cast.gm.browser.get(f"/tables/{cast.table}/maps/{mapped.id}/print/").content
    (page,) = PdfReader(io.BytesIO(printed)).pages
    assert page.extract_text() == "" and page.images[0].image.size == (400, 200)


def test_a_second_level_gets_keys_of_its_own_and_the_players_follow_the_party(cast):
    mapped = Mapped(cast.gm, watabou())
    lower = cast.gm.call("POST", f"{mapped.path}/maps?name=b.json", as_file(donjon()))
    places = cast.gm.call("GET", mapped.path)["places"]
    assert [one["key"] for one in places] == ["1", "2", "3", "B1", "B2", "B3"]
    mapped.enter("1")
    assert cast.player.call("GET", "map")["levels"] == [mapped.id]
    assert cast.player.api("GET", f"maps/{lower['id']}").status_code == 404
    mapped.enter("B2")
    assert keys_for(cast.player) == ["B2"]
    assert cast.player.call("GET", f"maps/{mapped.id}")["party"] is None


def test_regions_are_offered_for_the_places_of_a_text(cast):
    adventure = cast.gm.call("POST", "adventures?name=a.md", b"## 1. Lawn\nA.\n\n## 2. Den\nB.")
    path = f"adventures/{adventure['id']}"
    added = cast.gm.call("POST", f"{path}/maps?name=a.dd2vtt", as_file(universal()))
    assert added["places"] == []
    asked = {"id": added["id"], "place": "1", "region": added["corridors"][1]["key"]}
    cast.gm.call("POST", "map/outline", asked)
    cast.gm.call("POST", f"{path}/places/1/enter")
    assert colours_for(cast.player) == {"G"}


def test_an_opened_place_is_cut_out_before_anyone_enters_it(cast, monkeypatch):
    mapped = Mapped(cast.gm, universal())
    epoch = state.load(cast.table).members[cast.gm.seat].epoch
    reading = Viewer(
        cast.table, cast.gm.seat, epoch, "table", {"keep-read": f"{mapped.adventure}/1"}
    )
    (address,) = re.findall(r"/tables/[\w/]+/cut-ahead/\?place=1", *updates(cast.table, [reading]))
    assert cast.gm.browser.get(address).status_code == 204 and keys_for(cast.player) is None
    monkeypatch.delattr(cutting, "piece_of")
    mapped.enter("1")
    assert colours_for(cast.player) == {"R"}


def test_an_outline_sent_twice_makes_one_place(cast):
    mapped = Mapped(cast.gm, stripes(), "old_mill.png")
    for _tap in range(2):
        mapped.do("outline", name="Loft", points=[[0, 0], [90, 90]])
    read = cast.gm.call("GET", mapped.path)
    assert [(one["key"], one["name"]) for one in read["places"]] == [
        ("1", "Entrance"),
        ("2", "Loft"),
    ]


def test_maps_come_back_whole_from_a_zip(cast):
    mapped = Mapped(cast.gm, universal())
    cast.gm.call("POST", f"{mapped.path}/maps?name=b.json", as_file(watabou()))
    archive = cast.gm.api("GET", f"{mapped.path}/zip").content
    again = Mapped(cast.gm, archive, "again.zip")
    assert cast.gm.api("GET", f"{again.path}/zip").content == archive
    assert cast.gm.api("GET", f"{again.path}/booklet").content.startswith(b"%PDF")


def test_a_table_file_keeps_the_maps_and_what_is_uncovered(cast):
    mapped = Mapped(cast.gm, universal())
    mapped.enter("2")
    file = cast.gm.call("GET", "export")
    table = cast.gm.api("POST", "/tables/import", as_file(file)).json()["id"]
    copy = cast.gm.api("GET", f"/tables/{table}/map").json()
    assert [(one["key"], one["uncovered"]) for one in copy["places"]] == [("1", False), ("2", True)]
    picture = cast.gm.api("GET", copy["pictures"][0]["url"].removeprefix("/api/v1")).content
    assert picture == cast.gm.api("GET", f"maps/{mapped.id}/picture").content
    file["maps"][0]["adventure"] = file["seats"][0]["id"]
    assert cast.gm.api("POST", "/tables/import", as_file(file)).status_code == 422


def test_a_backup_keeps_the_maps_and_what_is_uncovered(transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path / "site"
    cast = Cast()
    mapped = Mapped(cast.gm, universal())
    mapped.enter("2")
    before = cast.gm.call("GET", "map"), cast.gm.api("GET", f"maps/{mapped.id}/picture").content
    call_command("backup", tmp_path / "backup.zip")
    cast.gm.call("DELETE", mapped.path)
    call_command("restore", tmp_path / "backup.zip", replace=True)
    after = cast.gm.call("GET", "map"), cast.gm.api("GET", f"maps/{mapped.id}/picture").content
    assert after == before and colours_for(cast.player) == {"G"}


def test_the_library_keeps_an_adventures_maps(cast):
    mapped = Mapped(cast.gm, universal())
    kept = cast.gm.call("POST", f"{mapped.path}/to-library")["id"]
    cast.gm.call("DELETE", mapped.path)
    copy = cast.gm.call("POST", f"library-adventures/{kept}")["id"]
    cast.gm.call("POST", f"adventures/{copy}/places/2/enter")
    assert colours_for(cast.player) == {"G"}
