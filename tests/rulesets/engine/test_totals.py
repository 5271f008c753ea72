"""Totals that are called out, real dice for the heroes alone, and characters typed in."""

import pytest

from rulesets.engine import Malformed, Seat
from rulesets.engine.game_files import compile_game
from rulesets.engine.testing import MemoryTable
from rulesets.engine.totals import Unsettled
from tests.every_rpg import RPGS, ruleset_named

GM = Seat("gm", "GM", "gm", real_dice=True, host=True, heroes_only=True)


def table_of(game, **options):
    table = MemoryTable(ruleset_named(game), [GM])
    if options:
        table.do("set-options", **options)
    return table


def duel(**options):
    """Brakka has +5 to hit (level 3, STR +2), and a flail for 2d4+2."""
    table = table_of("d20-basic", **options)
    flail = {"kind": "custom", "name": "Flail", "equipped": True, "effect": {"damage": "2d4+2"}}
    table.add("Brakka", {"scores": {"str": 14}, "level": 3, "items": [flail]})
    table.add("Ogre", {"fixed": {"max_hp": 50, "defense": 15}}, npc=True)
    table.do("attack", "Brakka", target="Ogre")
    return table


def asked(table):
    return [prompt.text for prompt in table.view().prompts]


def last_roll(table):
    return next(event.rolls[-1] for event in reversed(table.heard_by("gm")) if event.rolls)


def test_a_hit_and_its_damage_go_in_together_and_no_faces_are_made_up():
    table = duel()
    data = table.view().prompts[0].data
    assert (data["total"]["least"], data["total"]["most"], data["damage"]) == (6, 25, True)
    table.answer(total=23, damage=9)
    assert (table["Ogre"].data.hp, asked(table)) == (41, [])
    attack, damage = next(one.rolls for one in table.heard_by("gm") if one.kind == "attack")
    assert (attack.total, attack.natural, damage.total, damage.dice) == (23, 18, 9, [])


def test_damage_that_comes_with_a_miss_is_not_dealt():
    table = duel()
    table.answer(total=14, damage=9)
    assert (table["Ogre"].data.hp, asked(table)) == (50, [])


@pytest.mark.parametrize(
    ("answer", "field", "words"),
    [
        ({"total": 25}, "faces", "natural 20"),
        ({"total": 6}, "faces", "natural 1"),
        ({"total": 26}, "total", "6 to 25"),
        ({"total": 25, "faces": [19]}, "total", "make 24"),
        ({"total": 23, "damage": 11}, "damage", "The damage gives 4 to 10"),
        ({"typed": True}, "total", "Type the total"),
    ],
)
def test_what_does_not_settle_a_roll_leaves_it_waiting(answer, field, words):
    table = duel()
    with pytest.raises(Malformed, match=words) as refusal:
        table.answer(**answer)
    assert (refusal.value.field, asked(table)) == (field, ["Attack for Brakka"])


def test_one_number_is_not_taken_for_both_damage_rolls_of_a_critical_hit():
    table = duel(critical_hits=True)
    table.answer(total=25, faces=[20], damage=9)
    assert asked(table) == ["Damage for Brakka"]
    table.answer(total=7)
    table.answer(total=5)
    assert table["Ogre"].data.hp == 38


def test_the_app_rolls_for_foes_and_for_secrets():
    table = duel()
    table.answer(cancel=True)
    table.do("attack", "Ogre", target="Brakka")
    table.do("check", "Brakka", ability="wis", secret=True)
    table.do("roll", expression="2d6")
    assert asked(table) == []
    table.do("start-fight")
    assert asked(table) == ["Initiative for Brakka"]


@pytest.mark.parametrize(
    ("expression", "totals"),
    [
        ("d8+d6+2", range(4, 17)),
        ("d20-d4", range(-3, 20)),
        ("4d6kh3", range(3, 19)),
        ("2d6*10", [20, 70]),
    ],
)
def test_every_total_of_a_roll_is_taken(expression, totals):
    table = table_of("deeds-and-doers")
    table.add("Wren")
    for total in totals:
        table.do("roll", "Wren", expression=expression)
        table.answer(total=total)
        assert (last_roll(table).total, last_roll(table).dice, asked(table)) == (total, [], [])


def test_exploding_dice_are_typed_face_by_face():
    table = table_of("deeds-and-doers")
    table.add("Wren")
    table.do("roll", "Wren", expression="2d6!")
    with pytest.raises(Unsettled, match="each die"):
        table.answer(total=9)


def test_dice_that_are_placed_one_by_one_need_their_faces():
    table = MemoryTable(ruleset_named("d20-adventure"), [Seat("gm", "GM", "gm", True, True)])
    table.do("create-character", name="Wren")
    table.answer(total=13)
    with pytest.raises(Unsettled, match="how the dice made 9"):
        table.answer(total=9)


def test_damage_typed_with_a_hit_waits_for_the_end_of_the_round():
    table = table_of("d20-adventure")
    table.add("Wren", {"gear": "sword"})
    table.add("Ogre", {"max_hp": 20}, npc=True)
    table.do("attack", "Wren", target="Ogre")
    assert table.view().prompts[0].data["damage"]
    table.answer(total=17, damage=7)
    assert table["Ogre"].data.hp == 20
    table.do("deal-damage")
    assert (table["Ogre"].data.hp, asked(table)) == (13, [])


def test_a_kept_die_is_asked_for_only_if_it_may_be_a_critical():
    table = table_of("card-rpg", critical_hits=True)
    table.add("Bryn", {"dice": {"violence": [6, 8]}})
    table.add("Troll", {"foe": {"target": 5, "successes": 9}}, npc=True)
    table.do("attack", "Bryn", target="Troll")
    with pytest.raises(Unsettled):
        table.answer(total=6)  # the top of the d6, or a middling d8
    table.answer(total=7)
    assert table["Troll"].data.foe.taken == 1


def test_successes_are_called_out_and_pips_are_not_taken_for_them():
    table = table_of("super-clash-mini")
    table.add("Volt", {"force": 3})
    table.do("check", "Volt", stat="force")
    with pytest.raises(Unsettled, match="0 to 3 successes"):
        table.answer(total=11)
    table.answer(total=2)
    assert (last_roll(table).total, last_roll(table).dice) == (2, [])


@pytest.mark.parametrize("game", RPGS)
def test_a_name_alone_makes_a_finished_character(game):
    table = table_of(game)
    table.do("type-in-character", name="Wren")
    assert [(one.name, one.unfinished) for one in table.view().party] == [("Wren", False)]


@pytest.mark.parametrize(
    ("game", "typed", "stored"),
    [
        ("d20-adventure", {"max_hp": 15, "skill": 7}, {"hp": 15, "skill": 7}),
        (
            "super-clash-mini",
            {"force": 4, "powers": "Flight, Ice (cold, hard)"},
            {"force": 4, "powers": ["Flight", "Ice (cold, hard)"]},
        ),
        ("deeds-and-doers", {"belongings": "rope; lamp,"}, {"belongings": ["rope", "lamp"]}),
        ("card-rpg", {"profession": "trapper", "cards": "elf"}, {"profession": "trapper"}),
    ],
)
def test_a_paper_character_is_stored_as_typed(game, typed, stored):
    table = table_of(game)
    table.do("type-in-character", name="Wren", **typed)
    assert table.game.party[0].data.model_dump(include=set(stored)) == stored


def test_gear_on_paper_is_worn_and_wielded():
    table = table_of("d20-basic")
    gear = "longsword 1d8, shield, chain mail, 2 potions, rope"
    table.do("type-in-character", name="Wren", constitution=14, level=3, gear=gear)
    sheet = table.game.party[0].data
    assert (sheet.hp, sheet.count("potion"), sheet.find("rope").kind) == (18, 2, "custom")
    assert [one.label for one in sheet.equipped] == ["Longsword", "Shield", "Chain mail"]
    assert sheet.equipped[0].does.damage == "1d8"


def test_the_gm_types_for_a_hero_whose_player_has_a_seat_and_that_players_own_rolls_are_theirs():
    table = MemoryTable(ruleset_named("d20-basic"), [GM, Seat("p1", "Ana", "player")])
    table.add("Brakka", {"level": 3}, owner="p1")
    table.add("Ogre", {"fixed": {"max_hp": 50, "defense": 15}}, npc=True)
    table.do("check", "Brakka", by="p1", ability="str")
    assert asked(table) == []
    table.do("attack", "Brakka", target="Ogre")
    assert [one.mine for one in table.view().prompts] == [True]
    table.answer(total=18, damage=1)
    assert (table["Ogre"].data.hp, asked(table)) == (49, [])


FILE = """name = "Mousers"
[sheet]
name = { type = "text" }
pluck = { start = "d6", max = 9 }
tail = { type = "die" }
hp = { type = "meter", start = "2d6", for_foes = true }
wit = { type = "meter", max = "pluck + 1" }
skills = { type = "ratings", max = 4 }
[attacks.nip]
dice = "d12 + pluck"
at_least = 8
unarmed = "2d4"
[harm]
takes = ["hp"]
[things]
Needle = { damage = "d6" }
"""


@pytest.fixture
def mousers():
    return MemoryTable(compile_game(FILE, "mousers"), [GM])


def test_a_paper_character_of_a_game_file_has_every_kind_of_field(mousers):
    typed = {"pluck": 4, "tail": 8, "hp_max": 11, "wit": 2, "skills": "Climb 3, Old lore: +1"}
    mousers.do("type-in-character", name="Pip", kit="needle, crumbs", **typed)
    [pip] = mousers.game.party
    stored = {**typed, "hp": 11, "skills": {"Climb": 3, "Old lore": 1}}
    assert pip.data.model_dump(include=set(stored)) == stored
    assert [(one.name, bool(one.use)) for one in pip.things] == [
        ("Needle", True),
        ("crumbs", False),
    ]


@pytest.mark.parametrize(
    "typed", [{"pluck": 10}, {"hp": 99}, {"skills": "Climb"}, {"skills": "Climb 5"}, {"tail": 7}]
)
def test_what_a_game_files_sheet_cannot_hold_is_refused_at_its_box(mousers, typed):
    with pytest.raises(Malformed) as refusal:
        mousers.do("type-in-character", name="Pip", **typed)
    assert refusal.value.field in typed


def test_a_hit_and_its_damage_go_in_together_in_a_game_file(mousers):
    mousers.add("Pip", {"pluck": 2})
    mousers.add("Cat", {"hp_max": 20}, npc=True)
    mousers.do("attack", "Pip", target="Cat")
    assert mousers.view().prompts[0].data["damage"]
    mousers.answer(total=11, damage=7)
    mousers.do("attack", "Cat", target="Pip")
    assert (mousers["Cat"].data.hp, asked(mousers)) == (13, [])


CALLS = {
    "d20-basic": {"ability": "wis", "target": 10},
    "d20-adventure": {"roll": "skill"},
    "card-rpg": {"skill": "climb"},
    "super-clash-mini": {"stat": "force"},
    "roll-under": {"roll": "save.nerve"},
}


@pytest.mark.parametrize("game", CALLS)
def test_a_call_asks_for_each_heros_total_at_once(game):
    table = table_of(game)
    for name in ("Aldo", "Brisa"):
        table.do("type-in-character", name=name)
    table.do("call-check", **CALLS[game])
    aldo, brisa = table.view().prompts
    assert (aldo.kind, brisa.kind, aldo.text[-4:]) == ("dice", "dice", "Aldo")
    total = aldo.data["total"]["least"] + 1
    table.do("answer", prompt=aldo.id, total=total)
    table.do("answer", prompt=brisa.id, cancel=True)
    [call] = table.game.calls
    assert [one.roll and one.roll.total for one in call.answers] == [total, None]
    assert brisa.kind not in [one.kind for one in table.view().prompts]


def test_gear_is_known_however_paper_spells_it_and_the_rest_is_named():
    table = table_of("d20-basic")
    gear = "+1 mace, shield, chainmail, 2 healing potions, Short-bow, rope"
    [arrival] = table.do("type-in-character", name="Wren", gear=gear)
    [wren] = table.game.party
    mace, *rest = wren.data.items
    assert (mace.does.damage, mace.does.attack, mace.equipped) == ("1d6+1", 1, True)
    assert [one.kind for one in rest] == [
        "shield",
        "heavy-armor",
        "potion",
        "ranged-weapon",
        "custom",
    ]
    assert arrival.detail == "Only carried, with no effect in the rules: Rope."


def test_the_defense_on_paper_stands():
    table = table_of("d20-basic")
    table.do("type-in-character", name="Wren", gear="shield +2", defense=19)
    assert table.derived(table.game.party[0].id).defense == 19


def test_what_is_no_card_is_written_down_as_gear():
    table = table_of("card-rpg")
    [arrival] = table.do("type-in-character", name="Wren", cards="elf, magic rope")
    [wren] = table.game.party
    assert [one.name for one in (*wren.data.cards, *wren.things)] == ["Elf", "magic rope"]
    assert arrival.detail.endswith(": magic rope.")
