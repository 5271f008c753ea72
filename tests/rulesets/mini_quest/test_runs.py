import pytest

from rulesets.engine import Forbidden, Malformed, Refusal
from rulesets.engine.conformance import assert_conforms
from rulesets.engine.documents import load_game
from rulesets.mini_quest import ruleset
from tests.rulesets.mini_quest.quest import FIRST, HALL, SPECIAL, Quest, at_the_stairs, fight


def stats(hero):
    return hero.rage, hero.grace, hero.precognition


def test_two_stats_start_at_one_and_hp_is_five_plus_rage():
    hero = Quest(weak_stat="Rage", weapon="Bow", armor="HIDE").hero
    assert (stats(hero), hero.hp) == ((0, 1, 1), 5)
    assert (stats(Quest().hero), Quest().hero.hp) == ((1, 1, 0), 6)
    assert stats(Quest(weapon="wand").hero) == (0, 1, 1)


def test_a_shield_can_be_the_starting_armor():
    assert Quest(armor="shield").in_use == {"main": "sword", "off": "shield"}
    beside_an_axe = Quest(weapon="axe", armor="shield")
    assert (beside_an_axe.in_use, len(beside_an_axe.hero.items)) == ({"main": "axe"}, 2)


def test_a_book_is_no_starting_armor():
    with pytest.raises(Malformed, match="Armor must be"):
        Quest(armor="book")


def test_the_stairs_wait_for_the_bosss_death():
    table = Quest(SPECIAL, armor="cloth")
    with pytest.raises(Refusal, match="in the boss’s room"):
        table.act("leave")
    table.act("open-door", [*SPECIAL, FIRST])
    for action in ("descend", "leave"):
        with pytest.raises(Refusal, match="guards the stairs"):
            table.act(action)


def test_stairs_do_not_heal_and_lead_to_a_new_map():
    table = at_the_stairs().set(hp=3)
    table.act("descend", HALL, stat="Grace")
    assert (stats(table.hero), table.hero.hp) == ((1, 2, 0), 3)
    assert (table.run.floor, len(table.run.rooms)) == (2, 1)


def test_more_rage_raises_current_hp_too():
    table = at_the_stairs().set(hp=3)
    table.act("descend", HALL)
    assert (table.hero.rage, table.hero.hp, table.hero.max_hp) == (2, 4, 7)


def test_a_stat_grows_up_to_r_of_the_new_floor():
    with pytest.raises(Refusal, match="floor 3 no stat goes above 2"):
        at_the_stairs().set(floor=2, rage=2).act("descend", stat="rage")
    table = at_the_stairs().set(floor=3, rage=2)
    table.act("descend", HALL, stat="rage")
    assert table.hero.rage == 3


def test_a_book_does_not_count_toward_the_cap():
    table = at_the_stairs().carrying("wand main", "book off").set(precognition=1)
    table.act("descend", HALL, stat="precognition")
    assert table.numbers.attack == 3


def test_after_floor_six_you_must_leave():
    table = at_the_stairs().set(floor=6)
    with pytest.raises(Refusal, match="last floor"):
        table.act("descend")
    table.act("leave")
    assert table.game.state.best[0].score == 6


def test_giving_up_scores_as_a_death():
    table = fight().set(floor=5)
    assert table.act("give-up")[-1].text == "Player 1 gives up on floor 5. Score: 3."


def test_the_five_best_scores_of_each_length_of_game_outlast_their_runs():
    table = Quest()
    for floor in (3, 1, 6, 2, 5, 4):
        table.set(floor=floor).act("give-up")
        table.act("start", HALL, short_game=floor == 4)
    table.act("give-up")
    best = [(one.score, one.run, one.short_game) for one in table.game.state.best]
    assert best == [
        *[(4, 3, False), (3, 5, False), (2, 6, False), (1, 1, False), (0, 4, False)],
        (-1, 7, True),
    ]


def test_the_next_run_is_short_if_the_last_one_was():
    table = Quest(short_game=True)
    with pytest.raises(Refusal, match="under way"):
        table.act("start")
    table.act("give-up")
    table.act("start", HALL)
    assert table.game.options.short_game


def test_a_run_saved_in_the_middle_of_a_turn_resumes_there():
    table = fight()
    table.act("attack", [6])
    run = load_game(ruleset, dict(table.snapshot.image), table.game.seats.values()).state.run
    assert (run.turn.attacked, run.turn.moved, run.here.monsters[0].damage) == (True, False, 1)
    assert run == table.run


@pytest.mark.parametrize("seat", ["p2", "onlooker"])
def test_others_only_watch(seat):
    table = Quest()
    assert table.view(seat).state == table.view("p1").state
    with pytest.raises(Forbidden):
        table.do("open-door", by=seat)


def test_no_dice_are_typed():
    with pytest.raises(Malformed, match="rolls its own dice"):
        Quest().do("open-door", by="p1", dice=HALL)


def test_it_passes_the_conformance_suite():
    assert_conforms(ruleset, games=2)


@pytest.mark.parametrize("over", [True, False])
def test_playing_again_keeps_the_kit_and_scores_the_old_run_once(over):
    quest = Quest(weapon="bow", armor="hide", weak_stat="rage", short_game=True)
    quest.set(floor=3, grace=2)
    if over:
        quest.act("give-up")
    quest.act("restart", HALL)
    assert (quest.run.number, quest.run.floor, quest.run.outcome) == (2, 1, None)
    assert [item.kind for item in quest.hero.items] == ["bow", "hide"]
    assert (quest.hero.rage, quest.hero.grace) == (0, 1)
    assert [(one.score, one.short_game) for one in quest.game.state.best] == [(1, True)]
