import re
from fractions import Fraction
from pathlib import Path

import pytest
from pydantic import BaseModel

from rulesets.engine import Dice, Refusal
from rulesets.engine.conformance import assert_conforms
from rulesets.engine.forecast import Skirmish
from rulesets.engine.game_files import compile_game, odds_table, schema, starter
from rulesets.engine.game_files.evaluating import work_out
from rulesets.engine.simulation import play_out
from rulesets.engine.testing import MemoryTable

MANUAL = (Path(__file__).parents[4] / "docs/game-files.md").read_text("utf-8")
# Families that no starting file belongs to.
MEDLEY = """
name = "Medley"
[sheet]
might = { type = "die", start = "d8" }
wits = { type = "die", pick = true }
bear = { start = 3, min = 0, max = 6, counter = true }
thief = { start = 3, min = 0, max = 6 }
knack = { start = "3d6kl1" }
trades = { type = "ratings", values = [4, 3, 2, 1] }
skills = { type = "list", picks = 1, options = ["Stealth", "Lore"] }
armor = { type = "formula", formula = "6 + has(skills, 'Lore')" }
hp = { type = "meter", start = "knack + d4" }
[rolls.trait]
stats = ["might", "wits"]
plus = ["might", "bear"]
dice = "max(stat, d6!) + plus"
at_least = 4
[rolls.trade]
stats = "trades"
dice = "(stat)d6"
at_least = "difficulty"
difficulties = { Cinch = 5, Hard = 15 }
bands = [{ name = "Worn down", outcome = "failure", set = { stat = "stat - 1" } }]
[rolls.maul]
dice = "d6"
at_most = "bear"
bands = [{ name = "Done", set = { bear = "bear - 1", thief = "thief + 1" } }]
[rolls.pool]
stats = ["bear", "thief"]
plus = "knack"
dice = "(stat + plus)d6"
read = "count"
at_least = 6
bands = [{ name = "Bane", shows = 1, also = true }]
[attacks.hit]
dice = "2d6 + knack"
at_least = "target.armor + 1"
damage = "total - target.armor"
[harm]
takes = ["hp", "knack"]
out = "knack <= 0"
[turns]
initiative = "wits"
[buttons.grow]
stats = ["might", "knack", "trades"]
set = { stat = "stat + if(3d6 > stat, 2, 0)" }
"""


def table_of(name, **sheet):
    table = MemoryTable(compile_game(MEDLEY if name == "medley" else starter(name), "mine"))
    table.add("Ann", sheet, owner="p1")
    return table


def chances(roll, **sheet):
    fields = "\n".join(f"{key} = {{ start = {value} }}" for key, value in sheet.items())
    (one,) = odds_table(compile_game(f'name = "G"\n[sheet]\n{fields}\n[rolls.r]\n{roll}', "g"))
    return [Fraction(band["share"]).limit_denominator(10**5) for band in one["bands"] + one["also"]]


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("2 + 3 * -x", -10),
        ("(9 - 10) / 2", -1),
        ("7 / 0", 0),
        ("10 - 3 - 2", 5),
        ("if(x > 5, 1, x > 3, 2, 3)", 2),
        ("not x == 4 or x >= 4 and 1", 1),
        ("pick(x, 5, 6, 7)", 7),
        ("MAX(1, X) × 2", 8),
        ("1000000000 * 1000000000", 10**9),
    ],
)
def test_formulas(formula, value):
    assert work_out(formula, {"x": 4}) == value


def test_the_odds_of_three_bands():
    bands = '[{name="A", at_least=10}, {name="B", at_least=7}, {name="C", outcome="failure"}]'
    assert chances(f'dice = "2d6 + n"\nbands = {bands}', n=1) == [
        Fraction(n, 36) for n in (10, 16, 10)
    ]


@pytest.mark.parametrize(("pool", "ways"), [(2, [1, 10, 16, 9]), (0, [0, 1, 8, 27])])
def test_the_odds_of_the_highest_die_with_two_sixes(pool, ways):
    roll = """dice = "(n)d6"\nread = "highest"\nbands = [{name="A", shows=6, times=2},
        {name="B", at_least=6}, {name="C", at_least=4}, {name="D", outcome="failure"}]"""
    assert chances(roll, n=pool) == [Fraction(n, 36) for n in ways]


def test_the_odds_of_counted_dice_and_of_a_face_as_well():
    roll = 'dice = "2d6"\nread = "count"\nat_most = "n"\nbands = [{name="A", shows="n", also=true}]'
    assert chances(roll, n=2) == [Fraction(n, 36) for n in (20, 16, 11)]


def test_advantage_keeps_the_lower_die_when_low_is_good():
    table = table_of("roll-under", brawn_max=10)
    (event,) = table.do("check", "Ann", roll="save", stat="Brawn", edge="advantage", dice=[15, 10])
    assert event.data["success"] and event.rolls[0].total == 10


def test_damage_passes_armor_then_overflows_and_calls_for_a_save():
    table = table_of("roll-under", guard_max=3, brawn_max=12, armor=1)
    table.do("damage", "Ann", amount=6, dice=[11])
    assert (table["Ann"].data.guard, table["Ann"].data.brawn) == (0, 10)
    assert table.view().characters["Ann"].health == "struck down"
    table.do("rest", "Ann")
    assert table["Ann"].data.guard == 3 and not table.view().characters["Ann"].down
    table.do("damage", "Ann", amount=13, ignore_armor=True)
    assert table.view().characters["Ann"].health == "dead"


def test_things_and_conditions_count():
    table = table_of("roll-under")
    table.do("get-thing", "Ann", name="mail shirt")
    table.do("add-condition", "Ann", name="weary")
    numbers = table.derived("Ann").numbers
    assert (numbers["armor"], numbers["pack"], numbers["pack_max"]) == (2, 2, 9)


def test_a_miss_marks_a_lesson_and_five_buy_an_advance():
    table = table_of("two-d6", lessons=4)
    with pytest.raises(Refusal, match="needs Lessons at least 5"):
        table.do("learn", "Ann", stat="wit", by="p1")
    table.do("check", "Ann", roll="sway", dice=[3, 3], by="p1")
    table.do("learn", "Ann", stat="wit", by="p1")
    assert (table["Ann"].data.wit, table["Ann"].data.lessons) == (1, 0)


def test_points_are_counted_and_gear_comes_when_a_character_is_finished():
    table = table_of("blank")
    table.do("create-character", name="Bo", by="p2")
    bo = table.game.party[1].id
    with pytest.raises(Refusal, match="Add 4 points"):
        table.do("finish-character", bo, by="p2", body=3, skill=2)
    table.do("finish-character", bo, by="p2", body=3, skill=1)
    assert table[bo].data.hp == 12 and [one.name for one in table[bo].things] == ["Sword"]


def test_a_rating_is_rolled_by_its_name_and_can_be_worn_down():
    table = table_of("medley", trades={"Viking": 2})
    table.do("check", "Ann", roll="trade", stat="viking", dice=[1, 3])
    assert table["Ann"].data.trades == {"Viking": 1}


def test_a_secret_foes_armor_is_not_in_the_arithmetic():
    table = table_of("medley", knack=2)
    table.add("Orc", {"armor": 7, "hp_max": 20}, npc=True)
    table.do("attack", "Ann", target="Orc", dice=[4, 5], by="p1")
    assert table["Orc"].data.hp == 16
    assert "armor" not in str([one.model_dump() for one in table.heard_by("p1")]).lower()


def test_a_forecast_gives_the_exact_chance_of_a_duel():
    """The first to hit wins, each hits half the time, and the hero begins: two in three."""
    text = """name = "Duel"\nsheet.hp = { type = "meter", max = 1 }\nharm.takes = "hp"
        turns.order = "party"\nattacks.cut = { dice = "d6", at_least = 4 }"""
    table = MemoryTable(game := compile_game(text, "duel"))
    table.add("Ann"), table.add("Orc", npc=True)
    skirmish = Skirmish([table["Ann"]], [table["Orc"]], table.game.options)
    assert play_out(game.fights.tactics, skirmish, 3000, Dice(0)).chance == pytest.approx(
        2 / 3, abs=0.03
    )


@pytest.mark.parametrize(
    "text",
    [MEDLEY, 'name = "Bare"', re.search("```toml\n(.*?)```", MANUAL, re.S)[1]],
    ids=["medley", "bare", "manual"],
)
def test_other_games_conform(text):
    assert_conforms(compile_game(text, "other"), games=1, moves=50)


def test_the_manual_names_every_setting():
    models = [m for m in vars(schema).values() if isinstance(m, type) and issubclass(m, BaseModel)]
    names = {name for model in models for name in model.model_fields}
    assert [name for name in names if not re.search(rf"`\[?{name}\b|{name} =", MANUAL)] == []


@pytest.mark.parametrize(("target", "offered"), [("difficulty", True), ("8", False)])
def test_difficulties_are_offered_only_where_they_change_the_roll(target, offered):
    text = starter("blank").replace('at_least = "difficulty"', f'at_least = "{target}"')
    asking_all = compile_game(text, "mine").party.call.action
    assert ("difficulty" in asking_all.params.model_fields) is offered


def test_a_field_with_difficulty_in_its_name_is_not_the_difficulty():
    text = starter("blank").replace('at_least = "difficulty"', 'at_least = "own_difficulty"')
    text = text.replace("[sheet]\n", '[sheet]\nown_difficulty = { start = "8" }\n')
    assert "difficulty" not in compile_game(text, "mine").party.call.action.params.model_fields
