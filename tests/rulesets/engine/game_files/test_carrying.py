import json

from rulesets.engine.documents import TABLE, load_game
from rulesets.engine.game_files import (
    carry_character,
    carry_table,
    compile_game,
    starter,
    what_changes,
)
from rulesets.engine.testing import MemoryTable


def game(*fields):
    return compile_game("\n".join(['name = "G"', "[sheet]", *fields]), f"g{len(str(fields))}")


OLD = game('hp = { type = "meter", start = "d6" }', "luck = {}", 'motto = { type = "text" }')
ANN = {
    "data": {"hp": 2, "hp_max": 5, "luck": 3, "motto": "Onward"},
    "things": [{"name": "Charm", "bonuses": {"luck": 1}}],
}


def test_a_renamed_field_keeps_its_value_its_top_and_its_bonuses():
    new = game(
        'grit = { type = "meter", start = "d6", was = "hp" }',
        'fortune = { label = "Luck" }',
        'motto = { type = "list" }',
    )
    ann, notes = carry_character(OLD, new, ANN)
    assert [ann["data"][key] for key in ("grit", "grit_max", "fortune", "motto")] == [
        2, 5, 3, ["Onward"],
    ]  # fmt: skip
    assert ann["things"][0]["bonuses"] == {"fortune": 1} and notes == []
    assert "HP becomes Grit, and characters keep what they have in it." in what_changes(OLD, new)


def test_what_is_removed_is_set_aside_and_comes_back():
    new = game('motto = { type = "choice", options = ["Never"] }')
    away, notes = carry_character(OLD, new, ANN)
    assert "Luck (3) is set aside." in notes and away["things"][0]["bonuses"] == {}
    back = carry_character(new, OLD, away).document
    assert back["data"].items() >= ANN["data"].items() and back["data"]["set_aside"] == {}
    assert back["things"] == ANN["things"]


def test_a_table_in_a_fight_opens_under_quite_another_game():
    old, new = (compile_game(starter(name), name) for name in ("roll-under", "one-number"))
    table = MemoryTable(old)
    for request in old.demo:
        table.send(request, "gm")
    table.do("start-fight")
    table.do("call-check", roll="save.brawn")
    documents = {key: json.loads(text) for key, text in table.snapshot.image.items()}
    carried = {TABLE: carry_table(old, new, documents.pop(TABLE))}
    carried |= {key: carry_character(old, new, one).document for key, one in documents.items()}
    opened = load_game(new, {key: json.dumps(one) for key, one in carried.items()}, ())
    hero = table.game.party[0]
    assert opened.fight is None and not opened.prompts
    assert opened.characters[hero.id].data.set_aside["brawn"] == hero.data.brawn
