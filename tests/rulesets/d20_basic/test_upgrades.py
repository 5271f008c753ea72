import pytest

from rulesets.engine import Refusal
from rulesets.engine.files import character_from_document
from tests.rulesets.d20_tables import new_table


def from_first_version(*items):
    file = {"format": "gmtools-character", "version": 1, "ruleset": "d20-basic", "name": "Orla"}
    return character_from_document({**file, "data": {"items": list(items)}}).character.data


@pytest.mark.parametrize(("old", "new"), [("1d4x2", "d4*2"), ("{2d6,2d6}kh", "{2d6+2d6}kh1")])
def test_stored_dice_keep_their_meaning(old, new):
    sheet = from_first_version({"kind": "custom", "effect": {"damage": old, "heals": old}})
    assert (sheet.items[0].does.damage, sheet.items[0].does.heals) == (new, new)


def test_the_id_of_an_item_that_is_gone_names_no_other_of_its_kind():
    swords = [{"id": key, "kind": "light-weapon"} for key in ("light-weapon", "light-weapon-2")]
    table = new_table()
    table.add("Orla", from_first_version(*swords).model_dump())
    first = table["Orla"].data.items[0].id
    table.do("drop-item", "Orla", item=first)
    with pytest.raises(Refusal, match="does not carry"):
        table.do("drop-item", "Orla", item=first)
    table.do("drop-item", "Orla", item="light-weapon")
    assert table["Orla"].data.items == []
