import pytest

from tests.cast import Cast


def test_nights_are_numbered_and_one_is_on_at_a_time(cast):
    replies = [
        (409, cast.gm.api("POST", "nights/end")),
        (403, cast.player.api("POST", "nights")),
        (422, cast.gm.api("POST", "nights", {"title": "x" * 81})),
        (200, cast.gm.api("POST", "nights", {"title": " The  well "})),
        (409, cast.gm.api("POST", "nights")),
        (403, cast.player.api("POST", "nights/end")),
        (200, cast.gm.api("POST", "nights/end")),
        (200, cast.gm.api("POST", "nights")),
        (404, cast.gm.api("GET", "nights/3")),
        (404, cast.gm.api("GET", f"nights/{10**30}")),
        (404, cast.outsider.api("GET", "nights")),
    ]
    assert [reply.status_code for _, reply in replies] == [status for status, _ in replies]
    nights = cast.guest.api("GET", "nights").json()
    listed = [(one["number"], one["title"], one["ended"] is None) for one in nights]
    assert listed == [(2, "", True), (1, "The well", False)]


def test_a_table_with_nights_can_be_deleted(cast):
    cast.gm.api("POST", "nights")
    assert cast.gm.api("DELETE", "").status_code == 200
    assert cast.gm.api("GET", "nights").status_code == 404


@pytest.mark.django_db
def test_a_microgame_has_no_nights():
    assert Cast("bullet-poker").gm.api("POST", "nights").status_code == 409


def test_an_ended_night_can_be_renamed(cast):
    cast.gm.call("POST", "nights")
    cast.gm.call("POST", "nights/end")
    named = cast.gm.browser.post(f"/tables/{cast.table}/nights/1/rename/", {"title": "<b>Well"})
    assert named.text == "Night 1: &lt;b&gt;Well"
    assert cast.gm.api("PATCH", "nights/1", {"title": "x" * 81}).status_code == 422
    assert cast.gm.api("PATCH", "nights/2", {"title": "None"}).status_code == 404
    cast.gm.call("PATCH", "nights/1", {"title": " The  well "})
    assert "## Night 1: The well" in cast.player.api("GET", "journal/export").text
