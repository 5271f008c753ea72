"""The chance on a button is the chance of the roll that it makes.

Each button of the real templates is pressed with every throw that can decide it.
"""

import re
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import cache

import pytest

from rulesets.card_rpg.cards import POWERS
from rulesets.engine import Dice, Die, Play, Refusal, Request, percent
from rulesets.engine.conformance import RandomPlayer
from rulesets.engine.conformance.trial import set_table
from rulesets.engine.offers import offers
from rulesets.engine.perform import perform
from rulesets.engine.real_dice import Cup
from rulesets.engine.registry import all_rulesets
from rulesets.engine.testing import MemoryTable
from tests.sheets.play.screens.buttons import buttons, page, picks

CHANCE = r"([<>]?\d+%)"
# All that a game reads from a handful of dice. Throws that read alike are pressed only once.
READINGS = {"card-rpg": max, "super-clash-mini": lambda faces: sum(face >= 4 for face in faces)}
DECIDING = {"to go first": {"Initiative"}}  # otherwise all dice but damage
PRESSES = 250  # for one kind of button at one table
# The actions that a run must reach, so that it cannot pass by finding nothing.
ROLLING = {
    "d20-basic": {"answer", "attack", "check", "opposed-check"},
    "d20-adventure": {"answer", "attack", "cast", "check"},
    "super-clash-mini": {"answer", "attack", "check", "opposed-check"},
    "card-rpg": {"answer", "attack", "check", "play-card"},
    "mini-quest": {"attack", "open-door"},
}


def succeeded(text, data, request):
    if "winner" in data:
        return data["winner"] == request.actor
    return data.get("hit", data.get("success"))


def said(yes, no):
    def judge(text, data, request):
        return True if re.search(yes, text) else False if re.search(no, text) else None

    return judge


CLAIMS = {
    "of disaster": (f"disaster: {CHANCE}", lambda text, data, request: data.get("disaster")),
    "to hit": (f"{CHANCE} to hit", said(" (slays|wounds) ", " misses ")),
    "to be hit": (f"{CHANCE} to be hit|blows? at {CHANCE}", said(" hits: ", r" misses\.")),
    "to be hurt": (f"{CHANCE} to be hurt", said(" hits: ", r" misses\.|^In the chest")),
    "to go first": (f"{CHANCE} to go first", said(r"(?<!boss)(?<!monster) goes first", " first")),
    "to succeed": (CHANCE, succeeded),
}


def claims(button):
    # Going down the stairs shows what a gain would do to later rolls, and rolls nothing.
    left = "" if button.request.action == "descend" else button.words
    for name, (pattern, _) in CLAIMS.items():
        if found := re.search(pattern, left):
            yield name, found[found.lastindex]
            left = left.replace(found[0], "", 1)


@cache
def throws(game, handful):
    """One throw for each way that the handful can read, with the chance of reading so."""
    read, found = READINGS.get(game, sum), {(): Fraction(1)}
    if handful == (20, 20):  # with advantage or disadvantage, one of the two counts
        read = frozenset
    for sides in handful:
        alike, grown = {}, Counter()
        for faces, chance in found.items():
            for face in range(1, sides + 1):
                more = (*faces, face)
                grown[alike.setdefault(read(more), more)] += chance / sides
        found = grown
    return found


class Stop(Exception):
    """The press has gone as far as it needs to, or can."""


class Presser:
    def __init__(self, table, seat, request, claim):
        self.table, self.seat, self.request, self.claim = table, seat, request, claim
        self.presses = 0

    def chance(self):
        """None if the button is refused, or comes to no roll this time."""
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Cup, "throw", lambda cup, *given: self._throw(*given))
            patch.setattr(Play, "say", lambda play, kind, text, **more: self._hear(text, more))
            outcomes = self._outcomes(())
        decided = outcomes[True] + outcomes[False]
        return outcomes[True] / decided if decided else None

    def _outcomes(self, script):
        result = self._press(script)
        if not isinstance(result, tuple):
            return Counter({result: Fraction(1)})
        outcomes = Counter()
        for faces, chance in throws(self.table.ruleset.id, result).items():
            for outcome, share in self._outcomes((*script, faces)).items():
                outcomes[outcome] += chance * share
        return outcomes

    def _press(self, script):
        self.script, self.presses, game = list(script), self.presses + 1, self.table.game
        try:
            after = perform(self.table.snapshot, self.seat, self.request, Dice(0)).snapshot
            for prompt in [one for one in after.game.prompts if one not in game.prompts]:
                answer = Request(action="answer", params={"prompt": prompt.id})
                perform(after, game.gm, answer, Dice(0))  # a defender picks their largest pool
        except Stop as stop:
            return stop.args[0]
        except Refusal:
            return None
        return None

    def _throw(self, handful, owner, label, *rest):
        if label == "Damage" or label not in DECIDING.get(self.claim, {label}):
            faces = handful
        elif self.script:
            faces = self.script.pop(0)
        else:
            raise Stop(tuple(handful))
        return [Die(sides=sides, face=face) for sides, face in zip(handful, faces, strict=True)]

    def _hear(self, text, more):
        if "tie, and roll again" in text:
            raise Stop(None)
        verdict = CLAIMS[self.claim][1](text, more.get("data") or {}, self.request)
        if verdict is not None:
            defends = self.request.action == "answer" and self._prompt().kind == "defend"
            raise Stop(verdict != defends)

    def _prompt(self):
        asked = self.request.params["prompt"]
        return next(one for one in self.table.game.prompts if one.id == asked)


def scenes(ruleset, seed, count):
    """A seat's page, as random play and the page's own controls leave it."""
    table, dice = MemoryTable(ruleset, seed=seed), Dice(seed)
    table.snapshot, player = set_table(ruleset, 2 * seed), RandomPlayer(dice)
    if ruleset.id == "d20-adventure":
        caster = {"magic": 7, "level": 1, "spells": ["Wisp", {"name": "Ember", "modifier": 2}]}
        table.do("edit", table.game.party[0].id, **caster)
    if ruleset.id == "card-rpg":
        rolling = [name for name, face in POWERS.items() if face.kind == "power"]
        table.do("edit", table.game.party[0].id, cards=dice.shuffled(rolling)[:20])
    for _ in range(count):
        for _ in range(4):
            player.play(table)
        if ruleset.party and ruleset.party.call and dice.below(2):
            _call_a_roll(table, player)
        seat = dice.choice(["gm", "gm", "p1"]) if ruleset.is_rpg else "p1"
        view, look = table.view(seat), {}
        sheets = [dice.choice(view.party or view.mine), dice.choice(view.mine)] if view.mine else []
        for _ in range(3):
            yield table, view.seat, (root := page(view, look, sheets)), dict(look)
            offered = list(picks(root))
            for name in dice.shuffled(sorted({name for name, _ in offered}))[:3]:
                look[name] = dice.choice([value for key, value in offered if key == name])
            look = {name: value for name, value in look.items() if value}


def _call_a_roll(table, player):
    view, call = table.view(), table.ruleset.party.call.action
    for offer in [one for one in offers(view) if one.action.name == call.name][:1]:
        with suppress(Refusal):
            table.send(player.request(view, offer), "gm")


def check(ruleset, seed, count):
    """The kinds of button that were checked, and those that lied."""
    dice, spent, checked, lies = Dice(seed), Counter(), set(), []
    for number, (table, seat, root, look) in enumerate(scenes(ruleset, seed, count), 1):
        for button in dice.shuffled(list(buttons(root))):
            request = button.request
            for claim, shown in claims(button):
                kind = (request.action, claim, *sorted(request.params))
                if spent[kind] > PRESSES * number / (3 * count):
                    continue
                presser = Presser(table, seat, request, claim)
                chance = presser.chance()
                spent[kind] += presser.presses
                if chance is not None:
                    checked.add((request.action, claim))
                    if percent(chance) != shown:
                        lies.append(f"“{button.words}” is {percent(chance)}: {request}, {look}")
    return checked, lies


@pytest.mark.parametrize("seeds", [2, pytest.param(8, marks=pytest.mark.soak)])
@pytest.mark.parametrize("ruleset", all_rulesets(), ids=lambda one: one.id)
def test_the_chance_on_a_button_is_the_chance_of_its_roll(ruleset, seeds):
    results = [check(ruleset, seed, 5) for seed in range(seeds)]
    assert not (lies := [lie for _, lies in results for lie in lies]), "\n".join(lies)
    checked = {kind for kinds, _ in results for kind in kinds}
    assert {action for action, _ in checked} >= ROLLING.get(ruleset.id, set())
