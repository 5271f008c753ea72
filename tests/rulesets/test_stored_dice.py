"""Dice that the first version stored keep their meaning, in every game that can hold them."""

import json
from pathlib import Path

import pytest

from rulesets.engine.documents import load_table
from rulesets.engine.files import character_from_document
from rulesets.engine.registry import get_ruleset

SAMPLES = Path(__file__).parents[2] / "fixtures/formats"


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("table-v1-*.json")), ids=lambda one: one.stem)
def test_a_free_roll_that_waits_for_real_dice(path):
    table = json.loads(path.read_text("utf-8"))["game"]
    request = {"action": "roll", "params": {"expression": "{2d6,2d6}kh"}}
    table["suspended"] = {"a": {"seat": "b", "request": request, "thrown": [], "draws": []}}
    game = load_table(get_ruleset(table["ruleset"]), json.dumps(table))
    assert game.suspended["a"].request.params == {"expression": "{2d6+2d6}kh1"}


@pytest.mark.parametrize(
    ("stored", "loaded"),
    [("1d4x2", "d4*2"), ("{2d6" + ",1" * 16 + "}kh", "{2d6" + "+{1}" * 16 + "}kh1")],
)
def test_damage_in_a_character_file_that_names_no_rules_version(stored, loaded):
    file = json.loads((SAMPLES / "character-v1-d20-basic.json").read_text("utf-8"))
    assert "rules_version" not in file
    file["data"]["fixed"] = {"damage": stored}
    assert character_from_document(file).character.data.fixed.damage == loaded
