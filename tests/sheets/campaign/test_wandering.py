import pytest

from sheets.campaign import wandering
from tests.cast import Member


@pytest.fixture
def crypt(cast):
    table = cast.gm.call(
        "POST", "random-tables", {"name": "Crypt", "text": "1-3 Ghouls\n4-6 Ghouls"}
    )["id"]
    odds = {"chance": 6, "table": table}
    cast.gm.do("add-clock", name="Noise", size=2, ticks="turn", wandering=odds)
    cast.gm.do("exploration-turn", turns=2)
    return table


def roll(gm, **headers):
    events = gm.call("POST", "wandering-roll", {"clock": "Noise"}, **headers)["events"]
    return [event["text"] for event in events]


def due(gm):
    return gm.view()["clocks"][0]["due"]


def test_a_due_roll_is_made_on_its_table_in_secret_and_one_undo_takes_it_back(cast, crypt):
    assert cast.gm.call("GET", "wandering-tables") == [{"id": crypt, "name": "Crypt"}]
    assert roll(cast.gm) == ["Noise: something comes.", "Crypt, in secret: Ghouls"]
    assert due(cast.gm) == 0
    assert not any("comes" in text or "Ghouls" in text for text in cast.player.log())
    cast.gm.call("POST", "undo")
    assert due(cast.gm) == 1


def test_something_comes_only_on_the_chance_or_less(cast):
    cast.gm.do("add-clock", name="Noise", size=1, wandering={"chance": 2, "die": 4})
    for _ in range(20):
        (event,) = cast.gm.call("POST", "wandering-roll", {"clock": "Noise"})["events"]
        assert event["data"]["comes"] == (event["rolls"][0]["total"] <= 2)


def test_a_repeated_request_rolls_once(cast, crypt):
    cast.gm.do("exploration-turn", turns=2)
    for _ in range(2):
        roll(cast.gm, **{"Idempotency-Key": "one"})
    assert due(cast.gm) == 1


def test_a_deleted_table_is_told_of(cast, crypt):
    cast.gm.call("DELETE", f"random-tables/{crypt}")
    assert roll(cast.gm)[1].startswith("Its table is gone.")


def test_another_feature_can_offer_tables(cast, monkeypatch):
    source = wandering.Source(
        offered=lambda sitting: [("moor", "The moor")],
        roll=lambda table, seat, key: lambda play: play.say("moor", f"A hound on the {key}."),
    )
    monkeypatch.setattr(wandering, "SOURCES", [source])
    cast.gm.do("add-clock", name="Noise", size=1, wandering={"chance": 6, "table": "moor"})
    assert roll(cast.gm)[1] == "A hound on the moor."


def test_a_table_file_carries_the_clock_with_its_table_the_stash_and_a_hireling(cast, crypt):
    cast.gm.do("add-to-stash", money=12, name="Shield")
    cast.gm.do("add-hireling", name="Tam", seat=cast.player.seat)
    heir = Member("Heir")
    heir.table = heir.call("POST", "/tables/import", cast.gm.api("GET", "export").getvalue())["id"]
    view = heir.view()
    assert (view["stash"]["money"], view["stash"]["items"][0]["name"]) == (12, "Shield")
    assert [(one["hired"], one["player"]) for one in view["characters"]] == [(True, "Player")]
    assert roll(heir)[1] == "Crypt, in secret: Ghouls"
