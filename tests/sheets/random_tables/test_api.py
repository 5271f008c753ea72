import pytest

from rulesets.engine import Dice


def make(gm, text):
    return gm.call("POST", "random-tables", {"name": "Weather", "text": text})


def test_a_roll_picks_the_row_that_its_dice_show(cast, monkeypatch):
    seeded = Dice(1)
    monkeypatch.setattr("sheets.core.writing.Dice", lambda: Dice(seeded.below(2**32)))
    made = make(cast.gm, "2-6 Rain\n7 Fog\n8-12 Sun")
    assert made["dice"] == "2d6"
    assert made["rows"][1] == {"low": 7, "high": 7, "text": "Fog", "roll": "7", "chance": 1 / 6}
    results = set()
    for _ in range(30):
        (event,) = cast.gm.call("POST", f"random-tables/{made['id']}/roll")["events"]
        total, result = event["rolls"][0]["total"], event["data"]["result"]
        assert result == ("Rain" if total < 7 else "Fog" if total == 7 else "Sun")
        results.add(result)
    assert len(results) == 3 and cast.player.log()[-1] == f"Weather: {result}"


@pytest.mark.parametrize(
    ("row", "totals"),
    [("3d1+2 wolves", [5]), ("2d1×1,000 coins and 1d1 gem", [2000, 1]), ("d0 or R2D2", [])],
)
def test_dice_in_a_row_are_rolled_beside_it(cast, row, totals):
    made = make(cast.gm, f"- {row}\n- {row}")
    (event,) = cast.gm.call("POST", f"random-tables/{made['id']}/roll")["events"]
    assert [roll["total"] for roll in event["rolls"][1:]] == totals


def test_a_refused_edit_leaves_the_table_as_it_was(cast):
    made = make(cast.gm, "Rain\nSun")
    path = f"random-tables/{made['id']}"
    reply = cast.gm.api("PUT", path, {"name": "Weather", "text": "1-3 Rain\n3-6 Sun"})
    assert (reply.status_code, reply.json()["field"]) == (422, "text")
    assert cast.gm.api("PUT", path, {"name": "Long", "text": "x" * 100_001}).status_code == 413
    assert cast.player.api("POST", f"{path}/roll").status_code == 403
    assert cast.gm.call("GET", path) == made


def rolled(gm, made, faces):
    return gm.api("POST", f"random-tables/{made['id']}/roll", {"dice": faces})


def test_real_dice_pick_the_row_and_then_count_for_its_dice(cast):
    made = make(cast.gm, "2d6\n6- Nobody\n7+ 1d4+1 × 10 raiders")
    (event,) = rolled(cast.gm, made, [3, 4, 4]).json()["events"]
    assert [roll["total"] for roll in event["rolls"]] == [7, 50]
    assert all(die["typed"] for roll in event["rolls"] for die in roll["dice"])


@pytest.mark.parametrize("faces", [[7], [1, 1]])
def test_faces_that_do_not_fit_are_refused(cast, faces):
    reply = rolled(cast.gm, make(cast.gm, "1-3 Rain\n4-6 Sun"), faces)
    assert (reply.status_code, reply.json()["field"]) == (422, "dice")


def test_a_grid_is_rolled_down_and_then_across(cast):
    made = make(cast.gm, "|d6|1-2|3-6|\n|--|--|--|\n|1-3|Ash|Elm|\n|4-6|Oak|Yew|")
    assert rolled(cast.gm, made, [5, 2]).json()["events"][0]["data"]["result"] == "Oak"
