import pytest

from rulesets.engine import thing_icons
from rulesets.engine.thing import Thing
from sheets.pdf.icons import icon_names


@pytest.mark.parametrize(
    ("name", "attack", "icon"),
    [
        ("Wand of Sparks", "melee", "wand-sparkles"),
        ("Freeze Ray", "ranged", "snowflake"),
        ("Death ray", "melee", "zap"),
        ("Flame sword", "melee", "sword"),
        ("Ring of Swords", "melee", "gem"),
        ("Old Faithful", "melee", "sword"),
        ("Old Faithful", "ranged", "crosshair"),
        ("Old Faithful", "magic", "zap"),
    ],
)
def test_a_things_icon_follows_from_its_name_or_else_from_its_attack(name, attack, icon):
    assert Thing(name=name, use={"attack": attack, "damage": "1d6"}).symbol == icon


def test_every_suggested_icon_can_be_drawn():
    assert {icon for rank in thing_icons._RANKS for icon in rank.values()} <= set(icon_names())
