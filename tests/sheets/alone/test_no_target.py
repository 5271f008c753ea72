"""At a private table, every roll works with nobody to aim at."""

import json
import re
from html import unescape

import pytest
from django.db import transaction

from rulesets.card_rpg.professions import PROFESSIONS
from sheets.core import state
from tests.every_rpg import RPGS
from tests.sheets.alone.keeping import BUTTON, WREN, Keeper

pytestmark = pytest.mark.django_db
SHORT_OF = re.compile(r"XP|sp\b|silver|has no dice|stays at")


def last(keeper, action, dice, **params):
    keeper.do(action, keeper.hero, dice=dice, **params)
    return keeper.told()[-1]


def totals(event):
    return [roll.total for roll in event.rolls]


@pytest.mark.parametrize("game", [one for one in RPGS if one != "card-rpg"])
def test_every_button_on_offer_works_even_with_another_character_kept(game):
    press_every_button(Keeper(game))


@pytest.mark.parametrize("profession", PROFESSIONS)
def test_so_does_every_card(profession):
    press_every_button(Keeper("card-rpg", profession=profession))


def press_every_button(keeper):
    keeper.do("random-character", name="Quill")
    page = keeper.page()
    assert "Quill" not in page[page.index('data-slot="sheet"') : page.index('id="pane-log"')]
    buttons = [one for one in BUTTON.findall(page) if "disabled" not in one[3]]
    assert buttons
    for action, actor, params, _rest in buttons:
        with transaction.atomic():
            reply = keeper.attempt(action, actor, **json.loads(unescape(params) or "{}"))
            assert reply.status_code == 200 or SHORT_OF.search(reply.json()["detail"]), (
                action,
                reply.text,
            )
            transaction.set_rollback(True)
        assert state.load(keeper.table).snapshot.game.characters.keys() >= {actor}


def test_an_attack_rolls_its_damage_whatever_the_die_shows():
    # Level 1 + STR 2 to hit, and a d6.
    assert totals(last(Keeper(data=WREN), "attack", [2, 5])) == [5, 5]


def test_an_opposed_check_is_one_side_of_the_roll():
    event = last(Keeper(data=WREN), "opposed-check", [9], ability="str")
    assert event.text == "Wren makes an opposed check."
    assert [die.face for roll in event.rolls for die in roll.dice] == [9]


def test_a_thing_is_spent_and_rolled_but_lands_on_nobody():
    keeper = Keeper(data=WREN)
    wand = {"name": "Wand", "uses": 2, "use": {"damage": "2d6", "save": "dex"}}
    keeper.do("give-thing", keeper.hero, thing=wand)
    before = keeper.data.hp
    assert totals(last(keeper, "use-thing", [3, 4], thing="Wand")) == [7]
    assert keeper.data.hp == before
    assert keeper.game.characters[keeper.hero].things[0].left == 1


def test_healing_can_be_for_somebody_elsewhere():
    keeper = Keeper(data=WREN)
    keeper.do("give-thing", keeper.hero, thing={"name": "Cure", "use": {"healing": "d8"}})
    keeper.do("damage", keeper.hero, amount=3)
    before = keeper.data.hp
    assert totals(last(keeper, "use-thing", [2], thing="Cure", elsewhere=True)) == [2]
    assert keeper.data.hp == before


@pytest.mark.parametrize(
    ("game", "use", "labels"),
    [
        ("d20-basic", {"attack": "melee", "damage": "d8"}, ["Attack", "Damage"]),
        ("d20-adventure", {"attack": "magic", "damage": "war"}, ["Attack", "Damage"]),
        ("super-clash-mini", {"attack": "force", "damage": "2"}, ["Attack"]),
    ],
)
def test_a_thing_attacks_nobody_in_each_games_way(game, use, labels):
    keeper = Keeper(game)
    keeper.do("give-thing", keeper.hero, thing={"name": "Zap", "use": use})
    event = last(keeper, "use-thing", None, thing="Zap")
    assert [roll.label.partition(",")[0] for roll in event.rolls] == labels


def test_a_doer_dares_a_deed_in_one_step():
    keeper = Keeper("deeds-and-doers")
    assert totals(last(keeper, "dare-deed", [3, 4], risk="a fall", expression="2d6")) == [7]


@pytest.mark.parametrize(
    ("game", "action"),
    [
        ("d20-basic", "level-up"),
        ("d20-adventure", "level-up"),
        ("d20-adventure", "rest"),
        ("super-clash-mini", "award-xp"),
        ("card-rpg", "end-session"),
        ("roll-under", "get-thing"),
    ],
)
def test_the_sheet_has_what_a_gm_would_do(game, action):
    assert f'data-act="{action}"' in Keeper(game).page()


def test_a_groups_table_still_wants_a_target(cast):
    hero = cast.player.add("Wren", WREN)
    cast.gm.add("Other", WREN)
    reply = cast.player.attempt("attack", hero)
    assert (reply.status_code, reply.json()["field"]) == (422, "target")
