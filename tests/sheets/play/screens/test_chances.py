"""Presses every button on the sheets and prompts, to learn which ones can succeed or fail."""

import json
import re
from html import unescape

import pytest

from rulesets.engine import Dice, Refusal, Request
from rulesets.engine.conformance.player import RandomPlayer
from rulesets.engine.perform import perform
from rulesets.engine.registry import get_ruleset
from rulesets.engine.testing import MemoryTable
from sheets.core.screens.fragments import own_parts
from sheets.play.screens.prompts import prompt_fragments

BUTTON = re.compile(r"<button([^>]* data-act=[^>]*)>(.*?)</button>", re.DOTALL)
MOVES_BETWEEN_LOOKS = 8


def buttons(view):
    """Each button's request and its words."""
    fragments = prompt_fragments(view, {})
    for character in view.mine:
        parts = view.ruleset.screens.sheet(view, character, {})
        fragments += own_parts(view.ruleset, character.id, parts)
    for attributes, label in BUTTON.findall("".join(one.html() for one in fragments)):
        data = dict(re.findall(r'data-(\w+)="([^"]*)"', attributes))
        params = json.loads(unescape(data.get("params", "{}")))
        yield Request(action=data["act"], actor=data.get("actor"), params=params), label


def is_a_gamble(table, seat, request):
    try:
        outcome = perform(table.snapshot, seat, request, Dice(0))
    except Refusal:
        return False
    return any(
        event.kind in ("challenge", "help")
        or (event.rolls and {"hit", "success"} & set(event.data))
        for event in outcome.events
    )


@pytest.mark.parametrize("looks", [1, pytest.param(15, marks=pytest.mark.soak)])
@pytest.mark.parametrize("game", ["d20-basic", "super-clash-mini", "d20-adventure", "card-rpg"])
def test_a_roll_button_has_its_chance_unless_that_would_tell_a_foes_numbers(game, looks):
    table, player = MemoryTable(get_ruleset(game)), RandomPlayer(Dice(1))
    for request in table.ruleset.demo:
        table.send(request, "gm")
    if table.game.fight:
        table.do("end-fight")  # so that nobody has to wait for a turn
    table.do("assign", table.game.party[0].id, seat="p1")
    cases = set()
    for _ in range(looks):
        for view in map(table.view, ["gm", "p1"]):
            secret = {key for key, one in view.characters.items() if one.data is None}
            for request, label in buttons(view):
                case = (request.action, request.params.get("target") in secret, "%" in label)
                if case not in cases and is_a_gamble(table, view.seat, request):
                    cases.add(case)
        for _ in range(MOVES_BETWEEN_LOOKS if looks > 1 else 0):
            player.play(table)
    assert {("check", False, True), ("attack", False, True), ("attack", True, False)} <= cases
    assert [action for action, secret, shown in cases if secret == shown] == []
