import pytest

from rulesets.engine import Refusal


@pytest.fixture
def struck(table, add_foe):
    """A bandit of challenge 2 has hit Ansa, who saves on 11+."""
    add_foe(challenge=2, gear=[{"name": "Flail", "damage": "heavy"}])
    table.do("attack", "Bandit", target="Ansa", dice=[20])
    return table


def test_there_is_no_save_until_the_gm_allows_one(struck):
    assert not struck.view("p1").prompts
    struck.do("allow-save")
    assert [prompt.kind for prompt in struck.view("p1").prompts] == ["save"]


def test_a_fighting_roll_cancels_the_hit(struck):
    struck.do("allow-save")
    struck.answer(by="p1", dice=[11])
    assert not struck.game.state.hits


def test_a_failed_save_is_not_tried_again(struck):
    struck.do("allow-save")
    struck.answer(by="p1", dice=[10])
    with pytest.raises(Refusal, match="once for each hit"):
        struck.do("allow-save")
    struck.do("deal-damage", dice=[4])
    assert struck["Ansa"].data.hp == 8


def test_a_save_takes_a_modifier(struck):
    struck.do("allow-save")
    struck.answer(by="p1", dice=[9], modifier=-2)
    assert not struck.game.state.hits


def test_a_declined_save_is_not_rolled(struck):
    struck.do("allow-save")
    struck.answer(by="p1", decline=True)
    struck.do("deal-damage", dice=[4])
    assert struck["Ansa"].data.hp == 8


def test_a_save_still_open_at_the_damage_step_is_rolled_then(struck):
    struck.do("allow-save")
    struck.do("deal-damage", dice=[11])
    assert (struck["Ansa"].data.hp, struck.game.prompts) == (12, [])


def test_a_table_may_always_allow_saves_but_a_foe_makes_none(fight):
    fight.do("set-options", saves="always")
    fight.do("attack", "Ansa", target="Bandit", dice=[20])
    with pytest.raises(Refusal, match="Only a character"):
        fight.do("allow-save")
    fight.do("attack", "Bandit", target="Berrin", dice=[20])
    assert [prompt.character for prompt in fight.game.prompts] == ["Berrin"]


def test_a_cancelled_hit_takes_its_save_with_it(struck):
    struck.do("allow-save")
    struck.do("cancel-hit")
    assert (struck.game.state.hits, struck.game.prompts) == ([], [])


def test_a_trap_is_a_hit_like_any_other(table):
    table.do("add-hit", "Ansa", source="A falling rock", damage="terrible")
    table.do("allow-save")
    table.answer(by="p1", dice=[8])
    table.do("deal-damage", dice=[11])
    assert table["Ansa"].data.hp == 1


def test_players_see_a_foes_hit_but_its_die_only_if_the_gm_shows_it(struck):
    (hit,) = struck.view("p1").state.hits
    assert (hit.attacker, hit.weapon, hit.category, hit.die) == ("Bandit", "", None, None)
    struck.do("mark-proof")
    struck.do("mark", "Bandit", shown=True)
    assert struck.view("p1").state.hits[0].die == 8
    assert not any("Flail" in str(event.told()) for event in struck.heard_by("p1"))


def test_a_hidden_foes_hit_asks_nothing_of_the_players_unless_the_gm_chooses(struck, add_foe):
    add_foe("Lurker", hidden=True)
    struck.do("set-options", saves="always")
    struck.do("attack", "Lurker", target="Berrin", dice=[20])
    struck.do("allow-save")
    assert (len(struck.view("p2").state.hits), struck.view("p2").prompts) == (1, [])
    struck.do("allow-save", hit=struck.game.state.hits[1].id)
    assert struck.view("p2").prompts[0].text.startswith("Something hits Berrin")
    struck.answer(by="p2", dice=[12])
    assert struck.heard_by("p2")[-1].text == "Berrin saves: the hit is cancelled."
    assert not any("Lurker" in str(event.told()) for event in struck.heard_by("p2"))
