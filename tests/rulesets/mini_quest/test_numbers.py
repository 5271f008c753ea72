from fractions import Fraction
from itertools import product

import pytest

from rulesets.mini_quest import numbers
from rulesets.mini_quest.chart import chart_rows, strength
from tests.rulesets.mini_quest.quest import Quest, fight


def test_the_chart_has_the_published_figures():
    assert chart_rows() == [
        [1, 1, 0, 0, "sword", "cloth", "4/+0", 0],
        [2, 2, 1, 0, "axe", "hide", "5/+1", 0],
        [3, 2, 1, 0, "dagger", "metal", "6/+2", 1],
        [4, 3, 2, 1, "bow", "shield", "7/+3", 1],
        [5, 3, 2, 1, "wand", "book", "8/+4", 2],
        [6, 4, 3, 2, "trap", "trap", "9/+5", 2],
    ]


def test_a_boss_has_one_more_defence_and_attack():
    assert strength(1, boss=True) == (5, 1)
    assert strength(6, boss=True) == (10, 6)


@pytest.mark.parametrize(
    ("items", "attack", "damage", "defence", "initiative"),
    [
        (["sword main"], 2, 1, 4, 5),
        (["axe main"], 1, 2, 4, 5),
        (["dagger main"], 2, 1, 4, 5),
        (["bow main", "cloth body"], 2, 1, 5, 5),
        (["bow main", "hide body"], 2, 1, 6, 4),
        (["bow main", "metal body"], 1, 1, 7, 3),
        (["wand main"], 3, 1, 4, 5),
        (["wand main", "hide body"], 2, 1, 6, 4),
        (["wand main", "metal body"], 2, 1, 7, 3),
        (["wand main", "book off"], 4, 2, 4, 6),
        (["wand main", "book", "metal"], 3, 1, 4, 5),
        (["sword main", "book off"], 2, 1, 4, 6),
        (["sword main", "metal body"], 2, 1, 7, 3),
        (["sword main 2", "cloth body 1", "shield off 2"], 4, 1, 9, 5),
        (["bow main", "dagger off 2"], 3, 1, 4, 5),
        (["dagger main 2", "dagger off"], 5, 1, 4, 5),
    ],
)
def test_items_in_use_change_the_numbers(items, attack, damage, defence, initiative):
    got = Quest().set(rage=1, grace=2, precognition=3).carrying(*items).numbers
    assert (got.attack, got.damage) == (attack, damage)
    assert (got.defence, got.initiative) == (defence, initiative)


def test_a_dagger_in_metal_armor_takes_rage_when_the_stats_are_level():
    assert numbers.attack(Quest(weapon="dagger", armor="metal").hero).text == "Rage 1"


def test_the_numbers_explain_themselves():
    hero = Quest().carrying("wand main 1", "metal body 2", "book off").hero
    assert numbers.attack(hero).text == "book 1 − metal 1 + magic 1"
    assert numbers.defence(hero).text == "2 + Grace 1 + metal 3 + magic 2"
    assert numbers.initiative(hero).text == "book 1 − metal 2 + Grace 1"


@pytest.mark.parametrize(("floor", "armor"), list(product([1, 2, 4, 6], ["cloth", "metal"])))
def test_the_chances_shown_are_those_of_playing_every_face(floor, armor):
    def scene():
        return fight().carrying("sword main", f"{armor} body").set(floor=floor, rage=2)

    hits = wounds = firsts = 0
    for face in range(1, 7):
        table = scene()
        table.act("attack", [face])
        hits += table.run.here.monsters[0].damage
        table.act("end-turn", [face])
        wounds += 6 - table.hero.hp
        table = scene().place((0, 0), (3, 3))
        table.act("retreat")
        table.dice.faces.extend([face, 1])
        firsts += table.do("go", by="p1", room=2)[1].text == "Player 1 goes first."
    shown = numbers.chances(scene().hero, strength(floor))
    assert shown == (Fraction(hits, 6), Fraction(wounds, 6), Fraction(firsts, 6))
