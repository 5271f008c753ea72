import pytest

from rulesets.d20_basic import screens
from rulesets.engine import Malformed, Refusal
from tests.rulesets.d20_basic.armory import table_with
from tests.rulesets.d20_tables import STURDY, fight, held, new_table, next_turns

ARROWS = {"kind": "ammunition", "quantity": 2}


def duel(*items, **scores):
    """A is level 1; B has 20 HP and Defense 15."""
    table = new_table()
    table.add("A", {"scores": scores, "items": list(items)}, owner="p1")
    table.add("B", STURDY, owner="p2")
    return table


def dealt(table, *faces, **params):
    """The damage, or None for a miss."""
    before = table["B"].data.hp
    events = table.do("attack", "A", by="p1", target="B", dice=list(faces), **params)
    return before - table["B"].data.hp if events[0].data["hit"] else None


def test_initiative_adds_level_and_dex_and_ties_go_to_the_higher_dex_score():
    table = new_table()
    table.add("slow", {"scores": {"dex": 12}})
    table.add("nimble", {"scores": {"dex": 13}})
    table.add("veteran", {"level": 4})
    table.do("start-fight", dice=[10, 10, 9])
    assert table.view().fight.order == ["veteran", "nimble", "slow"]
    assert table.view().fight.initiative == {"veteran": 13, "nimble": 12, "slow": 12}


def test_a_total_equal_to_defense_hits():
    assert dealt(duel(*held("light-weapon"), str=14), 12, 4) == 4
    assert dealt(duel(*held("light-weapon"), str=14), 11) is None


def test_with_the_option_off_a_total_must_beat_defense():
    table = duel(*held("light-weapon"))
    table.do("set-options", ties_hit=False)
    assert (dealt(table, 14), dealt(table, 15, 2)) == (None, 2)


def test_a_natural_one_misses_and_a_natural_twenty_hits_for_no_more():
    assert dealt(duel(*held("light-weapon")), 1, modifier=50) is None
    assert dealt(duel(*held("light-weapon")), 20, 3, modifier=-50) == 3


@pytest.mark.parametrize(
    ("weapon", "faces", "damage"),
    [
        ("poor-weapon", [1], 0),
        ("poor-weapon", [6], 5),
        ("light-weapon", [6], 6),
        ("grace-weapon", [6], 6),
        ("heavy-weapon", [6, 5], 11),
        ("ranged-weapon", [6], 6),
    ],
)
def test_damage_is_the_weapons_dice_alone(weapon, faces, damage):
    assert dealt(duel(*held(weapon), ARROWS, str=20, dex=20), 19, *faces) == damage


def test_bare_hands_deal_one_and_use_strength():
    assert dealt(duel(str=20), 9) == 1
    assert dealt(duel(dex=20), 13) is None
    assert dealt(duel(*held("heavy-weapon")), 19, weapon="Unarmed") == 1


def test_melee_uses_strength_and_range_dexterity():
    assert dealt(duel(*held("light-weapon"), dex=20), 13) is None
    assert dealt(duel(*held("ranged-weapon"), ARROWS, str=20), 13) is None
    assert dealt(duel(*held("ranged-weapon"), ARROWS, dex=20), 9, 1) == 1


def test_a_grace_weapon_defaults_to_the_better_ability():
    assert dealt(duel(*held("grace-weapon"), dex=20), 9, 1) == 1
    assert dealt(duel(*held("grace-weapon"), str=20), 9, 1) == 1
    assert dealt(duel(*held("grace-weapon"), dex=20), 9, ability="str") is None
    with pytest.raises(Refusal, match="does not use DEX"):
        dealt(duel(*held("light-weapon")), 9, ability="dex")


def test_every_shot_spends_ammunition_hit_or_miss():
    table = duel(*held("ranged-weapon"), ARROWS)
    dealt(table, 2)
    assert table["A"].data.count("ammunition") == 1
    dealt(table, 20, 1)
    with pytest.raises(Refusal, match="no ammunition"):
        dealt(table, 20, 1)


def test_a_bow_with_nothing_to_shoot_is_offered_last():
    def offered():
        view = table.view()
        weapons = screens.sheet(view, view.characters["A"], {})["attacks"]["weapons"]
        return [one["ammunition"] for one in weapons]

    table = duel(*held("ranged-weapon"), ARROWS)
    assert offered() == [2, None]
    dealt(table, 2)
    dealt(table, 2)
    assert offered() == [None, 0]


def test_a_weapon_must_be_in_hand_and_is_found_by_kind_or_name():
    mace = {"kind": "light-weapon", "name": "Mace"}
    with pytest.raises(Refusal, match="not in hand"):
        dealt(duel(mace), 20, 1, weapon="light-weapon")
    assert dealt(duel(mace, mace | {"equipped": True}), 20, 5, weapon="MACE") == 5


def test_a_weapon_whose_dice_never_stop_is_refused_in_words():
    cursed = {"kind": "custom", "equipped": True, "effect": {"damage": "d2!"}}
    with pytest.raises(Refusal, match="dice"):
        dealt(duel(cursed), 20, *[2] * 30_000)


def test_a_miss_takes_no_damage_dice():
    with pytest.raises(Malformed, match="More faces"):
        dealt(duel(*held("light-weapon")), 2, 6)


@pytest.mark.parametrize("ties_hit", [True, False])
def test_the_chance_on_the_button_is_the_share_of_faces_that_hit(ties_hit):
    table = duel(str=16)
    table.do("set-options", ties_hit=ties_hit)
    view = table.view("p1")
    parts = screens.sheet(view, view.characters["A"], {"modifier": "2"})
    hits = sum(dealt(table, face, modifier=2) is not None for face in range(1, 21))
    assert hits == (12 if ties_hit else 11)
    assert parts["attacks"]["weapons"][0]["targets"][0]["chance"] == f"{hits * 5}%"


def act(table, *costs):
    for cost in costs:
        if cost == "major":
            table.do("attack", "A", by="p1", target="C", dice=[2])
        else:
            table.do("move", "A", by="p1")


@pytest.mark.parametrize("costs", [("major", "minor"), ("minor", "major"), ("minor", "minor")])
@pytest.mark.parametrize("third", ["major", "minor"])
def test_a_turn_is_a_major_and_a_minor_action_or_two_minor_ones(costs, third):
    table = fight()
    act(table, *costs)
    with pytest.raises(Refusal, match="no actions left"):
        act(table, third)
    next_turns(table, 3)
    act(table, *costs)


def test_a_second_weapon_gives_no_second_attack():
    table = fight()
    table.do("edit", "A", items=held("light-weapon", "grace-weapon"))
    act(table, "major")
    with pytest.raises(Refusal, match="major action"):
        table.do("attack", "A", by="p1", target="C", weapon="grace-weapon")


def test_switching_and_drinking_are_minor_actions():
    table = fight()
    table.do("add-item", "A", kind="potion")
    table.do("switch", "A", by="p1", item="light-weapon")
    table.do("drink-potion", "A", by="p1")
    assert table.view().fight.spent == {"A": ["minor", "minor"]}


def test_a_player_waits_for_their_turn():
    with pytest.raises(Refusal, match="not B’s turn"):
        fight().do("attack", "B", by="p2", target="C")


def test_the_gm_goes_past_turn_and_budget_with_no_dialog_and_the_log_says_so():
    table = fight()
    act(table, "major")
    for actor in "AB":
        table.log.clear()
        table.do("attack", actor, target="C", dice=[2])
        assert [event.kind for event in table.heard_by("p1")] == ["override", "attack"]


def test_a_fight_that_waits_for_initiative_cannot_be_started_again():
    table = table_with()
    table.do("start-fight", dice=[20])
    with pytest.raises(Refusal, match="waits for real dice from Player 2"):
        table.do("start-fight", who=["Ann", "Orc"])
