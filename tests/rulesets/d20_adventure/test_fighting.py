import pytest

from rulesets.engine import Forbidden, Refusal


def hits(table, actor, target, face, **params):
    events = table.do("attack", actor, target=target, dice=[face], **params)
    return next(event for event in events if event.kind == "attack").data["hit"]


def test_best_fighting_goes_first_characters_win_ties_and_automatic_hitters_go_last(table, add_foe):
    add_foe("Swarm", fighting=2, automatic=True)
    add_foe("Duelist", fighting=9)
    add_foe("Knight", fighting=6)
    add_foe("Rat", fighting=18)
    table.do("start-fight")
    assert table.game.fight.order == ["Knight", "Ansa", "Duelist", "Berrin", "Rat", "Swarm"]


def test_the_gm_sets_the_order(fight):
    fight.do("reorder", "Berrin", before="Bandit")
    fight.do("next-turn")
    assert fight.view().fight.active == "Berrin"


def test_challenge_less_level_bears_on_the_characters_rolls_only(table, add_foe):
    add_foe(challenge=3)
    table.do("edit", "Ansa", level=1)
    assert hits(table, "Ansa", "Bandit", 13, modifier=2)
    assert not hits(table, "Ansa", "Bandit", 12, modifier=2)
    assert hits(table, "Bandit", "Ansa", 11)
    assert not hits(table, "Bandit", "Ansa", 10)
    assert not hits(table, "Ansa", "Berrin", 8)


def test_an_automatic_hitter_rolls_nothing(table, add_foe):
    add_foe(automatic=True)
    event = table.do("attack", "Bandit", target="Ansa")[0]
    assert (event.data, event.rolls, len(table.game.state.hits)) == ({"hit": True}, [], 1)


@pytest.mark.parametrize(
    ("weapon", "die", "against_proof"),
    [
        ("light", 4, 4),
        ("Skirmishing", 6, 4),
        ("war", 8, 6),
        ("heavy", 10, 8),
        ("d12", 12, 10),
        ("KNIFE", 4, 4),
        (None, 8, 6),
    ],
)
def test_each_category_has_its_die_and_proof_armor_lowers_it_one_step(
    table, weapon, die, against_proof
):
    for _ in range(2):
        hits(table, "Ansa", "Berrin", 20, weapon=weapon)
    table.do("mark-proof")
    rolls = [roll for event in table.do("deal-damage") for roll in event.rolls]
    assert [roll.dice[0].sides for roll in rolls] == [die, against_proof]


def test_with_no_weapon_a_character_deals_a_d4_and_a_foe_a_d6(table, add_foe):
    add_foe()
    hits(table, "Berrin", "Bandit", 20)
    hits(table, "Bandit", "Berrin", 20)
    assert [hit.die for hit in table.view().state.hits] == [4, 6]


def test_only_the_gm_says_that_armor_is_proof(fight):
    with pytest.raises(Forbidden):
        fight.do("attack", "Ansa", by="p1", target="Bandit", proof=True)
    hits(fight, "Ansa", "Bandit", 20, proof=True)
    assert fight.view().state.hits[0].die == 6


def test_a_player_acts_once_and_on_their_turn_but_the_gm_may_go_past_that(fight):
    with pytest.raises(Refusal, match="not Berrin’s turn"):
        fight.do("attack", "Berrin", by="p2", target="Bandit")
    hits(fight, "Ansa", "Bandit", 2, by="p1")
    with pytest.raises(Refusal, match="already acted"):
        fight.do("attack", "Ansa", by="p1", target="Bandit")
    assert hits(fight, "Ansa", "Bandit", 20)


def test_an_unknown_weapon_is_refused_with_the_categories(fight):
    with pytest.raises(Refusal, match="light, skirmishing, war, heavy, terrible"):
        fight.do("attack", "Ansa", target="Bandit", weapon="banana")
