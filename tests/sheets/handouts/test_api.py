import pytest

from tests.cast import BRAKKA
from tests.pdfs import picture_sizes
from tests.pictures import opened, picture_file

pytestmark = pytest.mark.usefixtures("jobs_in_this_process")


def test_a_handout_and_its_picture_are_for_whoever_is_shown_it_now(cast):
    path = f"handouts/{cast.gm.call('POST', 'handouts', {'name': 'Map'})['id']}"
    cast.gm.call("PUT", f"{path}/picture", picture_file())
    everyone = [cast.player, cast.guest, cast.onlooker]
    for shown, readers in [
        ({"seats": [cast.guest.seat]}, [cast.guest]),
        ({"to_all": True}, everyone),
        ({"seats": [cast.player.seat, cast.guest.seat]}, [cast.player, cast.guest]),
        ({}, []),
    ]:
        cast.gm.call("POST", f"{path}/show", shown)
        for one in [*everyone, cast.outsider]:
            page = one.browser.get(f"/tables/{cast.table}/{path}/picture/")
            replies = [page, one.api("GET", path), one.api("GET", f"{path}/picture")]
            assert {reply.status_code for reply in replies} == {200 if one in readers else 404}
            if one in readers:
                assert set(one.call("GET", path)["seats"]) <= {one.seat}
                assert "no-store" in page["Cache-Control"]


def test_only_the_gm_makes_or_shows_a_handout(cast):
    path = f"handouts/{cast.gm.call('POST', 'handouts', {'name': 'Map'})['id']}"
    assert cast.gm.api("POST", f"{path}/show", {"seats": ["nobody"]}).status_code == 422
    for method, tail, body in [
        ("POST", "/show", {"to_all": True}),
        ("PUT", "", {"name": "Mine"}),
        ("PUT", "/picture", picture_file()),
        ("DELETE", "/picture", None),
        ("DELETE", "", None),
    ]:
        assert cast.player.api(method, path + tail, body).status_code == 403


def test_a_handouts_text_is_never_markup(cast):
    words = {"name": "<i>Map", "text": "<script>go()</script> ![](http://example.test/a.png)"}
    made = cast.gm.call("POST", "handouts", words)
    cast.gm.call("POST", f"handouts/{made['id']}/show", {"to_all": True})
    for member, tail in ((cast.player, ""), (cast.gm, f"prepare/handouts/{made['id']}/card/")):
        page = member.browser.get(f"/tables/{cast.table}/{tail}").text
        assert "&lt;script&gt;go()" in page
        assert "<i>Map" not in page and 'src="http' not in page


def test_a_table_holds_a_limited_number_of_each_thing(cast, monkeypatch):
    monkeypatch.setattr("sheets.prep.services.prepared.MAX_OF_A_KIND", 1)
    for kind in ("handouts", "gm-notes", "encounters", "random-tables"):
        words = {"name": "One", "text": "a\nb"}
        assert cast.gm.api("POST", kind, {**words, "name": " "}).status_code == 422
        made = cast.gm.call("POST", kind, words)
        assert cast.gm.api("POST", kind, words).status_code == 409
        assert cast.gm.call("PUT", f"{kind}/{made['id']}", {**words, "name": "Two"})["version"] == 1
        assert [one["name"] for one in cast.gm.call("GET", kind)] == ["Two"]


def test_a_portrait_is_set_by_its_player_and_shows_on_the_page_and_the_pdf(cast):
    brakka = cast.player.add("Brakka", BRAKKA)
    path = f"characters/{brakka}/portrait"
    photograph = picture_file(size=(1280, 960), kind="BMP")  # more than a JSON body may be
    assert cast.guest.api("PUT", path, photograph).status_code == 403
    cast.player.call("PUT", path, photograph)
    assert opened(cast.guest.api("GET", path).content).size == (640, 480)
    assert cast.player.browser.get(f"/tables/{cast.table}/").text.count(f'src="/{path}/?v=') == 2
    assert len(picture_sizes(cast.player.api("GET", f"characters/{brakka}/sheet.pdf").content)) == 1
    cast.gm.call("DELETE", path)
    assert cast.player.api("GET", path).status_code == 404
