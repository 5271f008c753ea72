import pytest

from rulesets.engine import Forbidden, Malformed, Refusal, Unknown
from rulesets.engine.clocks import MAX_CLOCKS
from rulesets.engine.offers import view_as_data
from rulesets.engine.registry import get_ruleset
from rulesets.engine.testing import MemoryTable


@pytest.fixture
def table():
    table = MemoryTable(get_ruleset("d20-basic"))
    table.add("Ada", owner="p1")
    return table


def readings(table, seat="gm"):
    return {one.name: one.reading for one in table.view(seat).clocks}


def test_a_torch_burns_down_every_six_turns_however_they_are_passed(table):
    table.do("add-clock", name="Torches", value=3, ticks="turn", every=6)
    table.do("exploration-turn", turns=5)
    assert readings(table, "p1") == {"Torches": "3"}
    table.do("exploration-turn", turns=8)
    assert readings(table) == {"Torches": "1"}
    events = table.do("exploration-turn", turns=100)
    assert events[-1].text == "Torches: none left."
    assert len(table.do("exploration-turn", turns=6)) == 1


def test_a_clock_ticks_at_each_new_round_and_stops_when_full(table):
    table.do("add-clock", name="The ritual", size=2, ticks="round")
    table.do("add-clock", name="Rations", value=4, ticks="turn")
    table.do("start-fight")
    seen = []
    for _ in range(3):
        table.do("next-turn", by="p1")
        seen.append(readings(table)["The ritual"])
    assert seen == ["1 of 2", "2 of 2", "2 of 2"]
    assert readings(table)["Rations"] == "4"
    assert [one.text for one in table.log].count("The ritual: time is up.") == 1


def test_a_game_without_rounds_says_so():
    with pytest.raises(Malformed, match="has no rounds") as refusal:
        MemoryTable(get_ruleset("deeds-and-doers")).do("add-clock", name="Tide", ticks="round")
    assert refusal.value.field == "ticks"


def test_a_secret_clock_leaves_no_trace_until_it_is_shown(table):
    before = view_as_data(table.view("p1"))
    table.do("add-clock", name="Doom", value=5, secret=True, ticks="turn")
    table.do("exploration-turn")
    assert view_as_data(table.view("p1")) == before
    assert [one.text for one in table.heard_by("p1")] == ["An exploration turn passes."]
    table.do("edit-clock", clock="doom", secret=False)
    assert readings(table, "onlooker") == {"Doom": "4"}


def test_players_keep_the_shown_counters_and_nothing_else(table):
    table.do("add-clock", name="Rations", value=2)
    table.do("add-clock", name="Alarm", kind="clock")
    table.do("add-clock", name="Spies", value=2, secret=True)
    table.do("move-clock", by="p1", clock="Rations", steps=-1)
    assert readings(table, "p2") == {"Rations": "1", "Alarm": "0 of 6"}
    with pytest.raises(Forbidden):
        table.do("move-clock", by="p1", clock="Alarm", steps=1)
    for name in ("Spies", "Nothing"):
        with pytest.raises(Unknown, match="no such counter"):
            table.do("move-clock", by="p1", clock=name, steps=1)


def test_a_wandering_clock_calls_for_a_roll_each_time_that_it_fills(table):
    table.do("add-clock", name="Noise", size=2, ticks="turn", wandering={"table": "crypt"})
    table.do("exploration-turn", turns=5)
    (gms,), (players,) = table.view().clocks, table.view("p1").clocks
    assert (gms.due, gms.value) == (2, 1)
    assert (players.due, players.wandering) == (0, None)
    assert not any("wandering" in one.text for one in table.heard_by("p1"))
    table.do("skip-wandering", clock="Noise")
    assert table.view().clocks[0].due == 0


@pytest.mark.parametrize(
    ("params", "field"),
    [
        ({"name": "torches"}, "name"),
        ({"name": "Ritual", "size": 4, "value": 5}, "value"),
        ({"name": "Oil", "kind": "counter", "size": 4}, "size"),
        ({"name": "Oil", "every": 0}, "every"),
        ({"name": "Noise", "wandering": {"chance": 7}}, "wandering"),
    ],
)
def test_a_bad_value_is_refused_beside_its_field(table, params, field):
    table.do("add-clock", name="Torches")
    with pytest.raises(Refusal) as refusal:
        table.do("add-clock", **params)
    assert refusal.value.field == field


def test_a_table_holds_only_so_many(table):
    for number in range(MAX_CLOCKS):
        table.do("add-clock", name=f"Clock {number}")
    with pytest.raises(Refusal, match="holds 30"):
        table.do("add-clock", name="One more")
