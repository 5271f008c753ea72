from rulesets.d20_adventure import ruleset
from rulesets.d20_adventure.sheet import Sheet
from tests.rulesets.d20_adventure.test_creation import newest


def test_a_quick_foe_is_eleven_plus_with_six_hp_a_d6_and_no_challenge(table):
    table.do("add-foes", name="Thug")
    thug = newest(table).data
    assert (thug.fighting, thug.hp, thug.gear[0].damage, thug.challenge) == (
        11,
        6,
        "skirmishing",
        0,
    )


def test_starter_foes_cover_every_challenge():
    sheets = [Sheet(**foe.data) for foe in ruleset.characters.foes]
    assert len(sheets) >= 12
    assert {one.challenge for one in sheets} == set(range(6))
