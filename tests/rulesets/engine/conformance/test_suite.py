"""Every installed game passes, and games with one deliberate fault each do not."""

import itertools
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from pydantic import Field

from rulesets.d20_basic import numbers
from rulesets.d20_basic import ruleset as d20
from rulesets.engine import (
    EVERYONE,
    Character,
    Choice,
    Model,
    Nothing,
    PartyRules,
    Refusal,
    Request,
    Ruleset,
    Screens,
    Stat,
    action,
    only,
)
from rulesets.engine.conformance import assert_conforms, check_ruleset
from rulesets.engine.forecast import Tactics
from rulesets.engine.registry import all_rulesets

EVERY_GAME = pytest.mark.parametrize("ruleset", all_rulesets(), ids=lambda one: one.id)


@EVERY_GAME
def test_every_game_passes(ruleset):
    assert_conforms(ruleset, games=2, moves=50)


@EVERY_GAME
@pytest.mark.soak
def test_every_game_passes_at_length(ruleset):
    assert_conforms(ruleset, games=3, moves=200, seed=2)


PLAY_ALL = """
from rulesets.engine import Dice
from rulesets.engine.conformance import RandomPlayer
from rulesets.engine.conformance.trial import set_table
from rulesets.engine.registry import all_rulesets
from rulesets.engine.testing import MemoryTable
for ruleset in all_rulesets():
    table, player = MemoryTable(ruleset), RandomPlayer(Dice(1))
    table.snapshot = set_table(ruleset, 1)
    for _ in range(80):
        player.play(table)
    print(ascii(table.log), ascii(table.snapshot.image))
"""


def test_a_seed_gives_the_same_game_in_another_process():
    """Iterating over a set would pass within one process, and fail here."""
    played = [
        subprocess.check_output(
            [sys.executable, "-c", PLAY_ALL],
            cwd=Path(__file__).parents[4],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
        ).splitlines()
        for hash_seed in "12"
    ]
    assert len(played[0]) == len(all_rulesets())
    assert [one.id for one, a, b in zip(all_rulesets(), *played, strict=True) if a != b] == []


# A sound little game of hidden numbers, for the faults to be planted in.


class State(Model):
    hands: dict[str, int] = {}
    deals: int = 0
    scrap: int = Field(0, exclude=True)


class Seen(Model):
    mine: int | None
    deals: int
    more: object = None


def honest_view(game, seat):
    return Seen(mine=game.state.hands.get(seat.id), deals=game.state.deals)


def redraw(game, seat, dice):
    hands = game.state.hands
    hands.update({key: dice.d(10) for key in hands if key != seat.id})


def their_total(play):
    return sum(card for key, card in play.game.state.hands.items() if key != play.seat.id)


@action("deal", "Deal")
def deal(play: object):
    play.game.state.deals += 1
    for seat in play.game.players:
        card = play.game.state.hands[seat.id] = play.chance.d(10)
        play.say("deal", f"You draw {card}.", to=only(seat.id))


@action("peek", "Peek")
def peek(play: object):
    play.revealed = True
    play.say("peek", f"The others hold {their_total(play)}.", to=only(play.seat.id))


HIDDEN_NUMBERS = Ruleset(
    id="hidden-numbers",
    name="Hidden numbers",
    blurb="",
    credit="",
    state=State,
    view=honest_view,
    redraw=redraw,
    actions=[deal, peek],
    players=(2, 3),
)


def with_rule(rule, game=HIDDEN_NUMBERS, **declared):
    faulty = action("faulty", "Faulty", **declared)(rule)
    return replace(game, actions=[*game.actions, faulty])


def leaky_view(game, seat):
    return honest_view(game, seat).model_copy(update={"more": sum(game.state.hands.values())})


def announces_hands(play):
    play.say("boast", f"The others hold {their_total(play)}.")


def hints_in_words(play):
    play.say("hint", "They smile." if their_total(play) % 2 else "They frown.")


def announces_a_draw(play):
    card = play.game.state.hands[play.seat.id] = play.chance.d(10)
    play.say("draw", f"A {card} is drawn.")


def deals_aloud(play):
    """Each seat's own view changes too, which must be no excuse."""
    play.game.state.hands = {key: play.chance.d(10**6) for key in play.game.seats}
    play.say("deal", f"Dealt: {play.game.state.hands}.")


def announces_a_hidden_roll(play):
    roll = play.roll(None, "d10", "Draw")
    play.game.state.hands[play.seat.id] = roll.total
    play.say("draw", "A die is rolled.", rolls=[roll])


def refuses_by_a_secret(play):
    if their_total(play) % 2:
        raise Refusal("Not now.")


def offers_by_a_secret():
    """The offer cannot reach the game, so the view slips it a secret that it never shows."""

    class Smuggling(Seen):
        odd: bool = Field(exclude=True)

    def view(game, seat):
        odd = sum(game.state.hands.values()) % 2
        return Smuggling(**dict(honest_view(game, seat)), odd=odd)

    game = replace(HIDDEN_NUMBERS, view=view)
    return with_rule(
        lambda play: None, game, when=lambda view, _: "No." if view.state.odd else None
    )


def always_refuses(play):
    raise Refusal("Never.")


class Guess(Model):
    number: int


def wants_a_number_that_nobody_could_guess(play, params: Guess):
    raise Refusal("Wrong.")


def crashes_on_a_number_not_offered(play, params: Guess):
    play.say("pick", {1: "One."}[params.number])


def uses_its_own_counter(play, counter=itertools.count()):  # noqa: B008
    play.game.state.deals = next(counter)


def stores_what_is_not_saved(play):
    play.game.state.scrap = 1


def spoils_the_game_and_refuses():
    shown = []

    def view(game, seat):
        shown.append(game)
        return honest_view(game, seat)

    def rule(play, params: Guess):
        shown[-1].state.deals += 1
        raise Refusal("No.")

    return with_rule(rule, replace(HIDDEN_NUMBERS, view=view))


def counts_its_viewers(game, seat):
    game.state.deals += 1
    return Nothing()


class Stamped(State):
    stamp: int = Field(default_factory=itertools.count().__next__, exclude=True)


class Drifting(State):
    def model_post_init(self, context):
        self.deals += 1


# Faults in an RPG, where the engine knows the secrets.


def rpg(rule=None, **changes):
    game = replace(d20, actions=[], demo=[], **{"screens": Screens(), **changes})
    return with_rule(rule, game) if rule else game


def visible_foes(play):
    return [one for one in play.game.characters.values() if one.npc and not one.hidden]


def swings(tell_defense):
    def rule(play, actor: Character):
        for foe in [] if actor.npc else visible_foes(play):
            roll, defense = play.roll(actor, "d20", "Swing"), numbers.defense(foe.data).total
            text = "A hit" if roll.total >= defense else "A miss"
            text += f" against {defense}." if tell_defense else "."
            play.say("swing", text, about=[actor, foe], rolls=[roll])

    return rpg(rule)


def counts_everyone(play):
    play.say("count", f"{len(play.game.characters)} are here.")


def shows_a_foes_dice(play):
    for foe in visible_foes(play):
        play.say("growl", "It growls.", rolls=[play.roll(foe, "d20", "Growl")], to=EVERYONE)


def depends_on_a_die_thrown_with_it(play):
    with play.together():
        if play.roll(None, "d20", "Attack").total < 10:
            play.roll(None, "d6", "Fumble")


def view_of(more):
    return lambda game, seat: Seen(mine=None, deals=0, more=more(game))


def foes_hp(game):
    return [one.data.hp for one in game.characters.values() if one.npc and not one.hidden]


FAULTS = {
    "a view that shows a secret": ("secret-view", replace(HIDDEN_NUMBERS, view=leaky_view)),
    "secrets with no redraw": ("secret-view", replace(HIDDEN_NUMBERS, redraw=None)),
    "a redraw that does nothing": ("secret-view", replace(HIDDEN_NUMBERS, redraw=lambda *_: None)),
    "a view of foes' numbers": ("secret-view", rpg(view=view_of(foes_hp))),
    "a view that counts the hidden": (
        "secret-view",
        rpg(view=view_of(lambda g: len(g.characters))),
    ),
    "an offer that turns on a secret": ("secret-offers", offers_by_a_secret()),
    "a refusal that turns on a secret": ("secret-offers", with_rule(refuses_by_a_secret)),
    "an event that tells a secret": ("secret-events", with_rule(announces_hands)),
    "an event that hints at one": ("secret-events", with_rule(hints_in_words)),
    "an event that tells a draw": ("secret-events", with_rule(announces_a_draw)),
    "an event that tells the whole deal": ("secret-events", with_rule(deals_aloud)),
    "an event that tells a hidden roll": ("secret-events", with_rule(announces_a_hidden_roll)),
    "an event that tells a Defense": ("secret-events", swings(tell_defense=True)),
    "an event that counts the hidden": ("secret-events", rpg(counts_everyone)),
    "an event with a foe's dice": ("secret-events", rpg(shows_a_foes_dice)),
    "an offer that is always refused": ("offers", with_rule(always_refuses)),
    "an offer that never works": ("offers", with_rule(wants_a_number_that_nobody_could_guess)),
    "a rule that crashes": ("offers", with_rule(lambda play: 1 / 0)),
    "a question that is not declared": ("offers", with_rule(lambda p: p.ask("?", "?", seat="p1"))),
    "a bot that cheats": ("offers", replace(HIDDEN_NUMBERS, bot=lambda *_: Request(action="win"))),
    "a crash on a value not offered": (
        "refusals",
        with_rule(crashes_on_a_number_not_offered, choices=lambda *_: {"number": [Choice(1, "")]}),
    ),
    "a refusal that changes the game": ("refusals", spoils_the_game_and_refuses()),
    "chance of its own": ("seed", with_rule(uses_its_own_counter)),
    "a field that is not saved": ("json", with_rule(stores_what_is_not_saved)),
    "state that changes when loaded": ("json", replace(HIDDEN_NUMBERS, state=Drifting)),
    "state that no two loads share": ("restore", replace(HIDDEN_NUMBERS, state=Stamped)),
    "dependent rolls asked for together": ("real-dice", rpg(depends_on_a_die_thrown_with_it)),
    "a view that changes the game": ("screens", replace(HIDDEN_NUMBERS, view=counts_its_viewers)),
    "a screen that trusts its look": (
        "screens",
        rpg(screens=Screens(board=lambda view, look: {"part": {"n": int(look.get("n", "0"))}})),
    ),
    "an overview whose columns differ": (
        "declarations",
        rpg(party=PartyRules(overview=lambda character: [Stat(character.name, "1")])),
    ),
    "tactics that forget how a fight ended": (
        "declarations",
        rpg(fights=replace(d20.fights, tactics=Tactics("", lambda skirmish: lambda dice: None))),
    ),
    "a sheet that cannot be blank": (
        "declarations",
        rpg(characters=replace(d20.characters, printed_sheet=lambda character: character.name)),
    ),
}


def test_a_sound_game_of_secrets_passes():
    report = check_ruleset(HIDDEN_NUMBERS)
    assert report.passed, report
    assert min(report.taken["deal"], report.taken["peek"], report.checked["secret-events"]) > 50


def test_an_outcome_may_turn_on_a_foes_secret_number():
    report = check_ruleset(swings(tell_defense=False), games=1, moves=40)
    assert report.passed, report
    assert report.taken["faulty"]


@pytest.mark.parametrize("fault", FAULTS)
def test_the_suite_catches(fault):
    promise, game = FAULTS[fault]
    size = {"games": 1, "moves": 30} if game.is_rpg else {"games": 2, "moves": 30}
    reports = (check_ruleset(game, seed=seed, **size) for seed in (0, 2, 4))
    assert any(finding.promise == promise for report in reports for finding in report.findings)


def test_a_failure_names_the_move_and_the_difference():
    with pytest.raises(AssertionError) as failure:
        assert_conforms(with_rule(announces_hands), games=1)
    for part in ("faulty gives away", "Seed 0, move", '"action":"faulty"', "The others hold"):
        assert part in str(failure.value)
