from dataclasses import replace

from rulesets.d20_adventure import ruleset
from rulesets.engine import Request
from rulesets.engine.perform import perform
from rulesets.engine.testing import MemoryTable, usual_seats


def test_damage_waits_for_the_end_of_the_round(fight):
    fight.do("attack", "Ansa", by="p1", target="Bandit", dice=[9])
    fight.do("next-turn")
    fight.do("next-turn")
    assert fight["Bandit"].data.hp == 6
    fight.do("next-turn", dice=[5])
    assert (fight["Bandit"].data.hp, fight.game.fight.round, fight.game.state.hits) == (1, 2, [])


def test_two_fighters_with_one_hp_who_hit_each_other_both_end_the_round_at_zero(table):
    for name in ("Ansa", "Berrin"):
        table.do("edit", name, hp=1)
    table.do("start-fight")
    table.do("attack", "Ansa", by="p1", target="Berrin", dice=[20])
    table.do("next-turn", by="p1")
    table.do("attack", "Berrin", by="p2", target="Ansa", dice=[20])
    table.do("next-turn", by="p2")
    assert (table["Ansa"].data.hp, table["Berrin"].data.hp) == (0, 0)


def test_a_foe_that_drops_this_round_lands_its_hit_and_then_gets_no_turn(fight):
    fight.do("attack", "Ansa", target="Bandit", dice=[20])
    fight.do("next-turn")
    fight.do("attack", "Bandit", target="Ansa", dice=[20])
    fight.do("next-turn")
    fight.do("next-turn", dice=[8, 3])
    assert (fight.derived("Bandit").status, fight["Ansa"].data.hp) == ("defeated", 9)
    fight.do("next-turn")
    assert fight.view().fight.active == "Berrin"


def test_waiting_hits_are_settled_before_a_fight_ends(fight):
    fight.do("attack", "Ansa", target="Bandit", dice=[20])
    events = fight.do("end-fight", dice=[2])
    assert [event.kind for event in events][-1] == "fight-end"
    assert (fight["Bandit"].data.hp, fight.game.fight) == (4, None)


def test_whoever_leaves_the_table_lands_their_hits_and_takes_no_more(fight):
    fight.do("attack", "Ansa", target="Bandit", dice=[20])
    fight.do("attack", "Bandit", target="Ansa", dice=[20])
    fight.do("archive", "Bandit", dice=[5])
    assert (fight["Ansa"].data.hp, fight.game.state.hits) == (7, [])


def test_everyone_with_real_dice_is_asked_for_their_damage_at_once():
    table = MemoryTable(ruleset, [replace(seat, real_dice=True) for seat in usual_seats(ruleset)])
    table.add("Ansa", {"gear": ["Sword"]}, owner="p1")
    table.add("Berrin", owner="p2")
    table.do("start-fight")
    table.do("attack", "Ansa", target="Berrin", dice=[20])
    table.do("attack", "Berrin", target="Ansa", dice=[20])
    table.do("next-turn")
    table.do("next-turn")
    assert [prompt.data["sides"] for prompt in table.game.prompts] == [[8], [4]]
    table.answer(by="p2", faces=[2])
    table.answer(by="p1", faces=[7])
    assert (table["Ansa"].data.hp, table["Berrin"].data.hp, table.game.fight.round) == (11, 6, 2)


def test_a_hidden_foe_that_is_last_deals_its_damage_as_its_late_turn_ends(table, add_foe):
    add_foe("Lurker", hidden=True, automatic=True)
    table.do("start-fight")
    table.do("next-turn", by="p1")
    table.do("next-turn", by="p2")
    assert (table.view().fight.active, table.view("p1").fight.round) == ("Lurker", 2)
    table.do("attack", "Ansa", by="p1", target="Berrin", dice=[20])
    heard = len(table.heard_by("p1"))
    table.do("attack", "Lurker", target="Ansa")
    table.do("next-turn", dice=[4])
    assert (table["Ansa"].data.hp, table["Berrin"].data.hp) == (8, 10)

    # The players hear just what they would if the GM had typed in 4 damage.
    told = [event.told() for event in table.heard_by("p1")[heard:]]
    table.do("heal", "Ansa", amount=4)
    assert told == [event.told() for event in table.do("damage", "Ansa", amount=4)]


def test_a_hidden_foe_dropped_before_its_late_turn_still_gets_its_blow_in(table, add_foe):
    add_foe("Lurker", hidden=True, automatic=True)
    table.do("start-fight")
    table.do("add-hit", "Lurker")
    table.do("next-turn")
    table.do("next-turn", dice=[6])
    table.do("attack", "Lurker", target="Ansa")
    table.do("next-turn", dice=[1])
    assert (table.derived("Lurker").status, table["Ansa"].data.hp) == ("defeated", 11)


def test_a_player_cannot_take_back_a_round_in_which_a_hidden_foe_drew_blood(table, add_foe):
    add_foe("Lurker", hidden=True, fighting=5)
    table.do("start-fight")
    table.do("attack", "Lurker", target="Ansa", dice=[20])
    table.do("next-turn")
    table.do("next-turn", by="p1")
    ended = perform(table.snapshot, table.game.seats["p2"], Request(action="next-turn"), table.dice)
    assert ended.snapshot.game.characters["Ansa"].data.hp < 12
    assert ended.revealing
