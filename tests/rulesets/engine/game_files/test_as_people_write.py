"""What someone who is no programmer types has the result that they meant."""

import pytest

from rulesets.engine import Dice
from rulesets.engine.forecast import Skirmish
from rulesets.engine.foreign import Check
from rulesets.engine.game_files import GameFileError, compile_game
from rulesets.engine.game_files.reference import rules_of
from rulesets.engine.testing import MemoryTable

DELVERS = """name = "Delvers"
[sheet]
brute = { start = 1 }
level = { start = 1 }
hp = { type = "meter", start = 6 }
load = { type = "slots", label = "Carry Limit", max = 8 }
[rolls.act]
label = "Action roll"
stats = ["brute", "level"]
dice = "2d6 + stat"
at_least = "difficulty"
difficulties = { Easy = 7, Tricky = 9, Hard = 12 }
[attacks.strike]
dice = "d2 + 6"
at_least = 8
damage = "total - 2"
bands = [{ name = "Hit back", outcome = "failure", set = { hp = "-(13 - total)" } }]
[harm]
takes = ["hp"]
armor = "min(brute - 1, 3)"
[turns]
order = "party"
[buttons.grow]
set = { level = "+1", hp = -2, brute = "(-1)" }
[things]
Sword = { attack = "strike" }
"""
GAME = compile_game(DELVERS, "delvers")


def mistake(old, new):
    with pytest.raises(GameFileError) as caught:
        compile_game(DELVERS.replace(old, new), "g")
    return str(caught.value)


def test_a_change_that_begins_with_a_sign_is_a_step():
    table = MemoryTable(GAME)
    table.do("grow", ann := table.add("Ann", {}, owner="p1"))
    assert (table[ann].data.level, table[ann].data.hp, table[ann].data.brute) == (2, 4, -1)
    assert 'in quotes, as "+1"' in mistake('level = "+1"', "level = +1")


def test_a_forecast_plays_damage_by_the_margin_and_misses_that_hurt():
    """Ann's first blow ends it: on a 2 she deals 6, and on a 1 she takes 6."""
    table = MemoryTable(GAME)
    ann, rat = table.add("Ann", {}, owner="p1"), table.add("Rat", {}, npc=True)
    skirmish = Skirmish(party=[table[ann]], foes=[table[rat]], options=GAME.options())
    fight, dice = GAME.fights.tactics.prepare(skirmish), Dice(1)
    endings = [fight(dice) for _ in range(1000)]
    assert {one.rounds for one in endings} == {1}
    assert sum(one.party_won for one in endings) == pytest.approx(500, abs=50)


def test_a_weapon_needs_no_damage_where_the_attack_has_its_own():
    table = MemoryTable(GAME)
    ann, rat = table.add("Ann", {}, owner="p1"), table.add("Rat", {}, npc=True)
    table.do("get-thing", ann, name="Sword")
    table.do("use-thing", ann, thing="Sword", target=rat, dice=[2])
    assert table[rat].data.hp == 0


@pytest.mark.parametrize(("dc", "difficulty"), [(10, 7), (15, 9), (22, 12)])
def test_another_games_difficulty_becomes_ours_with_the_nearest_odds(dc, difficulty):
    """A d20 + 2 makes these 65%, 40% and 5% of the time, and 2d6 + 1 ours 72%, 42% and 8%."""
    step = GAME.adventures.check(Check("DEX", "dex", dc=dc), None)
    assert step.params["difficulty"] == difficulty


@pytest.mark.parametrize(
    ("typed", "entries"),
    [
        (["1. Moles", "2. Nuns"], ["Moles", "Nuns"]),
        (["1-2 moles", "3 Nuns"], ["moles", "moles", "Nuns"]),
        (["- Moles", "- Nuns"], ["Moles", "Nuns"]),
        (["1 torch", "2 ropes"], ["1 torch", "2 ropes"]),
        (["3 Rats", "10 Bats"], ["3 Rats", "10 Bats"]),
    ],
)
def test_a_pasted_table_loses_its_numbers(typed, entries):
    game = compile_game(f'name = "G"\ntables.pasts = {typed}', "g")
    assert game.book.file.tables["pasts"] == entries


def test_a_label_in_a_formula_is_met_with_its_name():
    assert "Expected load, which is what formulas call Carry Limit" in mistake(
        "2d6 + stat", "2d6 + stat - max(0, Carry Limit - 8)"
    )
    assert "Did you mean" not in mistake("total - 2", "total - target.defense")


def test_the_rules_are_told_in_words():
    told = {one.term: one.text for one in rules_of(GAME.book)}
    assert "the difficulty (Easy 7, Tricky 9, Hard 12)" in told["Action roll."]
    assert "less the lower of Brute - 1 and 3" in told["Harm."]
    assert told["Grow."] == "Level +1; HP -2; Brute becomes (-1)."
