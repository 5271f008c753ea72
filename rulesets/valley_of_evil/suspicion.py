"""Suspect and Test: what Clubs are for."""

from pydantic import Field

from rulesets.engine import Choice, Choices, Name, Prompt, PromptView, action, question
from rulesets.valley_of_evil.cards import (
    Card,
    in_order,
    is_spade,
    listed,
    name_of,
    of_suit,
    spendable,
)
from rulesets.valley_of_evil.hands import WithCard, card_choices, pick, played_as, spend, take
from rulesets.valley_of_evil.state import Accusation, Play, Side, Sighting
from rulesets.valley_of_evil.telling import remember, tell, whisper
from rulesets.valley_of_evil.turns import (
    begin_action,
    finish_action,
    named_player,
    paid_with,
    why_not_act,
)
from rulesets.valley_of_evil.view import View, me_in, other_living


class Suspect(WithCard):
    target: Name = Field(description="A seat’s id, or a player’s name.")


def _suspect_choices(view: View, actor: None) -> Choices:
    targets = [Choice(one.id, one.name) for one in other_living(view)]
    return {**card_choices(spendable(me_in(view).hand, "clubs")), "target": targets}


@action(
    "suspect",
    "Suspect",
    when=lambda view, actor: why_not_act(view, "clubs"),
    choices=_suspect_choices,
    about_turn=True,
)
def suspect(play: Play, params: Suspect) -> None:
    target, player = named_player(play, params.target), begin_action(play)
    card = take(player, params.card, "clubs")
    lift_accusation(play)
    play.game.state.accusation = Accusation(suspect=target.id, card=card)
    deed = f"{player.name} makes {target.name} the Suspect"
    truth = f"{deed} with {played_as(card, 'clubs')}."
    tell(play, "suspect", f"{deed}.", truth, twist=is_spade(card))
    finish_action(play)


def lift_accusation(play: Play) -> None:
    state = play.game.state
    if state.accusation:
        state.discards.append(state.accusation.card)
        state.accusation = None


@action(
    "test",
    "Test",
    when=lambda view, actor: why_not_act(view, "clubs", on_suspect=True),
    choices=paid_with("clubs"),
    about_turn=True,
)
def put_to_test(play: Play, params: WithCard) -> None:
    player, tested = begin_action(play), play.game.state.suspect
    card = spend(play, player, params.card, "clubs")
    deed = f"{player.name} tests {tested.name}"
    tell(play, "test", f"{deed}.", f"{deed} with {played_as(card, 'clubs')}.", twist=is_spade(card))
    play.ask("hide", f"{player.name} tests you. Hide one card; they see the rest.", seat=tested.id)


def hideable(hand: list[Card], side: Side) -> list[Card]:
    """Spades come first, as the likeliest choice."""
    if side == "good":
        return in_order(of_suit(hand, "diamonds") or hand)
    return in_order(hand)[::-1]


def _hide_choices(view: View, prompt: PromptView) -> Choices:
    return card_choices(hideable(me_in(view).hand, me_in(view).side))


@question("hide", choices=_hide_choices)
def hide(play: Play, prompt: Prompt, params: WithCard) -> None:
    state = play.game.state
    tester, player = state.mover, state.suspect
    allowed = hideable(player.hand, player.side)
    hidden = pick(player, params.card, allowed, "You are Good, so you must hide a Diamond.")
    shown = in_order(card for card in player.hand if card != hidden)
    tester.notes.tests[player.id] = Sighting(turn=state.turn, cards=shown)
    if any(map(is_spade, shown)):
        remember(tester.notes.evil, player)
    tell(
        play,
        "show",
        f"{player.name} hides one card, and shows {tester.name} the rest.",
        f"{player.name} hides the {name_of(hidden)}, and shows {tester.name}: {listed(shown)}.",
        twist=is_spade(hidden),
    )
    whisper(play, tester, f"{player.name} shows you: {listed(shown)}.")
    finish_action(play)
