from rulesets.d20_basic import screens
from tests.rulesets.d20_tables import fight


def parts(table, name):
    view = table.view("gm")
    return screens.sheet(view, view.characters[name], {})


def test_weapons_lead_the_sheet_in_a_fight_and_checks_out_of_one():
    table = fight()
    assert [name for name, part in parts(table, "A").items() if "leads" in part] == ["attacks"]
    table.do("end-fight")
    assert [name for name, part in parts(table, "A").items() if "leads" in part] == ["checks"]
    assert next(iter(parts(table, "A"))) == "checks"


def test_a_dying_hero_is_a_marked_target_for_a_foe_and_a_patient_for_a_friend():
    table = fight()
    table.do("damage", "A", amount=20)
    foe = parts(table, "C")
    targets = foe["attacks"]["weapons"][0]["targets"]
    assert [(one["name"], one["down"]) for one in targets] == [("B", ""), ("A", "dying")]
    assert foe["turn"]["fallen"] == []
    assert [one["name"] for one in parts(table, "B")["turn"]["fallen"]] == ["A"]


def test_the_dead_are_offered_no_weapons():
    table = fight()
    table.do("damage", "A", amount=30)
    assert not {"attacks", "turn"} & set(parts(table, "A"))
