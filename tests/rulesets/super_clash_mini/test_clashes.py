from dataclasses import replace

import pytest

from rulesets.engine import Forbidden, Malformed, Refusal
from rulesets.engine.offers import view_as_data


def test_an_attack_with_only_a_target_uses_the_largest_pools_attackers_dice_first(table, stats):
    attack, *_ = table.do("attack", "Volt", target="Brute", dice=[4, 1, 1, 8, 5, 2])
    assert [[(die.sides, die.face) for die in roll.dice] for roll in attack.rolls] == [
        [(6, 4), (6, 1), (6, 1), (8, 8)],
        [(6, 5), (6, 2)],
    ]
    assert stats("Brute") == (1, 1, 1)


@pytest.mark.parametrize(
    ("faces", "hit"), [([4, 4, 1], True), ([1, 1, 1], True), ([6, 4, 4], False), ([3, 4, 1], False)]
)
def test_more_successes_win_and_a_tie_even_at_0_goes_to_the_attacker(table, stats, faces, hit):
    table.do("attack", "Volt", target="Brute", stat="brain", dice=faces)
    assert sum(stats("Brute")) == 4 - hit


def test_the_defenders_player_picks_the_pool_and_then_the_stat_that_drops(table, stats):
    table.do("attack", "Brute", target="Wisp", dice=[6, 6])
    (prompt,) = table.view("p2").prompts
    assert (prompt.kind, prompt.data["successes"]) == ("defend", 2)
    assert not table.view("p1").prompts
    with pytest.raises(Forbidden):
        table.do("answer", by="p1", prompt=prompt.id)
    table.answer(by="p2", stat="Brain", power="phasing", dice=[4, 1, 8])
    assert stats("Wisp") == (1, 3, 2)
    table.answer(by="p2", stat="brain")
    assert stats("Wisp") == (1, 3, 1)
    assert not table.game.prompts


def test_a_defender_with_more_successes_is_asked_nothing_more(table, stats):
    table.do("attack", "Brute", target="Wisp", dice=[6, 1])
    table.answer(by="p2", dice=[4, 4, 1, 1])
    assert (stats("Wisp"), table.game.prompts) == ((1, 3, 2), [])


def test_the_gm_can_answer_for_anyone(table, stats):
    table.do("attack", "Brute", target="Wisp", dice=[6, 1])
    table.answer(stat="force", dice=[1])
    table.answer(stat="grace")
    assert stats("Wisp") == (1, 2, 2)


def test_a_gm_who_types_a_heros_dice_too_defends_with_the_largest_pool(table):
    table.do("attack", "Brute", target="Wisp", dice=[6, 1, 1, 1, 1, 8])
    assert [prompt.kind for prompt in table.view("p2").prompts] == ["wound"]


def test_too_few_of_the_defenders_faces_leave_a_prompt_for_the_rest(table):
    table.do("attack", "Brute", target="Wisp", dice=[6, 1, 1])
    assert table.view("p2").prompts[0].data["sides"] == [6, 6, 8]
    table.answer(by="p2", faces=[1, 1, 1])
    assert [prompt.kind for prompt in table.game.prompts] == ["wound"]


@pytest.mark.parametrize("target", ["Brute", "Wisp"])
def test_a_player_cannot_type_the_defenders_dice(table, target):
    with pytest.raises(Malformed, match="More faces"):
        table.do("attack", "Volt", by="p1", target=target, stat="brain", dice=[6, 1, 1])


def test_a_defender_with_real_dice_is_asked_for_the_pool_that_they_chose(table):
    def real_dice(play):
        play.game.seats["p2"] = replace(play.game.seats["p2"], real_dice=True)

    table.arrange(real_dice)
    table.do("attack", "Brute", target="Wisp", dice=[6, 1])
    table.answer(by="p2", stat="force", power="Phasing")
    asked = table.view("p2").prompts[-1]
    assert asked.data["sides"] == [6, 8]
    table.do("answer", by="p2", prompt=asked.id, faces=[4, 7])
    assert "misses Wisp" in table.log[-1].text
    assert not table.game.prompts


def test_the_gm_is_asked_for_npcs_when_they_do_not_answer_by_themselves(table, stats):
    table.do("set-options", npcs_answer=False)
    table.do("attack", "Volt", by="p1", target="Brute", stat="brain", dice=[6])
    table.answer(stat="grace", dice=[1])
    table.answer(stat="brain")
    assert stats("Brute") == (2, 1, 0)


def test_an_opposed_check_does_no_damage(table, stats):
    event, *_ = table.do("opposed-check", "Volt", target="Brute", stat="brain", dice=[1, 1, 1])
    assert event.data == {"success": True}
    assert stats("Brute") == (2, 1, 1)


def test_players_get_only_the_total_of_a_foes_roll_and_not_its_power_or_loss(table):
    table.do("edit", "Brute", powers=["Steel hide"])
    table.do("attack", "Volt", target="Brute", stat="brain", dice=[6, 4, 1, 1])
    table.do("attack", "Brute", target="Wisp", dice=[6, 6])
    table.answer(by="p2", dice=[1, 1, 1, 1])
    heard = table.heard_by("p2")
    assert (heard[0].rolls[1].total, heard[0].rolls[1].dice) == (1, [])
    assert heard[1].text == "Brute takes damage."
    assert "Steel hide" not in f"{heard}{view_as_data(table.view('p2'))}"


def test_a_hidden_attacker_is_never_named_to_the_players(table):
    table.add("Lurker", npc=True, hidden=True)
    table.do("attack", "Lurker", target="Wisp", dice=[6, 6])
    asked = view_as_data(table.view("p2"))
    table.answer(by="p2", stat="force", dice=[1])
    assert "Something unseen hits Wisp" in table.heard_by("p2")[0].text
    assert "Lurker" not in f"{asked}{table.heard_by('p2')}{view_as_data(table.view('p2'))}"


def test_an_attack_that_is_rolled_stands_when_the_attacker_leaves(table):
    table.do("attack", "Brute", target="Wisp", dice=[6, 6])
    table.do("archive", "Brute")
    table.answer(by="p2", stat="force", dice=[1])
    assert table.game.prompts[0].kind == "wound"


def test_the_panel_shows_the_last_clash_until_someone_in_it_is_hidden(table):
    table.do("attack", "Volt", target="Brute", stat="brain", dice=[6, 1, 1])
    assert table.view("p2").state.panel.caption == "Volt hits Brute with Brain."
    table.do("mark", "Brute", hidden=True)
    assert table.view("p2").state.panel is None


def test_the_knocked_out_neither_attack_nor_are_attacked(table):
    table.do("damage", "Brute", amount=2, stat="force")
    for actor, target in [("Brute", "Volt"), ("Volt", "Brute")]:
        with pytest.raises(Refusal, match="knocked out") as refused:
            table.do("attack", actor, target=target)
        assert refused.value.overridable
