"""One test for each of the 33 powers, and then what they share."""

import pytest

from rulesets.card_rpg.cards import POWERS
from rulesets.card_rpg.professions import PROFESSIONS
from rulesets.engine import Malformed, Refusal

EVERY_STATUS = [
    "Injury", "Illness", "Poisoned", "Fear", "Troubled Mind", "Enchantment", "Curse", "Possessed",
    "Death",
]  # fmt: skip


def refused(table, card, match, **params):
    with pytest.raises(Refusal, match=match):
        table.play(card, **params)


def rescues_only(table, card, skills, other):
    refused(table, card, "after your failed")
    table.succeed(skills[0])
    refused(table, card, "after your failed")
    table.fail(other)
    refused(table, card, "after your failed")
    table.fail(skills[0], "Ally")
    refused(table, card, "after your failed")
    for skill in skills:
        table.fail(skill)
        table.play(card)
        assert table.succeeded()
        assert card not in table.hand()
        table.do("return-card", "Hero", card=card)


def succeeds_at_violence(table, card):
    table.foe(target=30)
    events = table.play(card, target="Ogre")
    table.rule()
    assert not any(event.rolls for event in events)
    assert table.left() == 2
    assert card not in table.hand()


def is_told(table, card, subject):
    (event,) = table.play(card, subject=subject)
    assert (event.kind, event.text) == ("card", f"Hero plays {card} ({subject}).")
    assert table["Hero"].data.spent == [card]


def is_kept_if_declined(table, card):
    table.play(card)
    table.rule("declined")
    assert card in table.hand()
    table.play(card)
    table.rule(reply="Under the mat.")
    assert card not in table.hand()
    assert "Under the mat." in table.heard_by("p1")[-1].text


def is_a_form(table, card):
    table.hero("druid")
    for size, die, ending in [
        ("small", 4, lambda: table.do("dismiss", "Hero", by="p1")),
        ("middling", 8, lambda: table.do("afflict", "Hero", kind="death")),
        ("deadliest", 12, lambda: table.do("end-scene")),
    ]:
        table.play(card, choice=size)
        table.do("afflict", "Hero", kind="injury")
        assert table.pool("violence") == [die]
        ending()
        assert (table.effects, table.afflictions(), table.pool("violence")) == ([], [], [6])
        table.do("return-card", "Hero", card=card)


def test_accuse_is_a_deceive_roll_and_is_kept_if_that_fails(table):
    table.hero("inquisitor")
    failed = table.play("Accuse", dice=[4, 4, 4])
    assert failed[0].rolls[0].label == "Deceive"
    assert "Accuse" in table.hand()
    table.play("Accuse", dice=[1, 5, 1])
    assert "Accuse" not in table.hand()


def test_animal_buddy_fights_through_the_adventure_until_a_roll_fails(table):
    table.hero("trapper", animal={"name": "Button", "size": "deadliest"})
    table.play("Animal Buddy", choice="fight")
    table.do("end-scene")
    table.foe()
    table.do("attack", "Hero", by="p1", target="Ogre", using="animal", dice=[12])
    assert (table.left(), table.effects) == (2, ["Button fights beside Hero"])
    table.fail("violence")
    assert table.effects, "the trapper's own failure does not hurt it"
    table.do("attack", "Hero", by="p1", target="Ogre", using="animal", dice=[5])
    with pytest.raises(Refusal, match="no animal"):
        table.do("attack", "Hero", by="p1", target="Ogre", using="animal")


def test_arrow_storm_is_six_falling_dice_at_different_targets_and_misses_cost_nothing(table):
    table.hero("hunter", "Lucky Penny", "Singing Sword")
    foes = [table.foe(f"Orc {number}", target=5, successes=1) for number in range(1, 8)]
    refused(table, "Arrow Storm", "different", targets=["Orc 1", "Orc 1"])
    refused(table, "Arrow Storm", "six shots", targets=foes)
    table.play("Arrow Storm", targets=foes[:6], dice=[20, 4, 5, 1, 6, 4])
    rolls = [roll for event in table.heard_by("p1") for roll in event.rolls]
    assert [die.sides for roll in rolls for die in roll.dice] == [20, 12, 10, 8, 6, 4]
    table.rule()
    assert [table.left(foe) for foe in foes] == [0, 1, 0, 1, 0, 1, 1]
    assert (table.asked, table.game.state.rolls) == ([], {})
    refused(table, "Lucky Penny", "after your failed roll")


def test_banish_or_exorcise_ends_a_possession_or_sends_one_foe_away(table):
    table.hero("cleric")
    table.ally("Possessed", "Mind Control", "Curse")
    table.foe("Horde", successes=9)
    table.foe("Lord")
    table.play("Banish or Exorcise")
    assert table.afflictions("Ally") == ["curse"]
    table.do("end-adventure")
    refused(table, "Banish or Exorcise", "one target", targets=["Horde", "Lord"])
    table.play("Banish or Exorcise", target="Horde")
    table.rule()
    assert (table.left("Horde"), table.left("Lord")) == (0, 3)


def test_become_bird_is_a_form(table):
    is_a_form(table, "Become Bird")


def test_become_mammal_is_a_form(table):
    is_a_form(table, "Become Mammal")


def test_become_reptile_is_a_form(table):
    is_a_form(table, "Become Reptile")


def test_blademaster_is_refused_after_a_success_a_failed_climb_and_anothers_failure(table):
    table.hero("fighter")
    table.ally()
    rescues_only(table, "Blademaster", ["violence"], "climb")


def test_bless_keeps_off_curses_and_possession_for_the_adventure(table):
    table.hero("cleric")
    table.ally()
    table.play("Bless", target="Ally")
    table.do("end-scene")
    for kind in ("curse", "possession"):
        with pytest.raises(Refusal, match="Bless protects Ally"):
            table.do("afflict", "Ally", kind=kind)
    table.do("afflict", "Ally", kind="fear")
    table.do("afflict", "Hero", kind="curse")
    table.do("end-adventure")
    table.do("afflict", "Ally", kind="curse")
    assert table.afflictions("Ally") == ["fear", "curse"]


def test_divination_is_kept_if_the_gm_declines(table):
    table.hero("wizard")
    is_kept_if_declined(table, "Divination")


def test_elemental_blast_is_an_automatic_violence_success(table):
    table.hero("sorcerer")
    succeeds_at_violence(table, "Elemental Blast")


def test_enchanting_performance_brings_a_chosen_emotion_to_all_who_hear(table):
    table.hero("performer")
    table.foe("Cook")
    table.foe("Guard")
    assert "homesickness" in table.play("Enchanting Performance", choice="homesickness")[0].text
    table.rule("ends")
    assert (table.left("Cook"), table.left("Guard")) == (0, 0)


def test_frenzy_adds_a_d20_to_violence_until_the_scene_ends(table):
    table.hero("berserker", dice={"violence": "d6 d8"})
    table.play("Frenzy")
    assert (table.pool("violence"), table.pool("climb")) == ([6, 8, 20], [8, 10])
    assert table.do("check", "Hero", skill="violence", dice=[1, 2, 19])[0].rolls[0].total == 19
    table.do("end-scene")
    assert table.pool("violence") == [6, 8]


def test_greater_restoration_leaves_no_affliction_not_even_death(table):
    table.hero("cleric", "Injury")
    table.ally(*EVERY_STATUS)
    table.play("Greater Restoration", target="Ally")
    assert (table.afflictions("Ally"), table.derived("Ally").status) == ([], "ok")
    assert table.afflictions() == ["injury"]


def test_grow_or_shrink_lasts_until_dismissed_and_a_giant_may_roll_a_d12(table):
    table.hero("wizard")
    table.ally(profession="cleric")
    table.play("Grow or Shrink", target="Ally")
    table.do("end-adventure")
    assert (table.pool("violence", "Ally"), table.pool("violence", "Ally", "own")) == ([12], [4])
    table.do("dismiss", "Hero", by="p1", effect="grow or shrink")
    assert table.pool("violence", "Ally") == [4]
    table.play("Grow or Shrink", target="Ally", choice="shrink")
    assert (table.effects, table.pool("violence", "Ally")) == (["Ally is tiny"], [4])


def test_hidden_truths_rescues_knowledge_observe_or_deceive(table):
    table.hero("inquisitor")
    table.ally()
    rescues_only(table, "Hidden Truths", ["knowledge", "observe", "deceive"], "persuade")


def test_holy_smite_is_an_automatic_violence_success(table):
    table.hero("paladin")
    succeeds_at_violence(table, "Holy Smite")


def test_illusion_lasts_ten_minutes_of_story_time(table):
    table.hero("performer")
    table.play("Illusion", subject="a wall")
    table.do("pass-time", minutes=9)
    assert table.effects == ["Hero keeps up an illusion (a wall)"]
    table.do("pass-time", minutes=1)
    assert table.effects == []


def test_know_a_guy_brings_an_acquaintance(table):
    table.hero("rogue")
    is_told(table, "Know a Guy", "the ferryman")


def test_leadership_lets_allies_use_the_roll_just_made(table):
    table.hero("fighter")
    table.ally()
    refused(table, "Leadership", "after a roll of yours")
    table.fail("climb", "Ally")
    refused(table, "Leadership", "after a roll of yours")
    table.succeed("climb")
    table.play("Leadership")
    table.do("follow-lead", "Ally", by="p2")
    assert table.succeeded("Ally")
    with pytest.raises(Refusal, match="already used"):
        table.do("follow-lead", "Ally", by="p2")


def test_magical_herbs_leave_fear_the_mind_possession_and_death(table):
    table.hero("trapper")
    table.ally(*EVERY_STATUS)
    table.play("Magical Herbs")
    assert table.afflictions("Ally") == ["fear", "psychological", "possession", "death"]


def test_master_thief_is_kept_if_the_gm_declines(table):
    table.hero("rogue")
    is_kept_if_declined(table, "Master Thief")


def test_perfect_shot_is_an_automatic_violence_success_or_a_trick_shot(table):
    table.hero("hunter")
    succeeds_at_violence(table, "Perfect Shot")
    table.do("end-adventure")
    table.play("Perfect Shot", choice="trick")
    assert (table.asked, table.left(), table["Hero"].data.spent) == ([], 2, ["Perfect Shot"])


@pytest.mark.parametrize(
    ("effect", "status", "health"),
    [
        ("sleep", "Poisoned", "weakened"),
        ("Poor Judgement", "Poisoned", "weakened"),
        ("illness", "Illness", "weakened"),
        ("paralysis", "Poisoned", "weakened"),
        ("death", "Death", "beaten"),
    ],
)
def test_poison_has_one_of_five_effects(table, effect, status, health):
    table.hero("trapper")
    table.foe()
    with pytest.raises(Malformed, match="sleep, poor judgement, illness, paralysis or death"):
        table.play("Poison", choice="hiccups")
    table.play("Poison", choice=effect)
    table.rule()
    ogre = table.view("p1").characters["Ogre"]
    assert ([one["name"] for one in ogre.conditions], ogre.health) == ([status], health)


@pytest.mark.parametrize("ending", ["release", "exorcism", "scene"])
def test_possession_is_a_persuade_roll_kept_if_it_fails_and_you_sleep_meanwhile(table, ending):
    table.hero("sorcerer")
    table.ally(profession="cleric")
    table.foe(target=6)
    assert table.play("Possession", dice=[5, 5, 5])[0].rolls[0].label == "Persuade"
    assert ("Possession" in table.hand(), table.effects) == (True, [])
    table.play("Possession", dice=[6, 1, 1])
    table.rule()
    assert table.effects == ["Hero sleeps, and possesses Ogre"]
    assert "Possession" not in table.hand()
    if ending == "release":
        table.do("dismiss", "Hero", by="p1")
    elif ending == "exorcism":
        table.play("Banish or Exorcise", "Ally")
        table.rule()
    else:
        table.do("end-scene")
    assert (table.effects, table["Ogre"].conditions, table.left()) == ([], [], 3)


def test_radiance_guards_allies_until_the_scene_ends(table):
    table.hero("paladin")
    table.ally()
    table.foe()
    table.play("Radiance")
    for kind in ("fear", "possession", "curse", "enchantment"):
        with pytest.raises(Refusal, match="Radiance protects Ally"):
            table.do("afflict", "Ally", kind=kind)
    table.do("afflict", "Ally", kind="psychological")
    table.do("afflict", "Ogre", kind="fear")
    table.do("end-scene")
    table.do("afflict", "Ally", kind="fear")
    assert table.afflictions("Ally") == ["psychological", "fear"]


def test_restoration_leaves_enchantment_curse_possession_and_death(table):
    table.hero("paladin")
    table.ally(*EVERY_STATUS)
    table.play("Restoration", target="Ally")
    assert table.afflictions("Ally") == ["enchantment", "curse", "possession", "death"]


def test_silent_stalker_rescues_three_skills_or_tracks_at_any_time(table):
    table.hero("hunter")
    for skill in ("stealth", "survival", "swim"):
        table.fail(skill)
        table.play("Silent Stalker")
        assert table.succeeded()
        table.do("end-adventure")
    table.fail("climb")
    refused(table, "Silent Stalker", "after your failed", choice="rescue")
    assert table.play("Silent Stalker")[0].text == "Hero plays Silent Stalker (track)."


def test_smash_breaks_one_object(table):
    table.hero("berserker")
    is_told(table, "Smash", "the gate")


def test_telekinesis_or_fly_has_one_fixed_target_until_the_scene_ends(table):
    table.hero("sorcerer")
    table.ally()
    refused(table, "Telekinesis or Fly", "one target", targets=["Hero", "Ally"])
    table.play("Telekinesis or Fly", target="Ally")
    refused(table, "Telekinesis or Fly", "spent", target="Hero")
    assert table.effects == ["Ally can fly"]
    table.do("end-scene")
    assert table.effects == []


def test_teleport_takes_you_somewhere(table):
    table.hero("wizard")
    is_told(table, "Teleport", "the tower")


def test_throw_hurls_a_thing_or_a_foe(table):
    table.hero("berserker")
    is_told(table, "Throw", "the cart")
    table.do("end-adventure")
    table.foe()
    table.play("Throw")
    table.rule("ends")
    assert table.left() == 0


def test_wind_in_the_trees_rescues_stealth_or_climb(table):
    table.hero("rogue")
    table.ally()
    rescues_only(table, "Wind in the Trees", ["stealth", "climb"], "jump")


def test_every_power_has_a_test_of_its_own():
    for name in POWERS:
        prefix = f"test_{name.lower().replace(' ', '_')}_"
        assert any(test.startswith(prefix) for test in globals()), name


@pytest.mark.parametrize("with_foe", [False, True])
@pytest.mark.parametrize(
    ("profession", "card"), [(one.id, card) for one in PROFESSIONS.values() for card in one.powers]
)
def test_a_card_is_played_by_its_name_alone_and_goes_to_the_pile(table, profession, card, with_foe):
    table.hero(profession)
    if with_foe:
        table.foe()
    if POWERS[card].only_rescues or card == "Leadership":
        table.fail((POWERS[card].rescues or ["jump"])[0])
    table.play(card.upper(), dice=[6, 8, 10] if card in ("Accuse", "Possession") else None)
    if "ruling" in table.asked:
        table.rule()
    table.do("end-scene")
    assert table["Hero"].data.spent == [card]


def test_restoration_cures_injury_and_fear_but_not_a_curse(table):
    table.hero("paladin", "Injury", "Curse", "Fear")
    table.play("Restoration")
    assert table.afflictions() == ["curse"]


def test_a_cure_with_two_possible_patients_asks_which(table):
    table.hero("paladin", "Injury")
    table.ally("Fear")
    refused(table, "Restoration", "Choose Hero or Ally")


def test_a_half_demon_is_only_weakened_and_only_on_a_conviction_roll(table):
    table.hero("inquisitor")
    table.foe(target=6)
    failed = table.play("Banish or Exorcise", choice="weaken", dice=[5, 5])
    assert (failed[1].rolls[0].label, table.asked, table.left()) == ("Conviction", [], 3)
    table.do("end-adventure")
    table.play("Banish or Exorcise", choice="weaken", dice=[1, 6])
    table.rule()
    assert table.left() == 2


def test_hidden_truths_rescues_an_accusation_and_both_are_spent(table):
    table.hero("inquisitor")
    table.foe()
    table.play("Accuse", dice=[1, 1, 1])
    table.play("Hidden Truths")
    table.rule()
    assert (table["Hero"].data.spent, table.left()) == (["Hidden Truths", "Accuse"], 2)


def test_a_blessed_person_cannot_be_possessed_by_the_sorcerer(table):
    table.hero("sorcerer")
    table.ally(profession="cleric")
    table.play("Bless", "Ally")
    refused(table, "Possession", "Bless protects Ally", target="Ally")


def test_one_form_takes_the_place_of_another(table):
    table.hero("druid")
    table.play("Become Bird")
    table.play("Become Mammal", choice="deadliest", subject="tiger")
    assert table.effects == ["Hero is a mammal (tiger)"]


def test_a_leaders_roll_answers_the_gms_call_and_lapses_with_their_next_roll(table):
    table.hero("fighter")
    table.ally()
    table.do("call-check", skill="climb")
    table.succeed("climb")
    table.play("Leadership")
    table.do("follow-lead", "Ally", by="p2")
    assert table.asked == []
    table.succeed("swim")
    assert table.game.state.lead is None
