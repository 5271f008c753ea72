import pytest

from rulesets.engine import Refusal
from tests.rulesets.mini_quest.quest import FIRST, HALL, LAIR, Quest, fight


def texts(events):
    return [event.text for event in events]


def test_initiative_that_equals_the_defence_goes_first():
    table = Quest(armor="cloth")
    assert "Player 1 goes first." in texts(table.act("open-door", [1, 2, 1, 2, 1, 3]))


def test_monsters_that_go_first_strike_before_your_turn():
    table = Quest(armor="cloth")
    table.act("open-door", [1, 2, 1, 2, 1, 2, 5])
    assert table.hero.hp == 5
    assert table.run.turn.round == 1


@pytest.mark.parametrize(("face", "damage"), [(2, 0), (3, 1)])
def test_an_attack_must_be_more_than_the_defence(face, damage):
    table = fight()
    table.act("attack", [face])
    assert table.run.here.monsters[0].damage == damage


@pytest.mark.parametrize(("face", "hp"), [(4, 6), (5, 5)])
def test_a_monster_must_roll_more_than_your_defence(face, hp):
    table = fight()
    table.act("end-turn", [face])
    assert table.hero.hp == hp


def test_a_monster_dies_at_two_damage_and_the_fight_ends():
    table = fight()
    table.act("attack", [6, 1], end_turn=True)
    table.act("attack", [6])
    assert (table.run.here.monsters, table.run.turn, table.run.kills) == ([], None, 1)


def test_you_may_step_and_then_attack():
    table = fight((0, 0), (2, 0))
    table.act("step", direction="East")
    with pytest.raises(Refusal, match="taken this turn’s step"):
        table.act("step", direction="south")
    table.act("attack", [1, 1])
    assert table.run.turn.round == 2


def test_you_may_attack_and_then_step():
    table = fight()
    table.act("attack", [1])
    with pytest.raises(Refusal, match="made this turn’s attack"):
        table.act("attack")
    table.act("step", [1], direction="south")
    assert table.squares[0] == (0, 1)
    assert table.run.turn.round == 2


def test_a_step_that_leaves_nothing_in_reach_ends_the_turn():
    table = fight((0, 0), (3, 1))
    table.place((0, 1), (3, 3)).act("step", direction="north")
    assert table.run.turn.round == 2
    assert sum(table.squares[1]) == 5


@pytest.mark.parametrize("weapon", ["sword", "axe", "dagger", "wand"])
def test_a_diagonal_is_not_next_to_you(weapon):
    with pytest.raises(Refusal, match="No monster is in reach"):
        fight((0, 0), (1, 1), weapon=weapon).act("attack")


def test_a_bow_reaches_four_orthogonal_steps():
    table = fight((0, 0), (2, 2), (3, 2), weapon="bow")
    with pytest.raises(Refusal, match="out of reach"):
        table.act("attack", target=2)
    with pytest.raises(Refusal, match="no such monster"):
        table.act("attack", target=9)
    table.act("attack", [6], target=1)
    assert table.run.here.monsters[0].damage == 1


def test_a_monster_steps_toward_you_and_then_strikes():
    table = fight((0, 0), (2, 0), (0, 3))
    table.act("end-turn", [6])
    assert (table.squares, table.hero.hp) == ([(0, 0), (1, 0), (0, 2)], 5)


def test_a_monster_goes_round_another():
    table = fight((0, 0), (1, 0), (2, 0))
    table.act("end-turn", [1])
    table.act("end-turn", [1])
    table.act("end-turn", [1, 1])
    assert table.squares == [(0, 0), (1, 0), (0, 1)]


def test_no_two_share_a_square():
    with pytest.raises(Refusal, match="A monster stands there"):
        fight().act("step", direction="east")


def test_at_no_hp_you_die_and_the_other_monsters_stop():
    table = fight((0, 0), (1, 0), (0, 1)).set(hp=1)
    table.act("end-turn", [6])
    assert (table.run.outcome, table.numbers.score) == ("died", -1)
    assert not table.ruleset.running(table.view("p1"))


def test_on_a_retreat_adjacent_monsters_attack_once_and_all_heal():
    table = fight((0, 0), (1, 0), (2, 0))
    table.act("attack", [6])
    table.act("retreat", [6])
    assert (table.run.room, table.run.turn, table.hero.hp) == (1, None, 5)
    assert [monster.damage for monster in table.run.rooms[1].monsters] == [0, 0]


def test_a_retreat_can_be_fatal():
    table = fight().set(hp=1)
    table.act("retreat", [6])
    assert (table.run.outcome, table.run.room) == ("died", 2)


def test_you_retreat_only_by_the_door_you_came_in():
    table = fight()
    with pytest.raises(Refusal, match="the door that you came in by"):
        table.act("retreat", door=table.run.here.doors[1].id)


def test_in_a_floors_first_room_you_retreat_by_any_door():
    table = Quest([*LAIR, FIRST], armor="cloth").place((0, 0), (3, 3))
    table.act("retreat", HALL, door=table.run.here.doors[1].id)
    assert table.run.room == 2
    assert table.run.rooms[0].doors[1].to == 2


def test_monsters_wait_in_their_room_and_a_return_is_a_new_fight():
    table = fight((0, 0), (3, 3))
    table.act("retreat")
    table.act("go", [FIRST], room=2)
    assert table.run.at == table.run.here.doors[0].at
    assert (len(table.run.here.monsters), table.run.turn.round) == (1, 1)


def test_the_game_says_when_neither_side_can_hit():
    table = Quest().carrying("bow main", "metal body 2", "shield off 2").set(floor=4)
    assert "Neither side can hit" in table.act("open-door", [1, 2, 1, 2, 1, 1, 6])[-1].text
    with pytest.raises(Refusal, match="Neither side can hit"):
        table.act("auto-fight")


def test_the_game_says_when_only_you_cannot_hit():
    table = Quest(weapon="bow").set(floor=4)
    assert "No roll of yours" in table.act("open-door", [1, 2, 1, 2, 1, 1, 1])[-1].text


def test_auto_fight_closes_in_and_attacks_the_nearest():
    table = fight((0, 0), (3, 3), (2, 0), weapon="axe")
    told = texts(table.act("auto-fight", [6, 6]))
    assert told[0] == "Player 1 slays monster 2."
    assert (table.run.kills, table.run.turn) == (2, None)


def test_auto_fight_stops_at_two_hp():
    table = fight().set(hp=4)
    table.act("auto-fight", [1, 6, 1, 6])
    assert (table.hero.hp, table.run.turn.round) == (2, 3)
    with pytest.raises(Refusal, match="stops at 2 HP"):
        table.act("auto-fight")


def test_auto_fight_will_not_begin_a_round_that_could_kill():
    table = fight((1, 1), (1, 0), (0, 1), (3, 1)).set(hp=3)
    with pytest.raises(Refusal, match="3 monsters could take your last 3 HP"):
        table.act("auto-fight")


def test_auto_fight_stops_once_the_next_round_could_kill():
    table = fight((1, 1), (1, 0), (0, 1), (2, 1)).set(hp=4)
    table.act("auto-fight", [1, 6, 1, 1])
    assert (table.hero.hp, table.run.outcome) == (3, None)


@pytest.mark.parametrize("seed", range(20))
def test_nobody_dies_of_auto_fight(seed):
    table = fight((1, 1), (1, 0), (3, 3), (2, 1), seed=seed).set(floor=3, hp=5, rage=2)
    table.act("auto-fight", None)
    assert table.hero.hp > 0


def test_auto_fight_gives_no_second_attack_in_a_turn():
    table = fight(weapon="axe")
    table.act("attack", [1])
    table.act("auto-fight", [6, 6])
    assert (table.hero.hp, table.run.kills) == (5, 1)
