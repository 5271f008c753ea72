import json

import pytest

from rulesets.engine import Unknown
from rulesets.engine.offers import view_as_data
from tests.rulesets.d20_tables import fight, known_to, texts

OTHERS = ["p1", "p2", "onlooker"]


def seen(table, seat, name):
    characters = view_as_data(table.view(seat))["characters"]
    return next(one for one in characters if one["id"] == name)


@pytest.mark.parametrize("seat", ["gm", *OTHERS])
def test_everyone_sees_a_players_sheet(seat):
    assert seen(fight(), seat, "A")["derived"]["defense"] == 15


@pytest.mark.parametrize("seat", OTHERS)
def test_of_a_foe_others_see_name_conditions_and_health_as_a_word(seat):
    table = fight()
    table.do("damage", "C", amount=3)
    table.do("add-condition", "C", name="prone")
    foe = seen(table, seat, "C")
    assert (foe["name"], foe["health"], foe["conditions"][0]["name"]) == ("C", "hurt", "prone")
    assert not {"data", "derived", "summary", "hidden"} & foe.keys()
    assert "17" not in json.dumps(known_to(table, seat)[1])


def test_the_gm_can_show_a_foes_numbers_and_take_them_back():
    table = fight()
    table.do("mark", "C", shown=True)
    assert seen(table, "p1", "C")["data"]["hp"] == 20
    table.do("mark", "C", shown=False)
    assert "data" not in seen(table, "p1", "C")


def test_a_foes_roll_shows_players_its_total_and_hit_or_miss():
    table = fight()
    table.do("attack", "C", target="A", dice=[12, 3])
    attack = table.heard_by("p1")[-1]
    assert attack.text == "C hits A for 3 damage."
    assert [(roll.total, roll.dice, roll.arithmetic) for roll in attack.rolls] == [
        (17, [], ""),
        (3, [], ""),
    ]
    assert table.heard_by("gm")[-1].rolls[0].arithmetic == "12 + level 5"


def test_a_players_attack_does_not_tell_them_the_defense():
    table = fight()
    table.do("attack", "A", by="p1", target="C", dice=[2])
    assert "15" not in json.dumps(known_to(table, "p1")[1])
    assert "Defense 15" in table.heard_by("gm")[-1].detail


@pytest.mark.parametrize(
    ("name", "actor", "params"),
    [
        ("damage", "H", {"amount": 25}),
        ("heal", "H", {"amount": 1}),
        ("add-condition", "H", {"name": "prone"}),
        ("edit", "H", {"level": 2}),
        ("rename", "H", {"name": "X"}),
        ("roll", "H", {"expression": "d6"}),
        ("attack", "H", {"target": "A", "dice": [1]}),
        ("attack", "C", {"target": "H", "dice": [20, 1]}),
        ("reorder", "H", {"before": "A"}),
        ("reorder", "B", {"before": "H"}),
        ("give-turn", "H", {}),
        ("leave-fight", "H", {}),
        ("archive", "H", {}),
        ("level-up", "H", {}),
        ("mark", "H", {"shown": True}),
        ("add-foes", None, {"name": "3 goblins", "hidden": True}),
        ("roll", None, {"expression": "d20", "secret": True}),
        ("roll", None, {"expression": "/gmroll d20"}),
        ("check", "A", {"ability": "wis", "secret": True}),
    ],
)
def test_others_learn_nothing_of_hidden_foes_and_secret_rolls(name, actor, params):
    table = fight("AHBC", hidden="H")
    before = [known_to(table, seat) for seat in OTHERS]
    table.do(name, actor, **params)
    assert table.heard_by("gm")
    assert [known_to(table, seat) for seat in OTHERS] == before


def test_a_hidden_attackers_victim_feels_only_the_wound():
    table = fight("AHB", hidden="H")
    table.do("attack", "H", target="A", dice=[20, 4])
    assert texts(table.heard_by("p1")) == ["A takes 4 damage."]


@pytest.mark.parametrize("field", ["actor", "target"])
def test_naming_a_hidden_foe_is_like_naming_nobody(field):
    def refusal(name):
        actor, target = (name, "B") if field == "actor" else ("A", name)
        with pytest.raises(Unknown) as raised:
            fight("AHB", hidden="H").do("attack", actor, by="p1", target=target)
        return str(raised.value)

    assert refusal("H") == refusal("nobody")


def test_a_players_secret_roll_is_for_them_and_the_gm():
    table = fight()
    table.do("roll", by="p1", expression="d20", secret=True)
    assert [len(table.heard_by(seat)) for seat in ["gm", *OTHERS]] == [1, 1, 0, 0]


def test_offers_follow_the_seat():
    table = fight()
    offered = {
        seat: {(one["name"], one["actor"]) for one in view_as_data(table.view(seat))["actions"]}
        for seat in ["gm", *OTHERS]
    }
    assert offered["onlooker"] == set()
    assert {("attack", "A"), ("next-turn", None)} <= offered["p1"]
    assert not {("attack", "B"), ("next-turn", None), ("damage", "A")} & offered["p2"]
    assert not {"edit", "end-fight"} & {name for name, _ in offered["p1"]}
    assert {("attack", "C"), ("edit", "A"), ("end-fight", None)} <= offered["gm"]


def test_an_offer_carries_its_schema_and_choices():
    actions = view_as_data(fight("AHBC", hidden="H").view("p1"))["actions"]
    params = next(one["params"] for one in actions if one["name"] == "attack")
    assert params["required"] == ["target"]
    assert [one["value"] for one in params["properties"]["target"]["x-choices"]] == ["B", "C"]
