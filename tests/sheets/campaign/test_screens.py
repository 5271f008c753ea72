from sheets.core import state
from sheets.core.access import Sitting
from sheets.core.screens.fragments import rendered
from sheets.play.screens.catalog import SCREENS


def screen(member, name="table", **look):
    table = state.load(member.table)
    return "".join(rendered(SCREENS[name](Sitting(table, table.seat(member.seat)), look)).values())


def test_a_table_that_uses_none_of_it_shows_none_of_it(cast):
    cast.player.add("Ada")
    page = screen(cast.gm).lower()
    assert [word for word in ("stash", "clock", "hireling", "last time") if word in page] == []


def test_a_shown_clock_is_on_phones_and_the_tv_and_a_secret_one_is_the_gms(cast):
    cast.gm.do("add-clock", name="Torches", value=3)
    cast.gm.do("add-clock", name="Doom", size=4, secret=True)
    for page in (screen(cast.player, **{"keep-dialog": "clocks"}), screen(cast.gm, "tv")):
        assert ("Torches" in page, "Doom" in page) == (True, False)
    assert "Doom" in screen(cast.gm)


def test_an_onlooker_reads_the_stash_and_has_nothing_to_press(cast):
    cast.gm.do("add-to-stash", money=5, name="<b>Rope</b>")
    page = screen(cast.onlooker, **{"keep-dialog": "stash"})
    assert "&lt;b&gt;Rope" in page
    assert ">Take" not in page


def test_a_hireling_counts_in_a_forecast(cast, jobs_in_this_process):
    cast.player.add("Ada")
    cast.gm.do("add-hireling", name="Tam", seat=cast.player.seat)
    cast.gm.do("add-foes", name="Goblin")
    forecast = cast.gm.call("POST", "forecast", {"runs": 20})
    assert [one["name"] for one in forecast["party"]] == ["Ada", "Tam"]
