"""The board as it is rendered, and whether its controls do what they show."""

import json
from html.parser import HTMLParser

from rulesets.engine import Dice, Request
from rulesets.mini_quest import ruleset
from sheets.core.screens.fragments import own_parts
from tests.rulesets.mini_quest.quest import HALL, Quest, at_the_stairs, fight


def html(table, seat="p1"):
    parts = ruleset.screens.board(table.view(seat), {})
    return "".join(fragment.html() for fragment in own_parts(ruleset, "board", parts))


class Controls(HTMLParser):
    """What each control that looks enabled would send."""

    def __init__(self, table, seat="p1"):
        super().__init__()
        self.requests, self.keys = [], []
        self.feed(html(table, seat))

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        self.keys += given.get("data-key", "").split()
        if "data-act" in given and "aria-disabled" not in given and tag != "form":
            params = json.loads(given.get("data-params", "{}"))
            self.requests.append(Request(action=given["data-act"], params=params))


def test_whatever_looks_enabled_is_accepted_and_no_key_has_two_meanings():
    dice, taken = Dice(1), set()
    for seed in range(6):
        table = at_the_stairs(seed=seed, weapon="axe") if seed % 2 else fight(weapon="bow")
        table.dice.faces = None
        for _ in range(30):
            controls = Controls(table)
            assert len(controls.keys) == len(set(controls.keys))
            before, outcomes = table.snapshot, []
            for request in controls.requests:
                table.snapshot = before
                table.send(request, "p1")
                taken.add(request.action)
                if not table.run.outcome:
                    outcomes.append(table.snapshot)
            if not outcomes:
                break
            table.snapshot = dice.choice(outcomes)
    assert taken == {action.name for action in ruleset.actions} - {"start"}


def test_a_watcher_sees_the_fight_and_has_no_controls():
    table = fight()
    assert "67% to hit" in html(table, "p2")
    assert Controls(table, "p2").requests == []


def test_a_fight_shows_both_chances_and_what_a_retreat_risks():
    shown = html(fight((0, 0), (1, 0), (0, 1), (3, 3)))
    assert "67% to hit" in shown
    assert "33% to be hit" in shown
    assert "2 blows at 33%" in shown


def test_a_chest_shows_the_chance_of_a_trap_that_hits():
    assert "6% to be hurt" in html(Quest(armor="cloth"))  # a six, then a five or a six


def test_an_item_that_is_simply_better_is_suggested():
    table = Quest().carrying("sword main", "cloth body", "shield", "metal")
    assert "Use the shield" in html(table)
    assert "Use the metal armor" not in html(table)
    assert "+2 Defence, −2 initiative" in html(table)


def test_the_last_floor_offers_only_the_way_out():
    shown = html(at_the_stairs().set(floor=6))
    assert "Leave with a score of 6" in shown
    assert "descend" not in shown


def test_the_map_grows_as_doors_open():
    table = Quest()
    for rooms in (2, 3, 4):
        table.act("open-door", HALL)
        assert html(table).count('class="mq-chamber') == rooms
        assert html(table).count('class="mq-corridor') == rooms - 1


def test_the_map_zooms_in_steps_until_a_door_is_a_target_for_a_thumb():
    table = Quest()

    def zoom(look):
        return ruleset.screens.board(table.view("p1"), {"keep-zoom": str(look)})["floor"]["zoom"]

    assert zoom("")["width"] == zoom("nonsense")["width"] == zoom(99)["width"] == 0
    closest = zoom(zoom("")["closer"])
    assert (closest["width"], closest["closest"], closest["further"]) == (16 * 28, True, 0)


def test_a_swap_says_what_it_would_gain_and_the_map_names_what_was_left():
    table = Quest().carrying("sword main", "cloth body", "wand", "book")
    table.act("open-chest", [1, 2])  # hide armor, with no room in the pack
    assert "Leave the cloth armor<small>+1 Defence, −1 initiative" in html(table)
    table.act("open-door", HALL)
    assert "Room 1: hide armor" in html(table)
