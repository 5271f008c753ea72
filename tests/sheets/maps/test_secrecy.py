"""A player's device gets what is uncovered, and nothing from which to guess the rest."""

import io
import re

import pytest
from PIL import Image

from sheets.core import state
from sheets.play.live.viewers import Viewer, updates
from tests.maps import stripes, universal, watabou
from tests.sheets.maps.mapped import Mapped, colours_for, keys_for, piece_paths

pytestmark = pytest.mark.usefixtures("jobs_in_this_process")


def all_that_is_sent(cast, mapped):
    player = cast.player
    epoch = state.load(cast.table).members[player.seat].epoch
    look = {"keep-read": f"{mapped.adventure}/3", "map-pick": "!0,0"}
    viewers = [Viewer(cast.table, player.seat, epoch, one, look) for one in ("table", "tv")]
    pushed, page = (
        "".join(updates(cast.table, viewers)),
        player.browser.get(f"/tables/{cast.table}/"),
    )
    assert "xyzzy" not in (pushed + page.text).lower() and "map-sheet" not in pushed + page.text
    drawn = re.findall(r'<svg class=\\?"map-view.*?</svg>', pushed + page.text, re.S)
    assert len(drawn) == 3
    return [one.replace(mapped.id, "") for one in (*drawn, player.api("GET", "map").text)]


@pytest.mark.parametrize("walk", [["1"], ["1", "2"], ["2"]])
def test_what_is_covered_and_where_the_level_lies_change_no_byte(cast, walk):
    sent = []
    for level in (watabou(vault=False), watabou(137, -41)):
        mapped = Mapped(cast.gm, level)
        mapped.enter(*walk)
        sent.append(all_that_is_sent(cast, mapped))
    assert sent[0] == sent[1]


def test_a_secret_door_stays_a_wall_with_both_its_rooms_uncovered(cast):
    walled = watabou()
    walled["doors"].pop(), walled["rects"].pop()
    drawings = []
    for level in (walled, watabou()):
        mapped = Mapped(cast.gm, level)
        mapped.enter("1", "3")
        drawings.append(cast.player.call("GET", "map")["svg"])
    assert drawings[0] == drawings[1]
    mapped.do("uncover", what="!0,0")
    assert ">S<" in cast.player.call("GET", "map")["svg"]
    cast.gm.call("POST", "undo")
    assert cast.player.call("GET", "map")["svg"] == drawings[0]


def test_only_uncovered_pixels_can_be_fetched(cast):
    mapped, player = Mapped(cast.gm, stripes(), "cave.png"), cast.player
    mapped.do("outline", place="1", points=[[10, 10], [190, 190]])
    mapped.do("outline", name="Ledge", points=[[0, 0], [600, 200]])
    assert keys_for(player) is None
    mapped.enter("1")
    assert colours_for(player) == {"R"}
    assert player.call("GET", "map")["pictures"][0]["box"] == [0, 0, 180, 180]
    (first,) = piece_paths(player)
    assert player.api("GET", f"maps/{mapped.id}/picture").status_code == 403
    mapped.do("uncover", what="1", uncovered=False)
    assert keys_for(player) is None and player.api("GET", first).status_code == 404
    mapped.do(
        "outline",
        place="2",
        points=[[10, 10], [190, 10], [190, 190], [590, 190], [590, 199], [10, 199]],
    )
    mapped.enter("2")
    mapped.do("brush", points=[[200, 195], [600, 195]], radius=20, uncovered=False)
    assert colours_for(player) == {"R"}


def test_a_page_and_a_socket_name_no_picture_but_the_uncovered_pieces(cast):
    mapped, player = Mapped(cast.gm, universal()), cast.player
    mapped.enter("2")
    epoch = state.load(cast.table).members[player.seat].epoch
    viewers = [Viewer(cast.table, player.seat, epoch, one, {}) for one in ("table", "tv")]
    pages = [player.browser.get(f"/tables/{cast.table}/{one}").text for one in ("", "tv/")]
    for sent in (*updates(cast.table, viewers), *pages):
        (address,) = re.findall(r"/tables/\w+/maps/[\w/-]+", sent)
        picture = Image.open(io.BytesIO(player.browser.get(address).content)).convert("RGB")
        (_, red), (green, _), (_, blue) = picture.getextrema()
        assert picture.size == (200, 200) and green > 100 and max(red, blue) < 160
        assert "data:image" not in sent.partition("map-view")[2]


def test_a_new_outline_shows_nothing_until_it_is_entered_and_undo_takes_it_back(cast):
    mapped, player = Mapped(cast.gm, stripes(), "cave.png"), cast.player
    mapped.do("outline", place="1", points=[[10, 10], [190, 190]])
    mapped.enter("1")
    mapped.do("outline", place="1", points=[[10, 10], [390, 190]])
    assert keys_for(player) is None
    cast.gm.call("POST", "undo")
    assert colours_for(player) == {"R"}
    cast.gm.call("POST", "redo")
    assert keys_for(player) is None and "outline" not in str(player.log())
    mapped.enter("1")
    assert colours_for(player) == {"R", "G"}


def test_matching_an_entered_place_to_another_room_does_not_show_that_room(cast):
    mapped = Mapped(cast.gm, watabou())
    mapped.enter("1")
    mapped.do("outline", place="1", region="3")
    assert keys_for(cast.player) is None


def test_the_brush_uncovers_and_covers_in_order_and_undo_takes_it_back(cast):
    mapped, player = Mapped(cast.gm, stripes(), "cave.png"), cast.player
    mapped.do("brush", points=[[50, 30], [50, 170], [500, 170]], radius=20)
    assert colours_for(player) == {"R", "G", "B"}
    mapped.do("brush", points=[[300, 170]], radius=115, uncovered=False)
    assert colours_for(player) == {"R", "B"}
    cast.gm.call("POST", "undo")
    mapped.do("outline", place="1", points=[[390, 0], [600, 200]])
    mapped.do("uncover", what="1", uncovered=False)
    assert colours_for(player) == {"R", "G"}


def test_a_spot_is_passed_on_in_each_seats_own_coordinates_and_only_if_uncovered(cast):
    mapped = Mapped(cast.gm, watabou(100, 50))
    mapped.enter("1")
    cast.onlooker.call("POST", "map/point", {"id": mapped.id, "x": 1, "y": 2})
    pointer = cast.gm.call("GET", "map")["pointer"]
    assert (pointer["x"], pointer["y"]) == (100, 49)
    assert cast.gm.api("POST", "map/point", {"id": mapped.id, "x": 80, "y": 80}).status_code == 409
    mapped.enter("2")
    mapped.do("uncover", what="1", uncovered=False)
    assert cast.player.call("GET", "map")["pointer"] is None
