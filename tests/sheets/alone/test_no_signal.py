"""The dice that a sheet is sent, and what the server makes of what was done with them."""

import json
import random
from html import unescape

import pytest
from django.db import transaction

from rulesets.engine import Roll
from rulesets.engine.rolls import Die, faces_of
from sheets.alone.rehearsal import Throw
from sheets.alone.views import MOST_BUTTONS
from sheets.core import state
from sheets.core.models import Note, Seat, Table
from tests.cast import Member
from tests.every_rpg import RPGS
from tests.sheets.alone.keeping import BUTTON, WREN, Keeper

pytestmark = pytest.mark.django_db


@pytest.fixture
def ana():
    return Keeper(data=WREN)


def shown(label, sides, face, total):
    return {"label": label, "dice": [{"sides": sides, "face": face}], "total": total}


SWING = [shown("Attack", 20, 14, 17), shown("Damage", 6, 4, 4)]


def test_a_button_is_sent_its_dice_and_bonus_and_nothing_happens(ana):
    before = len(ana.told())
    assert ana.throws("attack", modifier=2) == [
        {"label": "Attack", "sides": [20], "bonus": 5},
        {"label": "Damage", "sides": [6]},
    ]
    assert ana.throws("damage", amount=3) == ana.throws("no-such-action") == []
    assert len(ana.told()) == before


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ("4d6kh3", {"keep": 3}),
        ("2d20kl1+1", {"keep": -1, "bonus": 1}),
        ("d6*10", {"adds_up": False}),
    ],
)
def test_the_way_that_dice_add_up_is_found(ana, dice, expected):
    [throw] = ana.throws("roll", expression=dice)
    assert throw.items() >= expected.items()


def test_damage_is_never_below_zero(ana):
    ana.do("give-thing", ana.hero, thing={"name": "Sting", "use": {"damage": "d4-2"}})
    [throw] = ana.throws("use-thing", thing="Sting")
    assert (throw["bonus"], throw["least"]) == (-2, 0)


def test_a_pool_counts_successes():
    [throw] = Keeper("super-clash-mini").throws("attack")
    assert throw["successes"] == list(range(4, max(throw["sides"]) + 1))
    assert throw.keys() == {"label", "sides", "successes"}


@pytest.mark.parametrize("real_dice", [False, True])
def test_the_log_shows_what_was_rolled_with_no_signal(ana, real_dice):
    Seat.objects.filter(pk=ana.seat).update(real_dice=real_dice)
    Table.objects.filter(pk=ana.table).update(revision="changed")
    assert ana.tap("attack", rolls=SWING) is None
    rolls = ana.told()[-1].rolls
    assert [(roll.natural, roll.total) for roll in rolls] == [(14, 17), (4, 4)]
    assert state.load(ana.table).snapshot.game.seats[ana.seat].real_dice is real_dice


def thrown(throw, chance):
    """As the page rolls it."""
    dice = [Die(sides=sides, face=chance.choice(faces_of(sides))) for sides in throw.sides]
    total = throw.total_of(Roll(total=0, dice=dice))
    total = total if throw.least is None else max(total, throw.least)
    faces = [die.model_dump(include={"sides", "face"}) for die in dice]
    return {"label": throw.label, "dice": faces, "total": total if throw.adds_up else None}


@pytest.mark.parametrize("game", [one for one in RPGS if one != "deeds-and-doers"])
def test_every_roll_made_with_no_signal_is_taken_as_it_fell(game):
    keeper, chance, rolled = Keeper(game), random.Random(1), 0
    for action, _actor, params, rest in set(BUTTON.findall(keeper.page())):
        params = json.loads(unescape(params) or "{}")
        throws = [] if "disabled" in rest else keeper.throws(action, **params)
        for _ in range(3 if throws else 0):
            rolls = [thrown(Throw(**one), chance) for one in throws]
            with transaction.atomic():
                assert keeper.tap(action, params, rolls=rolls) is None, (action, params, rolls)
                transaction.set_rollback(True)
            rolled += 1
    assert rolled


def test_a_script_hands_in_dice_once_as_a_page_does(ana):
    body = {"actor": ana.hero, "dice": [14, 4]}
    for _ in range(2):
        ana.call("POST", "actions/attack", body, **{"Idempotency-Key": "k"})
    [swing] = [one for one in ana.told() if one.kind == "unaimed"]
    assert [roll.total for roll in swing.rolls] == [17, 4]


def test_a_change_for_a_character_who_has_joined_a_group_is_a_clash(cast, ana):
    home = ana.table
    ana.join(cast.code).browser.post(f"/characters/{ana.hero}/bring/{cast.table}/")
    cast.gm.call("POST", f"applicants/{ana.hero}", {"accept": True})
    ana.table = home
    assert ana.hero not in ana.game.characters
    assert ana.tap("damage", {"amount": 3})
    assert ana.post("note", actor=ana.hero, note="shared", text="a", began_from="").json()["clash"]


def test_a_tap_sent_twice_happens_once(ana):
    before = ana.data.hp
    assert [ana.tap("damage", {"amount": 3}, key="k") for _ in range(2)] == [None, None]
    assert ana.data.hp == before - 3


def test_a_tap_whose_reply_was_lost_is_not_repeated(ana):
    before = ana.data.hp
    form = {"actor": ana.hero, "params": '{"amount": 3}', "key": "k"}
    ana.browser.post(f"/tables/{ana.table}/actions/damage/", form)
    assert ana.tap("damage", {"amount": 3}, key="k") is None
    assert ana.data.hp == before - 3


def test_a_roll_with_a_bonus_that_has_changed_is_logged_as_it_was_made(ana):
    ana.do("level-up", ana.hero)
    clash = ana.tap("attack", rolls=SWING, key="k", label="Sword")
    assert "other dice or bonuses" in clash["reason"]
    assert ana.tap("attack", rolls=SWING, key="k") == clash
    [event] = [one for one in ana.told() if one.kind == "clash"]
    assert "Sword" in event.text
    assert [roll.total for roll in event.rolls] == [17, 4]


def test_an_edit_does_not_overwrite_a_later_number(ana):
    was = ana.data.sp
    ana.do("add-silver", ana.hero, amount=5)
    assert f"from {was} to {was + 5}" in ana.tap("edit", {"sp": 99}, was={"sp": was})["reason"]
    assert ana.data.sp == was + 5


def test_a_face_that_the_die_lacks_is_refused(ana):
    reply = ana.post("tap", key="k", action="attack", rolls=[shown("", 20, 21, 21)])
    assert reply.status_code == 422


def test_notes_follow_one_another_and_a_clash_keeps_theirs(ana):
    def write(text, began_from):
        reply = ana.post("note", actor=ana.hero, note="shared", text=text, began_from=began_from)
        return reply.json()["clash"]

    assert [write("a", ""), write("a", ""), write("a\nb", "a")] == [None] * 3
    assert write("c", "a")["theirs"] == "a\nb" == Note.objects.get().text


def test_too_many_buttons_are_refused(ana):
    assert ana.post("dice", buttons=[{"action": "rest"}] * (MOST_BUTTONS + 1)).status_code == 422


@pytest.mark.parametrize("what", ["dice", "looks", "tap", "note"])
def test_another_account_gets_nothing(ana, what):
    assert Member("Bo").browser.post(f"/tables/{ana.table}/alone/{what}/").status_code == 404


def test_only_a_players_page_keeps_a_copy(cast):
    def keeps(member):
        return "copies.js" in member.browser.get(f"/tables/{member.table}/").text

    assert [keeps(one) for one in (cast.player, cast.gm, cast.onlooker)] == [True, False, False]
